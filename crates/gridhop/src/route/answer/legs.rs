use std::fmt;

use crate::geometry::{Point, Units};
use crate::route::index::WALK;

/// The walks and teleports of a [`Route`](crate::Route) or a [`Tour`](crate::Tour), in order. Each
/// begins where the one before it ends. They take about 50 bytes each, in two allocations.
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
    pub(super) units: Units,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct LegEnd {
    /// A walk's distance, or any other leg's cost.
    pub amount: f64,
    pub point: u32,
    /// A teleport's number, [`STAY`] plus a target's index, [`GIVEN`] or [`WALK`].
    pub code: u32,
}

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

    fn leg(&self, index: usize) -> Leg<'_> {
        let LegEnd { amount, point, code } = self.ends[index];
        let first = index.checked_sub(1).map_or(0, |before| self.ends[before].point);
        let (cost, distance) =
            if code == WALK { (self.units.cost_of_walking(amount), amount) } else { (amount, 0.0) };
        Leg { points: &self.points[first as usize..=point as usize], cost, distance, code }
    }

    pub(crate) fn cost(&self) -> f64 {
        self.iter().fold(0.0, |sum, leg| sum + leg.cost)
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
        for end in self.ends[first..].iter_mut().filter(|end| end.code < STAY) {
            end.code = numbers[end.code as usize];
        }
    }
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

    /// A walk's distance over the speed, or the cost of a teleport or a stay.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The distance walked, which is 0 for any other leg.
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
    /// It is empty for any other leg.
    pub fn path(&self) -> &'a [Point] {
        if self.code == WALK { self.points } else { &[] }
    }
}
