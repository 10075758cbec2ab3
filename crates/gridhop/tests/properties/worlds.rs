//! Small crowded worlds, full of ties and of points that coincide.

use gridhop::{Cell, Map, Moves, Planner, Point, World, WorldBuilder, textbook};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub struct Sample {
    pub world: World,
    pub rng: Xoshiro256PlusPlus,
    pool: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Open,
    Walled,
    /// Maps with costs or steps of their own, or both.
    Terrain,
}

impl Ground {
    /// Each in turn.
    pub fn of_seed(seed: u64) -> Self {
        [Self::Open, Self::Walled, Self::Open, Self::Terrain][seed as usize % 4]
    }
}

/// The most that a world has of each. Everything lies on these few points.
#[derive(Clone, Copy)]
pub struct Size {
    pub points: usize,
    pub links: usize,
    pub waypoints: usize,
    pub stations: usize,
    /// Only points between which walks and links lead both ways are used for the rest.
    pub is_joined: bool,
}

impl Sample {
    pub fn new(seed: u64, ground: Ground, link_counts: &[usize]) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut builder, pool) = random_ground(&mut rng, ground);
        let one_way = *[0.0, 0.4, 1.0].choose(&mut rng).unwrap();
        add_links(&mut builder, &pool, *link_counts.choose(&mut rng).unwrap(), one_way, &mut rng);
        add_waypoints(&mut builder, &pool, *[0, 0, 0, 0, 2, 2, 150].choose(&mut rng).unwrap(), &mut rng);
        add_stations(&mut builder, &pool, *[0, 0, 0, 0, 6, 6, 150].choose(&mut rng).unwrap(), &mut rng);
        forbid_some_fast_travel(&mut builder, &mut rng);
        Self { world: builder.build().unwrap(), rng, pool }
    }

    /// Each kind of teleport is missing now and then.
    pub fn of_size(seed: u64, ground: Ground, size: Size) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut builder, pool) = random_ground(&mut rng, ground);
        let mut pool: Vec<_> = (0..size.points).map(|_| *pool.choose(&mut rng).unwrap()).collect();
        let [links, waypoints, stations] = [size.links, size.waypoints, size.stations]
            .map(|most| *[0, most.div_ceil(2), most, most].choose(&mut rng).unwrap());
        add_links(&mut builder, &pool, links, *[0.0, 0.4, 1.0].choose(&mut rng).unwrap(), &mut rng);
        if size.is_joined {
            let (planner, first) = (Planner::new(builder.clone().build().unwrap()), pool[0]);
            let has_way = |from: Point, to: Point| planner.cost(from, to).unwrap().is_some();
            pool.retain(|&point| has_way(first, point) && has_way(point, first));
        }
        add_waypoints(&mut builder, &pool, waypoints, &mut rng);
        add_stations(&mut builder, &pool, stations, &mut rng);
        forbid_some_fast_travel(&mut builder, &mut rng);
        Self { world: builder.build().unwrap(), rng, pool }
    }

    /// A few towns on open ground. Their sizes, their distances, the costs and the speed are each drawn
    /// from up to 15 orders of magnitude. For every other seed, all costs are whole.
    pub fn of_mixed_magnitudes(seed: u64, link_counts: &[usize]) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let whole = seed.is_multiple_of(2);
        let moves = if whole {
            *[Moves::Orthogonal, Moves::King].choose(&mut rng).unwrap()
        } else {
            *[Moves::Orthogonal, Moves::Octile, Moves::Straight, Moves::Straight].choose(&mut rng).unwrap()
        };
        let speeds: &[f64] = if whole {
            &[1.0, 1.0, 0.5, 1.0 / 3.0, 0.1, 1e-3, 1e-9]
        } else {
            &[1.0, 1.0, 0.3, 2.5, 1e3, 1e9, 1e12]
        };
        let (mut builder, speed) = (World::builder(moves), *speeds.choose(&mut rng).unwrap());
        builder.speed(speed).unwrap();
        // At a slow speed the world shrinks, to keep totals within the limit, but its coordinates stay large.
        let widest = 14 + speed.log10().round() as i32;
        let corner = if widest < 12 { 8e11 } else { 0.0 };
        let below = |rng: &mut Xoshiro256PlusPlus, power: i32, whole: bool| {
            let value = rng.random_range(0.0..0.9) * 10_f64.powi(power);
            if whole { value.round() } else { value }
        };
        let (mut pool, mut towns, steps) = (Vec::new(), Vec::new(), moves != Moves::Straight);
        for _ in 0..rng.random_range(1..=4) {
            let distance = widest.min(*[2, 6, 9, 12, 12].choose(&mut rng).unwrap());
            let size = (widest - 1).min(*[if steps { 1 } else { -3 }, 2, 2, 5, 10].choose(&mut rng).unwrap());
            let [x, y] = [0; 2].map(|_| corner + below(&mut rng, distance, true));
            let layer = u32::from(rng.random_bool(0.1));
            towns.push((pool.len()..pool.len() + 60, size));
            pool.extend((0..60).map(|_| {
                Point::new(x + below(&mut rng, size, steps), y + below(&mut rng, size, steps)).on_layer(layer)
            }));
        }
        let any_cost = |rng: &mut Xoshiro256PlusPlus| {
            let power = rng.random_range(-3..=12);
            below(rng, power, whole)
        };
        let one_way = *[0.0, 0.0, 0.4, 1.0].choose(&mut rng).unwrap();
        let local = *[0.6, 1.0].choose(&mut rng).unwrap();
        for _ in 0..*link_counts.choose(&mut rng).unwrap() {
            // Many are shortcuts within a town, which nearly tie with walking.
            let (town, size) = towns.choose(&mut rng).unwrap().clone();
            let (among, cost) = if rng.random_bool(local) {
                (&pool[town], below(&mut rng, size - 1, whole))
            } else {
                (&pool[..], any_cost(&mut rng))
            };
            let [from, to] = [0; 2].map(|_| *among.choose(&mut rng).unwrap());
            let add = if rng.random_bool(one_way) { WorldBuilder::one_way_link } else { WorldBuilder::link };
            add(&mut builder, from, to, cost).unwrap();
        }
        for _ in 0..*[0, 0, 2, 6].choose(&mut rng).unwrap() {
            builder.waypoint(*pool.choose(&mut rng).unwrap(), any_cost(&mut rng)).unwrap();
        }
        forbid_some_fast_travel(&mut builder, &mut rng);
        Self { world: builder.build().unwrap(), rng, pool }
    }

    pub fn point(&mut self) -> Point {
        *self.pool.choose(&mut self.rng).unwrap()
    }

    pub fn points(&mut self, count: usize) -> Vec<Point> {
        (0..count).map(|_| self.point()).collect()
    }

    pub fn oracle(&self, start: Point, goals: &[Point]) -> Vec<Option<f64>> {
        let search = if self.world.maps().len() > 0 { textbook::cell_search } else { textbook::dijkstra };
        search(&self.world, start, goals).unwrap()
    }
}

