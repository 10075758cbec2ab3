use std::ops::ControlFlow;
use std::time::Duration;

use gridhop::{Ends, Moves, Planner, Point, Tour, TourOptions, World};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::replay::replay;
use crate::shapes::Shape;
use crate::worlds::{Ground, Sample, assert_same};

/// The least cost of a way from point `here` through all of `left` to the point `last`, if there is one.
fn by_every_order(
    costs: &[Vec<Option<f64>>],
    here: Option<usize>,
    left: &[usize],
    last: Option<usize>,
) -> Option<f64> {
    let cost = |to: Option<usize>| here.zip(to).map_or(Some(0.0), |(from, to)| costs[from][to]);
    let onward = |&next: &usize| {
        let rest: Vec<_> = left.iter().copied().filter(|&other| other != next).collect();
        Some(cost(Some(next))? + by_every_order(costs, Some(next), &rest, last)?)
    };
    if left.is_empty() { cost(last) } else { left.iter().filter_map(onward).reduce(f64::min) }
}

pub fn check_legs(
    world: &World,
    tour: &Tour,
    targets: &[Point],
    [start, end]: [Option<Point>; 2],
    closed: bool,
    seed: u64,
) {
    let mut sorted = tour.order().to_vec();
    sorted.sort_unstable();
    assert!(sorted.into_iter().eq(0..targets.len()) && tour.lower_bound() <= tour.cost(), "seed {seed}");
    let mut stops: Vec<_> =
        start.into_iter().chain(tour.order().iter().map(|&target| targets[target])).collect();
    stops.extend(if closed { Some(stops[0]) } else { end });
    assert_same(world, Some(tour.cost()), Some(replay(world, tour.legs(), &stops, seed)), seed);
    for (&target, &legs) in tour.order().iter().zip(tour.arrivals()) {
        assert_eq!(
            legs.checked_sub(1).map_or(stops[0], |leg| tour.legs().get(leg).unwrap().to()),
            targets[target]
        );
    }
}

pub fn ends_of([start, end]: [Option<Point>; 2], closed: bool) -> Ends {
    let ends = start.map_or(Ends::free(), |start| Ends::free().starting_at(start));
    if closed { ends.returning() } else { end.map_or(ends, |end| ends.ending_at(end)) }
}

#[test]
fn small_tours_match_trying_every_order() {
    for seed in 0..600 {
        let mut sample = Sample::new(seed, Ground::of_seed(seed), &[0, 3, 30]);
        let (count, closed) = (sample.rng.random_range(1..=6), sample.rng.random_bool(0.3));
        let points = sample.points(count + 2);
        let [start, end] = [count, count + 1].map(|place| sample.rng.random_bool(0.6).then_some(place));
        let costs: Vec<_> = points.iter().map(|&from| sample.oracle(from, &points)).collect();
        let (first, targets): (_, Vec<_>) = (start.or(closed.then_some(0)), (0..count).collect());
        let expected = by_every_order(&costs, first, &targets, if closed { first } else { end });

        let ends = [start, end].map(|place| place.map(|place| points[place]));
        let tour = Planner::new(sample.world.clone())
            .tour(&points[..count], ends_of(ends, closed), TourOptions::new())
            .unwrap();
        assert_same(&sample.world, tour.as_ref().ok().map(Tour::cost), expected, seed);
        if let Ok(tour) = tour {
            assert!(tour.is_optimal());
            check_legs(&sample.world, &tour, &points[..count], ends, closed, seed);
        }
    }
}

#[test]
fn no_bound_passes_the_cost_of_another_seeds_tour() {
    let mut proven = 0;
    for seed in 0..80 {
        let mut sample = Sample::new(seed, Ground::of_seed(seed), &[0, 2, 30]);
        let (targets, closed) = (sample.points(if seed % 5 == 0 { 140 } else { 50 }), seed % 3 == 0);
        let (planner, ends) =
            (Planner::new(sample.world.clone()), [(seed % 4 < 2).then(|| sample.point()), None]);
        let tours = [(1, 30_000), (2, 5_000_000)].map(|(threads, work)| {
            let options = TourOptions::new().no_time_limit().work_limit(work).threads(threads).seed(work);
            planner.tour(&targets, ends_of(ends, closed), options).unwrap()
        });
        if let [Ok(quick), Ok(thorough)] = tours {
            check_legs(&sample.world, &quick, &targets, ends, closed, seed);
            check_legs(&sample.world, &thorough, &targets, ends, closed, seed);
            assert!(
                quick.lower_bound().max(thorough.lower_bound())
                    <= quick.cost().min(thorough.cost()) * (1.0 + 1e-12),
                "seed {seed}"
            );
            proven += usize::from(thorough.is_optimal());
        }
    }
    assert!(proven > 30, "{proven}");
}

fn scattered(count: usize) -> Vec<Point> {
    Shape::new("uniform", 0, count, 1).queries.into_iter().map(|query| query.0).collect()
}

