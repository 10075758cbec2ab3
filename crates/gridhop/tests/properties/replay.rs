//! Walks the legs of an answer by the rules, step by step.

use gridhop::{Leg, Legs, Moves, Point, TeleportKind, World};

use crate::worlds::{assert_same, has_whole_costs};

/// Checks that `legs` are legal and pass `stops` in order, from the first to the last. Returns what they
/// cost by the world's rules, without trusting any figure in them.
#[must_use]
pub fn replay(world: &World, legs: &Legs, stops: &[Point], seed: u64) -> f64 {
    let (mut visited, mut total) = (vec![stops[0]], 0.0);
    for leg in legs.iter() {
        assert_eq!(Some(&leg.from()), visited.last(), "seed {seed}");
        total += check_leg(world, leg, seed);
        visited.push(leg.to());
    }
    assert_eq!(visited.last(), stops.last(), "seed {seed}");
    let mut rest = &visited[..];
    for stop in stops {
        rest = &rest[rest.iter().position(|point| point == stop).expect("a stop is visited in its turn")..];
    }
    total
}

/// Checks that a leg is a legal walk or teleport, and returns what it costs.
pub fn check_leg(world: &World, leg: Leg, seed: u64) -> f64 {
    match leg.teleport() {
        Some(number) => check_teleport(world, leg, number, seed),
        None => check_walk(world, leg, seed),
    }
}

fn check_teleport(world: &World, leg: Leg, number: usize, seed: u64) -> f64 {
    let teleport = world.teleport(number).unwrap();
    let arrives = leg.to() == teleport.exit();
    let legal = match teleport.kind() {
        TeleportKind::Link => {
            let back = teleport.is_two_way()
                && leg.from() == teleport.exit()
                && Some(leg.to()) == teleport.entrance();
            back || arrives && Some(leg.from()) == teleport.entrance()
        }
        TeleportKind::Station => {
            arrives
                && world
                    .teleports()
                    .any(|other| other.network() == teleport.network() && other.exit() == leg.from())
        }
        _ => arrives && world.layers_without_fast_travel().all(|layer| layer != leg.from().layer()),
    };
    assert!(legal && leg.cost() == teleport.cost(), "seed {seed}: {leg:?} is not {teleport:?}");
    teleport.cost()
}

fn check_walk(world: &World, leg: Leg, seed: u64) -> f64 {
    let mut distance = 0.0;
    assert_eq!((leg.path().first(), leg.path().last()), (Some(&leg.from()), Some(&leg.to())));
    for ends in leg.path().windows(2) {
        let (dx, dy) = (ends[1].x() - ends[0].x(), ends[1].y() - ends[0].y());
        let (side, corner) = ((dx == 0.0) != (dy == 0.0), dx.abs() == dy.abs() && dx != 0.0);
        let legal = match world.moves() {
            Moves::Orthogonal => side,
            Moves::Diagonal => corner,
            Moves::Straight => ends[0] != ends[1],
            _ => side || corner,
        };
        assert!(legal, "seed {seed}: {ends:?} is not one repeated step");
        assert_eq!(ends[0].layer(), ends[1].layer(), "seed {seed}");
        let steps = dx.abs().max(dy.abs());
        distance +=
            if matches!(world.moves(), Moves::Octile | Moves::Straight) { dx.hypot(dy) } else { steps };
        for step in 0..if world.map(leg.from().layer()).is_some() { steps as u32 } else { 0 } {
            let at = |along_x: u32, along_y: u32| {
                let (x, y) = (
                    ends[0].x() + dx / steps * f64::from(along_x),
                    ends[0].y() + dy / steps * f64::from(along_y),
                );
                world.check(Point::new(x, y).on_layer(leg.from().layer())).is_ok()
            };
            let needs_sides = world.moves() != Moves::Diagonal && !world.cuts_corners();
            let open = at(step + 1, step + 1) && (!needs_sides || at(step + 1, step) && at(step, step + 1));
            assert!(open, "seed {seed}: {ends:?} hits a wall");
        }
    }
    let cost = if has_whole_costs(world) {
        distance * (1.0 / world.speed()).round()
    } else {
        distance / world.speed()
    };
    assert_same(world, Some(cost), Some(leg.cost()), seed);
    cost
}
