//! Reads a tour's targets, its rules and its costs.

use gridhop::{Point, TeleportKind, TourRules, limits};

use super::choice_rules::{drop_done_groups, groups_of};
use super::given::{CostArray, CostSource};
use super::problem::TourProblem;
use super::roster::Roster;
use super::rule_maker::RuleMaker;
use crate::error::{Error, Result};
use crate::host::{Host, Listener};
use crate::message::{Mention, Message};
use crate::read::{Layout, Row};
use crate::scene::lists::{Reading, Skipped};
use crate::scene::model::Scene;
use crate::scene::places::{GivenPlace, Place};
use crate::scene::report::Checklist;
use crate::scene::source::Source;
use crate::settings::{Filter, TourSettings};

#[derive(Default)]
pub struct TourQuestion {
    /// Rows are numbered through them.
    pub targets: Vec<Source>,
    pub filter: Filter,
    /// The start and the end. Each may be the name of any row, even one that is filtered out.
    pub ends: [Option<GivenPlace>; 2],
    /// Whether it returns to its start.
    pub closed: bool,
    /// Those of the world file are added.
    pub settings: TourSettings,
    /// In place of the settings' file.
    pub costs: Option<CostArray>,
}

impl Scene {
    pub fn read_tour(&self, question: TourQuestion, host: Host) -> Result<TourProblem> {
        let TourQuestion { targets: sources, filter, mut ends, closed, settings, costs } = question;
        let settings = settings.over(&self.tour_settings);
        if closed && ends[1].is_some() {
            return Err(Error::invalid("a tour cannot both return to its start and end elsewhere"));
        }
        let costs = costs.map(CostSource::Array).or(settings.costs.clone().map(CostSource::File));
        // Under given costs, the ends are looked up among the rows alone.
        let given = costs.map(|costs| self.check_costs_fit().map(|()| (costs, std::mem::take(&mut ends))));
        let given = given.transpose()?;

        let mut roster = Roster::new(&sources, host)?;
        let describes_visits = |source: &Source| match source {
            Source::Rows { rows, .. } => rows.iter().any(|row| row.visit.is_some()),
            _ => false,
        };
        let needs_roster = given.is_some()
            || !settings.first.is_empty()
            || !settings.required.is_empty()
            || self.reader.asks_for_visits()
            || sources.iter().any(describes_visits);
        let mut skipped = Skipped::default();
        let reading = Reading {
            layout: Layout::Targets,
            limit: (if given.is_some() { limits::TARGETS } else { limits::OPEN_TARGETS }, "targets"),
            is_on_ground: given.is_none(),
            either_way: settings.either_way,
            witness: &mut |row: &Row, source| if needs_roster { roster.add(row, source) } else { Ok(()) },
            skipped: Some(&mut skipped),
        };
        let (mut targets, ends) = self.read_list(reading, &sources, &filter, ends, host)?;
        roster.skipped.extend(skipped.rows.into_iter().filter(|_| needs_roster));
        let rivals = drop_done_groups(&mut targets, &roster, host.listener);
        roster.skipped.extend(rivals.iter().map(|place| place.row));
        let reversible = targets.iter().filter(|_| settings.either_way);
        let checklist = Checklist {
            done: [skipped.places, rivals].concat(),
            lines: skipped.lines,
            other_ends: reversible
                .filter_map(|target| Some((target.row, self.end_of_visit(target, &roster)?)))
                .collect(),
        };
        let other_ends = targets.iter().filter_map(|target| self.other_end(target, &roster)).collect();
        let mut problem =
            TourProblem { targets, ends, closed, other_ends, checklist, ..TourProblem::default() };
        if let Some((costs, ends)) = given {
            self.give_costs(&mut problem, costs, ends, &roster, host)?;
        }
        problem.groups = groups_of(&problem, &roster);
        let has_groups = roster.rows().any(|row| !row.visit.group.trim().is_empty());
        problem.chooses = settings.any.is_some() || settings.budget.is_some() || has_groups;
        problem.rules = self.rules_of(&problem, &settings, &roster, host)?;
        if settings.unlock_on_visit {
            self.unlock_on_visit(&mut problem, host.listener)?;
        }
        Ok(problem)
    }

    fn rules_of(
        &self,
        problem: &TourProblem,
        settings: &TourSettings,
        roster: &Roster,
        host: Host,
    ) -> Result<TourRules> {
        let mut maker = RuleMaker::new(self, problem, roster, host);
        maker.add_visit_rules(settings)?;
        maker.add_choice_rules(settings)?;
        maker.refuse_contradictions(settings).map(|()| maker.rules)
    }

    fn end_of_visit(&self, target: &Place, roster: &Roster) -> Option<Point> {
        let row = roster.row(target.row).filter(|row| row.visit.has_other_end)?;
        Some(self.layers.point(row.ends[1], &row.layers[1]))
    }

    fn other_end(&self, target: &Place, roster: &Roster) -> Option<Place> {
        let name = format!("the end of {}", target.given_name()?);
        Some(Place { point: self.end_of_visit(target, roster)?, name, row: target.row })
    }

    fn unlock_on_visit(&self, problem: &mut TourProblem, listener: &dyn Listener) -> Result<()> {
        let stops =
            self.world().teleports().enumerate().filter(|(_, stop)| stop.kind() != TeleportKind::Link);
        let stops: Vec<_> = stops.map(|(number, _)| number).collect();
        problem.unlocks = true;
        if stops.is_empty() && self.locks.is_empty() {
            listener.warn(&Message::has_no_effect("unlock-on-visit", "there are no waypoints or stations"));
            return Ok(());
        }
        if self.locks.is_listed.is_none() {
            let warning = Message::from("this world was saved by a release that kept no record of ")
                .mention(Mention::of("unlocked"))
                .text(", so all that it has is locked at the start");
            listener.warn(&warning);
        }
        self.locks.added_to(self.planner())?;
        let are_open = self.locks.is_listed == Some(true);
        problem.rules.unlock_on_visit(stops.into_iter().filter(|_| are_open));
        Ok(())
    }
}
