use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::cells::walks_on_map;
use super::graph::{for_each_ride, points, waypoints};
use super::terms::{Set, Terms, members, set_of};
use crate::error::Error;
use crate::geometry::Point;
use crate::tour::{Ends, TourRules};
use crate::world::World;

/// The least cost of a tour that obeys `rules`, by Dijkstra's algorithm over where one is, which targets are
/// visited and what is unlocked. There are up to `p` 2ⁿ 2ᵏ such states for `p` places, `n` targets and `k`
/// locked teleports, and each takes O(p) steps. Under a [budget](TourRules::budget), it is the least
/// cost of the highest score. No tour obeys rules that run in a circle, unless it can leave that out.
///
/// ```
/// use gridhop::{Ends, Moves, Point, TourRules, World, textbook};
///
/// let mut builder = World::builder(Moves::Orthogonal);
/// builder.waypoint((100, 1), 5.0)?;
/// let (world, targets) = (builder.build()?, [Point::new(100, 80), Point::new(180, 0)]);
/// let cost = |rules: &TourRules| textbook::tour_search(&world, &targets, Ends::free().starting_at((0, 0)), rules);
/// assert_eq!(cost(&TourRules::new())?, Some(170.0));
/// assert_eq!(cost(TourRules::new().unlock_on_visit([]))?, Some(266.0));
/// # Ok::<(), gridhop::Error>(())
/// ```
///
/// # Errors
/// If the rules name a target or a teleport that does not exist, or if there are more than 64 targets or
/// locked teleports.
pub fn tour_search(
    world: &World,
    targets: &[Point],
    ends: Ends,
    rules: &TourRules,
) -> Result<Option<f64>, Error> {
    Ok(best_tour(world, targets, ends, rules)?.map(|[_, cost]| cost))
}

/// The highest score of a tour that obeys `rules`, which have a [budget](TourRules::budget). It takes the same
/// search as [`tour_search`], and fails where that does.
///
/// ```
/// use gridhop::{Ends, Moves, Point, TourRules, World, textbook};
///
/// let (world, targets) = (World::builder(Moves::King).build()?, [(1, 0), (2, 0), (-3, 0)].map(Point::from));
/// let score = textbook::score_search(&world, &targets, Ends::free().starting_at((0, 0)), TourRules::new().budget(5.0))?;
/// assert_eq!(score, Some(2.0));
/// # Ok::<(), gridhop::Error>(())
/// ```
pub fn score_search(
    world: &World,
    targets: &[Point],
    ends: Ends,
    rules: &TourRules,
) -> Result<Option<f64>, Error> {
    Ok(best_tour(world, targets, ends, rules)?.map(|[score, _]| score))
}

/// Its score and its cost.
fn best_tour(
    world: &World,
    targets: &[Point],
    ends: Ends,
    rules: &TourRules,
) -> Result<Option<[f64; 2]>, Error> {
    targets.iter().chain(&ends.start).chain(&ends.end).try_for_each(|&point| world.check(point))?;
    rules.check(targets.len(), Some(world))?;
    let board = Board::new(world, targets, ends, rules)?;
    let at = |place: usize| State { place, visited: 0, unlocked: board.keys[place] };
    let goal = |first: usize| if ends.closed { Some(first) } else { ends.end.map(|end| board.place(end)) };
    let endings = match ends.start.map(|start| board.place(start)) {
        Some(start) => board.endings(at(start), 0.0, goal(start)),
        // Without a start, the first thing that a tour does is a visit, if it does anything.
        None => (0..board.places.len())
            .flat_map(|first| board.steps(at(first)).map(move |step| (first, step)))
            .filter(|(_, (state, _))| state.visited != 0)
            .flat_map(|(first, (state, length))| board.endings(state, length, goal(first)))
            .chain(board.terms.is_enough(0).then_some((0, 0.0)))
            .collect(),
    };
    let longest = rules.budget.map_or(f64::INFINITY, |budget| budget * world.units.per_cost * (1.0 + 5e-13));
    let score_of = |visited: Set| members(visited).fold(0.0, |sum, target| sum + rules.score_of(target));
    let tours = endings
        .into_iter()
        .filter(|&(_, length)| length <= longest)
        .map(|(set, length)| (score_of(set), length));
    let rank = |&(score, length): &(f64, f64)| {
        (Reverse(rules.budget.map(|_| score.to_bits())), length.abs().to_bits())
    };
    let Some((score, length)) = tours.min_by_key(rank) else { return Ok(None) };
    Ok(world.cost_of(length)?.map(|cost| [score, cost]))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    place: usize,
    visited: Set,
    unlocked: Set,
}

/// A walk, a teleport or a visit.
#[derive(Clone, Copy, Default)]
struct Step {
    to: usize,
    length: f64,
    /// The target that it visits, if any.
    visits: Set,
    /// The teleport that must be unlocked, if any.
    lock: Set,
}

struct Board<'a> {
    places: Vec<Point>,
    /// For each place, the steps from it, and what standing on it unlocks.
    steps: Vec<Vec<Step>>,
    keys: Vec<Set>,
    terms: Terms<'a>,
}

