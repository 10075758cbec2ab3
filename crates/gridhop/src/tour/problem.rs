//! A tour as a question about costs alone.

use std::time::Instant;

use super::instance::Instance;
use super::plane::Plane;
use super::solver::{self, Job};
use super::{held_karp, two_way};
use crate::{Error, TourOptions};

/// The lengths between numbered *sites*; infinite where there is no way.
#[derive(Clone)]
pub(super) enum Source {
    Table { size: usize, lengths: Vec<f64> },
    Plane(Plane),
}

impl Source {
    pub fn len(&self) -> usize {
        match self {
            Self::Table { size, .. } => *size,
            Self::Plane(plane) => plane.points.len(),
        }
    }

    pub fn plane(&self) -> Option<&Plane> {
        if let Self::Plane(plane) = self { Some(plane) } else { None }
    }

    /// A table's lengths from one site; empty for any other site, and in the plane.
    pub fn row(&self, from: usize) -> &[f64] {
        if let Self::Table { size, lengths } = self {
            lengths.chunks(*size).nth(from).unwrap_or_default()
        } else {
            &[]
        }
    }

    #[inline(always)]
    pub fn length(&self, from: usize, to: usize) -> f64 {
        match self {
            Self::Table { size, lengths } => lengths[from * size + to],
            Self::Plane(plane) => plane.length(from, to),
        }
    }
}

/// Visit the sites `0..targets`, after the site `start` and before the site `end`, where those are given.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub source: &'a Source,
    pub targets: usize,
    pub start: Option<usize>,
    pub end: Option<usize>,
    /// What a length of 1 costs, for reports of progress.
    pub unit: f64,
}

#[derive(Debug)]
pub(super) struct Solution {
    pub order: Vec<usize>,
    pub length: f64,
    pub lower_bound: f64,
    /// Whether all lengths are whole, so that only an exact proof counts.
    pub whole: bool,
    pub overran: bool,
}

/// Two sites that every order would have to join, and whether both ways round are closed.
#[derive(Debug)]
pub(super) struct NoWay {
    pub from: usize,
    pub to: usize,
    pub mutual: bool,
}

impl Problem<'_> {
    pub fn solve(
        &self,
        deadline: Option<Instant>,
        options: &mut TourOptions,
    ) -> Result<Result<Solution, NoWay>, Error> {
        let stages = self.stages();
        if let Some(no_way) = self.obstacle(&stages) {
            return Ok(Err(no_way));
        }
        if self.targets > held_karp::MOST_TARGETS {
            return self.solve_large(&stages, deadline, options).map(Ok);
        }
        let order = held_karp::best_order(self);
        let length = self.length_of(&order);
        Ok(Ok(Solution { order, length, lower_bound: length, whole: false, overran: false }))
    }

    /// Needs at least three targets, and no [`obstacle`](Self::obstacle).
    pub fn solve_large(
        &self,
        stages: &[usize],
        deadline: Option<Instant>,
        options: &mut TourOptions,
    ) -> Result<Solution, Error> {
        let instance = Instance::new(self, stages);
        let job = Job { deadline, work_limit: options.work_limit, unit: Some(self.unit / instance.scale) };
        let outcome = solver::solve(&instance, stages, job, options, |options| {
            two_way::head_start(self, &instance, stages, deadline, options)
        })?;
        let order = instance.targets_along(&outcome.tour);
        let (length, lower_bound) = (self.length_of(&order), outcome.bound as f64 / instance.scale);
        Ok(Solution {
            order,
            length,
            lower_bound: lower_bound.min(length),
            whole: instance.whole,
            overran: outcome.overran,
        })
    }

    /// The length between two sites; an end that is not given is no distance from anything.
    pub fn between(&self, from: Option<usize>, to: Option<usize>) -> f64 {
        from.zip(to).map_or(0.0, |(from, to)| self.source.length(from, to))
    }

    fn with_ends(&self, order: &[usize]) -> Vec<usize> {
        self.start.into_iter().chain(order.iter().copied()).chain(self.end).collect()
    }

    pub fn length_of(&self, order: &[usize]) -> f64 {
        self.with_ends(order).windows(2).fold(0.0, |sum, pair| sum + self.source.length(pair[0], pair[1]))
    }

    /// For each target, a number that is larger the later it has to come. Reaching is transitive, so
    /// a target that can reach fewer others cannot come earlier.
    pub fn stages(&self) -> Vec<usize> {
        let stage = |target: usize| match self.source {
            Source::Table { size, lengths } => {
                lengths[target * size..][..self.targets].iter().filter(|length| length.is_infinite()).count()
            }
            Source::Plane(plane) => {
                usize::from(plane.waypoints.as_ref().is_some_and(|lengths| lengths[target].is_finite()))
            }
        };
        (0..self.targets).map(stage).collect()
    }

    /// If any order is possible, every order by stages is.
    pub fn obstacle(&self, stages: &[usize]) -> Option<NoWay> {
        let mut order: Vec<_> = (0..self.targets).collect();
        order.sort_by_key(|&target| stages[target]);
        let from_start =
            self.start.into_iter().flat_map(|start| (0..self.targets).map(move |target| [start, target]));
        let sites = self.with_ends(&order);
        let mut needed = from_start.chain(sites.windows(2).map(|pair| [pair[0], pair[1]]));
        let [from, to] = needed.find(|&[from, to]| self.source.length(from, to).is_infinite())?;
        Some(NoWay { from, to, mutual: from.max(to) < self.targets })
    }
}
