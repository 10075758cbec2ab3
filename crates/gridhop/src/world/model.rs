use std::collections::{BTreeMap, BTreeSet};

use super::teleport::{Access, Teleport};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Moves, NormKind, Point, Units};
use crate::ground::Map;
use crate::limits::{self, check_coordinate, check_total};

/// A movement rule, teleports and walls, all valid. [`World::builder`] makes one, and a
/// [`Planner`](crate::Planner) answers questions about it.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub(super) moves: Moves,
    pub(super) speed: f64,
    pub(crate) units: Units,
    pub(super) cut_corners: bool,
    pub(super) maps: BTreeMap<u32, Map>,
    pub(super) open_layers: BTreeSet<u32>,
    pub(super) no_fast_travel: BTreeSet<u32>,
    pub(super) teleports: Vec<Teleport>,
}

impl World {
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

    /// The layers from which waypoints cannot be used, in order.
    pub fn layers_without_fast_travel(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.no_fast_travel.iter().copied()
    }

    #[inline]
    pub(crate) fn has_fast_travel_from(&self, point: Point) -> bool {
        !self.no_fast_travel.contains(&point.layer())
    }

    /// Checks that a walker can stand at `point`, as every query does. O(log of the number of maps).
    ///
    /// # Errors
    /// If a coordinate is not a number, is past [`limits::COORDINATE`] or is a
    /// fraction under a stepping rule; or if the point is in a wall, off its map, or on a layer
    /// that lacks one.
    #[inline]
    pub fn check(&self, point: impl Into<Point>) -> Result<(), Error> {
        let point = point.into();
        for value in point.xy() {
            check_coordinate(value)?;
            if self.moves.takes_steps() && value as i64 as f64 != value {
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
        match self.map(point.layer()) {
            Some(map) => map.check(point),
            None if self.open_layers.contains(&point.layer()) => Ok(()),
            None => Err(Error::new(
                ErrorKind::NoMap,
                format_args!("{point} is on a layer that has no map and is not declared open"),
            )),
        }
    }

    #[inline]
    pub(crate) fn norm(&self) -> NormKind {
        self.units.norm(self.moves)
    }

    /// The length of a walk on open ground, or infinity.
    #[inline]
    pub(crate) fn open_walk(&self, from: Point, to: Point) -> f64 {
        self.moves.distance(from, to).map_or(f64::INFINITY, |distance| distance * self.units.pace)
    }

    #[inline]
    pub(crate) fn length_of(&self, teleport: &Teleport) -> f64 {
        teleport.cost() * self.units.per_cost
    }

    /// Up to this length, sums of whole lengths stay exact, with six binary places to spare.
    pub(crate) const SAFE_LENGTH: f64 = limits::TOTAL / 128.0;

    /// The cost of a length that a search found, or `None` if it found no way.
    #[inline]
    pub(crate) fn cost_of(&self, length: f64) -> Result<Option<f64>, Error> {
        length.is_finite().then(|| check_total(length / self.units.per_cost)).transpose()
    }

    /// Whether every step and every teleport costs a whole number. O(teleports).
    pub(crate) fn has_whole_costs(&self) -> bool {
        self.moves.norm() == NormKind::Taxicab
            && self.units.per_cost == 1.0
            && self.teleports().all(|teleport| teleport.cost().fract() == 0.0)
    }

    pub(crate) fn with_two_way_links(&self) -> Self {
        let mut world = self.clone();
        world
            .teleports
            .iter_mut()
            .filter(|link| link.access == Access::Entrance)
            .for_each(|link| link.access = Access::BothEnds);
        world
    }

    /// The same world with its links alone, and the number that each of those has here.
    pub(crate) fn with_links_only(&self) -> (Self, Vec<u32>) {
        let links = (0..).zip(&self.teleports).filter(|(_, teleport)| teleport.entrance().is_some());
        let (numbers, teleports) = links.unzip();
        let (maps, open_layers) = (self.maps.clone(), self.open_layers.clone());
        (Self { maps, open_layers, no_fast_travel: BTreeSet::new(), teleports, ..*self }, numbers)
    }

    pub(crate) fn teleport_list(&self) -> &[Teleport] {
        &self.teleports
    }
}
