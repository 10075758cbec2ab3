//! Routes and rows of a matrix, by a search of the cells.

use super::goals::Goals;
use super::grid::Grid;
use super::guides::{Beeline, Blind};
use super::landmark_guide::LandmarkGuide;
use super::landmarks::CellLandmarks;
use super::layout::{AREA, Spot, spot_of};
use super::memory::Memory;
use super::run::search;
use super::search::{Aim, Task};
use super::tiles::Context;
use crate::geometry::Point;
use crate::route::index::{BACKWARD, FORWARD};
use crate::world::World;

/// Searches the cells for one thread. All points are checked.
pub(in crate::route) struct Cells<'a> {
    pub world: &'a World,
    pub grid: &'a Grid,
    pub landmarks: Option<&'a CellLandmarks>,
    pub memory: &'a mut Memory,
    pub goals: &'a mut Goals,
    /// The nodes that its searches for routes have closed.
    pub work: usize,
}

impl Cells<'_> {
    /// These count as walls until it is called again.
    pub fn block(&mut self, spots: impl Iterator<Item = Spot>) {
        self.memory.tiles.block(spots);
    }

    pub fn unblock(&mut self, spot: Spot) {
        self.memory.tiles.unblock(spot);
    }

    /// The nearest of some goals and the length, if there is a way.
    pub fn nearest(&mut self, start: Point, goals: &[Point]) -> Option<(usize, f64)> {
        let Self { world, grid, .. } = *self;
        self.goals.set(world, grid, goals);
        let (context, task) = (Context { world, grid, goals: self.goals }, Task::from(Aim::NearestGoal));
        let (memory, beeline) = (&mut *self.memory, Beeline::new(world, grid, start, goals));
        // Without this, the whole world would be searched for a goal on which a unit stands.
        if goals
            .iter()
            .all(|&goal| spot_of(world, goal).is_some_and(|spot| !memory.tiles.is_open(world, spot)))
        {
            return None;
        }
        // Landmarks know nothing of waypoints, so any that is taken must come first.
        let has_waypoints = grid.pads.anywhere.is_some();
        let landmarks = self.landmarks.filter(|_| !has_waypoints || world.has_fast_travel_from(start));
        let mut is_done = false;
        if let Some((landmarks, spot)) = landmarks.zip(spot_of(world, start)) {
            if !has_waypoints && !landmarks.may_join(grid.layout.address(spot), context.goals) {
                return None;
            }
            // Where rounded heights are coarser than the steps, cells may be opened so often that it is better without.
            let most_work = 3 * (grid.layout.tile_count * AREA + grid.pads.count());
            let (address, mut rises) = (grid.layout.address(spot), std::mem::take(&mut memory.rises));
            let guide =
                &mut LandmarkGuide::new(landmarks, (address, spot), context.goals, beeline, &mut rises);
            let work = search::<FORWARD, _>(context, memory, guide, &[start], Task { most_work, ..task });
            (memory.rises, is_done) = (rises, work <= most_work);
            self.work += work;
        }
        self.work += match beeline {
            _ if is_done => 0,
            Some(mut beeline) => search::<FORWARD, _>(context, memory, &mut beeline, &[start], task),
            None => search::<FORWARD, _>(context, memory, &mut Blind, &[start], task),
        };
        memory.nearest.map(|(goal, _)| (goal, memory.goal_lengths[goal]))
    }

    /// Sets the other ends of [`lengths`](Self::lengths).
    pub fn look_out_for(&mut self, points: &[Point]) {
        self.goals.set(self.world, self.grid, points);
    }

    /// The lengths from `origin` to the points looked out for. Those from `bound` up may be too long.
    /// `None` if that takes more than `most_work`.
    pub fn lengths(&mut self, origin: Point, bound: f64, most_work: usize) -> Option<&[f64]> {
        let context = Context { world: self.world, grid: self.grid, goals: self.goals };
        let work = search::<FORWARD, _>(
            context,
            self.memory,
            &mut Blind,
            &[origin],
            Task { aim: Aim::EveryGoal, bound, most_work },
        );
        (work <= most_work).then_some(&self.memory.goal_lengths)
    }

    /// The lengths to `destination` from `origins`, which are the points looked out for.
    pub fn lengths_to(&mut self, origins: &[Point], destination: Point) -> &[f64] {
        let context = Context { world: self.world, grid: self.grid, goals: self.goals };
        search::<BACKWARD, _>(context, self.memory, &mut Blind, &[destination], Aim::EveryGoal.into());
        if let Some(hub) = self.grid.pads.anywhere {
            let by_waypoint = self.memory.arrivals[hub as usize].length;
            let lengths = self.memory.goal_lengths.iter_mut().zip(origins);
            for (length, _) in lengths.filter(|&(_, &origin)| self.world.has_fast_travel_from(origin)) {
                *length = length.min(by_waypoint);
            }
        }
        &self.memory.goal_lengths
    }

    /// Searches without goals, and returns the work.
    pub(super) fn flood<const DIRECTION: usize>(&mut self, seeds: &[Point], task: Task) -> usize {
        self.goals.set(self.world, self.grid, &[]);
        let context = Context { world: self.world, grid: self.grid, goals: self.goals };
        search::<DIRECTION, _>(context, self.memory, &mut Blind, seeds, task)
    }
}
