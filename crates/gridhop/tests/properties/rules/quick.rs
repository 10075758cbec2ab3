//! What large tours get with hardly any search: a sensible order, a bound, or the reason why there is none.

use std::ops::ControlFlow;

use gridhop::{Ends, Moves, NoTour, Planner, Point, TourOptions, TourRules, World};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cases::limited_to;

fn scattered(count: usize, seed: u64) -> Vec<Point> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..count).map(|_| Point::new(rng.random_range(0..1_000_000), rng.random_range(0..1_000_000))).collect()
}

fn with_waypoints(count: usize, seed: u64) -> Planner {
    let mut builder = World::builder(Moves::Straight);
    scattered(count, seed).into_iter().for_each(|point| _ = builder.waypoint(point, 1000.0).unwrap());
    Planner::new(builder.build().unwrap())
}

#[test]
fn far_pairs_cost_less_than_two_laps() {
    let (planner, targets) =
        (Planner::new(World::builder(Moves::Straight).build().unwrap()), scattered(2400, 1));
    let mut rules = TourRules::new();
    (0..1200).for_each(|pair| _ = rules.after([2 * pair + 1], [2 * pair]));
    let lap = planner.tour(&targets, Ends::free(), limited_to(0)).unwrap().unwrap();
    let tour = planner.tour_with_rules(&targets, Ends::free(), &rules, limited_to(0)).unwrap().unwrap();
    assert!(tour.cost() < 2.0 * lap.cost(), "{} for a lap of {}", tour.cost(), lap.cost());
}

#[test]
fn a_long_random_order_unlocks_early() {
    let (planner, targets) = (with_waypoints(60, 2), scattered(2400, 3));
    for ends in [Ends::free(), Ends::free().starting_at((0, 0))] {
        let [all_open, tour] = [0..60, 0..0].map(|open| {
            let mut rules = TourRules::new();
            rules.in_order().unlock_on_visit(open);
            planner.tour_with_rules(&targets, ends, &rules, limited_to(0)).unwrap().unwrap()
        });
        assert!(tour.cost() < 1.1 * all_open.cost(), "{} for {}", tour.cost(), all_open.cost());
    }
}

#[test]
fn a_stop_before_the_first_order_still_gives_a_playable_one() {
    let (planner, targets) = (with_waypoints(1500, 5), scattered(2400, 6));
    let mut rules = TourRules::new();
    rules.unlock_on_visit([]);
    // So many gates that no plain tour is tried first.
    (0..2399).for_each(|target| _ = rules.after([2399], [target]));
    let options = TourOptions::new().on_progress(|_| ControlFlow::Break(()));
    let tour = planner.tour_with_rules(&targets, Ends::free(), &rules, options).unwrap().unwrap();
    assert_eq!((tour.order().len(), tour.order().last(), tour.is_optimal()), (2400, Some(&2399), false));
}

/// Too many for each ride to be measured on the way to a first order.
#[test]
fn layers_that_only_stations_join_get_a_first_order() {
    let (layers, mut builder) = (40, World::builder(Moves::Straight));
    for network in 0..layers - 1 {
        for layer in [network, network + 1] {
            builder.station(network, Point::new(network, 0).on_layer(layer), 5.0).unwrap();
        }
    }
    let targets: Vec<_> = (0..).zip(scattered(480, 7)).map(|(row, at)| at.on_layer(row % layers)).collect();
    let mut rules = TourRules::new();
    rules.unlock_on_visit(0..2 * layers as usize - 3);
    let planner = Planner::new(builder.build().unwrap());
    let answer = planner.tour_with_rules(&targets, Ends::free(), &rules, limited_to(0));
    assert_eq!(answer.unwrap().unwrap().order().len(), 480);
}

/// Forty targets lie on layer 0, and one on each of two others, which one-way links lead to or from.
#[test]
fn one_way_layers_are_blamed_without_a_search() {
    let mut targets = scattered(40, 4);
    targets.extend([1, 2].map(|layer| Point::new(0, 0).on_layer(layer)));
    let mut rules = TourRules::new();
    rules.after([1], [0]);
    for (leads_down, count, ends) in [
        (true, 42, Ends::free()),
        (false, 42, Ends::free()),
        (true, 42, Ends::free().starting_at((5, 5))),
        (false, 41, Ends::free().starting_at((5, 5))),
        (true, 41, Ends::free().returning()),
        (false, 41, Ends::free().returning()),
    ] {
        let mut builder = World::builder(Moves::King);
        for &other in &targets[40..] {
            let [from, to] = if leads_down { [targets[0], other] } else { [other, targets[0]] };
            builder.one_way_link(from, to, 1.0).unwrap();
        }
        let planner = Planner::new(builder.build().unwrap());
        let answer = planner.tour_with_rules(&targets[..count], ends, &rules, limited_to(0)).unwrap();
        let Err(NoTour::Unreachable(no_way)) = answer else { panic!("{ends:?}: {answer:?}") };
        assert!(planner.route(no_way.from(), no_way.to()).unwrap().is_err(), "{ends:?}");
    }
}
