//! Which engine answers a query, and when landmarks are worth measuring.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::both_ends::BothEnds;
use super::engine::{Engine, Found, Trip};
use super::few_links::FewLinks;
use super::late_fast_travel::LateFastTravel;
use super::map_landmarks::MapLandmarks;
use super::open_landmarks::OpenLandmarks;
use super::workspace::{Loan, Workspaces};
use crate::route::index::{Index, Network};

/// The engines that one world has.
pub(in crate::route) struct Engines {
    few_links: Option<FewLinks>,
    landmarks: OnceLock<Landmarks>,
    /// The steps that searches have taken before the landmarks were measured.
    unprepared_work: AtomicUsize,
}

enum Landmarks {
    Maps(MapLandmarks),
    Open(OpenLandmarks),
    /// They do not suit this world, or turned out not to help.
    None,
}

impl Engines {
    pub fn new(index: &Index) -> Self {
        Self {
            few_links: FewLinks::new(index),
            landmarks: OnceLock::new(),
            unprepared_work: AtomicUsize::new(0),
        }
    }

    /// Follows the switching of a teleport on open ground. Landmarks stay true, as they count all as on.
    pub fn switch(&mut self, index: &Index) {
        self.few_links = FewLinks::new(index);
    }

    /// Answers a query. If it `may_prepare`, it does so once queries have taken about as long as that will.
    #[inline]
    pub fn search(&self, index: &Index, trip: Trip, may_prepare: bool, loan: &mut Loan) -> Found {
        let found = if index.network.withholds_fast_travel(index.world, trip.start) {
            LateFastTravel(&Fittest(self)).search(index, trip, loan)
        } else {
            Fittest(self).search(index, trip, loan)
        };
        if found.work > 0
            && may_prepare
            && self.landmarks.get().is_none()
            && self.unprepared_work.fetch_add(found.work, Relaxed) > work_to_prepare(index.network)
        {
            self.prepare(index);
        }
        found
    }

    pub fn prepare(&self, index: &Index) {
        self.landmarks.get_or_init(|| {
            if let Some(landmarks) = MapLandmarks::new(index) {
                return Landmarks::Maps(landmarks);
            }
            let landmarks = OpenLandmarks::new(index).filter(|landmarks| are_a_help(landmarks, index));
            landmarks.map_or(Landmarks::None, Landmarks::Open)
        });
    }
}

/// Hands each query to the engine that suits it best.
struct Fittest<'a>(&'a Engines);

impl Engine for Fittest<'_> {
    /// Each call is direct, as one through a pointer would slow the quickest queries by a tenth.
    #[inline(always)]
    fn search(&self, index: &Index, trip: Trip, loan: &mut Loan) -> Found {
        if let Some(few_links) = &self.0.few_links {
            return few_links.search(index, trip, loan);
        }
        let Index { world, network, components } = index;
        match (self.0.landmarks.get(), trip.goals) {
            (Some(Landmarks::Maps(landmarks)), _) => landmarks.search(index, trip, loan),
            (_, &[goal]) if !components.may_join(world, network, trip.start, goal) => {
                PlainWalk.search(index, trip, loan)
            }
            (Some(Landmarks::Open(landmarks)), [_]) => landmarks.search(index, trip, loan),
            _ => BothEnds.search(index, trip, loan),
        }
    }
}

/// For a start and a goal that no node joins.
struct PlainWalk;

impl Engine for PlainWalk {
    fn search(&self, index: &Index, trip: Trip, loan: &mut Loan) -> Found {
        if trip.wants_trail {
            loan.workspace().trail.clear();
        }
        let (length, goal) = index.plain_walk(trip.start, trip.goals);
        Found { length, goal: goal as usize, work: 0 }
    }
}

/// About how many steps of the search from both ends take as long as measuring landmarks.
fn work_to_prepare(network: &Network) -> usize {
    let junctions = network.node_count() - network.ports.len();
    OpenLandmarks::COUNT * 2 * network.ports.len() + MapLandmarks::COUNT * (junctions / 2)
}

/// Where links lead anywhere at all, everything is about equally far from any landmark, and the search
/// from both ends is better. A few queries between teleports tell.
fn are_a_help(landmarks: &OpenLandmarks, index: &Index) -> bool {
    const SAMPLES: usize = 16;
    /// Up to this many ports either search is quick, and the sample would say little.
    const SMALL: usize = 1000;
    let (workspaces, teleports) = (Workspaces::default(), index.world.teleport_list());
    let work_of = |engine: &dyn Engine| -> usize {
        let loan = &mut workspaces.loan();
        let work = (0..SAMPLES).map(|sample| {
            let [start, goal] =
                [0, 1].map(|side| teleports[(2 * sample + side) * 7919 % teleports.len()].end(side));
            engine.search(index, Trip { start, goals: &[goal], wants_trail: false }, loan).work
        });
        work.sum()
    };
    index.network.ports.len() <= SMALL || 2 * work_of(landmarks) < work_of(&BothEnds)
}
