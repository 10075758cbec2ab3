use std::fmt;

use crate::geometry::{Cell, Point, Units};
use crate::route::index::WALK;

/// The walks and teleports of a [`Route`](crate::Route) or a [`Tour`](crate::Tour), in order. Each
/// begins where the one before it ends. They take about 50 bytes each.
///
/// ```
/// let planner = gridhop::Planner::new(gridhop::World::builder(gridhop::Moves::King).build()?);
/// for leg in planner.route((0, 0), (9, 4))??.legs().iter() {
///     println!("to {} by way of {:?}", leg.to(), leg.path());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct Legs {
    /// The start, and then every turning point and every leg's end.
    pub(super) points: Vec<Point>,
    pub(super) ends: Vec<LegEnd>,
    units: Units,
    terrain_walks: Vec<TerrainWalk>,
}

/// What is special about a walk over cells that have costs, or by a world's own steps.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::route) struct TerrainWalk {
    pub cost: f64,
    /// Its path lists every step, as one may pass over cells.
    pub leaps: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct LegEnd {
    /// A walk's distance, or any other leg's cost.
    pub amount: f64,
    pub point: u32,
    /// A teleport's number, [`TERRAIN`] plus a place in `terrain_walks`, [`STAY`] plus a target's index, [`GIVEN`] or [`WALK`].
    pub code: u32,
}

const TERRAIN: u32 = 1 << 30;
const STAY: u32 = 1 << 31;
const GIVEN: u32 = WALK - 1;

/// What happens on a [`Leg`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LegKind {
    /// It has a [`path`](Leg::path).
    Walk,
    /// It has a [`teleport`](Leg::teleport).
    Teleport,
    /// A visit to a [`target`](Leg::target) that costs something, or ends elsewhere. Only tours with rules have these.
    Stay,
    /// A step whose cost is one of some [`GivenCosts`](crate::GivenCosts).
    Given,
}

impl Legs {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The leg at `index`, counted from 0. O(1).
    pub fn get(&self, index: usize) -> Option<Leg<'_>> {
        (index < self.len()).then(|| self.leg(index))
    }

    /// Every leg, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Leg<'_>> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|index| self.leg(index))
    }

    /// Every cell that is entered, by a step or otherwise, in order. The start is not among them. Under
    /// [`Moves::Straight`](crate::Moves::Straight), a walk that follows no row, column or diagonal has only its end,
    /// and fractions are rounded down.
    ///
    /// ```
    /// use gridhop::{Cell, Moves, Planner, World};
    ///
    /// let route = Planner::new(World::builder(Moves::King).build()?).route((0, 0), (3, 1))??;
    /// assert!(route.cells().eq([(1, 1), (2, 1), (3, 1)].map(Cell::from)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.iter().zip(&self.ends).flat_map(|(leg, end)| {
            let leaps = (TERRAIN..STAY).contains(&end.code)
                && self.terrain_walks[(end.code - TERRAIN) as usize].leaps;
            let takes_steps = leg.kind() == LegKind::Walk && !leaps;
            leg.points
                .windows(2)
                .flat_map(move |ends| cells_after(ends[0].into(), ends[1].into(), takes_steps))
        })
    }

    fn leg(&self, index: usize) -> Leg<'_> {
        let LegEnd { amount, point, code } = self.ends[index];
        let first = index.checked_sub(1).map_or(0, |before| self.ends[before].point);
        let (cost, distance, code) = match code {
            WALK => (self.units.cost_of_walking(amount), amount, WALK),
            TERRAIN..STAY => (self.terrain_walks[(code - TERRAIN) as usize].cost, amount, WALK),
            _ => (amount, 0.0, code),
        };
        Leg { points: &self.points[first as usize..=point as usize], cost, distance, code }
    }

    pub(crate) fn cost(&self) -> f64 {
        self.iter().fold(0.0, |sum, leg| sum + leg.cost)
    }

    /// Makes ready for legs from `start`, where any earlier ones end.
    pub(in crate::route) fn begin(&mut self, units: Units, start: Point) {
        self.units = units;
        self.points.extend(self.points.is_empty().then_some(start));
    }

    /// Keeps all memory.
    pub(in crate::route) fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
        self.terrain_walks.clear();
    }

    /// `path` has at least two points, and begins where the legs end.
    pub(in crate::route) fn add_walk(&mut self, path: &[Point], distance: f64, terrain: Option<TerrainWalk>) {
        self.points.extend_from_slice(&path[1..]);
        let code = terrain.map_or(WALK, |_| TERRAIN + self.terrain_walks.len() as u32);
        self.terrain_walks.extend(terrain);
        self.ends.push(LegEnd { amount: distance, point: self.points.len() as u32 - 1, code });
    }

    pub(crate) fn add_teleport(&mut self, ends: [Point; 2], cost: f64, number: usize) {
        self.add(ends, cost, number as u32);
    }

    pub(crate) fn add_stay(&mut self, ends: [Point; 2], cost: f64, target: usize) {
        self.add(ends, cost, STAY + target as u32);
    }

    pub(crate) fn add_given(&mut self, ends: [Point; 2], cost: f64) {
        self.add(ends, cost, GIVEN);
    }

    fn add(&mut self, [from, to]: [Point; 2], amount: f64, code: u32) {
        self.points.extend(self.points.is_empty().then_some(from));
        self.ends.push(LegEnd { amount, point: self.points.len() as u32, code });
        self.points.push(to);
    }

    /// For the legs from `first` on, which were found in a world whose teleports have these `numbers` in the real one.
    pub(crate) fn renumber(&mut self, first: usize, numbers: &[u32]) {
        for end in self.ends[first..].iter_mut().filter(|end| end.code < TERRAIN) {
            end.code = numbers[end.code as usize];
        }
    }
}

