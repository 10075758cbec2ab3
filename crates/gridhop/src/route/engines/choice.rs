//! Which engine answers a query, and when landmarks are worth measuring.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::engine::{Engine, Found, Trip};
use super::few_links::FewLinks;
use super::late_fast_travel::LateFastTravel;
use super::map_landmarks::MapLandmarks;
use super::open_landmarks::OpenLandmarks;
use super::tables::Tables;
use super::unprepared::Unprepared;
use super::workspace::{Loan, Workspaces};
use crate::batch::{Meter, unwatched};
use crate::error::Error;
use crate::geometry::Point;
use crate::route::index::{Index, Network};

/// The engines that one world has.
pub(in crate::route) struct Engines {
    few_links: Option<FewLinks>,
    unprepared: Unprepared,
    landmarks: OnceLock<Landmarks>,
    /// The steps that searches have taken before the landmarks were measured.
    unprepared_work: AtomicUsize,
    /// `None` within, if they do not suit this world.
    tables: OnceLock<Option<Tables>>,
}

enum Landmarks {
    Maps(Arc<MapLandmarks>),
    Open(OpenLandmarks),
    /// They do not suit this world, or turned out not to help.
    None,
}

impl Engines {
    pub fn new(index: &Index) -> Self {
        Self {
            few_links: FewLinks::new(index),
            unprepared: Unprepared::new(index),
            landmarks: OnceLock::new(),
            unprepared_work: AtomicUsize::new(0),
            tables: OnceLock::new(),
        }
    }

    /// Follows the switching of a teleport on open ground. Landmarks stay true, as they count all as on, but
    /// tables do not.
    pub fn switch(&mut self, index: &Index) {
        (self.few_links, self.tables) = (FewLinks::new(index), OnceLock::new());
    }

    /// Answers a query. If it `may_prepare`, it measures landmarks once queries have taken about as long as that will.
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
            && self.unprepared_work.fetch_add(found.work, Relaxed) > work_for_landmarks(index.network)
        {
            unwatched(|meter| self.measure_landmarks(index, meter));
        }
        found
    }

    /// Among thousands of links that lead anywhere, tables take longest, and lose to the search for such links.
    fn may_have_tables(&self, network: &Network) -> bool {
        let is_hopeless = matches!(self.unprepared, Unprepared::FarLinks(_)) && network.ports.len() > 8192;
        self.few_links.is_none() && !is_hopeless && Tables::may_suit(network)
    }

    pub fn prepare(&self, index: &Index, meter: &mut Meter) -> Result<(), Error> {
        let may_have_tables = self.may_have_tables(index.network);
        let share = if may_have_tables { 0.05 } else { 1.0 };
        self.measure_landmarks(index, &mut meter.part(0.0, share))?;
        if !may_have_tables || self.tables.get().is_some() || !Tables::have_room(index) {
            return Ok(());
        }
        let landmarks =
            if let Some(Landmarks::Maps(landmarks)) = self.landmarks.get() { Some(landmarks) } else { None };
        meter.part(share, 1.0).fill(&self.tables, |meter| {
            Ok(Tables::new(index, landmarks, meter)?.filter(|tables| {
                let search = |trip: Trip, loan: &mut Loan| {
                    tables
                        .search(index, trip, loan)
                        .unwrap_or_else(|| Fittest(self).search(index, trip, loan))
                };
                // With a few teleports, tables never lose, and the sample would be of the same few trips.
                is_small(index)
                    || index.world.teleports().len() < 128
                    || sample_work(index, search)
                        < sample_work(index, |trip, loan| Fittest(self).search(index, trip, loan))
            }))
        })
    }

    /// The steps that [`prepare`](Self::prepare) is worth, unless it would add no tables.
    pub fn work_for_tables(&self, index: &Index) -> Option<usize> {
        (self.tables.get().is_none() && self.may_have_tables(index.network))
            .then(|| Tables::work_to_make(index))
    }

    pub fn measure_landmarks(&self, index: &Index, meter: &mut Meter) -> Result<(), Error> {
        meter.fill(&self.landmarks, |meter| {
            if let Some(landmarks) = MapLandmarks::new(index, meter)? {
                return Ok(Landmarks::Maps(Arc::new(landmarks)));
            }
            let landmarks = OpenLandmarks::new(index, meter)?
                .filter(|landmarks| are_a_help(landmarks, &self.unprepared, index));
            Ok(landmarks.map_or(Landmarks::None, Landmarks::Open))
        })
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
        if let Some(Some(tables)) = self.0.tables.get()
            && let Some(found) = tables.search(index, trip, loan)
        {
            return found;
        }
        let Index { world, network, components } = index;
        match (self.0.landmarks.get(), trip.goals) {
            (Some(Landmarks::Maps(landmarks)), _) => landmarks.search(index, trip, loan),
            (_, &[goal]) if !components.may_join(world, network, trip.start, goal) => {
                PlainWalk.search(index, trip, loan)
            }
            (Some(Landmarks::Open(landmarks)), [_]) => landmarks.search(index, trip, loan),
            _ => self.0.unprepared.search(index, trip, loan),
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
fn work_for_landmarks(network: &Network) -> usize {
    let junctions = network.node_count() - network.ports.len();
    OpenLandmarks::COUNT * 2 * network.ports.len() + MapLandmarks::COUNT * (junctions / 2)
}

/// Where links lead anywhere at all, everything is about equally far from any landmark, and the search
/// from both ends is better. A few queries between teleports tell.
fn are_a_help(landmarks: &OpenLandmarks, unprepared: &Unprepared, index: &Index) -> bool {
    let work_of = |engine: &dyn Engine| sample_work(index, |trip, loan| engine.search(index, trip, loan));
    is_small(index) || 2 * work_of(landmarks) < work_of(unprepared)
}

/// Then any search is quick, and a sample would say little.
fn is_small(index: &Index) -> bool {
    index.network.node_count() <= 1000
}

/// The steps that a search takes for a few trips between places near teleports, of which there is at least one.
fn sample_work(index: &Index, search: impl Fn(Trip, &mut Loan) -> Found) -> usize {
    const SAMPLES: usize = 16;
    let (workspaces, teleports) = (Workspaces::default(), index.world.teleport_list());
    let loan = &mut workspaces.loan();
    // On a map, a teleport's end is a junction, from which a trip is quicker than most.
    let beside = |end: Point| {
        let moved = Point::new(end.x() + 2.0, end.y()).on_layer(end.layer());
        if index.world.check(moved).is_ok() { moved } else { end }
    };
    let work = (0..SAMPLES).map(|sample| {
        let [start, goal] =
            [0, 1].map(|side| beside(teleports[(2 * sample + side) * 7919 % teleports.len()].end(side)));
        search(Trip { start, goals: &[goal], wants_trail: false }, loan).work
    });
    work.sum()
}
