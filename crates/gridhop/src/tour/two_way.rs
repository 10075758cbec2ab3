//! A head start for problems that are directed only here and there.
//!
//! The local search of a directed instance may not turn any stretch round, which makes it far weaker.
//! Where a few one-way links or waypoints are all that forbids it, the order of a problem without
//! directions is nearly right, and comes much sooner.

use std::time::Instant;

use super::instance::Instance;
use super::plane::Plane;
use super::problem::{Problem, Source};
use super::solver::{self, Job};
use crate::TourOptions;

/// For each target.
const WORK: u64 = 15_000;

/// Whether an instance is directed, but its first tour suggests that directions seldom matter.
pub(super) fn is_mostly_two_way(instance: &Instance, first: &[u32]) -> bool {
    const ONE_WAY_SHARE: f64 = 0.08;
    let is_one_way = |pair: &&[usize]| {
        let (there, back) =
            (instance.source.length(pair[0], pair[1]), instance.source.length(pair[1], pair[0]));
        (there - back).abs() > 1e-9 * there
    };
    instance.directed && {
        let order = instance.targets_along(first);
        order.len() >= 100
            && (order.windows(2).filter(is_one_way).count() as f64) < ONE_WAY_SHARE * order.len() as f64
    }
}

/// A tour of `directed`, which is the instance of `problem`.
pub(super) fn head_start(
    problem: &Problem,
    directed: &Instance,
    stages: &[usize],
    deadline: Option<Instant>,
    options: &mut TourOptions,
) -> Option<Vec<u32>> {
    let source = without_directions(problem.source)?;
    let (twin, one_stage) = (Problem { source: &source, ..*problem }, vec![0; problem.targets]);
    let instance = Instance::new(&twin, &one_stage);
    let job = Job {
        deadline: deadline.map(|deadline| deadline - deadline.saturating_duration_since(Instant::now()) / 2),
        work_limit: (WORK * problem.targets as u64).min(options.work_limit / 2),
        unit: None,
    };
    let order =
        instance.targets_along(&solver::solve(&instance, &one_stage, job, options, |_| None).ok()?.tour);
    let mut orders = [order.iter().rev().copied().collect(), order];
    orders.iter_mut().for_each(|order| order.sort_by_key(|&target| stages[target]));
    let best = orders.iter().min_by(|a, b| problem.length_of(a).total_cmp(&problem.length_of(b)))?;
    Some(directed.tour_through(best))
}

fn without_directions(source: &Source) -> Option<Source> {
    match source {
        Source::Table { size, lengths } => {
            // A pair with no way back is dear, so that the order crosses from stage to stage just once.
            let dear = 4.0 * lengths.iter().copied().filter(|length| length.is_finite()).fold(0.0, f64::max);
            let mean = |entry: usize| {
                (lengths[entry].min(dear) + lengths[entry % size * size + entry / size].min(dear)) / 2.0
            };
            Some(Source::Table { size: *size, lengths: (0..lengths.len()).map(mean).collect() })
        }
        Source::Plane(plane) => {
            let is_one_zone = plane.zones.iter().all(|&zone| zone == plane.zones[0]);
            is_one_zone.then(|| Source::Plane(Plane { waypoints: None, ..plane.clone() }))
        }
    }
}
