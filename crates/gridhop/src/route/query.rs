//! The questions of a game, which may have units in the way.

use super::answer::{Answer, Legs, Route, Unreachable};
use super::cells::{CellSearcher, Field};
use super::planner::Planner;
use crate::batch::BatchOptions;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Cell, Point};
use crate::limits::{self, check_range, check_total};

/// Asks a [`Planner`] with options that hold for these questions only. [`Planner::query`] makes one, at no cost.
///
/// On maps, a warm planner allocates nothing for [`cost`](Self::cost), [`route_into`](Self::route_into) or
/// [`reach_into`](Self::reach_into), unless it [prepares by itself](Planner::set_prepares_by_itself) just then.
///
/// ```
/// use gridhop::{Cell, Map, Moves, Planner, World};
///
/// let mut builder = World::builder(Moves::Orthogonal);
/// builder.map(0, Map::from_fn(5, 2, |_, _| false)?)?;
/// let planner = Planner::new(builder.build()?);
/// let units = [Cell::new(0, 0), Cell::new(1, 0), Cell::new(4, 0)];
/// let route = planner.query().blocking(&units).or_closest().route(units[0], units[2])??;
/// assert_eq!((route.is_partial(), route.cost()), (true, 5.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Query<'a> {
    planner: &'a Planner,
    blocked: &'a [Cell],
    settles_for_closest: bool,
}

impl Planner {
    /// Begins a question with options.
    pub fn query(&self) -> Query<'_> {
        Query { planner: self, blocked: &[], settles_for_closest: false }
    }

    /// The fastest route, or why there is none.
    pub fn route(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Answer<Route>, Error> {
        self.query().route(from, to)
    }

    /// The fastest route to whichever of `goals` is cheapest to reach. It is one search, however
    /// many goals there are. If none can be reached, the reason names the first.
    ///
    /// # Errors
    /// Also if there are no goals, or more than [`limits::GOALS`].
    pub fn nearest(&self, from: impl Into<Point>, goals: &[Point]) -> Result<Answer<Route>, Error> {
        self.query().nearest(from, goals)
    }

    /// Every cell of the maps that costs at most `within` to get to, with that cost, cheapest first. It takes
    /// O(those cells) time. A sum that is above `within` only by rounding counts as within.
    ///
    /// ```
    /// use gridhop::{Cell, Map, Moves, Planner, World};
    ///
    /// let mut builder = World::builder(Moves::Orthogonal);
    /// builder.map(0, Map::from_costs(4, 1, |x, _| if x == 2 { 3.0 } else { 1.0 })?)?;
    /// let cells = Planner::new(builder.build()?).reach((1, 0), 2.0)?;
    /// assert_eq!(cells, [(Cell::new(1, 0), 0.0), (Cell::new(0, 0), 1.0)]);
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    ///
    /// # Errors
    /// Also if `within` is negative or NaN, if the world has no map, past [`limits::REACH_CELLS`], or if memory has
    /// no room for the cells.
    pub fn reach(&self, from: impl Into<Point>, within: f64) -> Result<Vec<(Cell, f64)>, Error> {
        self.query().reach(from, within)
    }

    /// The way from every cell of the maps to the nearest of `goals`, in O(cells) time.
    ///
    /// # Errors
    /// Also if there are no goals, if the world has no map, past [`limits::FIELD_CELLS`], or if memory has no room
    /// for the field.
    pub fn field(&self, goals: &[impl Into<Point> + Copy]) -> Result<Field, Error> {
        self.query().field(goals)
    }
}

impl<'a> Query<'a> {
    /// These cells count as walls, for the corner rule too. The start is exempt, as are the goals of a field, so
    /// one list of all units serves each of them. A question fails if one of them lies on no map.
    pub fn blocking(self, cells: &'a [Cell]) -> Self {
        Self { blocked: cells, ..self }
    }

    /// If the goal of a route is out of reach, a wall or off its map, the route is [partial](Route::is_partial): it
    /// ends at the reachable cell of the goal's layer that is nearest in a straight line, and among equals the cheapest.
    /// A question fails if that layer has no map, or if there are several goals.
    pub fn or_closest(self) -> Self {
        Self { settles_for_closest: true, ..self }
    }

