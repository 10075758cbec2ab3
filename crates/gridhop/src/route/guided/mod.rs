//! A* with landmarks (Goldberg and Harrelson, 2005): the preparation that only many queries repay.
//!
//! By the triangle inequality, two points are at least as far apart as their distances from a landmark
//! differ. Those distances are measured with the teleports, so unlike the plain distance to the goal,
//! the estimate holds.

mod map_landmarks;
mod map_search;
mod open_landmarks;
mod open_search;

pub(super) use map_search::MapSearch;
pub(super) use open_search::OpenSearch;

use self::map_landmarks::MapLandmarks;
use self::open_landmarks::OpenLandmarks;
use super::network::Network;
use super::search::Search;
use crate::World;

/// The landmarks. Each takes one search of the whole world.
const COUNT: usize = 32;

pub(super) enum Guide {
    Maps(MapLandmarks),
    Open(OpenLandmarks),
    /// Landmarks do not suit this world, or turned out not to help.
    None,
}

impl Guide {
    /// About how many steps of an unguided search [`new`](Self::new) takes.
    pub fn work(network: &Network) -> usize {
        COUNT * (2 * network.ports.len() + (network.node_count() - network.ports.len()) / 2)
    }

    pub fn new(world: &World, network: &Network) -> Self {
        // Sums of whole lengths must stay exact, even once they are scaled.
        let total: f64 = world.teleport_list().iter().map(|teleport| world.length_of(teleport)).sum();
        if total > 1e13 {
            Self::None
        } else if MapLandmarks::suit(world, network) {
            Self::Maps(MapLandmarks::new(world, network))
        } else {
            let landmarks = OpenLandmarks::suit(world, network).then(|| OpenLandmarks::new(world, network));
            landmarks.filter(|landmarks| are_a_help(landmarks, world, network)).map_or(Self::None, Self::Open)
        }
    }
}

/// Where links lead anywhere at all, everything is about equally far from any landmark, and the search
/// from both ends is better. A few queries between teleports tell.
fn are_a_help(landmarks: &OpenLandmarks, world: &World, network: &Network) -> bool {
    const SAMPLES: usize = 16;
    /// Up to this many ports either search is quick, and the sample would say little.
    const SMALL: usize = 1000;
    if network.ports.len() <= SMALL {
        return true;
    }
    let (mut guided, mut unguided, teleports) =
        (OpenSearch::new(network), Search::new(network), world.teleport_list());
    let work = (0..SAMPLES).map(|sample| {
        let [start, goal] =
            [0, 1].map(|side| teleports[(2 * sample + side) * 7919 % teleports.len()].end(side));
        guided.run(world, network, landmarks, start, goal);
        unguided.run(world, network, start, &[goal]);
        (guided.work(), unguided.work())
    });
    let (guided, unguided) = work.fold((0, 0), |sums, work| (sums.0 + work.0, sums.1 + work.1));
    2 * guided < unguided
}