#[test]
fn a_work_limit_and_a_seed_repeat_a_tour() {
    let (planner, targets) = (Planner::new(World::builder(Moves::Straight).build().unwrap()), scattered(600));
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let options = TourOptions::new().no_time_limit().work_limit(4_000_000).threads(1).seed(seed);
        planner.tour(&targets, Ends::free(), options).unwrap().unwrap()
    });
    assert!(first == again && first != other);
}

#[test]
fn many_targets_with_waypoints_need_no_table_and_stop_when_asked() {
    let (mut builder, points) = (World::builder(Moves::Orthogonal), scattered(7100));
    points[7000..].iter().for_each(|&at| _ = builder.waypoint(at, 1e6).unwrap());
    let planner = Planner::new(builder.build().unwrap());
    let has_a_bound = |progress: gridhop::Progress| {
        assert!(progress.total() <= 1);
        if progress.lower_bound() > Some(0.0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = TourOptions::new().no_time_limit().on_progress(has_a_bound);
    let tour = planner.tour(&points[..7000], Ends::free(), options).unwrap().unwrap();
    assert!(tour.lower_bound() > 0.5 * tour.cost() && !tour.is_optimal());
    check_legs(planner.world(), &tour, &points[..7000], [None; 2], false, 0);
}

#[test]
fn drafts_visit_every_target_and_their_bounds_are_true() {
    let (planner, targets) = (Planner::new(World::builder(Moves::Straight).build().unwrap()), scattered(600));
    let mut drafts = Vec::new();
    let options =
        TourOptions::new().no_time_limit().work_limit(30_000_000).on_draft(|draft| drafts.push(draft));
    let tour = planner.tour(&targets, Ends::free().returning(), options).unwrap().unwrap();
    assert!(!drafts.is_empty());
    for draft in drafts {
        check_legs(planner.world(), &draft, &targets, [None; 2], true, 0);
        assert!(draft.lower_bound() <= tour.cost() && tour.cost() <= draft.cost() * (1.0 + 1e-12));
    }
}

#[test]
fn no_time_at_all_still_gives_a_tour_and_a_true_bound() {
    let mut bounded = 0;
    for seed in 0..120 {
        let mut sample = Sample::new(seed, Ground::of_seed(seed), &[2, 30, 300]);
        let (targets, closed) = (sample.points(200), seed % 3 == 0);
        let (planner, ends) =
            (Planner::new(sample.world.clone()), [(seed % 4 < 2).then(|| sample.point()), None]);
        let [hurried, calm] =
            [TourOptions::new().time_limit(Duration::ZERO), TourOptions::new().no_time_limit()].map(
                |options| {
                    planner.tour(&targets, ends_of(ends, closed), options.work_limit(1_000_000)).unwrap()
                },
            );
        assert_eq!(hurried.is_ok(), calm.is_ok(), "seed {seed}");
        if let (Ok(hurried), Ok(calm)) = (hurried, calm) {
            check_legs(&sample.world, &hurried, &targets, ends, closed, seed);
            assert!(hurried.lower_bound() <= calm.cost() * (1.0 + 1e-12), "seed {seed}");
            bounded += usize::from(hurried.lower_bound() > 0.0);
        }
    }
    assert!(bounded > 40, "{bounded}");
}

#[test]
fn lists_on_a_line_along_roads_and_in_towns_get_a_tight_bound() {
    type Place = fn(f64, f64) -> (f64, f64);
    let shapes: [Place; 3] = [
        |along, _| (1e6 * along, 0.0),
        |along, across| {
            if across < 0.5 { (1e5 * along, 10.0 * across) } else { (10.0 * across, 1e5 * along) }
        },
        |along, across| {
            let town = (30.0 * along).floor();
            (town * 3e3 + 100.0 * (30.0 * along).fract(), town * town * 7e3 % 1e5 + 100.0 * across)
        },
    ];
    // Odd seeds have a one-way link. A line with one is known to get a weak bound.
    for seed in [0, 2, 3, 4, 5] {
        let shape = shapes[seed as usize / 2];
        let (mut builder, mut rng) =
            (World::builder(Moves::Straight), Xoshiro256PlusPlus::seed_from_u64(seed));
        let targets: Vec<Point> = (0..1200).map(|_| shape(rng.random(), rng.random()).into()).collect();
        if seed % 2 == 1 {
            // A short one, as the ascent takes a link to lead both ways.
            builder.one_way_link(targets[0], (targets[0].x() + 3000.0, targets[0].y()), 300.0).unwrap();
        }
        let planner = Planner::new(builder.build().unwrap());
        let options = TourOptions::new().no_time_limit().work_limit(150_000_000).threads(1);
        let tour = planner.tour(&targets, Ends::free().returning(), options).unwrap().unwrap();
        check_legs(planner.world(), &tour, &targets, [None; 2], true, seed);
        assert!(
            tour.cost() < 1.03 * tour.lower_bound(),
            "seed {seed}: {}, {}",
            tour.cost(),
            tour.lower_bound()
        );
    }
}