    /// As [`Planner::route`].
    pub fn route(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Answer<Route>, Error> {
        self.nearest(from, &[to.into()])
    }

    /// The same into a route from before, whose memory is used again. If there is no way, it is left empty.
    pub fn route_into(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        route: &mut Route,
    ) -> Result<Answer<()>, Error> {
        self.fill(from.into(), &[to.into()], route)
    }

    /// As [`Planner::nearest`].
    pub fn nearest(&self, from: impl Into<Point>, goals: &[Point]) -> Result<Answer<Route>, Error> {
        let mut route = Route::default();
        Ok(self.fill(from.into(), goals, &mut route)?.map(|()| route))
    }

    /// As [`Planner::cost`].
    pub fn cost(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Option<f64>, Error> {
        let found = self.find(from.into(), &[to.into()], None)?;
        self.planner.world().cost_of(found.map_or(f64::INFINITY, |found| found.length))
    }

    /// As [`Planner::reach`].
    pub fn reach(&self, from: impl Into<Point>, within: f64) -> Result<Vec<(Cell, f64)>, Error> {
        let mut cells = Vec::new();
        self.reach_into(from, within, &mut cells).map(|()| cells)
    }

    /// The same in place of what a list held.
    pub fn reach_into(
        &self,
        from: impl Into<Point>,
        within: f64,
        cells: &mut Vec<(Cell, f64)>,
    ) -> Result<(), Error> {
        let (from, bound) = (from.into(), self.bound(within)?);
        cells.clear();
        self.planner.check_all([&from])?;
        self.need_maps("list")?;
        self.with_cells(&[from], |search| search.range(from, bound, cells))?
    }

    /// Those of `targets` that cost at most `within` to get to, as their indexes with that cost, cheapest first.
    /// It works on open ground too.
    pub fn reach_targets(
        &self,
        from: impl Into<Point>,
        within: f64,
        targets: &[impl Into<Point> + Copy],
    ) -> Result<Vec<(usize, f64)>, Error> {
        let (from, bound, world) = (from.into(), self.bound(within)?, self.planner.world());
        check_count(targets.len())?;
        let targets = &points(targets)[..];
        self.planner.check_all(std::iter::once(&from).chain(targets))?;
        let lengths = if world.maps().len() == 0 && self.blocked.is_empty() {
            self.planner.lengths(&[from], targets, &mut BatchOptions::new().threads(1))?
        } else {
            self.with_cells(&[from], |cells| {
                cells.look_out_for(targets);
                cells.lengths(from, bound, usize::MAX).map_or_else(Vec::new, <[f64]>::to_vec)
            })?
        };
        let mut reached: Vec<_> =
            lengths.into_iter().enumerate().filter(|&(_, length)| length < bound).collect();
        reached.sort_by(|a, b| a.1.total_cmp(&b.1));
        reached
            .into_iter()
            .map(|(target, length)| Ok((target, check_total(length / world.units.per_cost)?)))
            .collect()
    }

    /// As [`Planner::field`].
    pub fn field(&self, goals: &[impl Into<Point> + Copy]) -> Result<Field, Error> {
        let goals = &points(goals);
        check_goals(goals)?;
        self.planner.check_all(goals)?;
        self.need_maps("make a field of")?;
        self.with_cells(goals, |cells| cells.field(goals))?
    }

    fn need_maps(&self, verb: &str) -> Result<(), Error> {
        if self.planner.world().maps().len() > 0 {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::NoMap,
            format_args!("open ground has no end of cells to {verb}, and there is no map"),
        ))
    }

    /// The least length that is not within a cost.
    fn bound(&self, within: f64) -> Result<f64, Error> {
        let length = check_range(within)? * self.planner.world().units.per_cost;
        Ok((length + (length / (1_u64 << 43) as f64).min(1.0 / 1024.0)).next_up())
    }

    /// Lends the search of the cells, with all blocked but those that are `exempt`.
    fn with_cells<T>(&self, exempt: &[Point], job: impl FnOnce(&mut CellSearcher) -> T) -> Result<T, Error> {
        let world = self.planner.world();
        for &cell in self.blocked {
            world.locate(cell).map_err(|error| error.of("a blocked cell"))?;
        }
        Ok(self.planner.worker().with_cells(|cells| {
            cells.block(self.blocked.iter().filter_map(|&cell| world.spot_of(cell)));
            exempt
                .iter()
                .filter_map(|&point| world.spot_of(point.into()))
                .for_each(|spot| cells.unblock(spot));
            job(cells)
        }))
    }

    #[inline]
    fn fill(&self, from: Point, goals: &[Point], route: &mut Route) -> Result<Answer<()>, Error> {
        route.legs.clear();
        (route.cost, route.goal, route.is_partial) = (0.0, 0, false);
        let Some(found) = self.find(from, goals, Some(&mut route.legs))? else {
            let no_way = Unreachable::new(self.planner.world(), from, goals[0], false);
            let is_blocked = !self.settles_for_closest && self.blocked.contains(&goals[0].into());
            return Ok(Err(if is_blocked { no_way.for_a_blocked_goal() } else { no_way }));
        };
        (route.cost, route.goal, route.is_partial) =
            (check_total(route.legs.cost())?, found.goal, found.is_partial);
        Ok(Ok(()))
    }

    #[inline]
    fn find(&self, from: Point, goals: &[Point], mut legs: Option<&mut Legs>) -> Result<Option<End>, Error> {
        check_goals(goals)?;
        self.planner.check_all([&from])?;
        if !self.settles_for_closest {
            self.planner.check_all(goals)?;
            return self.find_goal(from, goals, legs);
        }
        let &[goal] = goals else {
            return Err(Error::invalid("going as close as can be needs a single goal"));
        };
        let no_map = || {
            Error::new(
                ErrorKind::NoMap,
                format_args!("going as close as can be to {goal} needs a map on its layer"),
            )
        };
        let world = self.planner.world();
        world.check_coordinates(goal)?;
        let map = world.map_number(goal.layer()).ok_or_else(no_map)?;
        if world
            .spot_of(goal.into())
            .is_some_and(|(_, [column, row])| !world.map_list()[map].1.is_wall(column, row))
            && let Some(end) = self.find_goal(from, goals, legs.as_deref_mut())?
        {
            return Ok(Some(end));
        }
        self.with_cells(&[from], |cells| {
            let (end, length) = cells.closest(from, map, goal.into())?;
            legs.into_iter().for_each(|legs| cells.add_legs(from, end, legs));
            Some(End { goal: 0, length, is_partial: true })
        })
    }

    /// All points are checked.
    #[inline]
    fn find_goal(&self, from: Point, goals: &[Point], legs: Option<&mut Legs>) -> Result<Option<End>, Error> {
        let end = |goal, length| End { goal, length, is_partial: false };
        if !self.blocked.is_empty() {
            return self.with_cells(&[from], |cells| {
                let (goal, length) = cells.nearest(from, goals)?;
                legs.into_iter().for_each(|legs| cells.add_legs(from, goals[goal], legs));
                Some(end(goal, length))
            });
        }
        Ok(match legs {
            Some(legs) => self.planner.worker().add_legs(from, goals, legs).map(|goal| end(goal, 0.0)),
            None => Some(end(0, self.planner.worker().length_to_any(from, goals)))
                .filter(|end| end.length.is_finite()),
        })
    }
}

/// Where a route ends.
struct End {
    /// Known only along with the legs.
    goal: usize,
    /// Known only without them.
    length: f64,
    is_partial: bool,
}

fn points(list: &[impl Into<Point> + Copy]) -> Vec<Point> {
    list.iter().map(|&point| point.into()).collect()
}

fn check_goals(goals: &[Point]) -> Result<(), Error> {
    if goals.is_empty() {
        Err(Error::invalid("there are no goals to choose from"))
    } else {
        check_count(goals.len())
    }
}

fn check_count(goals: usize) -> Result<(), Error> {
    if goals > limits::GOALS {
        return Err(Error::limit(format_args!("{goals} goals are past the limit of {}", limits::GOALS)));
    }
    Ok(())
}
