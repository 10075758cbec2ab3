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
    assert!(
        legal && teleport.is_on() && leg.cost() == teleport.cost(),
        "seed {seed}: {leg:?} is not {teleport:?}"
    );
    teleport.cost()
}

fn check_walk(world: &World, leg: Leg, seed: u64) -> f64 {
    let (mut distance, mut weight) = (0.0, 0.0);
    assert_eq!((leg.path().first(), leg.path().last()), (Some(&leg.from()), Some(&leg.to())));
    for ends in leg.path().windows(2) {
        assert_eq!(ends[0].layer(), ends[1].layer(), "seed {seed}");
        let (step, count, length) = repeated_step(world, ends[0], ends[1])
            .unwrap_or_else(|| panic!("seed {seed}: {ends:?} is not one repeated step"));
        distance += count * length;
        let Some(map) = world.map(leg.from().layer()) else {
            weight += count * length;
            continue;
        };
        let cost = |along_x: f64, along_y: f64| {
            let (x, y) = (ends[0].x() + step[0] * along_x, ends[0].y() + step[1] * along_y);
            map.cost((x as i64 - map.origin().0) as usize, (y as i64 - map.origin().1) as usize)
        };
        let needs_sides =
            world.steps().len() == 0 && world.moves() != Moves::Diagonal && !world.cuts_corners();
        for taken in (1..=count as u32).map(f64::from) {
            let sides = if needs_sides { cost(taken, taken - 1.0) + cost(taken - 1.0, taken) } else { 0.0 };
            assert!((sides + cost(taken, taken)).is_finite(), "seed {seed}: {ends:?} hits a wall");
        }
        weight += length * (1..=count as u32).map(|taken| cost(taken.into(), taken.into())).sum::<f64>();
    }
    let cost =
        if has_whole_costs(world) { weight * (1.0 / world.speed()).round() } else { weight / world.speed() };
    assert_same(world, Some(distance), Some(leg.distance()), seed);
    assert_same(world, Some(cost), Some(leg.cost()), seed);
    cost
}

/// The legal step that leads from one point to another, how often it is taken, and its length.
pub fn repeated_step(world: &World, from: Point, to: Point) -> Option<([f64; 2], f64, f64)> {
    let (dx, dy) = (to.x() - from.x(), to.y() - from.y());
    let (longer, shorter) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
    let mut steps: Vec<_> = world.steps().filter(|_| world.map(from.layer()).is_some()).collect();
    if steps.is_empty() {
        steps = match world.moves() {
            Moves::Orthogonal => vec![(1, 0, 1.0)],
            Moves::Diagonal => vec![(1, 1, 1.0)],
            Moves::King => vec![(1, 0, 1.0), (1, 1, 1.0)],
            Moves::Octile => vec![(1, 0, 1.0), (1, 1, 2_f64.sqrt())],
            _ => return (from != to).then_some(([dx, dy], 1.0, dx.hypot(dy))),
        };
    }
    let fitting = steps.into_iter().filter_map(|(a, b, length)| {
        let [long, short] = [a.abs().max(b.abs()), a.abs().min(b.abs())].map(f64::from);
        let count = longer / long;
        (count >= 1.0 && count.fract() == 0.0 && count * short == shorter).then_some((
            [dx / count, dy / count],
            count,
            length,
        ))
    });
    fitting.min_by(|a, b| a.1.total_cmp(&b.1))
}
