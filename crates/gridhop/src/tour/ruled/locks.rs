//! The waypoints and stations that a tour has yet to stand on.

use std::collections::HashMap;

use crate::geometry::{Point, PointKey};
use crate::tour::answer::{Tour, Unlock};
use crate::tour::rules::TourRules;
use crate::world::World;

/// The numbers of the locked teleports on each point.
pub(super) struct Locks(HashMap<PointKey, Vec<usize>>);

impl Locks {
    pub fn new(world: &World, rules: &TourRules) -> Self {
        let mut locks = HashMap::<_, Vec<_>>::new();
        if let Some(mut open) = rules.open_at_start.clone() {
            open.sort_unstable();
            for (number, teleport) in world.usable_teleports() {
                if teleport.entrance().is_none() && open.binary_search(&number).is_err() {
                    locks.entry(teleport.exit().key()).or_default().push(number);
                }
            }
        }
        Self(locks)
    }

    /// Whether the teleport at `point` is still locked for one who stands at `start`.
    pub fn holds(&self, number: usize, point: Point, start: Option<Point>) -> bool {
        start != Some(point)
            && self.0.get(&point.key()).is_some_and(|locked| locked.binary_search(&number).is_ok())
    }

    pub fn is_all_open_from(&self, start: Option<Point>) -> bool {
        self.0.keys().all(|&key| start.is_some_and(|start| start.key() == key))
    }

    /// Replays the legs. `detours` says after how many legs each ends, and `first` stands in if there is no leg.
    pub fn note_unlocks(&self, tour: &mut Tour, detours: &[usize], first: Option<Point>) {
        if self.0.is_empty() {
            return;
        }
        let mut locked = self.0.clone();
        let first = tour.legs.get(0).map(|leg| leg.from()).or(first);
        for (after_legs, point) in first.into_iter().chain(tour.legs.iter().map(|leg| leg.to())).enumerate() {
            let is_detour = detours.binary_search(&after_legs).is_ok();
            let unlocked = locked.remove(&point.key()).into_iter().flatten();
            tour.unlocks.extend(unlocked.map(|teleport| Unlock { teleport, after_legs, is_detour }));
        }
    }
}
