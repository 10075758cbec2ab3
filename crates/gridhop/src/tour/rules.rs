use std::collections::BTreeMap;

use crate::error::Error;
use crate::geometry::Point;
use crate::limits::check_cost;
use crate::order::Precedence;
use crate::world::World;

/// What a tour must obey, for [`Planner::tour_with_rules`](crate::Planner::tour_with_rules) and
/// [`GivenCosts::tour`](crate::GivenCosts::tour). Targets are named by their indices, and all rules combine.
///
/// ```
/// let mut rules = gridhop::TourRules::new();
/// // Target 0 is a key, target 1 its door, and target 2 a slide that takes 30.
/// rules.after([1], [0]).ends_at(2, (40, 7)).stay(2, 30.0);
/// assert_eq!(rules.circle(3), None);
/// assert_eq!(rules.after([0], [1]).circle(3), Some(vec![0, 1]));
/// ```
#[derive(Clone, Debug, Default)]
pub struct TourRules {
    /// With unlocking, the teleports that are open from the start.
    pub(crate) open_at_start: Option<Vec<usize>>,
    /// The earlier targets and the later ones.
    pub(crate) gates: Vec<[Vec<usize>; 2]>,
    pub(crate) first: Vec<usize>,
    pub(crate) in_order: bool,
    pub(crate) stays: BTreeMap<usize, f64>,
    pub(crate) other_ends: BTreeMap<usize, Point>,
    pub(crate) either_way: bool,
}

impl TourRules {
    /// No rules: a plain tour.
    pub fn new() -> Self {
        Self::default()
    }

    /// A waypoint or a station can be travelled *to* only after the tour has stood on its point, and the tour
    /// may go out of its way for that. `open` numbers the [teleports](World::teleport) that are open from the start.
    pub fn unlock_on_visit(&mut self, open: impl IntoIterator<Item = usize>) -> &mut Self {
        self.open_at_start.get_or_insert_default().extend(open);
        self
    }

    /// Each of `later` is visited after every other target in `earlier`. Memory grows with the sum of their
    /// sizes, not with the product.
    pub fn after(
        &mut self,
        later: impl IntoIterator<Item = usize>,
        earlier: impl IntoIterator<Item = usize>,
    ) -> &mut Self {
        self.gates.push([earlier.into_iter().collect(), later.into_iter().collect()]);
        self
    }

    /// These, and those of earlier calls, come before all the others.
    pub fn first(&mut self, targets: impl IntoIterator<Item = usize>) -> &mut Self {
        self.first.extend(targets);
        self
    }

    /// The targets are visited in the order of their indices, in the cheapest way.
    pub fn in_order(&mut self) -> &mut Self {
        self.in_order = true;
        self
    }

    /// The visit itself costs this much.
    pub fn stay(&mut self, target: usize, cost: f64) -> &mut Self {
        self.stays.insert(target, cost);
        self
    }

    /// The visit begins at its target and ends at `end`, for no more than its [stay](Self::stay).
    pub fn ends_at(&mut self, target: usize, end: impl Into<Point>) -> &mut Self {
        self.other_ends.insert(target, end.into());
        self
    }

    /// A visit that [ends elsewhere](Self::ends_at) may also be done backwards.
    pub fn either_way(&mut self) -> &mut Self {
        self.either_way = true;
        self
    }

    /// Among so many `targets`, some that must each come before the next, and the last before the first. A tour
    /// refuses rules that have such a circle. It takes time in step with the size of the rules.
    pub fn circle(&self, targets: usize) -> Option<Vec<usize>> {
        self.precedence(targets).circle()
    }

    /// Passes over indices that are out of range.
    pub(super) fn precedence(&self, targets: usize) -> Precedence {
        let known = |list: &[usize]| -> Vec<u32> {
            list.iter().filter(|&&target| target < targets).map(|&target| target as u32).collect()
        };
        let mut precedence = Precedence::new(targets);
        self.gates.iter().for_each(|[earlier, later]| precedence.add(known(earlier), known(later)));
        let mut first = known(&self.first);
        first.sort_unstable();
        let others = (0..targets as u32).filter(|target| first.binary_search(target).is_err()).collect();
        precedence.add(first, others);
        if self.in_order {
            (1..targets as u32).for_each(|target| precedence.add(vec![target - 1], vec![target]));
        }
        precedence
    }

    pub(super) fn stay_at(&self, target: usize) -> f64 {
        self.stays.get(&target).map_or(0.0, |stay| stay.abs())
    }

    pub(super) fn total_stay(&self) -> f64 {
        self.stays.values().fold(0.0, |sum, stay| sum + stay)
    }

    /// Where the visit to a target at `point` ends, if it is done forwards.
    pub(super) fn exit_of(&self, target: usize, point: Point) -> Point {
        self.other_ends.get(&target).copied().unwrap_or(point)
    }

    /// Checks all but the order.
    pub(crate) fn check(&self, targets: usize, world: Option<&World>) -> Result<(), Error> {
        let ordered = self.gates.iter().flatten().flatten().chain(&self.first);
        let mut named = ordered.chain(self.stays.keys()).chain(self.other_ends.keys());
        if let Some(target) = named.find(|&&target| target >= targets) {
            return Err(Error::invalid(format_args!(
                "a rule names target {target}, but there are only {targets}"
            )));
        }
        let of_target = |target: usize| {
            move |error: Error| Error::new(error.kind(), format_args!("target {target}: {error}"))
        };
        self.stays
            .iter()
            .try_for_each(|(&target, &stay)| check_cost(stay).map(drop).map_err(of_target(target)))?;
        let Some(world) = world else {
            return match self.other_ends.keys().next() {
                Some(target) => Err(Error::invalid(format_args!(
                    "target {target} ends elsewhere, but given costs already say where each visit leads"
                ))),
                None => Ok(()),
            };
        };
        self.other_ends.iter().try_for_each(|(&target, &end)| world.check(end).map_err(of_target(target)))?;
        match self.open_at_start.iter().flatten().find(|&&number| world.teleport(number).is_none()) {
            Some(number) => Err(Error::invalid(format_args!("there is no teleport {number} to be open"))),
            None => Ok(()),
        }
    }
}

/// Refuses a precedence that has a circle.
pub(super) fn check_order(precedence: &Precedence) -> Result<(), Error> {
    const LISTED: usize = 20;
    let Some(circle) = precedence.circle() else { return Ok(()) };
    let mut listed: Vec<_> = circle.iter().take(LISTED).map(usize::to_string).collect();
    listed.extend((circle.len() > LISTED).then(|| "...".into()));
    Err(Error::invalid(format_args!(
        "the rules run in a circle: target {} before {}",
        listed.join(" before "),
        circle[0]
    )))
}
