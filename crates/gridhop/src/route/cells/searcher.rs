//! Routes and rows of a matrix, by a search of the cells.

use super::goals::Goals;
use super::grid::Grid;
use super::guides::{Beeline, Blind, Guide};
use super::landmark_guide::LandmarkGuide;
use super::landmarks::CellLandmarks;
use super::layout::{Spot, spot_of};
use super::memory::Memory;
use super::run::{Work, search};
use super::search::{Aim, Task};
use super::tiles::Context;
use crate::geometry::Point;
use crate::route::index::{BACKWARD, FORWARD};
use crate::world::World;

/// Searches the cells for one thread. All points are checked.
pub(in crate::route) struct CellSearcher<'a> {
    pub world: &'a World,
    pub grid: &'a Grid,
    pub landmarks: Option<&'a CellLandmarks>,
    pub memory: &'a mut Memory,
    pub goals: &'a mut Goals,
    /// The nodes that its searches for routes have closed.
    pub work: usize,
}

impl CellSearcher<'_> {
    /// These count as walls until it is called again.
    pub fn block(&mut self, spots: impl Iterator<Item = Spot>) {
        self.memory.tiles.block(spots);
    }

    pub fn unblock(&mut self, spot: Spot) {
        self.memory.tiles.unblock(spot);
    }

    /// The nearest of some goals and the length, if there is a way.
    pub fn nearest(&mut self, start: Point, goals: &[Point]) -> Option<(usize, f64)> {
        /// Among more, looking at each for a beeline takes longer than a short search.
        const FEW_TELEPORTS: usize = 256;
        let Self { world, grid, .. } = *self;
        // Without this, the whole world would be searched for a goal on which a unit stands.
        if goals
            .iter()
            .all(|&goal| spot_of(world, goal).is_some_and(|spot| !self.memory.tiles.is_open(world, spot)))
        {
            return None;
        }
        self.look_out_for(goals);
        let (teleports, beeline) = (world.teleports().len(), || Beeline::new(world, grid, start, goals));
        // Landmarks know nothing of waypoints, so any that is taken must come first.
        let has_waypoints = grid.pads.anywhere.is_some();
        let landmarks = self.landmarks.filter(|_| !has_waypoints || world.has_fast_travel_from(start));
        let is_done = if let Some((landmarks, spot)) = landmarks.zip(spot_of(world, start)) {
            let address = grid.layout.address(spot);
            if !has_waypoints && !landmarks.may_join(address, self.goals) {
                return None;
            }
            let (beeline, mut rises) = (
                (teleports <= FEW_TELEPORTS).then(beeline).flatten(),
                std::mem::take(&mut self.memory.rises),
            );
            let guide = LandmarkGuide::new(landmarks, (address, spot), self.goals, beeline, &mut rises);
            let is_done = self.seek(start, guide, usize::MAX);
            self.memory.rises = rises;
            is_done
        } else {
            teleports > FEW_TELEPORTS && self.seek(start, Blind, teleports / 2)
        };
        if !is_done && !beeline().is_some_and(|beeline| self.seek(start, beeline, usize::MAX)) {
            self.seek(start, Blind, usize::MAX);
        }
        self.memory.nearest.map(|(goal, _)| (goal, self.memory.goal_lengths[goal]))
    }

    /// Searches for the nearest goal. False if it gave up, for too much work or because the guide does harm.
    fn seek(&mut self, start: Point, mut guide: impl Guide, most_work: usize) -> bool {
        let work =
            self.search::<FORWARD>(&mut guide, &[start], Task { most_work, ..Aim::NearestGoal.into() });
        self.work += work.amount;
        work.is_done
    }

    fn search<const DIRECTION: usize>(
        &mut self,
        guide: &mut impl Guide,
        seeds: &[Point],
        task: Task,
    ) -> Work {
        let context = Context { world: self.world, grid: self.grid, goals: self.goals };
        search::<DIRECTION, _>(context, self.memory, guide, seeds, task)
    }

    /// Sets the other ends of [`lengths`](Self::lengths).
    pub fn look_out_for(&mut self, points: &[Point]) {
        self.goals.set(self.world, self.grid, points);
    }

    /// The lengths from `origin` to the points looked out for. Those from `bound` up may be too long.
    /// `None` if that takes more than `most_work`.
    pub fn lengths(&mut self, origin: Point, bound: f64, most_work: usize) -> Option<&[f64]> {
        let work =
            self.search::<FORWARD>(&mut Blind, &[origin], Task { aim: Aim::EveryGoal, bound, most_work });
        work.is_done.then_some(&self.memory.goal_lengths)
    }

    /// The lengths from `centre` to the points looked out for or, in a world without waypoints, from those to it;
    /// and the work. Those from `bound` up may be too long.
    pub fn lengths_within(&mut self, centre: Point, is_inward: bool, bound: f64) -> (&[f64], usize) {
        let task = Task { bound, ..Aim::EveryGoal.into() };
        let work = match is_inward {
            true => self.search::<BACKWARD>(&mut Blind, &[centre], task),
            false => self.search::<FORWARD>(&mut Blind, &[centre], task),
        };
        (&self.memory.goal_lengths, work.amount)
    }

    /// The lengths to `destination` from `origins`, which are the points looked out for.
    pub fn lengths_to(&mut self, origins: &[Point], destination: Point) -> &[f64] {
        self.search::<BACKWARD>(&mut Blind, &[destination], Aim::EveryGoal.into());
        if let Some(hub) = self.grid.pads.anywhere {
            let by_waypoint = self.memory.arrivals[hub as usize].length;
            let lengths = self.memory.goal_lengths.iter_mut().zip(origins);
            for (length, _) in lengths.filter(|&(_, &origin)| self.world.has_fast_travel_from(origin)) {
                *length = length.min(by_waypoint);
            }
        }
        &self.memory.goal_lengths
    }

    /// Searches without goals.
    pub(super) fn flood<const DIRECTION: usize>(&mut self, seeds: &[Point], task: Task) -> Work {
        self.look_out_for(&[]);
        self.search::<DIRECTION>(&mut Blind, seeds, task)
    }
}
