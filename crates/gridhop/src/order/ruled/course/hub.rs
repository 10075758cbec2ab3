//! Finds the hub in ways that have waypoints folded into them.
//!
//! There, nearly all ways to a site are equally long. As rides from one open stop they leave a sparse graph
//! of true walks, which is what bounds, proofs and lists of neighbours need.

use super::model::{Course, Visit};
use super::travel::{Stop, Travel, Ways};
use crate::order::clock::Clock;

/// The ways that beat the hub, and those from the hub, which is one more site.
pub(in crate::order::ruled) struct Walks<'a> {
    ways: &'a dyn Ways,
    /// For each site, the longest way there.
    from_hub: Vec<f64>,
}

impl<'a> Walks<'a> {
    /// `None` unless the hub stands for most ways, or if the clock stops first. O(sites²).
    pub fn of(course: &Course<'a>, clock: &mut Clock) -> Option<Self> {
        const SAMPLES: usize = 16;
        let (travel, sites, mut row) = (&course.travel, course.travel.nowhere as usize, Vec::new());
        if !travel.stops.is_empty() || !travel.ways.differ_by_direction() {
            return None;
        }
        let mut from_hub = vec![0.0; sites];
        for from in 0..sites {
            travel.ways_from(from as u32, &mut row);
            from_hub.iter_mut().zip(&row).for_each(|(most, &way)| *most = crate::lanes::greater(*most, way));
            clock.spend(sites as u64 / 4).then_some(())?;
        }
        let ties = (0..SAMPLES).map(|sample| {
            travel.ways_from((sample * sites / SAMPLES) as u32, &mut row);
            row.iter().zip(&from_hub).filter(|(way, most)| way == most && way.is_finite()).count()
        });
        (2 * ties.sum::<usize>() > SAMPLES * sites).then_some(Self { ways: travel.ways, from_hub })
    }

    /// The same question, in which every order is as long as in `course`.
    pub fn course(&self, course: &Course) -> Course<'_> {
        let hub = course.travel.nowhere;
        let stops = vec![Stop { site: hub, hub: 0, fee: 0.0, is_open: true }];
        let site = |site: u32| site + u32::from(site == hub);
        let visit = |&visit: &Visit| Visit { entry: site(visit.entry), exit: site(visit.exit), ..visit };
        Course {
            travel: Travel::new(self, hub as usize + 1, stops, vec![vec![0.0; hub as usize + 1]]),
            visits: course.visits.iter().map(visit).collect(),
            choice: course.choice.clone(),
            precedence: course.precedence.clone(),
            ..*course
        }
    }
}

impl Ways for Walks<'_> {
    fn way(&self, from: usize, to: usize) -> f64 {
        match self.from_hub.get(to) {
            Some(&ride) if from == self.from_hub.len() => ride,
            Some(&ride) => Some(self.ways.way(from, to)).filter(|&way| way < ride).unwrap_or(f64::INFINITY),
            None => f64::INFINITY,
        }
    }

    fn ways_from(&self, from: usize, row: &mut [f64]) {
        let (row, to_hub) = row.split_at_mut(row.len().min(self.from_hub.len()));
        to_hub.fill(f64::INFINITY);
        if from == self.from_hub.len() {
            return row.copy_from_slice(&self.from_hub[..row.len()]);
        }
        self.ways.ways_from(from, row);
        for (way, &ride) in row.iter_mut().zip(&self.from_hub) {
            *way = if *way < ride { *way } else { f64::INFINITY };
        }
    }

    fn differ_by_direction(&self) -> bool {
        true
    }
}
