use std::collections::BTreeMap;

use crate::error::Error;
use crate::geometry::Point;
use crate::limits::{check_budget, check_cost, check_score};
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
    pub(crate) groups: Vec<Vec<usize>>,
    pub(crate) any: Option<usize>,
    pub(crate) budget: Option<f64>,
    pub(crate) scores: BTreeMap<usize, f64>,
    pub(crate) required: Vec<usize>,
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

    /// If a target in `later` is visited, every other target in `earlier` is visited before it. Of those that share
    /// a [group](Self::group), one is enough. Memory grows with the sum of the two sizes, not with the product.
    pub fn after(
        &mut self,
        later: impl IntoIterator<Item = usize>,
        earlier: impl IntoIterator<Item = usize>,
    ) -> &mut Self {
        self.gates.push([earlier.into_iter().collect(), later.into_iter().collect()]);
        self
    }

    /// These, and those of earlier calls, come before all the others. That forces no visit.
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

    /// Exactly one of these is visited; with [`any`](Self::any) or a [`budget`](Self::budget), at most one. Each call
    /// makes a group of its own, and no target may be in two.
    ///
    /// ```
    /// use gridhop::{Ends, Moves, Planner, Point, TourOptions, TourRules, World};
    ///
    /// let planner = Planner::new(World::builder(Moves::Orthogonal).build()?);
    /// let (ores, ends) = ([(-3, 0), (5, 0), (7, 0), (-20, 0)].map(Point::from), Ends::free().starting_at((0, 0)));
    /// let tour = |rules: &TourRules| planner.tour_with_rules(&ores, ends, rules, TourOptions::new());
    /// assert_eq!(tour(TourRules::new().group([0, 1]).group([2, 3]))??.order(), [1, 2]);
    /// assert_eq!(tour(TourRules::new().any(3))??.order(), [0, 1, 2]);
    /// assert_eq!(tour(TourRules::new().budget(20.0).score(3, 2.5))??.score(), Some(3.5));
    /// assert_eq!(tour(TourRules::new().any(1).required([2]))??.cost(), 7.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn group(&mut self, members: impl IntoIterator<Item = usize>) -> &mut Self {
        self.groups.push(members.into_iter().collect());
        self
    }

    /// At least so many targets are visited, whichever are cheapest. It must be more than 0.
    pub fn any(&mut self, count: usize) -> &mut Self {
        self.any = Some(count);
        self
    }

    /// The tour has the highest total [score](Self::score) that can be had for at most this cost. Where costs are
    /// not whole, rounding may take it past that by one part in 10¹².
    pub fn budget(&mut self, cost: f64) -> &mut Self {
        self.budget = Some(cost);
        self
    }

    /// What a target is worth under a [`budget`](Self::budget), in place of 1. It lies between 0 and
    /// [`limits::SCORE`](crate::limits::SCORE).
    pub fn score(&mut self, target: usize, score: f64) -> &mut Self {
        self.scores.insert(target, score);
        self
    }

    /// These, and those of earlier calls, are among the targets that are chosen.
    pub fn required(&mut self, targets: impl IntoIterator<Item = usize>) -> &mut Self {
        self.required.extend(targets);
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
        if self.in_order && self.may_leave_out() {
            precedence.add_each_pair(0..targets as u32);
        } else if self.in_order {
            (1..targets as u32).for_each(|target| precedence.add(vec![target - 1], vec![target]));
        }
        precedence
    }

    pub(super) fn stay_at(&self, target: usize) -> f64 {
        self.stays.get(&target).map_or(0.0, |stay| stay.abs())
    }

    pub(crate) fn score_of(&self, target: usize) -> f64 {
        self.scores.get(&target).map_or(1.0, |score| score.abs())
    }

    pub(crate) fn least_count(&self) -> usize {
        self.any.unwrap_or(0)
    }

    /// A target outside the groups is then a group of its own.
    pub(crate) fn wants_one_of_each(&self) -> bool {
        self.any.is_none() && self.budget.is_none()
    }

    pub(super) fn may_leave_out(&self) -> bool {
        !self.wants_one_of_each() || !self.groups.is_empty()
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
        let chosen = self.groups.iter().flatten().chain(&self.required).chain(self.scores.keys());
        let mut named = ordered.chain(chosen).chain(self.stays.keys()).chain(self.other_ends.keys());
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
        self.scores
            .iter()
            .try_for_each(|(&target, &score)| check_score(score).map(drop).map_err(of_target(target)))?;
        self.check_choice(targets)?;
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

    fn check_choice(&self, targets: usize) -> Result<(), Error> {
        if self.any == Some(0) {
            return Err(Error::invalid("the number of targets to visit must be at least 1"));
        }
        self.budget.map(check_budget).transpose()?;
        let mut group_of = vec![None; targets];
        for (number, group) in self.groups.iter().enumerate() {
            if group.is_empty() {
                return Err(Error::invalid(format_args!("group {number} has no members")));
            }
            let mut is_taken = |target: usize| *group_of[target].get_or_insert(number) != number;
            if let Some(target) = group.iter().find(|&&target| is_taken(target)) {
                return Err(Error::invalid(format_args!("target {target} is in two groups")));
            }
        }
        Ok(())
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

pub(super) fn check_ruled_count(targets: usize) -> Result<(), Error> {
    let limit = crate::limits::RULED_TARGETS;
    if targets > limit {
        return Err(Error::limit(format_args!(
            "{targets} targets are past the limit of {limit} for these rules"
        )));
    }
    Ok(())
}
