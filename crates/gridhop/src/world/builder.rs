use super::model::World;
use super::teleport::{Access, Teleport};
use crate::error::Error;
use crate::geometry::{Moves, Point, Units};
use crate::ground::{Map, images};
use crate::limits::{self, check_cost, check_factor};

/// Collects a [`World`], and checks each part as it is added.
///
/// Teleports of all kinds are numbered together, from 0, in the order of their adding. A
/// [`Leg`](crate::Leg) names its teleport by that number, which [`last_teleport`](Self::last_teleport) tells. Adding one takes O(1) time, and fails if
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
            steps: Vec::new(),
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

    /// Adds a step with its turns and mirror images. On maps, such steps replace the movement rule. A step
    /// needs only the cell that it lands on, and costs `length` times that cell's cost.
    ///
    /// ```
    /// use gridhop::{Map, Moves, Planner, World};
    ///
    /// let mut builder = World::builder(Moves::default());
    /// builder.map(0, Map::from_fn(8, 8, |_, _| false)?)?.step(1, 2, 1.0)?; // a knight
    /// assert_eq!(Planner::new(builder.build()?).cost((0, 0), (7, 7))?, Some(6.0));
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    ///
    /// # Errors
    /// For the step 0,0, one that fits no map, or one that is there already with another length. Unless `length`
    /// lies between [`limits::COST`] and its reciprocal. If there would be more than [`limits::STEPS`].
    pub fn step(&mut self, dx: i32, dy: i32, length: f64) -> Result<&mut Self, Error> {
        let side = limits::MAP_SIDE;
        match dx.unsigned_abs().max(dy.unsigned_abs()) as usize {
            0 => return Err(Error::invalid("the step 0,0 leads nowhere")),
            longer if longer >= side => {
                return Err(Error::limit(format_args!(
                    "the step {dx},{dy} fits no map of up to {side} x {side}"
                )));
            }
            _ => check_factor("length", length)
                .map_err(|error| error.of(format_args!("the step {dx},{dy}")))?,
        }
        let (steps, images_of_new) = (&mut self.world.steps, images([dx, dy]));
        let count = steps.iter().map(|&(step, _)| images(step).len()).sum::<usize>() + images_of_new.len();
        match steps.iter().find(|(step, _)| images_of_new.contains(step)) {
            Some(&(_, known)) if known == length => {}
            Some(&([x, y], known)) => {
                return Err(Error::invalid(format_args!(
                    "the step {dx},{dy} cannot have the length {length}: it is among the turns and mirror images \
                     of {x},{y}, which have {known}"
                )));
            }
            None if count > limits::STEPS => {
                return Err(Error::limit(format_args!(
                    "with their turns and mirror images, {count} steps are past the limit of {}",
                    limits::STEPS
                )));
            }
            None => steps.push(([dx, dy], length)),
        }
        Ok(self)
    }

    /// Gives a layer walls, and perhaps costs. From then on every layer in use needs a map or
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
        if self.world.map(layer).is_some() || self.world.open_layers.contains(&layer) {
            return Err(Error::invalid("the layer already has a map or is declared open"));
        }
        let maps = &mut self.world.maps;
        maps.insert(maps.partition_point(|&(earlier, _)| earlier < layer), (layer, map));
        self.unchecked = self.world.teleports.len();
        Ok(self)
    }

    /// Declares a layer to be endless open ground, in a world whose other layers have maps.
    ///
    /// # Errors
    /// If the layer has a map.
    pub fn open_layer(&mut self, layer: u32) -> Result<&mut Self, Error> {
        if self.world.map(layer).is_some() {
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

    /// The number of the teleport that was added last, if there is one.
    ///
    /// ```
    /// let mut builder = gridhop::World::builder(gridhop::Moves::King);
    /// let ferry = builder.link((0, 0), (90, 0), 5.0)?.last_teleport();
    /// assert_eq!(ferry, Some(0));
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    pub fn last_teleport(&self) -> Option<usize> {
        self.world.teleports.len().checked_sub(1)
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
    /// If a map that came after a teleport leaves an end of it in a wall or off the map, or if there are
    /// [steps](Self::step) but no map.
    pub fn build(self) -> Result<World, Error> {
        if !self.world.steps.is_empty() && self.world.maps.is_empty() {
            return Err(Error::invalid("steps work only on a map, and there is none"));
        }
        for (number, teleport) in self.world.teleports[..self.unchecked].iter().enumerate() {
            for side in 0..2 {
                let named = |error: Error| error.of(format_args!("teleport {number}"));
                self.world.check(teleport.end(side)).map_err(named)?;
            }
        }
        Ok(self.world)
    }
}
