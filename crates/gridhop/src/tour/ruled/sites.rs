//! From targets, ends and places to unlock to the numbered sites and visits of a course.

use std::collections::HashMap;

use crate::geometry::{Point, PointKey};
use crate::order::Precedence;
use crate::order::ruled::Visit;
use crate::tour::ends::Ends;
use crate::tour::rules::TourRules;

/// A site is a distinct point, but the start and the end have sites of their own, which come last.
#[derive(Default)]
pub(super) struct Sites {
    pub points: Vec<Point>,
    site_at: HashMap<PointKey, u32>,
    pub visits: Vec<Visit>,
    /// For each required visit.
    pub targets: Vec<Vec<usize>>,
    visit_of_target: Vec<u32>,
    /// The visit that serves all targets on a site that end there and have no gate. It may come at any time,
    /// so nothing is gained by coming twice.
    free_visit_at: HashMap<u32, u32>,
}

impl Sites {
    /// The first sites are those where visits begin.
    pub fn of_targets(targets: &[Point], rules: &TourRules, precedence: &Precedence) -> Self {
        let mut sites = Self::default();
        let entries: Vec<_> = targets.iter().map(|&point| sites.at(point)).collect();
        for (target, entry) in entries.into_iter().enumerate() {
            let (exit, new) = (sites.at(rules.exit_of(target, targets[target])), sites.visits.len() as u32);
            let is_free = exit == entry && precedence.is_free(target);
            let visit = if is_free { *sites.free_visit_at.entry(entry).or_insert(new) } else { new };
            if visit == new {
                sites.visits.push(Visit { entry, exit, is_reversible: rules.either_way && exit != entry });
                sites.targets.push(Vec::new());
            }
            sites.targets[visit as usize].push(target);
            sites.visit_of_target.push(visit);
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
        precedence.renamed(self.visits.len(), |target| Some(self.visit_of_target[target as usize]))
    }
}
