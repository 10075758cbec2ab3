//! The waypoints and stations that `--unlocked` leaves out. Only a tour that unlocks them has any use for them.

use std::sync::OnceLock;

use gridhop::{Planner, Point, TeleportKind, World};

use super::catalogue::{Catalogue, TeleportNote};
use super::stored::{StoredAccess, StoredLocks, StoredTeleport};
use super::stored_world::{add_teleport, builder_of, planner_of, store_point, teleports_off};
use crate::error::{Error, Result};

#[derive(Default)]
pub(super) struct Locks {
    /// Whether a list says that the world's own stops are open. An older stored world does not tell.
    pub is_listed: Option<bool>,
    stops: Vec<StoredTeleport>,
    pub catalogue: Catalogue,
    /// Why the first stop that is not among them cannot be stood on.
    pub fault: Option<String>,
    /// For the world with the stops added. They are numbered after its own teleports.
    planner: OnceLock<Result<Planner>>,
}

impl Locks {
    pub fn new(is_listed: bool) -> Self {
        Self { is_listed: Some(is_listed), ..Self::default() }
    }

    /// A waypoint has no network.
    pub fn add(
        &mut self,
        (point, cost, network): (Point, f64, Option<u32>),
        row: u32,
        name: &str,
    ) -> Result<()> {
        let access = network.map_or(StoredAccess::Anywhere, StoredAccess::Network);
        self.stops.push(StoredTeleport { access, exit: store_point(point), cost });
        self.catalogue.add(row, name)
    }

    pub fn len(&self) -> usize {
        self.stops.len()
    }

    pub fn is_empty(&self) -> bool {
        self.stops.is_empty() && self.fault.is_none()
    }

    /// `number` counts from the first locked stop.
    pub fn note(&self, number: usize) -> TeleportNote<'_> {
        let is_waypoint = matches!(self.stops[number].access, StoredAccess::Anywhere);
        self.catalogue.note(number, if is_waypoint { TeleportKind::Waypoint } else { TeleportKind::Station })
    }

    /// The planner that has the locked stops too. It is built once, when it is first needed.
    pub fn added_to<'a>(&'a self, open: &'a Planner) -> Result<&'a Planner> {
        if self.is_empty() {
            return Ok(open);
        }
        self.planner.get_or_init(|| self.whole_planner(open.world())).as_ref().map_err(Error::clone)
    }

    fn whole_planner(&self, open: &World) -> Result<Planner> {
        if let Some(fault) = &self.fault {
            return Err(Error::invalid(fault));
        }
        let mut builder = builder_of(open)?;
        self.stops.iter().try_for_each(|stop| add_teleport(&mut builder, stop))?;
        planner_of(builder.build()?, &teleports_off(open))
    }

    pub fn has_stop_at(&self, point: Point) -> bool {
        self.stops.iter().any(|stop| stop.exit == store_point(point))
    }

    /// Repeats a change of the open world, if the planner with the stops is built already.
    pub fn follow(&mut self, change: impl FnOnce(&mut Planner) -> Result<(), gridhop::Error>) {
        if let Some(Ok(planner)) = self.planner.get_mut()
            && change(planner).is_err()
        {
            self.planner.take();
        }
    }

    pub fn store(&self) -> Option<StoredLocks> {
        let (stops, catalogue, fault) = (self.stops.clone(), self.catalogue.store(), self.fault.clone());
        self.is_listed.map(|is_listed| StoredLocks { is_listed, stops, catalogue, fault })
    }

    pub fn restore(StoredLocks { is_listed, stops, catalogue, fault }: StoredLocks) -> Self {
        Self { stops, catalogue: Catalogue::restore(catalogue), fault, ..Self::new(is_listed) }
    }
}
