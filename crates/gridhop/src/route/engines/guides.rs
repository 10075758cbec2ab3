//! What the rows of a few anchors around a goal say of the way to it.
//!
//! Every such way ends with an *approach*: a walk from a node. A row falls no faster than a way is long, so it
//! bounds the routes by each approach, and tightly for those that lie behind the anchor. Rows are read until no
//! approach looks much better than it can be. Most are then ruled out, and each of the rest has a *guide*.

use std::hint::select_unpredictable;

use crate::geometry::Point;
use crate::lanes::{greater, least_of, lesser};
use crate::route::index::{Hop, Index, Network};
use crate::route::sparse::Anchors;

/// As a share, far above the rounding of any sum of lengths.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
struct Approach {
    /// By its number among the leaps.
    node: u32,
    walk: f64,
    /// The anchor nearest to it, and the length from the goal by way of it to there; infinite once that row is read.
    anchor: u32,
    to_anchor: f64,
    /// No route by it is shorter.
    bound: f64,
    guide: Guide,
}

#[derive(Clone, Copy)]
pub(super) struct Guide {
    pub anchor: u32,
    /// With this, the row is no more than the way to the goal by the approaches that it guides.
    pub addend: f64,
}

/// The reusable state of one thread's queries.
#[derive(Default)]
pub(super) struct Guides {
    /// Those that are not ruled out.
    approaches: Vec<Approach>,
    pub guides: Vec<Guide>,
}

impl Guides {
    /// Forgets the last goal.
    #[inline(always)]
    pub fn approach_by(&mut self, network: &Network, anchors: &Anchors, walks: &[(u32, f64)]) {
        self.approaches.clear();
        for &(node, walk) in walks {
            let (anchor, length) = anchors.nearest(node);
            let (to_anchor, guide) = (lesser(walk + length, f64::MAX), Guide { anchor, addend: 0.0 });
            self.approaches.push(Approach {
                node: network.mirror(node),
                walk,
                anchor,
                to_anchor,
                bound: f64::NEG_INFINITY,
                guide,
            });
        }
    }

    /// Chooses them for routes that begin with one of `first_leaps`. Lowers `ceiling`, a length that the best route
    /// does not pass. Returns the work, in entries of rows: O(first leaps + approaches) for each row.
    #[inline(always)]
    pub fn choose(
        &mut self,
        index: &Index,
        anchors: &Anchors,
        first_leaps: &[Hop],
        goal: Point,
        ceiling: &mut f64,
    ) -> usize {
        const MOST_ROWS: usize = 32;
        let (mut likely, mut entries) = (f64::INFINITY, 0);
        for _ in 0..MOST_ROWS {
            let too_low = lesser(likely, *ceiling) - anchors.tolerance;
            let rank = |approach: &Approach| {
                if approach.bound < too_low { approach.to_anchor } else { f64::INFINITY }
            };
            let to_anchor = least_of(&self.approaches, rank);
            let Some(&Approach { anchor, node, walk, .. }) =
                self.approaches.iter().find(|&approach| to_anchor.is_finite() && rank(approach) == to_anchor)
            else {
                break;
            };
            let row = anchors.row(anchor);
            let from_start = least_of(first_leaps, |leap| leap.length + row.length(leap.head));
            likely = lesser(from_start + to_anchor, likely);
            if from_start < row.cut_off() {
                let onward = if node == index.network.mirror(row.anchor) {
                    walk
                } else {
                    open_walk(index, row.anchor, goal)
                };
                *ceiling = lesser((from_start + row.unit + onward) * (1.0 + ROUNDING), *ceiling);
            }
            entries += first_leaps.len() + 3 * self.approaches.len();
            let mut kept = 0;
            for place in 0..self.approaches.len() {
                let mut approach = self.approaches[place];
                let addend = approach.walk * (1.0 - ROUNDING) - (row.length(approach.node) + 1.5 * row.unit);
                let bound = from_start * (1.0 - ROUNDING) + addend;
                approach.guide =
                    select_unpredictable(bound > approach.bound, Guide { anchor, addend }, approach.guide);
                approach.bound = greater(bound, approach.bound);
                approach.to_anchor =
                    select_unpredictable(approach.anchor == anchor, f64::INFINITY, approach.to_anchor);
                self.approaches[kept] = approach;
                kept += usize::from(approach.bound <= *ceiling);
            }
            self.approaches.truncate(kept);
        }
        self.guides.clear();
        for &Approach { guide, .. } in &self.approaches {
            match self.guides.iter_mut().find(|known| known.anchor == guide.anchor) {
                Some(known) => known.addend = lesser(guide.addend, known.addend),
                None => self.guides.push(guide),
            }
        }
        entries
    }

    /// The walk from a node to the goal, if a best route may end with it.
    #[inline(always)]
    pub fn last_walk(&self, node: u32) -> Option<f64> {
        self.approaches.iter().find(|approach| approach.node == node).map(|approach| approach.walk)
    }
}

/// From a node, if that is a port; otherwise infinity.
#[inline(always)]
fn open_walk(Index { world, network, .. }: &Index, node: u32, goal: Point) -> f64 {
    let port = network.point(world, node).filter(|_| node < network.first_junction());
    port.map_or(f64::INFINITY, |port| world.open_walk(port, goal))
}
