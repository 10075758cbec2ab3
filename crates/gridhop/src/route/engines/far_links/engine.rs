//! Which worlds and trips the search by rounds takes on.

use super::cuts::Cuts;
use super::rounds::RoundSearch;
use crate::geometry::{Norm, Point, with_norm};
use crate::route::engines::engine::{Found, Trip};
use crate::route::engines::survey::Survey;
use crate::route::engines::workspace::Loan;
use crate::route::index::{Index, Network};

pub(in crate::route::engines) struct FarLinks {
    cuts: Cuts,
    leaf_size: f64,
}

impl FarLinks {
    /// All rounds have one stride, so ports must be about equally dense everywhere. O(leaves).
    pub fn new(survey: &Survey, network: &Network) -> Option<Self> {
        (survey.is_even && survey.far_share > 0.75)
            .then(|| Self { cuts: Cuts::new(&network.forest), leaf_size: survey.leaf_size })
    }

    /// `None` if the trip does not suit it, or it gives up. All points lie in the zone of the tree.
    pub fn search(&self, index: &Index, trip: Trip, loan: &mut Loan) -> Option<Found> {
        let &[goal] = trip.goals else { return None };
        let ends = [self.locate(index, trip.start)?, self.locate(index, goal)?];
        let (search, trail) = loan.workspace().search(|| RoundSearch::new(index.network));
        // A side's waves then grow about fourfold in a round.
        let length = search.run(index, &self.cuts, self.leaf_size / 7.0, ends)?;
        if trip.wants_trail {
            search.retrace(index.network, trail);
        }
        Some(Found { length, goal: 0, work: search.work() })
    }

    /// A point's projection and its leaf, unless it lies many rounds away from the ports.
    fn locate(&self, Index { world, network, .. }: &Index, point: Point) -> Option<([f64; 2], usize)> {
        let (forest, at) = (&network.forest, world.moves().project(point));
        let leaf = self.cuts.locate(at);
        let [dx, dy] = forest.nodes[forest.trees[0].node_of_leaf(leaf) as usize].bounds.spans(at);
        (with_norm!(world.norm(), norm => norm.length(dx, dy)) < 3.0 * self.leaf_size).then_some((at, leaf))
    }
}
