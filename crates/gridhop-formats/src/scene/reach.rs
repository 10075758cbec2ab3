//! What lies within some cost of a start.

use gridhop::{Cell, Point};

use super::model::Scene;
use super::places::{GivenPlace, Place, PlaceForm};
use super::source::Source;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::{Mention, Message};
use crate::read::array_of;
use crate::settings::Filter;

/// Where `within` or `targets` are not given, they are the world file's.
pub struct ReachQuestion {
    pub start: GivenPlace,
    pub within: Option<f64>,
    pub targets: Vec<Source>,
    pub filter: Filter,
    /// Passes over the world file's targets.
    pub cells: bool,
    /// Cells that count as walls for this question.
    pub blocked: Vec<PlaceForm>,
}

/// A question whose files are read.
pub struct ReachProblem {
    start: Place,
    within: f64,
    targets: Option<Vec<Place>>,
    blocked: Vec<Cell>,
}

pub struct Reach {
    pub start: Place,
    pub within: f64,
    pub reached: Reached,
}

/// With their costs, cheapest first.
pub enum Reached {
    /// Equals are in reading order.
    Cells(Vec<(Cell, f64)>),
    /// Equals are in the order of their rows.
    Targets(Vec<(Place, f64)>),
}

impl Reach {
    /// Each point with its cost, and the target that it is.
    pub fn entries(&self) -> impl Iterator<Item = (Point, f64, Option<&Place>)> {
        let (cells, targets) = match &self.reached {
            Reached::Cells(cells) => (&cells[..], &[][..]),
            Reached::Targets(targets) => (&[][..], &targets[..]),
        };
        let cells = cells.iter().map(|&(cell, cost)| (cell.into(), cost, None));
        cells.chain(targets.iter().map(|(place, cost)| (place.point, *cost, Some(place))))
    }

    /// x and y in turn.
    pub fn points(&self) -> Result<Vec<f64>> {
        self.array(|point, _| [point.x(), point.y()])
    }

    pub fn layers(&self) -> Result<Vec<u32>> {
        self.array(|point, _| [point.layer()])
    }

    pub fn costs(&self) -> Result<Vec<f64>> {
        self.array(|_, cost| [cost])
    }

    /// For targets.
    pub fn rows(&self) -> Option<Vec<usize>> {
        let Reached::Targets(targets) = &self.reached else { return None };
        Some(targets.iter().map(|(place, _)| place.row).collect())
    }

    fn array<T, const EACH: usize>(&self, numbers: impl Fn(Point, f64) -> [T; EACH]) -> Result<Vec<T>> {
        let count = EACH * self.entries().count();
        array_of(count, self.entries().flat_map(|(point, cost, _)| numbers(point, cost)))
    }
}

impl Scene {
    pub fn read_reach(&self, question: ReachQuestion, host: Host) -> Result<ReachProblem> {
        let ReachQuestion { start, within, mut targets, filter, cells, blocked } = question;
        let refuse = |before: &str, setting, after: &str| {
            Error::invalid(Message::from(before).mention(Mention::of(setting)).text(after))
        };
        let within = within.or(self.reach_settings.within.map(|within| within.0));
        let within = within.ok_or_else(|| refuse("say what it may cost, with ", "within", ""))?;
        if cells && !targets.is_empty() {
            return Err(refuse("targets are given, but ", "cells", " asks for cells in their place"));
        } else if !cells && targets.is_empty() {
            targets.extend(self.questions.targets.iter().flatten().cloned().map(Source::File));
        }
        let blocked = self.blocked_cells(blocked, host)?;
        if !targets.is_empty() {
            let (targets, start) = self.read_goals(&targets, &filter, start, host)?;
            return Ok(ReachProblem { start, within, targets: Some(targets), blocked });
        }
        if self.world().maps().len() == 0 {
            let why = "open ground has no end, so its cells cannot be listed; say which places matter, with ";
            return Err(refuse(why, "targets", ", or give a map"));
        } else if !(filter.only.is_empty() && filter.skip.is_empty() && filter.skip_names.is_empty()) {
            return Err(refuse(
                "only rows can be kept or skipped, and there are none without ",
                "targets",
                "",
            ));
        }
        let start = self.place(&start, host)?;
        if self.world().map(start.point.layer()).is_none() {
            let why = "the start is on open ground, whose cells are not listed; say which places matter there, with ";
            host.listener.warn(&Message::from(why).mention(Mention::of("targets")));
        }
        Ok(ReachProblem { start, within, targets: None, blocked })
    }

    pub fn reach(&self, ReachProblem { start, within, targets, blocked }: ReachProblem) -> Result<Reach> {
        let query = self.planner().query().blocking(&blocked);
        let of_within = |error: gridhop::Error| Error::from(error).in_setting(Mention::of("within"));
        let reached = match targets {
            Some(targets) => {
                let reached =
                    query.reach_targets(start.point, within, &Place::points(&targets)).map_err(of_within)?;
                Reached::Targets(
                    reached.into_iter().map(|(target, cost)| (targets[target].clone(), cost)).collect(),
                )
            }
            None => {
                let mut cells = query.reach(start.point, within).map_err(of_within)?;
                cells
                    .chunk_by_mut(|a, b| a.1 == b.1)
                    .for_each(|equals| equals.sort_unstable_by_key(|cell| cell.0));
                Reached::Cells(cells)
            }
        };
        Ok(Reach { start, within, reached })
    }
}
