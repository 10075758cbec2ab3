//! A search under way, and what it does at pads and goals.

use super::guides::Guide;
use super::layout::{Spot, cell_of, spot_of};
use super::memory::{Arrival, Memory, Waiting};
use super::open_ground::{OpenPoints, Wave};
use super::tiles::{Context, Node, PAD, TELEPORTED, WAVE};
use crate::geometry::Point;
use crate::lanes::greater;
use crate::route::index::{BACKWARD, FORWARD, WALK};

/// What a search is for, which tells when it may end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    NearestGoal,
    EveryGoal,
    EveryCell,
    /// It also lists them.
    Range,
    /// Every cell, with all teleports on but without waypoints.
    Landmark,
}

#[derive(Clone, Copy)]
pub(super) struct Task {
    pub aim: Aim,
    /// Only lengths below this are of interest.
    pub bound: f64,
    /// It gives up once it has closed more nodes than this.
    pub most_work: usize,
}

impl From<Aim> for Task {
    fn from(aim: Aim) -> Self {
        Self { aim, bound: f64::INFINITY, most_work: usize::MAX }
    }
}

pub(super) struct Search<'a, const DIRECTION: usize, G> {
    pub context: Context<'a>,
    pub memory: &'a mut Memory,
    pub guide: &'a mut G,
    pub task: Task,
    pub relative_slack: f64,
    /// The goals that have no length yet.
    pub missing: usize,
}

impl<'a, const DIRECTION: usize, G: Guide> Search<'a, DIRECTION, G> {
    /// By how much a way must be shorter to count. The same steps in another order round otherwise, and such ties would
    /// open cells again and again. Whole lengths need none.
    #[inline(always)]
    pub fn slack(&self, label: f64) -> f64 {
        label * self.relative_slack
    }

    /// Gives a cell that no step led to this label, if that is better and it is open. It comes up in its exact turn.
    pub fn enter(&mut self, spot: Spot, label: f64, mark: u8) {
        let (node, slack) = (self.memory.tiles.touch(&self.context, spot), self.slack(label));
        let (tile, place) = self.memory.tiles.get_mut(node);
        if label + slack < tile.labels[place] && tile.is_open(place) {
            (tile.labels[place], tile.marks[place]) = (label, mark);
            let key = label + self.guide.estimate(tile, node);
            self.memory.buckets.push_exactly(key, node);
            if mark == TELEPORTED {
                self.offer_fast_travel((cell_of(self.context.world, spot).into(), label), node);
            }
        }
    }

    #[inline(never)]
    pub fn close_noted(&mut self, node: Node, label: f64) {
        let (tile, place) = self.memory.tiles.get(node);
        let (Context { grid, goals, .. }, address) = (self.context, tile.address(place));
        for &(_, goal) in goals.starting_at(address).iter().take_while(|goal| goal.0 == address) {
            self.reach_goal(goal as usize, label, node);
        }
        if let Some(pad) = grid.pads.at(address) {
            self.take_teleports(pad, label, node);
        }
    }

    #[inline(never)]
    pub fn close_pad(&mut self, pad: u32) {
        let (Context { world, grid, .. }, node) = (self.context, PAD + pad);
        let arrival = &mut self.memory.arrivals[pad as usize];
        let Arrival { length: label, teleport, is_closed: false, .. } = *arrival else { return };
        arrival.is_closed = true;
        if let Some(&point) = grid.pads.points.get(pad as usize) {
            if let Some(spot) = spot_of(world, point) {
                return self.enter(spot, label, TELEPORTED);
            } else if teleport != WALK {
                self.walk_open_ground((point, label), node);
                self.offer_fast_travel((point, label), node);
            }
        } else if DIRECTION == BACKWARD && Some(pad) == grid.pads.anywhere {
            for (from, _) in
                (0..).zip(&grid.pads.points).filter(|&(_, &point)| world.has_fast_travel_from(point))
            {
                self.arrive(from, Arrival { length: label, from: node, teleport, is_closed: false });
            }
        }
        self.take_teleports(pad, label, node);
    }

    fn take_teleports(&mut self, pad: u32, label: f64, from: Node) {
        let Context { world, grid, .. } = self.context;
        let counts_all = self.task.aim == Aim::Landmark;
        for hop in grid.pads.graphs[DIRECTION].from(pad) {
            let length = label + hop.length;
            let is_on = world.teleport_list()[hop.teleport as usize].is_on();
            let is_usable = if counts_all { Some(hop.head) != grid.pads.anywhere } else { is_on };
            if length >= self.task.bound {
                break;
            } else if is_usable {
                self.arrive(hop.head, Arrival { length, from, teleport: hop.teleport, is_closed: false });
            }
        }
    }

