//! Points, movement rules, teleports and maps, checked once so that no search has to.

mod builder;
mod map;
mod moves;
mod point;
mod teleport;

use std::collections::{BTreeMap, BTreeSet};

pub use builder::WorldBuilder;
pub use map::Map;
pub use moves::Moves;
pub(crate) use moves::Zone;
pub use point::Point;
pub(crate) use teleport::Access;
pub use teleport::{Teleport, TeleportKind};

use crate::limits::check_coordinate;
use crate::{Error, ErrorKind};

/// A movement rule, teleports and walls, all valid. [`World::builder`] makes one, and a
/// [`Planner`](crate::Planner) answers questions about it.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    moves: Moves,
    speed: f64,
    cut_corners: bool,
    maps: BTreeMap<u32, Map>,
    open_layers: BTreeSet<u32>,
    teleports: Vec<Teleport>,
}

impl World {
    pub(crate) fn with_two_way_links(&self) -> Self {
        let mut world = self.clone();
        world
            .teleports
            .iter_mut()
            .filter(|link| link.access == Access::Entrance)
            .for_each(|link| link.access = Access::BothEnds);
        world
    }

    /// Begins with endless open ground, speed 1 and no teleports.
    pub fn builder(moves: Moves) -> WorldBuilder {
        WorldBuilder::new(moves)
    }

    /// The movement rule.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The distance walked for a cost of 1.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Whether king and octile moves may cut the corners of walls.
    pub fn cuts_corners(&self) -> bool {
        self.cut_corners
    }

    /// The teleport with this number. O(1).
    pub fn teleport(&self, number: usize) -> Option<Teleport> {
        self.teleports.get(number).copied()
    }

    /// Every teleport, in the order of their numbers.
    pub fn teleports(&self) -> impl ExactSizeIterator<Item = Teleport> + '_ {
        self.teleports.iter().copied()
    }

    /// A layer's map, if it has one.
    #[inline]
    pub fn map(&self, layer: u32) -> Option<&Map> {
        self.maps.get(&layer)
    }

    /// Every map with its layer, in the order of the layers.
    pub fn maps(&self) -> impl ExactSizeIterator<Item = (u32, &Map)> {
        self.maps.iter().map(|(&layer, map)| (layer, map))
    }

    /// The layers that were declared open, in order.
    pub fn open_layers(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.open_layers.iter().copied()
    }

    /// Checks that a walker can stand at `point`, as every query does. O(log of the number of maps).
    ///
    /// # Errors
    /// If a coordinate is not a number, is past [`limits::COORDINATE`](crate::limits::COORDINATE) or is a
    /// fraction under a stepping rule; or if the point is in a wall, off its map, or on a layer
    /// that lacks one.
    #[inline]
    pub fn check(&self, point: impl Into<Point>) -> Result<(), Error> {
        let point = point.into();
        for value in point.xy() {
            check_coordinate(value)?;
            if self.moves.needs_whole_coordinates() && value as i64 as f64 != value {
                return Err(self.fraction(value));
            }
        }
        if self.maps.is_empty() { Ok(()) } else { self.check_walls(point) }
    }

    #[cold]
    fn fraction(&self, value: f64) -> Error {
        Error::invalid(format_args!(
            "the coordinate {value} is not a whole number, which {} moves need; straight moves allow fractions",
            self.moves
        ))
    }

    fn check_walls(&self, point: Point) -> Result<(), Error> {
        let (kind, fault) = match self.map(point.layer()).map(|map| (map, map.locate(point))) {
            None if self.open_layers.contains(&point.layer()) => return Ok(()),
            Some((map, Some((column, row)))) if !map.is_wall(column, row) => return Ok(()),
            None => (ErrorKind::NoMap, "is on a layer that has no map and is not declared open"),
            Some((_, None)) => (ErrorKind::OffMap, "is off the map"),
            Some(_) => (ErrorKind::InWall, "is inside a wall"),
        };
        Err(Error::new(kind, format_args!("{point} {fault}")))
    }

    /// Searches count in distance, where walks stay whole at any speed. This is a teleport's cost so counted.
    #[inline]
    pub(crate) fn length_of(&self, teleport: &Teleport) -> f64 {
        teleport.cost() * self.speed
    }

    /// The cost of a length that a search found, or `None` if it found no way.
    #[inline]
    pub(crate) fn cost_of(&self, length: f64) -> Result<Option<f64>, Error> {
        length.is_finite().then(|| crate::limits::check_total(length / self.speed)).transpose()
    }

    pub(crate) fn teleport_list(&self) -> &[Teleport] {
        &self.teleports
    }
}
