//! Changing a world under its planner.

use super::planner::Planner;
use crate::error::{Error, ErrorKind};
use crate::geometry::Cell;
use crate::ground::Map;
use crate::limits::check_cell_cost;

impl Planner {
    /// Gives a cell of a map another cost, and returns the one that it had. [`Map::WALL`] shuts it, and any other opens it.
    ///
    /// Nothing is rebuilt: it takes O(log of the cells changed so far), and once O(cells) when a map gets its first
    /// or its 257th different cost. After the first change, queries search cells rather than corners.
    /// What was [prepared](Self::prepare_for_changes) for that lasts until a cell costs less than it ever has. So give the map
    /// its doors open, and shut them here.
    ///
    /// ```
    /// use gridhop::{Map, Moves, Planner, World};
    ///
    /// let mut builder = World::builder(Moves::Orthogonal);
    /// builder.map(0, Map::from_fn(3, 1, |_, _| false)?)?;
    /// let mut planner = Planner::new(builder.build()?);
    /// let open = planner.set_cell((1, 0), Map::WALL)?;
    /// assert_eq!(planner.cost((0, 0), (2, 0))?, None);
    /// planner.set_cell((1, 0), open)?;
    /// assert_eq!(planner.cost((0, 0), (2, 0))?, Some(2.0));
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the cell lies on no map, if the cost fails [`limits::check_cell_cost`](check_cell_cost), or if it would
    /// leave a teleport's end in a wall. Nothing has changed then.
    pub fn set_cell(&mut self, at: impl Into<Cell>, cost: f64) -> Result<f64, Error> {
        let at = at.into();
        let spot @ (map, [column, row]) = self.world.locate(at)?;
        check_cell_cost(cost).map_err(|error| error.of(at))?;
        if cost == Map::WALL && self.methods.grid(&self.world).has_teleport_at(spot) {
            return Err(Error::new(
                ErrorKind::InWall,
                format_args!(
                    "{at} cannot be a wall, as a teleport ends there; switch that off, or block the cell for a query"
                ),
            ));
        }
        let old = self.world.map_list()[map].1.cost(column, row);
        if cost != old {
            self.world.set_cost(spot, cost);
            self.methods.set_cost(&self.world, spot, [old, cost]);
        }
        Ok(old)
    }

    /// Switches the teleport with this [number](crate::WorldBuilder::last_teleport) on or off. A station that is off can
    /// be neither boarded nor left.
    ///
    /// Nothing is rebuilt: a link takes O(1), and on open ground any other takes O(those of its network).
    /// On maps it counts as a [change](Self::set_cell), which never costs the cells their landmarks.
    ///
    /// ```
    /// let mut builder = gridhop::World::builder(gridhop::Moves::King);
    /// let ferry = builder.link((0, 0), (90, 0), 5.0)?.last_teleport().expect("there is one");
    /// let mut planner = gridhop::Planner::new(builder.build()?);
    /// planner.switch_teleport(ferry, false)?;
    /// assert_eq!(planner.cost((0, 0), (90, 0))?, Some(90.0));
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such teleport.
    pub fn switch_teleport(&mut self, number: usize, on: bool) -> Result<(), Error> {
        let count = self.world.teleports().len();
        let unknown = || {
            Error::invalid(format_args!(
                "there is no teleport {number}: the world has {count}, numbered from 0"
            ))
        };
        if self.world.teleport(number).ok_or_else(unknown)?.is_on() != on {
            self.world.switch_teleport(number, on);
            self.methods.switch(&self.world, number);
        }
        Ok(())
    }
}
