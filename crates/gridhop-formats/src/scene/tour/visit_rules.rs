//! The rules about single targets: what a visit costs, where it ends, and what must come before it.

use std::collections::HashMap;

use gridhop::TourRules;
use gridhop::limits::check_cost;

use super::comma_names::CommaNames;
use super::problem::TourProblem;
use super::roster::Roster;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::{Location, Mention, Message};
use crate::names::{key, quoted};
use crate::read::{Row, is_number};
use crate::scene::lists::check_matched;
use crate::scene::model::Scene;
use crate::scene::words::Words;
use crate::settings::TourSettings;

impl Scene {
    pub(super) fn visit_rules(
        &self,
        problem: &TourProblem,
        settings: &TourSettings,
        roster: &Roster,
        host: Host,
    ) -> Result<TourRules> {
        let visits = problem.targets.iter().enumerate().filter(|&(target, _)| problem.is_visited(target));
        let visits: Vec<_> =
            visits.filter_map(|(target, place)| Some((target, place.row, roster.row(place.row)?))).collect();
        let target_of_row = visits.iter().map(|&(target, number, _)| (number, target)).collect();
        let mut maker =
            RuleMaker { scene: self, roster, host, visits, target_of_row, rules: TourRules::new() };
        maker.describe_visits()?;
        maker.order_by_column()?;
        let first = maker.targets_matching(&settings.first, "first")?;
        let mut rules = maker.rules;
        if !first.is_empty() {
            // A start is ahead of everything, even where it has to be a target.
            rules.first(first).first(problem.given_ends[0]);
        }
        if settings.in_order {
            rules.in_order();
        }
        if settings.either_way && roster.rows().any(|row| row.visit.has_other_end) {
            rules.either_way();
        } else if settings.either_way {
            let warning = Message::has_no_effect("either-way", "no visit ends elsewhere; that takes ");
            host.listener.warn(
                &warning.mention(Mention::set_to("column", "x2")).mention(Mention::set_to("column", "y2")),
            );
        }
        self.check_order(&rules, problem, settings, roster).map(|()| rules)
    }
}

struct RuleMaker<'a> {
    scene: &'a Scene,
    roster: &'a Roster<'a>,
    host: Host<'a>,
    /// Each target's index, its row's number, and that row.
    visits: Vec<(usize, usize, &'a Row<'static>)>,
    target_of_row: HashMap<usize, usize>,
    rules: TourRules,
}

impl RuleMaker<'_> {
    fn blame(&self, number: usize, part: &'static str, error: Error) -> Error {
        self.roster.location_of(number).into_iter().fold(error.at(Location::Label(part)), Error::at)
    }

    fn describe_visits(&mut self) -> Result<()> {
        for &(target, number, row) in &self.visits {
            let stay =
                check_cost(row.visit.stay).map_err(|error| self.blame(number, "stay", error.into()))?;
            if stay > 0.0 {
                self.rules.stay(target, stay);
            }
            let point = |end: usize| self.scene.layers.point(row.ends[end], &row.layers[end]);
            if row.visit.has_other_end && point(1) != point(0) {
                self.scene.check(point(1)).map_err(|error| self.blame(number, "its other end", error))?;
                self.rules.ends_at(target, point(1));
            }
        }
        Ok(())
    }

    /// For each word, the targets that it matches. A row that a filter left out is none.
    fn look_up<'t>(&self, typed: impl IntoIterator<Item = &'t str>) -> (Words, Vec<Vec<usize>>) {
        let mut words = Words::new(typed, &self.scene.gazetteer.places, &self.scene.layers);
        let targets =
            |rows: Vec<usize>| rows.iter().filter_map(|row| self.target_of_row.get(row)).copied().collect();
        let matches = self.roster.matches(&mut words).into_iter().map(targets).collect();
        (words, matches)
    }

    fn targets_matching(&self, typed: &[String], setting: &'static str) -> Result<Vec<usize>> {
        let (words, matches) = self.look_up(typed.iter().map(String::as_str));
        check_matched(&words, setting, self.roster.sources, self.host).map(|()| matches.concat())
    }

    /// One rule for each word, however many rows wait for it and however many it matches.
    fn order_by_column(&mut self) -> Result<()> {
        // Each word, the first row that has it, and the targets that wait for it.
        let (mut gates, mut gate_of_key) = (Vec::<(&str, usize, Vec<usize>)>::new(), HashMap::new());
        let comma_names = CommaNames::new(self.roster.rows().map(|row| &*row.name));
        for &(target, number, row) in &self.visits {
            for word in comma_names.rejoin(row.visit.words_after().collect()) {
                let gate = *gate_of_key.entry(key(word)).or_insert_with(|| {
                    gates.push((word, number, Vec::new()));
                    gates.len() - 1
                });
                if gates[gate].2.last() != Some(&target) {
                    gates[gate].2.push(target);
                }
            }
        }
        let (words, matches) = self.look_up(gates.iter().map(|gate| gate.0));
        words.warn_of_near_tags(|_| Mention::set_to("column", "after"), self.host.listener);
        for ((word, earlier), (typed, number, later)) in words.all.iter().zip(matches).zip(gates) {
            if !word.is_matched() {
                let hint = match words.suggestion(word) {
                    _ if is_number(typed) => {
                        Message::from("; a place goes in brackets, as in (12,40), and a column of ids needs ")
                            .mention(Mention::set_to("column", "tags=COLUMN"))
                    }
                    hint if hint.is_empty() && typed.contains([';', '|', '\n']) => {
                        "; words are separated by commas".into()
                    }
                    hint => hint.into(),
                };
                let problem = format!("no target has the name or tag {}, or lies there", quoted(typed));
                return Err(self.blame(number, "after", Error::unknown(Message::from(problem).then(&hint))));
            }
            self.rules.after(later, earlier);
        }
        Ok(())
    }
}