const OWN_STEPS: [&[(i32, i32, f64)]; 6] = [
    &[(1, 2, 1.0)],
    &[(1, 0, 2.0), (1, 1, 3.0)],
    &[(-1, 1, 0.5)],
    &[(0, 1, 1.0), (1, 1, 5.0)],
    &[(1, 0, 1.0), (2, 0, 1.5), (3, -2, 2.25)],
    &[(1, 0, 1.0), (40, 0, 3.0)],
];

/// In patches or cell by cell: whole, or fractions, or far apart, or too many for a byte.
fn with_random_costs(map: &Map, rng: &mut Xoshiro256PlusPlus) -> Map {
    let many: Vec<f64> = (0..1000).map(|_| rng.random_range(0.5..5.0)).collect();
    let palettes: [&[f64]; 7] = [
        &[1.0],
        &[1.0, 2.0, 7.0],
        &[1.0, 1.0, 1.5, 4.0],
        &[0.1, 0.3, 1.0],
        &[1e-6, 1.0, 1.0, 1e3, 1e6],
        &[1.0, 1.0001, 1.0003, 1.0007],
        &many,
    ];
    let (palette, patch) = (*palettes.choose(rng).unwrap(), *[1, 1, 4, 9].choose(rng).unwrap());
    let costs: Vec<_> = (0..map.width() * map.height()).map(|_| *palette.choose(rng).unwrap()).collect();
    let cost = |x: usize, y: usize| map.cost(x, y) * costs[y / patch * map.width() + x / patch];
    Map::from_costs(map.width(), map.height(), cost)
        .unwrap()
        .with_origin(map.origin().0, map.origin().1)
        .unwrap()
}

/// Every cell of the maps, with its cost.
pub fn cells(world: &World) -> impl Iterator<Item = (Cell, f64)> {
    world.maps().flat_map(|(layer, map)| {
        let (left, top) = map.origin();
        let all = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| (x, y)));
        all.map(move |(x, y)| (Cell::new(left + x as i64, top + y as i64).on_layer(layer), map.cost(x, y)))
    })
}