impl<'a> Board<'a> {
    fn new(world: &World, targets: &[Point], ends: Ends, rules: &'a TourRules) -> Result<Self, Error> {
        let is_locked =
            |number: usize| rules.open_at_start.as_ref().is_some_and(|open| !open.contains(&number));
        let stops = world.usable_teleports().filter(|(_, teleport)| teleport.entrance().is_none());
        let locked: Vec<_> = stops.filter(|&(number, _)| is_locked(number)).collect();
        if targets.len().max(locked.len()) > Set::BITS as usize {
            return Err(Error::limit("this method takes at most 64 targets and 64 locked teleports"));
        }
        let lock_of = |number: usize| set_of(locked.iter().position(|lock| lock.0 == number));

        // The first of these stands for a route's start, and is not used.
        let teleport_ends = points(world, Point::default(), &[]);
        let others = targets.iter().chain(rules.other_ends.values()).chain(&ends.start).chain(&ends.end);
        let mut board = Self {
            places: Vec::new(),
            steps: Vec::new(),
            keys: Vec::new(),
            terms: Terms { rules, targets: targets.len() },
        };
        for &point in teleport_ends[1..].iter().chain(others) {
            if !board.places.contains(&point) {
                board.places.push(point);
                board.steps.push(Vec::new());
                board.keys.push(set_of((0..locked.len()).filter(|&lock| locked[lock].1.exit() == point)));
            }
        }

        let places = board.places.clone();
        for &from in &places {
            for (&to, length) in places.iter().zip(walks(world, from, &places)) {
                board.add([from, to], Step { length, ..Step::default() });
            }
            for (number, waypoint) in waypoints(world).filter(|_| world.has_fast_travel_from(from)) {
                let step =
                    Step { length: world.length_of(&waypoint), lock: lock_of(number), ..Step::default() };
                board.add([from, waypoint.exit()], step);
            }
        }
        for_each_ride(world, |from, to, length| {
            let step = Step { length, lock: lock_of((to - 1) / 2), ..Step::default() };
            board.add([teleport_ends[from], teleport_ends[to]], step);
        });
        for (target, &entry) in targets.iter().enumerate() {
            let exit = rules.other_ends.get(&target).copied().unwrap_or(entry);
            let length = rules.stays.get(&target).map_or(0.0, |stay| stay * world.units.per_cost);
            let visit = Step { length, visits: 1 << target, ..Step::default() };
            board.add([entry, exit], visit);
            if rules.either_way {
                board.add([exit, entry], visit);
            }
        }
        Ok(board)
    }

    fn place(&self, point: Point) -> usize {
        self.places.iter().position(|&place| place == point).expect("every point that matters is a place")
    }

    fn add(&mut self, ends: [Point; 2], step: Step) {
        let [from, to] = ends.map(|point| self.place(point));
        self.steps[from].extend(step.length.is_finite().then_some(Step { to, ..step }));
    }

    /// The states that one legal step leads to, with its length.
    fn steps(&self, State { place, visited, unlocked }: State) -> impl Iterator<Item = (State, f64)> {
        let is_legal = move |step: &&Step| {
            step.lock & !unlocked == 0
                && members(step.visits).all(|target| self.terms.may_visit(target, visited))
        };
        self.steps[place].iter().filter(is_legal).map(move |step| {
            let (visited, unlocked) = (visited | step.visits, unlocked | self.keys[step.to]);
            (State { place: step.to, visited, unlocked }, step.length)
        })
    }

    /// The targets and lengths of the tours that go on from `start`, and end at the place `goal` if there is one.
    /// Without a budget, only the shortest.
    fn endings(&self, start: State, so_far: f64, goal: Option<usize>) -> Vec<(Set, f64)> {
        let mut endings = Vec::new();
        let mut labels = HashMap::from([(start, so_far)]);
        // Lengths are not negative, so they order like their bits.
        let mut queue = BinaryHeap::from([Reverse((so_far.abs().to_bits(), start))]);
        while let Some(Reverse((bits, state))) = queue.pop() {
            let label = f64::from_bits(bits);
            if label > labels[&state] {
                continue;
            }
            if goal.is_none_or(|goal| goal == state.place) && self.terms.is_enough(state.visited) {
                endings.push((state.visited, label));
                if self.terms.rules.budget.is_none() {
                    break;
                }
            }
            for (next, length) in self.steps(state) {
                let known = labels.entry(next).or_insert(f64::INFINITY);
                if label + length < *known {
                    *known = label + length;
                    queue.push(Reverse((known.to_bits(), next)));
                }
            }
        }
        endings
    }
}

/// The length of the walk to each of `goals`, or infinity.
fn walks(world: &World, start: Point, goals: &[Point]) -> Vec<f64> {
    if world.map(start.layer()).is_some() {
        walks_on_map(world, start, goals)
    } else {
        goals.iter().map(|&goal| world.open_walk(start, goal)).collect()
    }
}
