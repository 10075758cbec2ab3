//! What all rules about targets need: their rows, and the targets that a word means.

use std::collections::HashMap;

use gridhop::TourRules;

use super::problem::TourProblem;
use super::roster::Roster;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::Location;
use crate::read::Row;
use crate::scene::lists::check_matched;
use crate::scene::model::Scene;
use crate::scene::words::Words;

pub(super) struct RuleMaker<'a> {
    pub scene: &'a Scene,
    pub problem: &'a TourProblem,
    pub roster: &'a Roster<'a>,
    pub host: Host<'a>,
    /// Each target's index, its row's number, and that row.
    pub visits: Vec<(usize, usize, &'a Row<'static>)>,
    target_of_row: HashMap<usize, usize>,
    pub rules: TourRules,
    /// The targets that those call for by name.
    pub required: Vec<usize>,
}

impl<'a> RuleMaker<'a> {
    pub fn new(scene: &'a Scene, problem: &'a TourProblem, roster: &'a Roster<'a>, host: Host<'a>) -> Self {
        let visits = problem.targets.iter().enumerate().filter(|&(target, _)| !problem.is_mere_end(target));
        let visits: Vec<_> =
            visits.filter_map(|(target, place)| Some((target, place.row, roster.row(place.row)?))).collect();
        let target_of_row = visits.iter().map(|&(target, number, _)| (number, target)).collect();
        Self {
            scene,
            problem,
            roster,
            host,
            visits,
            target_of_row,
            rules: TourRules::new(),
            required: Vec::new(),
        }
    }

    pub fn blame(&self, number: usize, part: &'static str, error: Error) -> Error {
        self.roster.location_of(number).into_iter().fold(error.at(Location::Label(part)), Error::at)
    }

    /// A row that a filter left out is none.
    pub fn target_of(&self, row: usize) -> Option<usize> {
        self.target_of_row.get(&row).copied()
    }

    pub fn targets_of(&self, rows: &[usize]) -> Vec<usize> {
        rows.iter().filter_map(|&row| self.target_of(row)).collect()
    }

    /// For each word, the rows that it matches.
    pub fn look_up<'t>(&self, typed: impl IntoIterator<Item = &'t str>) -> (Words, Vec<Vec<usize>>) {
        let mut words = Words::new(typed, &self.scene.gazetteer.places, &self.scene.layers);
        let matches = self.roster.matches(&mut words);
        (words, matches)
    }

    /// Refuses a word that matches none.
    pub fn rows_matching(&self, typed: &[String], setting: &'static str) -> Result<Vec<usize>> {
        let (words, matches) = self.look_up(typed.iter().map(String::as_str));
        check_matched(&words, setting, self.roster.sources, self.host).map(|()| matches.concat())
    }
}
