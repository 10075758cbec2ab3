//! The searches that need no preparation, and which of them suits a world.

use super::both_ends::BothEnds;
use super::engine::{Engine, Found, Trip};
use super::far_links::FarLinks;
use super::short_links::ShortLinks;
use super::survey::Survey;
use super::workspace::Loan;
use crate::geometry::{Norm, Point, Tree, with_norm};
use crate::route::index::Index;
use crate::world::World;

/// Two kinds of world have a search of their own. Each leaves to [`BothEnds`] the queries that it does not
/// suit or gives up on, so the choice bears only on speed.
pub(super) enum Unprepared {
    ShortLinks(ShortLinks),
    FarLinks(FarLinks),
    Other,
}

impl Unprepared {
    /// O(leaves).
    pub fn new(Index { world, network, .. }: &Index) -> Self {
        let Some(survey) = with_norm!(world.norm(), norm => Survey::new(norm, network)) else {
            return Self::Other;
        };
        let short = || ShortLinks::new(&survey).map(Self::ShortLinks);
        FarLinks::new(&survey, network).map(Self::FarLinks).or_else(short).unwrap_or(Self::Other)
    }

    /// The answer of the world's own search, if it has one for this trip.
    fn attempt(&self, index: &Index, trip: Trip, loan: &mut Loan) -> Option<Found> {
        let is_covered = || trip.goals.iter().chain([&trip.start]).all(|&point| covers(index, point));
        match self {
            Self::ShortLinks(engine) if is_covered() => engine.search(index, trip, loan),
            Self::FarLinks(engine) if is_covered() => engine.search(index, trip, loan),
            _ => None,
        }
    }
}

impl Engine for Unprepared {
    #[inline]
    fn search(&self, index: &Index, trip: Trip, loan: &mut Loan) -> Found {
        self.attempt(index, trip, loan).unwrap_or_else(|| BothEnds.search(index, trip, loan))
    }
}

/// Whether one can walk from `point` to every port of the only tree, with lengths that stay far from rounding.
fn covers(Index { world, network, .. }: &Index, point: Point) -> bool {
    let [dx, dy] = network.forest.nodes[Tree::ROOT as usize].bounds.spans(world.moves().project(point));
    network.forest.zones[0] == world.moves().zone(point)
        && with_norm!(world.norm(), norm => norm.length(dx, dy)) <= World::SAFE_LENGTH
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::geometry::Moves;
    use crate::route::engines::Workspaces;
    use crate::route::index::{Components, Network, WALK};
    use crate::textbook;

    /// Links in a square, whose ends are up to `reach` apart along each axis, and some points there.
    fn sample(seed: u64, links: usize, side: f64, reach: f64) -> (World, Vec<Point>) {
        let random = &mut crate::random::seeded(seed);
        let moves = [Moves::Orthogonal, Moves::Straight, Moves::King, Moves::Octile][seed as usize % 4];
        let (corner, is_whole) = ([0.0, 8e11][random.random_range(0..2)], seed % 8 != 1);
        let snap = |value: f64| if is_whole { value.round() } else { value };
        let mut builder = World::builder(moves);
        builder.speed([1.0, 0.25][random.random_range(0..2)]).unwrap();
        let [one_way, is_parallel, is_free] = [0.5, 0.25, 0.5].map(|chance| random.random_bool(chance));
        let mut points = Vec::new();
        for _ in 0..links {
            let from = [0; 2].map(|_| snap(random.random_range(0.0..side)));
            let to = from.map(|value| match (reach >= side, is_parallel) {
                (true, _) => snap(random.random_range(0.0..side)),
                (false, true) => snap(value + reach / 2.0),
                (false, false) => snap(value + random.random_range(-reach..reach)),
            });
            let [from, to] = [from, to].map(|[x, y]| Point::new(corner + x, y - corner));
            let cost = if is_free { 0.0 } else { random.random_range(0.0..reach.min(side / 50.0)).floor() };
            // Some are listed twice.
            for _ in 0..1 + usize::from(random.random_bool(0.1)) {
                if one_way { builder.one_way_link(from, to, cost) } else { builder.link(from, to, cost) }
                    .unwrap();
            }
            points.push(Point::new(from.x() + snap(random.random_range(0.0..side / 50.0)), from.y()));
        }
        points.truncate(9);
        (builder.build().unwrap(), points)
    }

    /// Compares the answers and their trails with the dense Dijkstra, and returns how many of eight there were.
    fn answers((world, points): &(World, Vec<Point>), choose: impl Fn(&Index) -> Unprepared) -> usize {
        let (network, workspaces) = (Network::new(world, &[]).0, Workspaces::default());
        let index = &Index { world, network: &network, components: &Components::new(&network) };
        let (engine, loan, start) = (choose(index), &mut workspaces.loan(), points[0]);
        let costs = textbook::dijkstra(world, start, &points[1..]).unwrap();
        let rounding = if matches!(world.moves(), Moves::Octile | Moves::Straight) { 1e-13 } else { 0.0 };
        let mut answered = 0;
        for (goal, cost) in points[1..].iter().zip(costs) {
            let trip = Trip { start, goals: &[*goal], wants_trail: true };
            let Some(found) = engine.attempt(index, trip, loan) else { continue };
            let (mut here, mut retraced) = (start, 0.0);
            for &(node, teleport) in &loan.workspace().trail {
                let from = std::mem::replace(&mut here, network.point(world, node).unwrap());
                retraced += match teleport {
                    WALK => world.open_walk(from, here),
                    _ => world.length_of(&world.teleport_list()[teleport as usize]),
                };
            }
            let expected = cost.unwrap() * world.units.per_cost;
            for length in [found.length, retraced + world.open_walk(here, *goal)] {
                assert!((length - expected).abs() <= rounding * expected, "{length}, expected {expected}");
            }
            answered += 1;
        }
        answered
    }

    #[test]
    fn each_kind_of_world_gets_its_own_search() {
        for (reach, least) in [(5.0, 150), (3e3, 150), (5e4, 15), (1e6, 180)] {
            let answered: usize =
                (0..24).map(|seed| answers(&sample(seed, 700, 1e6, reach), Unprepared::new)).sum();
            assert!(answered >= least, "{answered} within {reach}");
        }
    }

    #[test]
    fn both_searches_are_exact_in_worlds_that_do_not_suit_them() {
        let mut answered = [0; 2];
        for seed in 0..900 {
            let pick = |choices: [f64; 3], period: u64| choices[(seed / period % 3) as usize];
            let side = pick([12.0, 1e3, 1e11], 1);
            let sample =
                sample(seed, pick([9.0, 60.0, 300.0], 3) as usize, side, side * pick([0.01, 0.1, 1.0], 9));
            let leaf_size = side * sample.0.units.pace;
            let survey =
                Survey { size: 0.0, leaf_size, is_even: true, gain: 0.5, far_share: 1.0, alignment: 0.0 };
            answered[0] += answers(&sample, |_| Unprepared::ShortLinks(ShortLinks::new(&survey).unwrap()));
            let survey = Survey { leaf_size: leaf_size / 2.0, ..survey };
            answered[1] += answers(&sample, |index| {
                Unprepared::FarLinks(FarLinks::new(&survey, index.network).unwrap())
            });
        }
        assert!(answered.iter().all(|&count| count > 4000), "{answered:?}");
    }
}
