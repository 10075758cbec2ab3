//! Dijkstra's algorithm or A* over cells and gates, in either direction.
//!
//! The queue keeps its order only roughly, so a node whose label falls after it was closed is opened again. A search
//! ends when no key is below its *bound*. That alone makes it exact; the order only makes it quick.

use multiversion::multiversion;

use super::guides::Guide;
use super::layout::{AREA, SIDE, Spot, cell_of, spot_of};
use super::memory::{Arrival, Memory};
use super::tiles::{CLOSED, GATE, Node, SEED, START, Scene, TELEPORTED};
use crate::geometry::Point;
use crate::ground::NEIGHBOURS;
use crate::lanes::{greater, lesser};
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

/// Searches from `seeds`, along teleports or against them, and returns how many nodes it closed.
/// A search backward leaves it to its caller to let other cells than gates take waypoints.
pub(super) fn search<const DIRECTION: usize, G: Guide>(
    scene: Scene,
    memory: &mut Memory,
    guide: &G,
    seeds: &[Point],
    task: Task,
) -> usize {
    let least_step = scene.grid.least_step;
    // No step stays within a bucket as wide as the least. But keys of A* rise more slowly, and a range is sorted.
    let width = if G::IS_BLIND && task.aim != Aim::Range { least_step } else { least_step / 16.0 };
    memory.reset(width.max(guide.blur()), scene.goals.count);
    let (most_slack, missing) = (least_step.min(1.0) / 256.0, scene.goals.count);
    let mut search = Search::<DIRECTION, G> { scene, memory, guide, task, most_slack, missing };
    for &seed in seeds {
        match spot_of(scene.world, seed) {
            Some(spot) => search.enter(spot, 0.0, SEED),
            None => search.walk_open_ground((seed, 0.0), START),
        }
        search.offer_fast_travel((seed, 0.0), START);
    }
    run(&mut search)
}

struct Search<'a, const DIRECTION: usize, G> {
    scene: Scene<'a>,
    memory: &'a mut Memory,
    guide: &'a G,
    task: Task,
    most_slack: f64,
    /// The goals that have no length yet.
    missing: usize,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn run<const DIRECTION: usize, G: Guide>(search: &mut Search<DIRECTION, G>) -> usize {
    let Scene { world, grid, .. } = search.scene;
    let (legal_steps, mut lengths, mut work) = (grid.steps.legal.as_deref(), [0.0; 8], 0);
    lengths.iter_mut().zip(&grid.steps.list).for_each(|(length, step)| *length = step.1 * world.units.pace);
    while work <= search.task.most_work
        && let Some(node) = search.memory.buckets.pop(search.task.bound)
    {
        if node >= GATE {
            work += 1;
            search.close_gate(node - GATE);
            continue;
        }
        let (tile, place) = search.memory.tiles.get_mut(node);
        let (label, bound) = (tile.labels[place], search.task.bound);
        if tile.marks[place] >= CLOSED
            || bound < f64::INFINITY
                && label + search.guide.estimate(tile.address(place), tile.spot(place)) >= bound
        {
            continue;
        }
        tile.marks[place] |= CLOSED;
        work += 1;
        let is_noted = tile.is_noted(place);
        if G::IS_BLIND && search.task.aim == Aim::Range {
            search.memory.closed.push((label, node));
        }
        match legal_steps {
            Some(legal) => search.step_to_neighbours(node, label, legal, &lengths),
            None => search.leap(node, label),
        }
        if is_noted {
            search.close_noted(node, label);
        }
    }
    work
}

