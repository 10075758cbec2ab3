//! The benchmark worlds: arrangements of links that each strain the search in another way.

use gridhop::{Moves, Point, World};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub const SHAPES: [&str; 7] = ["uniform", "local", "clusters", "chain", "fronts", "stacked", "tiny"];
const SIDE: i32 = 1_000_000_000;

pub struct Shape {
    pub links: Vec<(Point, Point, f64)>,
    /// The first is the query that the shape was made for; the rest join random points.
    pub queries: Vec<(Point, Point)>,
}

impl Shape {
    pub fn new(name: &str, links: usize, queries: usize, seed: u64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let anywhere =
            |rng: &mut Xoshiro256PlusPlus| (rng.random_range(0..=SIDE), rng.random_range(0..=SIDE));
        let near = |rng: &mut Xoshiro256PlusPlus, (x, y): (i32, i32), reach: i32| {
            let mut shift = |value: i32| (value + rng.random_range(-reach..=reach)).clamp(0, SIDE);
            (shift(x), shift(y))
        };
        let spacing = (f64::from(SIDE) / (links as f64).sqrt()) as i32;
        let towns: Vec<_> = (0..100).map(|_| anywhere(rng)).collect();
        let mut query = ((0, 0), (SIDE, SIDE));
        let mut chain_end = (0, 0);
        let mut link = |number: usize| match name {
            "uniform" => (anywhere(rng), anywhere(rng), 10.0),
            "local" => {
                let entrance = anywhere(rng);
                (entrance, near(rng, entrance, spacing.min(SIDE / 4) * 3), 10.0)
            }
            "clusters" => {
                let [from, to] = [0; 2].map(|_| towns[rng.random_range(0..towns.len())]);
                (near(rng, from, 100_000), near(rng, to, 100_000), 10.0)
            }
            "chain" => {
                let entrance = near(rng, chain_end, 1);
                let along = (i64::from(SIDE) * (number as i64 + 1) / links as i64) as i32;
                chain_end = near(rng, (along, along), SIDE / 4 / links as i32);
                (entrance, chain_end, 0.0)
            }
            "fronts" => {
                query = ((0, 0), (SIDE, 0));
                let y = SIDE / 2 + rng.random_range(0..SIDE / 2);
                // The start feeds every exit on one line; every entrance on the other leads near the goal.
                match number % 2 {
                    0 => ((0, 0), (SIDE / 4, y), 10.0),
                    _ => ((SIDE / 4 * 3, y), near(rng, (SIDE, 0), 1000), 10.0),
                }
            }
            "stacked" => {
                let [from, to] = [0; 2].map(|_| match rng.random_range(0..3) {
                    0 => towns[rng.random_range(0..8)],
                    1 => (towns[rng.random_range(8..12)].0, rng.random_range(0..=SIDE)),
                    _ => (rng.random_range(0..=SIDE), towns[rng.random_range(12..16)].1),
                });
                (from, to, 0.0)
            }
            "tiny" => {
                let entrance = anywhere(rng);
                (entrance, near(rng, entrance, spacing / 100), 10.0)
            }
            _ => panic!("no shape is called {name}"),
        };
        let links =
            (0..links).map(&mut link).map(|(from, to, cost)| (from.into(), to.into(), cost)).collect();
        let random = (1..queries).map(|_| (anywhere(rng), anywhere(rng)));
        let queries =
            std::iter::once(query).chain(random).map(|(from, to)| (from.into(), to.into())).collect();
        Self { links, queries }
    }

    pub fn world(&self, moves: Moves) -> World {
        let mut builder = World::builder(moves);
        for &(from, to, cost) in &self.links {
            builder.link(from, to, cost).unwrap();
        }
        builder.build().unwrap()
    }
}
