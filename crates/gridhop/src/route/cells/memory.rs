//! What a search of the cells leaves behind. It is kept for the next, so that a warm planner allocates nothing.

use super::buckets::{BATCH, Buckets};
use super::grid::Grid;
use super::open_ground::{Flood, Wave};
use super::sorter::Sorter;
use super::tiles::{Node, START, Tiles};
use crate::geometry::Point;
use crate::limits::room;
use crate::route::index::WALK;

/// In bytes.
const STRIDE_OF_GROWTH: u64 = 4 << 20;

/// The shortest way so far to a pad or a goal.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub length: f64,
    pub from: Node,
    /// Or [`WALK`].
    pub teleport: u32,
    pub is_closed: bool,
}

impl Arrival {
    pub const NONE: Self = Self { length: f64::INFINITY, from: START, teleport: WALK, is_closed: false };
}

/// A wave that waits for its turn.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub wave: Wave,
    /// Whether it leads to the goals rather than to the pads.
    pub is_to_goals: bool,
    pub from: Node,
}

pub(in crate::route) struct Memory {
    pub(super) tiles: Tiles,
    pub(super) buckets: Buckets,
    pub(super) arrivals: Vec<Arrival>,
    /// The pads that have an arrival.
    pub(super) arrived: Vec<u32>,
    /// To the pads on open ground, and to the goals there.
    pub(super) floods: [Flood; 2],
    pub(super) waves: Vec<Waiting>,
    /// The places in `waves` whose turn is over.
    pub(super) spent_waves: Vec<u32>,
    pub(super) goal_lengths: Vec<f64>,
    /// The nearest goal, and the node at which it is or from which one walks to it.
    pub(super) nearest: Option<(usize, Node)>,
    /// If asked for: each cell that was closed, with its label at the time.
    pub(super) closed: Vec<(f64, Node)>,
    /// The [size](Self::bytes) up to which a range may grow before it asks whether there is room.
    safe_bytes: u64,
    /// For each node, what the landmarks have said of it.
    pub(super) rises: Vec<u16>,
    pub(super) sorter: Sorter,
    /// A route's points, each with the teleport that leads to it or else [`WALK`].
    pub(super) way: Vec<(Point, u32)>,
    /// A walk's turning points, before and after it is straightened.
    pub(super) paths: [Vec<Point>; 2],
    /// The goals of a route that goes as close as it can.
    pub(super) stand_ins: Vec<Point>,
}

impl Memory {
    pub fn new(grid: &Grid) -> Self {
        Self {
            tiles: Tiles::new(grid),
            buckets: Buckets::default(),
            arrivals: vec![Arrival::NONE; grid.pads.count()],
            arrived: Vec::new(),
            floods: Default::default(),
            waves: Vec::new(),
            spent_waves: Vec::new(),
            goal_lengths: Vec::new(),
            nearest: None,
            closed: Vec::new(),
            safe_bytes: STRIDE_OF_GROWTH,
            rises: Vec::new(),
            sorter: Sorter::default(),
            way: Vec::new(),
            paths: Default::default(),
            stand_ins: Vec::new(),
        }
    }

    /// Of what grows with a range.
    pub(super) fn bytes(&self) -> u64 {
        self.tiles.bytes() + self.closed.capacity() as u64 * size_of::<(f64, Node)>() as u64
    }

    /// Whether a range has the memory to close another batch. Tiles and queues cannot fail, so they get a margin.
    #[inline(always)]
    pub(super) fn has_room(&mut self) -> bool {
        self.closed.try_reserve(BATCH).is_ok()
            && (self.bytes() <= self.safe_bytes || {
                self.safe_bytes = self.bytes() + STRIDE_OF_GROWTH;
                room::is_there(4 * STRIDE_OF_GROWTH)
            })
    }

    /// O(what the last search touched, and the goals).
    pub(super) fn reset(&mut self, bucket_width: f64, first_label: f64, goals: usize) {
        self.tiles.reset(first_label);
        self.buckets.reset(bucket_width);
        self.arrived.drain(..).for_each(|pad| self.arrivals[pad as usize] = Arrival::NONE);
        self.floods.iter_mut().for_each(Flood::reset);
        self.waves.clear();
        self.spent_waves.clear();
        self.goal_lengths.clear();
        self.goal_lengths.resize(goals, f64::INFINITY);
        self.nearest = None;
        self.closed.clear();
    }
}
