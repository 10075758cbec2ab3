//! The first step: from targets and ends to numbered sites, and from an order of those back again.

use std::collections::HashMap;

use super::ends::Ends;
use crate::geometry::Point;

/// A *visit* serves all targets on one point. Costs obey the triangle inequality, so nothing is gained by
/// coming twice.
pub(super) struct Visits {
    /// The point of each visit, and then those of the start and the end, where they are given.
    pub sites: Vec<Point>,
    /// The first so many sites are to be put in order.
    pub to_order: usize,
    /// The sites that come before and after those.
    pub outer_sites: [Option<usize>; 2],
    /// Each visit's targets, in order of first appearance.
    targets: Vec<Vec<usize>>,
}

impl Visits {
    pub fn new(points: &[Point], ends: Ends) -> Self {
        let (mut sites, mut targets, mut visit_at) = (Vec::new(), Vec::new(), HashMap::new());
        for (target, &point) in points.iter().enumerate() {
            let visit = *visit_at.entry(point.key()).or_insert_with(|| {
                sites.push(point);
                targets.push(Vec::new());
                sites.len() - 1
            });
            targets[visit].push(target);
        }
        let [start, end] = [ends.start, ends.end].map(|point| {
            sites.extend(point);
            point.map(|_| sites.len() - 1)
        });
        // A loop may as well start at any one visit.
        let looped = targets.len().checked_sub(1).filter(|_| ends.closed && start.is_none());
        let start = start.or(looped);
        let outer_sites = [start, if ends.closed { start } else { end }];
        Self { sites, to_order: looped.unwrap_or(targets.len()), outer_sites, targets }
    }

    /// The targets, for an order of the sites. A loop without a start begins at the first target.
    pub fn targets_along(&self, order: &[usize]) -> Vec<usize> {
        let mut visits = order.to_vec();
        if self.to_order < self.targets.len() {
            visits.push(self.to_order);
            let first = visits.iter().position(|&visit| visit == 0).expect("every site is visited");
            visits.rotate_left(first);
        }
        visits.into_iter().flat_map(|visit| self.targets[visit].iter().copied()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POINTS: [(i32, i32); 4] = [(0, 0), (5, 5), (0, 0), (9, 9)];

    #[test]
    fn targets_on_one_point_share_a_visit() {
        let visits =
            Visits::new(&POINTS.map(Point::from), Ends::free().starting_at((5, 5)).ending_at((1, 1)));
        assert_eq!(visits.sites, [(0, 0), (5, 5), (9, 9), (5, 5), (1, 1)].map(Point::from));
        assert_eq!((visits.to_order, visits.outer_sites), (3, [Some(3), Some(4)]));
        assert_eq!(visits.targets_along(&[2, 0, 1]), [3, 0, 2, 1]);
    }

    #[test]
    fn a_loop_without_a_start_begins_at_the_first_target() {
        let visits = Visits::new(&POINTS.map(Point::from), Ends::free().returning());
        assert_eq!((visits.to_order, visits.outer_sites), (2, [Some(2); 2]));
        assert_eq!(visits.targets_along(&[1, 0]), [0, 2, 3, 1]);
    }
}