/// Layers and rules of movement, and many points on them.
fn random_ground(rng: &mut Xoshiro256PlusPlus, ground: Ground) -> (WorldBuilder, Vec<Point>) {
    let moves = *Moves::ALL[..if ground == Ground::Open { 5 } else { 4 }].choose(rng).unwrap();
    let mut builder = World::builder(moves);
    builder.speed(*[1.0, 1.0, 1.0, 2.5, 0.1].choose(rng).unwrap()).unwrap().cut_corners(rng.random());
    let mut pool = Vec::new();
    if ground == Ground::Terrain && rng.random_bool(0.3) {
        for &(dx, dy, length) in *OWN_STEPS.choose(rng).unwrap() {
            builder.step(dx, dy, length).unwrap();
        }
    }
    for layer in 0..*[1, 1, 2, 3].choose(rng).unwrap() {
        if ground != Ground::Open && (layer == 0 || rng.random_bool(0.7)) {
            let map = random_map(rng, if ground == Ground::Terrain { 48 } else { 32 });
            let map = if ground == Ground::Terrain { with_random_costs(&map, rng) } else { map };
            for (x, y) in (0..map.width()).flat_map(|x| (0..map.height()).map(move |y| (x, y))) {
                let point =
                    Point::new((map.origin().0 + x as i64) as f64, (map.origin().1 + y as i64) as f64);
                pool.extend((!map.is_wall(x, y)).then_some(point.on_layer(layer)));
            }
            builder.map(layer, map).unwrap();
        } else {
            builder.open_layer(layer).unwrap();
            let span = *[4, 30, 1000, 1_000_000_000_000_i64].choose(rng).unwrap();
            for _ in 0..*[20, 400].choose(rng).unwrap() {
                let [x, y] = [0; 2].map(|_| rng.random_range(-span..=span) as f64);
                pool.push(Point::new(x, y).on_layer(layer));
            }
        }
    }
    (builder, pool)
}

/// A point, and a cost of arriving there.
fn random_stop(pool: &[Point], rng: &mut Xoshiro256PlusPlus) -> (Point, f64) {
    (*pool.choose(rng).unwrap(), *[0.0, 3.0, 10.0, 25.0].choose(rng).unwrap())
}

fn add_links(
    builder: &mut WorldBuilder,
    pool: &[Point],
    count: usize,
    one_way: f64,
    rng: &mut Xoshiro256PlusPlus,
) {
    for _ in 0..count {
        let ((from, _), (to, cost)) = (random_stop(pool, rng), random_stop(pool, rng));
        let add = if rng.random_bool(one_way) { WorldBuilder::one_way_link } else { WorldBuilder::link };
        add(builder, from, to, cost).unwrap();
    }
}

fn add_waypoints(builder: &mut WorldBuilder, pool: &[Point], count: usize, rng: &mut Xoshiro256PlusPlus) {
    for _ in 0..count {
        let (at, cost) = random_stop(pool, rng);
        builder.waypoint(at, cost).unwrap();
    }
}

fn add_stations(builder: &mut WorldBuilder, pool: &[Point], count: usize, rng: &mut Xoshiro256PlusPlus) {
    for _ in 0..count {
        let (at, cost) = random_stop(pool, rng);
        builder.station(rng.random_range(0..2), at, cost).unwrap();
    }
}

/// In every other world, about half of the layers have none.
fn forbid_some_fast_travel(builder: &mut WorldBuilder, rng: &mut Xoshiro256PlusPlus) {
    if rng.random() {
        (0..3).filter(|_| rng.random()).for_each(|layer| _ = builder.no_fast_travel(layer));
    }
}

/// Scattered blocks of wall, from single cells to long bars. The first cell is open.
fn random_map(rng: &mut Xoshiro256PlusPlus, longest: usize) -> Map {
    let (width, height) = match rng.random_range(0..12) {
        0 => (600, 2),
        _ => (rng.random_range(1..longest), rng.random_range(1..longest)),
    };
    let (share, size) = (*[0.0, 0.01, 0.1, 0.3].choose(rng).unwrap(), *[1, 1, 3, 8].choose(rng).unwrap());
    let mut walls = vec![vec![false; width + size]; height + size];
    for _ in 0..((width * height) as f64 * share) as usize / size {
        let (x, y) = (rng.random_range(0..width), rng.random_range(0..height));
        let (across, down) = (rng.random_range(1..=size), rng.random_range(1..=size));
        walls[y..y + down].iter_mut().for_each(|row| row[x..x + across].fill(true));
    }
    let map = Map::from_fn(width, height, |x, y| walls[y][x] && x + y > 0).unwrap();
    map.with_origin(rng.random_range(-9..9), rng.random_range(-9..9)).unwrap()
}

/// Whether every walk and every teleport costs a whole number.
pub fn has_whole_costs(world: &World) -> bool {
    !matches!(world.moves(), Moves::Octile | Moves::Straight)
        && 1.0 / (1.0 / world.speed()).round() == world.speed()
        && world.teleports().all(|teleport| teleport.cost().fract() == 0.0)
        && world.steps().all(|(.., length)| length.fract() == 0.0)
        && (world.maps().all(|(_, map)| !map.has_costs())
            || cells(world).all(|(_, cost)| cost.trunc() == cost))
}

/// Equal; or, where sums are rounded, equal but for that, however small they are.
#[track_caller]
pub fn assert_same(world: &World, found: Option<f64>, expected: Option<f64>, seed: u64) {
    // Among cells, a way must be shorter by more than a thousand roundings to count.
    let rounding = if world.maps().any(|(_, map)| map.has_costs()) { 1e-12 } else { 1e-13 };
    let is_close = |(found, expected): (f64, f64)| (found - expected).abs() <= rounding * expected;
    let close = found != expected && found.zip(expected).is_some_and(is_close) && !has_whole_costs(world);
    assert!(found == expected || close, "seed {seed}: {found:?}, expected {expected:?}");
}
