use super::model::World;
use super::teleport::{Access, Teleport};
use crate::error::Error;
use crate::geometry::{Moves, Point, Units};
use crate::ground::Map;
use crate::limits::{self, check_cost};

/// Collects a [`World`], and checks each part as it is added.
///
/// Teleports of all kinds are numbered together, from 0, in the order of their adding. A
/// [`Leg`](crate::Leg) names its teleport by that number. Adding one takes O(1) time, and fails if
/// a point fails [`World::check`], if the cost is negative or past [`limits::COST`], or if the world
/// already has [`limits::TELEPORTS`].
///
/// ```
/// use gridhop::{Moves, Point, World};
///
/// let mut builder = World::builder(Moves::Straight);
/// builder.speed(2.5)?.link((0, 0), (900, 0), 10.0)?.waypoint(Point::new(5, 5).on_layer(1), 60.0)?;
/// builder.station(0, (10, 10), 3.0)?.station(0, (10, 800), 3.0)?;
/// assert_eq!(builder.build()?.teleports().len(), 4);
/// # Ok::<(), gridhop::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WorldBuilder {
    world: World,
    /// This many teleports were added before the last map, so their ends need another look.
    unchecked: usize,
}

impl World {
    /// Begins with endless open ground, speed 1 and no teleports.
    pub fn builder(moves: Moves) -> WorldBuilder {
        let world = Self {
            moves,
            speed: 1.0,
            units: Units::default(),
            cut_corners: false,
            maps: Default::default(),
            open_layers: Default::default(),
            no_fast_travel: Default::default(),
            teleports: Vec::new(),
        };
        WorldBuilder { world, unchecked: 0 }
    }
}

impl WorldBuilder {
    /// Makes walking cost distance ÷ `speed`. The default is 1.
    ///
    /// # Errors
    /// Unless `speed` lies between [`limits::SPEED`] and its reciprocal.
    pub fn speed(&mut self, speed: f64) -> Result<&mut Self, Error> {
        if speed.is_nan() || speed <= 0.0 {
            return Err(Error::invalid(format_args!("the speed {speed} is not a positive number")));
        }
        if !(1.0 / limits::SPEED..=limits::SPEED).contains(&speed) {
            return Err(Error::limit(format_args!(
                "the speed {speed:e} is past the limits of 10^-12 and 10^12"
            )));
        }
        (self.world.speed, self.world.units) = (speed, Units::new(self.world.moves, speed));
        Ok(self)
    }

    /// Lets king and octile moves step to any open diagonal neighbour. By default both cells
    /// beside such a step must be open too. Other rules are not affected.
    pub fn cut_corners(&mut self, allowed: bool) -> &mut Self {
        self.world.cut_corners = allowed;
        self
    }

    /// Gives a layer walls. From then on every layer in use needs a map or
    /// [`open_layer`](Self::open_layer), so that a forgotten layer cannot lead through walls.
    ///
    /// # Errors
    /// Under [`Moves::Straight`], or if the layer has a map already or was declared open.
    pub fn map(&mut self, layer: u32, map: Map) -> Result<&mut Self, Error> {
        if !self.world.moves.takes_steps() {
            return Err(Error::invalid(format_args!(
                "{} moves do not work on a map; octile moves come closest",
                self.world.moves
            )));
        }
        if self.world.maps.contains_key(&layer) || self.world.open_layers.contains(&layer) {
            return Err(Error::invalid("the layer already has a map or is declared open"));
        }
        self.world.maps.insert(layer, map);
        self.unchecked = self.world.teleports.len();
        Ok(self)
    }

    /// Declares a layer to be endless open ground, in a world whose other layers have maps.
    ///
    /// # Errors
    /// If the layer has a map.
    pub fn open_layer(&mut self, layer: u32) -> Result<&mut Self, Error> {
        if self.world.maps.contains_key(&layer) {
            return Err(Error::invalid("the layer has a map, so it cannot be open"));
        }
        self.world.open_layers.insert(layer);
        Ok(self)
    }

    /// Forbids the use of waypoints *from* a layer. One may still travel to a waypoint on it, or leave it
    /// by a link or a station and use a waypoint from there.
    ///
    /// ```
    /// use gridhop::{Moves, Planner, Point, World};
    ///
    /// let in_cave = |x: i32| Point::new(x, 0).on_layer(1);
    /// let mut builder = World::builder(Moves::King);
    /// builder.no_fast_travel(1).link(in_cave(0), (0, 0), 1.0)?.waypoint((900, 0), 10.0)?;
    /// assert_eq!(Planner::new(builder.build()?).cost(in_cave(5), (900, 0))?, Some(16.0));
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    pub fn no_fast_travel(&mut self, layer: u32) -> &mut Self {
        self.world.no_fast_travel.insert(layer);
        self
    }

    /// Adds a link that works both ways.
    pub fn link(&mut self, a: impl Into<Point>, b: impl Into<Point>, cost: f64) -> Result<&mut Self, Error> {
        self.add(Access::BothEnds, a.into(), b.into(), cost)
    }

    /// Adds a link that leads only from `from` to `to`.
    pub fn one_way_link(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        cost: f64,
    ) -> Result<&mut Self, Error> {
        self.add(Access::Entrance, from.into(), to.into(), cost)
    }

    /// Adds a point that can be reached for `cost` from anywhere, on any layer that [allows it](Self::no_fast_travel).
    pub fn waypoint(&mut self, at: impl Into<Point>, cost: f64) -> Result<&mut Self, Error> {
        let at = at.into();
        self.add(Access::Anywhere, at, at, cost)
    }

    /// Adds a point that can be reached for `cost` from any station with the same `network`.
    pub fn station(&mut self, network: u32, at: impl Into<Point>, cost: f64) -> Result<&mut Self, Error> {
        let at = at.into();
        self.add(Access::Network(network), at, at, cost)
    }

    fn add(&mut self, access: Access, entrance: Point, exit: Point, cost: f64) -> Result<&mut Self, Error> {
        self.world.check(entrance)?;
        self.world.check(exit)?;
        let cost = check_cost(cost)?;
        let teleports = &mut self.world.teleports;
        if teleports.len() == limits::TELEPORTS {
            return Err(Error::limit(format_args!("more than the limit of {} teleports", limits::TELEPORTS)));
        }
        // Doubling past the limit would ask for hundreds of megabytes that can never be used.
        if teleports.len() == teleports.capacity() && 2 * teleports.len() > limits::TELEPORTS {
            teleports.reserve_exact(limits::TELEPORTS - teleports.len());
        }
        teleports.push(Teleport::new(access, entrance, exit, cost));
        Ok(self)
    }

    /// Finishes the world.
    ///
    /// # Errors
    /// If a map that came after a teleport leaves an end of it in a wall or off the map.
    pub fn build(self) -> Result<World, Error> {
        for (number, teleport) in self.world.teleports[..self.unchecked].iter().enumerate() {
            for side in 0..2 {
                let named =
                    |error: Error| Error::new(error.kind(), format_args!("teleport {number}: {error}"));
                self.world.check(teleport.end(side)).map_err(named)?;
            }
        }
        Ok(self.world)
    }
}
