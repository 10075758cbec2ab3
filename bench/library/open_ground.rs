//! Routes and matrices without walls, beside the textbook methods.

use std::io::Write;
use std::path::Path;

use gridhop::{BatchOptions, Moves, Planner, Point, World, textbook};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::shapes::{SHAPES, Shape};
use crate::timing::{Query, best_of, per_query, report, route_cost, show_peak_memory, shown};

const RULES: [Moves; 2] = [Moves::Orthogonal, Moves::Straight];
const SIZES: [usize; 3] = [10_000, 100_000, 1_000_000];

fn dense(world: &World, from: Point, goals: &[Point]) -> Vec<f64> {
    textbook::dijkstra(world, from, goals)
        .unwrap()
        .into_iter()
        .map(|cost| cost.unwrap_or(f64::INFINITY))
        .collect()
}

pub fn small() {
    for moves in RULES {
        let shape = Shape::new("uniform", 3, 100_000, 1);
        let planner = Planner::new(shape.world(moves));
        let ours = per_query(5, &shape.queries, |from, to| planner.cost(from, to).unwrap().unwrap());
        let theirs = per_query(5, &shape.queries, |from, to| {
            textbook::floyd_warshall(planner.world(), from, to).unwrap().unwrap()
        });
        report(&format!("3 links, {moves}"), &ours, "floyd-warshall", &theirs);
        let shape = Shape::new("uniform", 10_000, 60, 1);
        queries(&format!("10,000 links, {moves}"), &shape.world(moves), &shape.queries);
    }
}

pub fn queries(what: &str, world: &World, queries: &[Query]) {
    let theirs = per_query(1, queries, |from, to| dense(world, from, &[to])[0]);
    let (building, planner) = best_of(1, || Planner::new(world.clone()));
    let ours = |runs| per_query(runs, queries, |from, to| route_cost(&planner, from, to));
    report(&format!("{what}, built in {}", shown(building)), &ours(1), "dense Dijkstra", &theirs);
    let (preparing, ()) = best_of(1, || planner.prepare());
    report(&format!("{what}, prepared in {} more", shown(preparing)), &ours(3), "dense Dijkstra", &theirs);
    show_peak_memory();
}

/// Between 1,000 points that each lie near the exit of a random teleport.
pub fn matrix(world: &World) {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut near_an_exit = || {
        let exit = world.teleport(random.random_range(0..world.teleports().len())).unwrap().exit();
        let [x, y] = [exit.x(), exit.y()].map(|value| value + f64::from(random.random_range(-2000..=2000)));
        Point::new(x, y).on_layer(exit.layer())
    };
    let points: Vec<_> = (0..1000).map(|_| near_an_exit()).collect();
    let theirs = best_of(1, || points.iter().flat_map(|&from| dense(world, from, &points)).collect());
    let [one, two] = [1, 2].map(|threads| {
        let options = || BatchOptions::new().threads(threads);
        best_of(3, || Planner::new(world.clone()).matrix(&points, &points, options()).unwrap().into_vec())
    });
    report("1,000 x 1,000 matrix", &one, "1,000 dense Dijkstra runs", &theirs);
    report("The same on two threads", &two, "one thread", &one);
}

pub fn shapes(names: &[String]) {
    println!("world      rule           links      build   own query   random query");
    for name in
        SHAPES.into_iter().filter(|&name| names.is_empty() || names.iter().any(|wanted| wanted == name))
    {
        for (moves, links) in RULES.into_iter().flat_map(|moves| SIZES.map(|links| (moves, links))) {
            let shape = Shape::new(name, links, if name == "uniform" { 60 } else { 6 }, 1);
            let mut world = Some(shape.world(moves));
            let (building, planner) = best_of(1, || Planner::new(world.take().unwrap()));
            let [own, random] = [&shape.queries[..1], &shape.queries[1..]].map(|queries| {
                shown(
                    per_query(if name == "uniform" { 3 } else { 1 }, queries, |from, to| {
                        route_cost(&planner, from, to)
                    })
                    .0,
                )
            });
            println!(
                "{name:10} {:10} {links:9} {:>10} {own:>11} {random:>14}",
                moves.name(),
                shown(building)
            );
        }
    }
}

/// `NAME-LINKS.csv` holds the links, and `NAME-LINKS.query` the query that the shape was made for.
pub fn write_shapes(folder: &Path) -> std::io::Result<()> {
    for (name, links) in SHAPES.into_iter().flat_map(|name| SIZES.map(|links| (name, links))) {
        let (shape, path) = (Shape::new(name, links, 1, 1), folder.join(format!("{name}-{links}.csv")));
        let mut file = std::io::BufWriter::new(std::fs::File::create(&path)?);
        writeln!(file, "x1,y1,x2,y2,cost")?;
        shape.links.iter().try_for_each(|(from, to, cost)| writeln!(file, "{from},{to},{cost}"))?;
        file.flush()?;
        std::fs::write(
            path.with_extension("query"),
            format!("{} {}\n", shape.queries[0].0, shape.queries[0].1),
        )?;
    }
    Ok(())
}
