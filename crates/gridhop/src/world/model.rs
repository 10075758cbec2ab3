use std::collections::BTreeSet;

use super::teleport::{Access, Teleport, TeleportKind};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Cell, Moves, NormKind, Point, Units};
use crate::ground::{Map, Offset, Steps};
use crate::limits::{self, check_coordinate, check_total};

/// A movement rule, teleports and maps, all valid. [`World::builder`] makes one, and a
/// [`Planner`](crate::Planner) answers questions about it.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub(super) moves: Moves,
    pub(super) speed: f64,
    pub(crate) units: Units,
    pub(super) cut_corners: bool,
    /// One for each set of turns and mirror images.
    pub(super) steps: Vec<(Offset, f64)>,
    /// In the order of their layers.
    pub(super) maps: Vec<(u32, Map)>,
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

    /// The [steps](crate::WorldBuilder::step) that replace the movement rule on maps, as `(dx, dy, length)`.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (i32, i32, f64)> + '_ {
        self.steps.iter().map(|&([dx, dy], length)| (dx, dy, length))
    }

    pub(crate) fn steps_on_maps(&self) -> Steps {
        Steps::new(self.moves, self.cut_corners, &self.steps)
    }

    /// Whether a shortest walk turns only at the corners of walls.
    pub(crate) fn is_plain(&self) -> bool {
        self.steps.is_empty() && self.maps().all(|(_, map)| !map.has_costs())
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
        self.map_number(layer).map(|number| &self.maps[number].1)
    }

    /// Where a layer's map is in [`map_list`](Self::map_list).
    #[inline]
    pub(crate) fn map_number(&self, layer: u32) -> Option<usize> {
        self.maps.binary_search_by_key(&layer, |&(layer, _)| layer).ok()
    }

    #[inline(always)]
    pub(crate) fn map_list(&self) -> &[(u32, Map)] {
        &self.maps
    }

    pub(crate) fn cell_count(&self) -> u64 {
        self.maps().map(|(_, map)| (map.width() * map.height()) as u64).sum()
    }

    /// The number of a cell's map, and its column and row. It may be a wall.
    #[inline]
    pub(crate) fn spot_of(&self, cell: Cell) -> Option<(usize, [usize; 2])> {
        let number = self.map_number(cell.layer())?;
        Some((number, self.maps[number].1.position_of(cell)?))
    }

    /// The same, or why there is none.
    #[inline]
    pub(crate) fn locate(&self, cell: Cell) -> Result<(usize, [usize; 2]), Error> {
        self.spot_of(cell).ok_or_else(|| match self.map(cell.layer()) {
            Some(_) => Map::off(cell),
            None => Error::new(ErrorKind::NoMap, format_args!("{cell} is on a layer that has no map")),
        })
    }

    /// The cost is checked, and leaves no teleport's end in a wall.
    pub(crate) fn set_cost(&mut self, (map, [column, row]): (usize, [usize; 2]), cost: f64) {
        self.maps[map].1.set_cost(column, row, cost);
    }

    pub(crate) fn switch_teleport(&mut self, number: usize, on: bool) {
        self.teleports[number].switch(on);
    }

    /// Every map with its layer, in the order of the layers.
    pub fn maps(&self) -> impl ExactSizeIterator<Item = (u32, &Map)> {
        self.maps.iter().map(|(layer, map)| (*layer, map))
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
        self.check_coordinates(point)?;
        if self.maps.is_empty() { Ok(()) } else { self.check_walls(point) }
    }

    #[inline]
    pub(crate) fn check_coordinates(&self, point: Point) -> Result<(), Error> {
        for value in point.xy() {
            check_coordinate(value)?;
            if self.moves.takes_steps() && value as i64 as f64 != value {
                return Err(self.fraction(value));
            }
        }
        Ok(())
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
            && self.steps().all(|(.., length)| length.fract() == 0.0)
            && self.maps().all(|(_, map)| map.has_whole_costs())
            && self.units.per_cost == 1.0
            && self.teleports().all(|teleport| teleport.cost().fract() == 0.0)
    }

    /// The same world with every teleport on, and every link two-way.
    pub(crate) fn with_two_way_links(&self) -> Self {
        let mut world = self.clone();
        for teleport in &mut world.teleports {
            teleport.switch(true);
            if teleport.access == Access::Entrance {
                teleport.access = Access::BothEnds;
            }
        }
        world
    }

    /// The same world with its links alone, and the number that each of those has here.
    pub(crate) fn with_links_only(&self) -> (Self, Vec<u32>) {
        let links = (0..).zip(&self.teleports).filter(|(_, teleport)| teleport.entrance().is_some());
        let (numbers, teleports) = links.unzip();
        let (steps, maps, open_layers) = (self.steps.clone(), self.maps.clone(), self.open_layers.clone());
        (Self { steps, maps, open_layers, no_fast_travel: BTreeSet::new(), teleports, ..*self }, numbers)
    }

    pub(crate) fn without_waypoints(&self) -> Self {
        let mut world = self.clone();
        world.teleports.retain(|teleport| teleport.kind() != TeleportKind::Waypoint);
        world
    }

    /// The teleports that are switched on, with their numbers.
    pub(crate) fn usable_teleports(&self) -> impl Iterator<Item = (usize, Teleport)> + '_ {
        self.teleports().enumerate().filter(|(_, teleport)| teleport.is_on())
    }

    pub(crate) fn teleport_list(&self) -> &[Teleport] {
        &self.teleports
    }
}