/// The cells after `from` up to `to`: each of them if it `takes_steps` along a line, and otherwise only the last.
fn cells_after(from: Cell, to: Cell, takes_steps: bool) -> impl Iterator<Item = Cell> + Clone {
    let (dx, dy) = (to.x() - from.x(), to.y() - from.y());
    let is_line = takes_steps && (dx == 0 || dy == 0 || dx.abs() == dy.abs());
    let count = if is_line { dx.abs().max(dy.abs()) } else { i64::from(from != to) };
    (0..count).rev().map(move |left| {
        Cell::new(to.x() - left * dx.signum(), to.y() - left * dy.signum()).on_layer(to.layer())
    })
}

impl fmt::Debug for Legs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// One walk or one teleport; in a tour with rules, also a stay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg<'a> {
    points: &'a [Point],
    cost: f64,
    distance: f64,
    /// As in [`LegEnd`].
    code: u32,
}

impl<'a> Leg<'a> {
    /// What happens on it.
    pub fn kind(&self) -> LegKind {
        match self.code {
            WALK => LegKind::Walk,
            GIVEN => LegKind::Given,
            STAY.. => LegKind::Stay,
            _ => LegKind::Teleport,
        }
    }

    /// Where it begins.
    pub fn from(&self) -> Point {
        self.points[0]
    }

    /// Where it ends.
    pub fn to(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// A walk's distance over the speed, with each step weighed by the cell that it enters; or the cost of a teleport or a stay.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The distance walked, whatever the cells cost. It is 0 for any other leg.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The teleport's number for [`World::teleport`](crate::World::teleport), or `None` for any other leg.
    /// For a ride between stations, it is the station of arrival.
    pub fn teleport(&self) -> Option<usize> {
        (self.kind() == LegKind::Teleport).then_some(self.code as usize)
    }

    /// For a stay, the target's index.
    pub fn target(&self) -> Option<usize> {
        (self.kind() == LegKind::Stay).then(|| (self.code - STAY) as usize)
    }

    /// A walk's ends and turning points; between two of them the walker repeats one legal step.
    /// Where a world's own steps can pass over cells, it lists each. It is empty for any other leg.
    pub fn path(&self) -> &'a [Point] {
        if self.code == WALK { self.points } else { &[] }
    }
}
