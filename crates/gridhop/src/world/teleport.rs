use crate::geometry::Point;

/// The ways to travel without walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TeleportKind {
    /// From one point to another, and perhaps back.
    Link,
    /// Fast travel: reached from anywhere, on any layer that [allows it](crate::WorldBuilder::no_fast_travel).
    Waypoint,
    /// Reached from any other station of its network.
    Station,
}

/// One teleport of a [`World`](crate::World), as [`World::teleport`](crate::World::teleport) returns it.
#[derive(Clone, Copy, Debug)]
pub struct Teleport {
    pub(super) access: Access,
    // Stored flat, without the padding of two `Point`s: there may be ten million of these.
    ends: [[f64; 2]; 2],
    layers: [u32; 2],
    /// Negative while it is switched off.
    cost: f64,
}

/// From where a teleport can be taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Access {
    BothEnds,
    Entrance,
    Anywhere,
    Network(u32),
}

impl PartialEq for Teleport {
    fn eq(&self, other: &Self) -> bool {
        let parts = |this: &Self| (this.access, this.ends, this.layers, this.cost.to_bits());
        parts(self) == parts(other)
    }
}

impl Teleport {
    pub(super) fn new(access: Access, entrance: Point, exit: Point, cost: f64) -> Self {
        Self { access, ends: [entrance.xy(), exit.xy()], layers: [entrance.layer(), exit.layer()], cost }
    }

    /// End 0 is the entrance and end 1 the exit. They are equal unless this is a link.
    pub(crate) fn end(&self, side: usize) -> Point {
        Point::new(self.ends[side][0], self.ends[side][1]).on_layer(self.layers[side])
    }

    /// What kind it is.
    pub fn kind(&self) -> TeleportKind {
        match self.access {
            Access::BothEnds | Access::Entrance => TeleportKind::Link,
            Access::Anywhere => TeleportKind::Waypoint,
            Access::Network(_) => TeleportKind::Station,
        }
    }

    /// A link's first end. Waypoints and stations have none.
    pub fn entrance(&self) -> Option<Point> {
        (self.kind() == TeleportKind::Link).then(|| self.end(0))
    }

    /// A link's second end, or the place of a waypoint or a station.
    pub fn exit(&self) -> Point {
        self.end(1)
    }

    /// What one use costs. A station charges those who arrive at it.
    pub fn cost(&self) -> f64 {
        self.cost.abs()
    }

    /// False while it is [switched off](crate::Planner::switch_teleport).
    #[inline]
    pub fn is_on(&self) -> bool {
        self.cost.is_sign_positive()
    }

    pub(super) fn switch(&mut self, on: bool) {
        self.cost = if on { self.cost() } else { -self.cost() };
    }

    /// Whether this is a link that also leads from its exit to its entrance.
    pub fn is_two_way(&self) -> bool {
        self.access == Access::BothEnds
    }

    /// The network that a station belongs to.
    pub fn network(&self) -> Option<u32> {
        match self.access {
            Access::Network(network) => Some(network),
            _ => None,
        }
    }
}