    /// A waypoint is best taken at once: from the start, or on coming to a layer that allows it.
    pub fn offer_fast_travel(&mut self, (point, length): (Point, f64), from: Node) {
        if let Some(hub) = self.context.grid.pads.anywhere
            && DIRECTION == FORWARD
            && self.task.aim != Aim::Landmark
            && self.context.world.has_fast_travel_from(point)
        {
            self.arrive(hub, Arrival { length, from, ..Arrival::NONE });
        }
    }

    /// The pad's tile is left alone until its turn comes, which for most it never does.
    fn arrive(&mut self, pad: u32, arrival: Arrival) {
        let (Context { world, grid, .. }, slack) = (self.context, self.slack(arrival.length));
        let known = &mut self.memory.arrivals[pad as usize];
        if arrival.length + slack >= known.length {
            return;
        } else if known.length == f64::INFINITY {
            self.memory.arrived.push(pad);
        }
        *known = arrival;
        let left = match grid.pads.points.get(pad as usize) {
            Some(&point) => spot_of(world, point)
                .map_or(0.0, |spot| self.guide.estimate_at(grid.layout.address(spot), spot)),
            None => grid.pads.graphs[DIRECTION].from(pad).first().map_or(0.0, |hop| hop.length),
        };
        self.memory.buckets.push_exactly(arrival.length + left, PAD + pad);
    }

    fn open_points(&self, is_to_goals: bool) -> &'a OpenPoints {
        if is_to_goals { &self.context.goals.on_open_ground } else { &self.context.grid.pads.on_open_ground }
    }

    pub fn walk_open_ground(&mut self, source: (Point, f64), from: Node) {
        for is_to_goals in [false, true] {
            if let Some(wave) = Wave::new(self.context.world, self.open_points(is_to_goals), source) {
                self.queue_wave(Waiting { wave, is_to_goals, from });
            }
        }
    }

    /// The least length of a wave that can still do some good.
    fn key_of(&self, Waiting { wave, is_to_goals, .. }: &Waiting) -> Option<f64> {
        let key = wave.least(self.context.world, self.open_points(*is_to_goals));
        (key < self.memory.floods[usize::from(*is_to_goals)].ceiling(wave).min(self.task.bound))
            .then_some(key)
    }

    fn queue_wave(&mut self, waiting: Waiting) {
        let Some(key) = self.key_of(&waiting) else { return };
        let Memory { waves, spent_waves, buckets, .. } = self.memory;
        let number = spent_waves.pop().unwrap_or_else(|| {
            waves.push(waiting);
            waves.len() as u32 - 1
        });
        waves[number as usize] = waiting;
        buckets.push_exactly(key, WAVE + number);
    }

    #[inline(never)]
    pub fn advance_wave(&mut self, number: u32) {
        let waiting @ Waiting { wave, is_to_goals, from } = self.memory.waves[number as usize];
        self.memory.spent_waves.push(number);
        if self.key_of(&waiting).is_none() {
            return;
        } else if let Some(halves) = wave.halves() {
            return halves.into_iter().for_each(|wave| self.queue_wave(Waiting { wave, ..waiting }));
        }
        let points = self.open_points(is_to_goals);
        let arrivals = self.memory.floods[usize::from(is_to_goals)].arrive(self.context.world, points, &wave);
        for (id, length) in arrivals.into_iter().flatten() {
            if is_to_goals {
                self.reach_goal(id as usize, length, from);
            } else if length < self.task.bound {
                self.arrive(id, Arrival { length, from, ..Arrival::NONE });
            }
        }
    }

    fn reach_goal(&mut self, goal: usize, length: f64, node: Node) {
        let (slack, lengths) = (self.slack(length), &mut self.memory.goal_lengths);
        let is_first = lengths[goal] == f64::INFINITY;
        lengths[goal] = lengths[goal].min(length);
        self.missing -= usize::from(is_first);
        if self.task.aim == Aim::NearestGoal && length < self.task.bound {
            (self.task.bound, self.memory.nearest) = (length - slack, Some((goal, node)));
        } else if self.task.aim == Aim::EveryGoal && is_first && self.missing == 0 {
            self.task.bound = self.task.bound.min(lengths.iter().copied().fold(0.0, greater));
        }
    }
}
