//! Which worlds and trips the search by rings takes on.

use std::sync::OnceLock;

use super::gain::GainBound;
use super::state::RingSearch;
use crate::geometry::with_norm;
use crate::route::engines::engine::{Found, Trip};
use crate::route::engines::survey::Survey;
use crate::route::engines::workspace::Loan;
use crate::route::index::Index;

pub(in crate::route::engines) struct ShortLinks {
    /// For goals that are a shorter walk away, the search from both ends is quicker.
    least_walk: f64,
    /// A link that saves more than this sends routes back against the rings.
    most_gain: f64,
    /// How often a leaf may be visited on average: about as long as waves would take for it.
    patience: usize,
    gain: OnceLock<GainBound>,
}

impl ShortLinks {
    /// Every source looks at every goal.
    const MOST_GOALS: usize = 16;

    /// Among tiny links, waves are so slow that rings win on nearly every trip. Among those that reach the next
    /// leaf, they win only on long trips, and only if routes lead straight away from the start.
    pub fn new(survey: &Survey) -> Option<Self> {
        let (least_walk, patience) = if survey.gain < 0.1 {
            (2.0 * survey.leaf_size, 100)
        } else if survey.gain < 0.8 && survey.is_even && survey.alignment < 0.25 {
            (survey.size / 2.0, 10)
        } else {
            return None;
        };
        Some(Self { least_walk, most_gain: 3.0 * survey.leaf_size, patience, gain: OnceLock::new() })
    }

    /// `None` if the trip does not suit it, or it gives up. All points lie in the zone of the tree.
    pub fn search(&self, index: &Index, trip: Trip, loan: &mut Loan) -> Option<Found> {
        let (Index { world, network, .. }, Trip { start, goals, wants_trail }) = (index, trip);
        if goals.len() > Self::MOST_GOALS
            || goals.iter().any(|&goal| world.open_walk(start, goal) < self.least_walk)
        {
            return None;
        }
        let gain = *self.gain.get_or_init(|| with_norm!(world.norm(), norm => GainBound::new(norm, index)));
        if gain.greatest > self.most_gain {
            return None;
        }
        let (search, trail) = loan.workspace().search(|| RingSearch::new(network));
        let length = search.run(index, (gain, self.patience), start, goals)?;
        let goal = if wants_trail { search.retrace(network, trail) } else { 0 };
        Some(Found { length, goal, work: search.work() })
    }
}
