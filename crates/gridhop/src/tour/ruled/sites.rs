//! From targets, ends and places to unlock to the numbered sites and visits of a course.

use std::collections::HashMap;

use crate::geometry::{Point, PointKey};
use crate::order::Precedence;
use crate::order::ruled::Visit;
use crate::tour::ends::Ends;
use crate::tour::rules::TourRules;
use crate::tour::selection::{Part, Selection};

/// A site is a distinct point, but the start and the end have sites of their own, which come last.
#[derive(Default)]
pub(super) struct Sites {
    pub points: Vec<Point>,
    site_at: HashMap<PointKey, u32>,
    pub visits: Vec<Visit>,
    /// For each visit that is no detour. The first so many are required.
    pub targets: Vec<Vec<usize>>,
    pub required: usize,
    pub visit_of_target: Vec<Option<u32>>,
    /// The visit that serves all targets on a site that end there, have no gate, and give no reason to be left out.
    /// It may come at any time, so nothing is gained by coming twice.
    free_visit_at: HashMap<u32, u32>,
}

impl Sites {
    /// The first sites are those where required visits begin.
    pub fn of_targets(
        targets: &[Point],
        rules: &TourRules,
        precedence: &Precedence,
        selection: &Selection,
    ) -> Self {
        let mut sites = Self { visit_of_target: vec![None; targets.len()], ..Self::default() };
        for part in [Part::Required, Part::Optional] {
            sites.required = sites.visits.len();
            let those = (0..targets.len()).filter(|&target| selection.parts[target] == part);
            let entries: Vec<_> = those.map(|target| (target, sites.at(targets[target]))).collect();
            for (target, entry) in entries {
                let (exit, new) =
                    (sites.at(rules.exit_of(target, targets[target])), sites.visits.len() as u32);
                let has_no_price =
                    part == Part::Required || rules.stay_at(target) == 0.0 && !selection.is_grouped(target);
                let is_free = exit == entry && precedence.is_free(target) && has_no_price;
                let visit = if is_free { *sites.free_visit_at.entry(entry).or_insert(new) } else { new };
                if visit == new {
                    sites.visits.push(Visit {
                        entry,
                        exit,
                        is_reversible: rules.either_way && exit != entry,
                    });
                    sites.targets.push(Vec::new());
                }
                sites.targets[visit as usize].push(target);
                sites.visit_of_target[target] = Some(visit);
            }
        }
        sites
    }

    pub fn at(&mut self, point: Point) -> u32 {
        *self.site_at.entry(point.key()).or_insert_with(|| {
            self.points.push(point);
            self.points.len() as u32 - 1
        })
    }

    /// The site on a point, other than that of the start or the end.
    pub fn find(&self, point: Point) -> Option<usize> {
        self.site_at.get(&point.key()).map(|&site| site as usize)
    }

    /// Makes sure that the tour can stand on a site at any time.
    pub fn allow_detour_to(&mut self, site: u32) {
        self.free_visit_at.entry(site).or_insert_with(|| {
            self.visits.push(Visit::at(site));
            self.visits.len() as u32 - 1
        });
    }

    /// The last step, as it settles which site is nowhere.
    pub fn add_ends(&mut self, ends: Ends) {
        let sites = [ends.start, if ends.closed { ends.start } else { ends.end }].map(|point| {
            self.points.extend(point);
            point.map(|_| self.points.len() - 1)
        });
        self.visits.extend(sites.map(|site| Visit::at(site.unwrap_or(self.points.len()) as u32)));
    }

    /// The same gates, between visits.
    pub fn gates(&self, precedence: &Precedence) -> Precedence {
        precedence.renamed(self.visits.len(), |target| self.visit_of_target[target as usize])
    }
}
