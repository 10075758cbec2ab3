//! The user's own costs between the targets.

use std::collections::HashSet;

use gridhop::GivenCosts;
use gridhop::limits::check_cost;

use super::problem::TourProblem;
use super::roster::Roster;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Host;
use crate::message::{Location, Mention, Message};
use crate::names::{counted, key, one_line, quoted, suggestion};
use crate::read::{CostSink, Row, is_number, room_for_table};
use crate::scene::model::Scene;
use crate::scene::places::{GivenPlace, Place, PlaceForm};
use crate::scene::words::Words;

/// Costs in the caller's memory, row by row. One that is infinite or NaN is no way.
pub struct CostArray {
    pub shape: [usize; 2],
    pub costs: Vec<f64>,
}

pub(super) enum CostSource {
    File(FileName),
    Array(CostArray),
}

fn cannot_go_with(what: &str) -> Error {
    let message = Message::default().mention(Mention::of("costs"));
    Error::invalid(message.text(format!(" says what every way costs, so it cannot go with {what}")))
}

impl Scene {
    pub(super) fn check_costs_fit(&self) -> Result<()> {
        if self.world().teleports().len() > 0 || !self.locks.is_empty() {
            return Err(cannot_go_with("teleports"));
        }
        if self.world().maps().len() > 0 { Err(cannot_go_with("maps")) } else { Ok(()) }
    }

    /// An end whose row a filter left out joins the targets, so that a tour can go on from where it is.
    pub(super) fn give_costs(
        &self,
        problem: &mut TourProblem,
        source: CostSource,
        ends: [Option<GivenPlace>; 2],
        roster: &Roster,
        host: Host,
    ) -> Result<()> {
        if let Some(number) = roster.rows().position(|row| row.visit.has_other_end) {
            let error = cannot_go_with("a visit that ends elsewhere, at x2 and y2");
            return Err(roster.location_of(number).into_iter().fold(error, Error::at));
        }
        for (side, end) in ends.iter().enumerate() {
            let Some(end) = end else { continue };
            let place = self.row_called(&end.form, roster);
            let place = place.map_err(|error| end.role.iter().cloned().fold(error, Error::at))?;
            if !problem.targets.contains(&place) {
                problem.mere_ends[side] = true;
                problem.targets.insert(side * problem.targets.len(), place.clone());
            }
            problem.ends[side] = Some(place);
        }
        let (targets, size) = (&problem.targets, roster.rows().len());
        let mut target_of_row = vec![None; size];
        targets.iter().enumerate().for_each(|(target, place)| target_of_row[place.row] = Some(target));
        let mut table = room_for_table(targets.len())?;
        table.resize(targets.len() * targets.len(), 0.0);
        let keep: CostSink = &mut |row, costs| {
            let Some(from) = target_of_row[row] else { return };
            let cells = table[from * targets.len()..].iter_mut().zip(targets);
            cells.for_each(|(cell, to)| *cell = costs[to.row]);
        };
        match source {
            CostSource::Array(array) => array.read(size, keep)?,
            CostSource::File(file) => {
                let labels = self.reader.read_costs(&file, size, host, keep)?;
                doubt_about(&labels, roster)
                    .inspect(|doubt| host.listener.warn(&doubt.clone().at(Location::File(file))));
            }
        }
        let mut costs = GivenCosts::new(&Place::points(targets), table)?;
        let [start, end] = problem.ends.each_ref().map(|end| target_of_row[end.as_ref()?.row]);
        costs = start.into_iter().fold(costs, GivenCosts::starting_at);
        costs = end.into_iter().fold(costs, GivenCosts::ending_at);
        problem.given_ends = [start, end];
        problem.costs = Some(if problem.closed { costs.returning() } else { costs });
        Ok(())
    }

    /// The one row that has a name, or else lies on a place.
    fn row_called(&self, form: &PlaceForm, roster: &Roster) -> Result<Place> {
        let typed = match form {
            PlaceForm::Typed(typed) => typed.clone(),
            PlaceForm::At([x, y], layer) => {
                format!("{x},{y}{}{layer}", if layer.is_empty() { "" } else { "@" })
            }
        };
        let mut word = Words::new([typed.as_str()], &self.gazetteer.places, &self.layers);
        let rows = roster.rows().enumerate().filter(|(_, row)| !row.is_missing);
        let hits: Vec<_> = rows.map(|(number, row)| (number, row, word.hit_by_name(row, 1))).collect();
        let found: Vec<_> = hits.iter().filter(|(.., hits)| word.any_counts(hits)).collect();
        let problem = match found[..] {
            [&(number, row, _)] => return Ok(Place::of(row, number, &self.layers)),
            [] => {
                let hint = suggestion(&typed, roster.rows().map(|row| &*row.name));
                format!(" an end must be a target, and none has the name or place {}{hint}", quoted(&typed))
            }
            _ => format!(" an end must be one target, but {} fits {}", quoted(&typed), found.len()),
        };
        Err(Error::unknown(Message::from("with ").mention(Mention::of("costs")).text(problem)))
    }
}

impl CostArray {
    fn read(mut self, size: usize, sink: CostSink) -> Result<()> {
        let [rows, columns] = self.shape;
        if self.shape != [size; 2] {
            let needed = counted(size, "row");
            let problem =
                format!("there are {rows} by {columns}, but the targets have {needed} before any filter");
            return Err(Error::invalid(problem).in_setting(Mention::of("costs")));
        }
        for (row, costs) in self.costs.chunks_mut(size.max(1)).enumerate() {
            for (column, cost) in costs.iter_mut().enumerate() {
                let at_cell = |error| {
                    Error::from(error).at(Location::Row { list: format!("costs[{row}]"), row: column })
                };
                *cost = match *cost {
                    _ if row == column => 0.0,
                    cost if cost.is_nan() || cost == f64::INFINITY => f64::INFINITY,
                    cost => check_cost(cost).map_err(at_cell)?,
                };
            }
            sink(row, costs);
        }
        Ok(())
    }
}

/// Only positions count, so a table that was sorted since would give a wrong tour without a word.
fn doubt_about([columns, rows]: &[Vec<String>; 2], roster: &Roster) -> Option<Message> {
    let flat_key = |text: &str| key(&one_line(text));
    let names: HashSet<_> = roster.rows().map(|row| flat_key(&row.name)).collect();
    let fits = |label: &str, number: usize, row: &Row| {
        // A name that looks like a formula is written with an apostrophe before it.
        let is_name = [label, label.trim_start_matches('\'')].map(flat_key).contains(&flat_key(&row.name));
        let is_position =
            label.parse().is_ok_and(|position: usize| position == number || position == number + 1)
                && (row.name.is_empty() || !names.contains(label));
        is_name || is_position || label.is_empty() || row.name.is_empty() && !is_number(label)
    };
    roster.rows().zip(columns.iter().zip(rows)).enumerate().find_map(|(number, (row, (above, beside)))| {
        let problem = match [above, beside].into_iter().find(|label| !fits(label, number, row)) {
            Some(label) if row.name.is_empty() => {
                format!("{} labels the costs of row {number} of the targets", quoted(label))
            }
            Some(label) => format!("{} labels the costs of the target {}", quoted(label), quoted(&row.name)),
            None if row.name.is_empty() && !beside.is_empty() && key(above) != key(beside) => {
                format!("the row {} is taken with the column {}", quoted(beside), quoted(above))
            }
            None => return None,
        };
        Some(format!("{problem}; rows and columns count by position, not by label").into())
    })
}