impl<const DIRECTION: usize, G: Guide> Search<'_, DIRECTION, G> {
    /// By how much a way must be shorter to count. The same steps in another order round otherwise, and such
    /// ties would open cells again and again. It is far below any step, and below 1, so whole lengths stay exact.
    #[inline(always)]
    fn slack(&self, label: f64) -> f64 {
        lesser(label * (1.0 / (1_u64 << 42) as f64), self.most_slack)
    }

    #[inline(always)]
    fn step_to_neighbours(&mut self, node: Node, label: f64, legal: &[u8; 512], lengths: &[f64; 8]) {
        /// The neighbours' places, counted from the first of them.
        const AROUND: [usize; 8] = [0, 1, 2, SIDE, SIDE + 2, 2 * SIDE, 2 * SIDE + 1, 2 * SIDE + 2];
        let slack = self.slack(label);
        let Memory { tiles, buckets, .. } = &mut *self.memory;
        let (tile, place) = tiles.get_mut(node);
        let (mut steps, (number, [column, row])) =
            (u32::from(legal[tile.open_around(place)]), tile.spot(place));
        let map = &self.scene.world.map_list()[number].1;
        let cell = row * map.width() + column;
        if (place % SIDE).wrapping_sub(1) >= SIDE - 2 || (place / SIDE).wrapping_sub(1) >= SIDE - 2 {
            while steps != 0 {
                let step = steps.trailing_zeros() as usize % 8;
                let [dx, dy] = NEIGHBOURS[step];
                let to = [column.wrapping_add_signed(dx as isize), row.wrapping_add_signed(dy as isize)];
                let entered = if DIRECTION == FORWARD { to[1] * map.width() + to[0] } else { cell };
                self.offer((number, to), label + lengths[step] * map.costs.of(entered), slack, step as u8);
                steps &= steps - 1;
            }
            return;
        }
        // Inside a tile, all eight are compared without a branch.
        let costs =
            if DIRECTION == FORWARD { map.costs.around(cell, map.width()) } else { [map.costs.of(cell); 8] };
        let first = place - SIDE - 1;
        let labels: &[f64; 2 * SIDE + 3] = tile.labels[first..].first_chunk().expect("the cell is inside");
        let (mut offers, mut better) = ([0.0; 8], 0);
        for step in 0..8 {
            offers[step] = label + lengths[step] * costs[step];
            better |= u32::from(offers[step] + slack < labels[AROUND[step]]) << step;
        }
        steps &= better;
        while steps != 0 {
            let step = steps.trailing_zeros() as usize % 8;
            let to = (first + AROUND[step]) % AREA;
            (tile.labels[to], tile.marks[to]) = (offers[step], step as u8);
            let key = if G::IS_BLIND {
                offers[step]
            } else {
                offers[step] + self.guide.estimate(tile.address(to), tile.spot(to))
            };
            buckets.push(key, node - place as Node + to as Node);
            steps &= steps - 1;
        }
    }

    /// Takes steps of which some pass over cells.
    #[inline(always)]
    fn leap(&mut self, node: Node, label: f64) {
        let (Scene { world, grid, .. }, slack) = (self.scene, self.slack(label));
        let (tile, place) = self.memory.tiles.get(node);
        let (number, [column, row]) = tile.spot(place);
        let map = &world.map_list()[number].1;
        for (step, &([dx, dy], distance)) in (0..).zip(&grid.steps.list) {
            let to = [column.wrapping_add_signed(dx as isize), row.wrapping_add_signed(dy as isize)];
            if !map.is_wall(to[0], to[1]) {
                let [x, y] = if DIRECTION == FORWARD { to } else { [column, row] };
                let length = distance * world.units.pace * map.costs.of(y * map.width() + x);
                self.offer((number, to), label + length, slack, step);
            }
        }
    }

    /// Gives a cell of a map this label, if that is better and the cell is open.
    #[inline(always)]
    fn offer(&mut self, spot: Spot, label: f64, slack: f64, mark: u8) {
        let node = self.memory.tiles.touch(&self.scene, spot);
        let (tile, place) = self.memory.tiles.get_mut(node);
        if label + slack < tile.labels[place] && tile.is_open(place) {
            (tile.labels[place], tile.marks[place]) = (label, mark);
            let key = label + self.guide.estimate(tile.address(place), spot);
            self.memory.buckets.push(key, node);
        }
    }

    /// The same for one that is not reached by a step. It comes up in its exact turn.
    fn enter(&mut self, spot: Spot, label: f64, mark: u8) {
        let (node, slack) = (self.memory.tiles.touch(&self.scene, spot), self.slack(label));
        let (tile, place) = self.memory.tiles.get_mut(node);
        if label + slack < tile.labels[place] && tile.is_open(place) {
            (tile.labels[place], tile.marks[place]) = (label, mark);
            let key = label + self.guide.estimate(tile.address(place), spot);
            self.memory.buckets.push_exactly(key, node);
            if mark == TELEPORTED {
                self.offer_fast_travel((cell_of(self.scene.world, spot).into(), label), node);
            }
        }
    }

    #[inline(never)]
    fn close_noted(&mut self, node: Node, label: f64) {
        let (tile, place) = self.memory.tiles.get(node);
        let (Scene { grid, goals, .. }, address) = (self.scene, tile.address(place));
        for &(_, goal) in goals.starting_at(address).iter().take_while(|goal| goal.0 == address) {
            self.reach_goal(goal as usize, label, node);
        }
        if let Some(gate) = grid.gates.at(address) {
            self.take_teleports(gate, label, node);
        }
    }

    #[inline(never)]
    fn close_gate(&mut self, gate: u32) {
        let (Scene { world, grid, .. }, node) = (self.scene, GATE + gate);
        let arrival = &mut self.memory.arrivals[gate as usize];
        let Arrival { length: label, teleport, is_closed: false, .. } = *arrival else { return };
        arrival.is_closed = true;
        if let Some(&point) = grid.gates.points.get(gate as usize) {
            if let Some(spot) = spot_of(world, point) {
                return self.enter(spot, label, TELEPORTED);
            } else if teleport != WALK {
                self.walk_open_ground((point, label), node);
                self.offer_fast_travel((point, label), node);
            }
        } else if DIRECTION == BACKWARD && Some(gate) == grid.gates.anywhere {
            for (from, _) in
                (0..).zip(&grid.gates.points).filter(|&(_, &point)| world.has_fast_travel_from(point))
            {
                self.arrive(from, Arrival { length: label, from: node, teleport, is_closed: false });
            }
        }
        self.take_teleports(gate, label, node);
    }

    fn take_teleports(&mut self, gate: u32, label: f64, from: Node) {
        let Scene { world, grid, .. } = self.scene;
        let counts_all = self.task.aim == Aim::Landmark;
        for hop in grid.gates.graphs[DIRECTION].from(gate) {
            let length = label + hop.length;
            let is_on = world.teleport_list()[hop.teleport as usize].is_on();
            let is_usable = if counts_all { Some(hop.head) != grid.gates.anywhere } else { is_on };
            if length >= self.task.bound {
                break;
            } else if is_usable {
                self.arrive(hop.head, Arrival { length, from, teleport: hop.teleport, is_closed: false });
            }
        }
    }

    /// A waypoint is best taken at once: from the start, or on coming to a layer that allows it.
    fn offer_fast_travel(&mut self, (point, length): (Point, f64), from: Node) {
        if let Some(hub) = self.scene.grid.gates.anywhere
            && DIRECTION == FORWARD
            && self.task.aim != Aim::Landmark
            && self.scene.world.has_fast_travel_from(point)
        {
            self.arrive(hub, Arrival { length, from, ..Arrival::NONE });
        }
    }

    /// The gate's tile is left alone until its turn comes, which for most it never does.
    fn arrive(&mut self, gate: u32, arrival: Arrival) {
        let (Scene { world, grid, .. }, slack) = (self.scene, self.slack(arrival.length));
        let known = &mut self.memory.arrivals[gate as usize];
        if arrival.length + slack >= known.length {
            return;
        } else if known.length == f64::INFINITY {
            self.memory.arrived.push(gate);
        }
        *known = arrival;
        let left = match grid.gates.points.get(gate as usize) {
            Some(&point) => {
                spot_of(world, point).map_or(0.0, |spot| self.guide.estimate(grid.layout.address(spot), spot))
            }
            None => grid.gates.graphs[DIRECTION].from(gate).first().map_or(0.0, |hop| hop.length),
        };
        self.memory.buckets.push_exactly(arrival.length + left, GATE + gate);
    }

    fn walk_open_ground(&mut self, source: (Point, f64), from: Node) {
        let Scene { world, grid, goals } = self.scene;
        let [mut to_gates, mut to_goals] = std::mem::take(&mut self.memory.floods);
        to_goals.spread((world, &goals.on_open_ground), source, |goal, length| {
            self.reach_goal(goal as usize, length, from)
        });
        to_gates.spread((world, &grid.gates.on_open_ground), source, |gate, length| {
            if length < self.task.bound {
                self.arrive(gate, Arrival { length, from, ..Arrival::NONE });
            }
        });
        self.memory.floods = [to_gates, to_goals];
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
