//! The solver's checks, on planes.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::measure::CityMetric;
use super::plane::Plane;
use crate::geometry::{Moves, Point, Units};
use crate::order::{
    Lengths, check_ascents, check_bounds, check_finder, check_proofs, check_prover_alone, check_sketches,
};
use crate::random::Random;

/// Evenly spread, on a line, along three roads or in three towns.
fn random_points(size: usize, span: u32, random: &mut Random) -> Vec<[f64; 2]> {
    let (shape, apart) = (random.random_range(0..6), *[0.0, 0.0, 4e11].choose(random).unwrap());
    let anywhere = |random: &mut Random| [0; 2].map(|_| f64::from(random.random_range(0..span)));
    let towns = [0; 4].map(|_| anywhere(random));
    let mut point = || {
        let (at, town, along) = (anywhere(random), towns[random.random_range(1..4)], random.random::<f64>());
        let at = match shape {
            0 => [at[0], 0.0],
            1 => [0, 1].map(|axis| (towns[0][axis] + along * (town[axis] - towns[0][axis])).round()),
            2 => [0, 1].map(|axis| town[axis] + (at[axis] / 100.0).round()),
            _ => at,
        };
        at.map(|coordinate| coordinate + apart * f64::from(random.random_range(0..2)))
    };
    (0..size).map(|_| point()).collect()
}

fn random_plane(size: usize, random: &mut Random) -> Plane {
    let span = *[3, 40, 1_000_000].choose(random).unwrap();
    let points = random_points(size, span, random);
    if random.random_bool(0.2) {
        return Plane::of_cities(
            points,
            *[CityMetric::Rounded, CityMetric::PseudoEuclidean].choose(random).unwrap(),
        );
    }
    let (moves, speed) = (*Moves::ALL.choose(random).unwrap(), *[1.0, 0.5, 2.5].choose(random).unwrap());
    let units = Units::new(moves, speed);
    let (layers, cut_off) = (random.random_range(1..=2), random.random_range(0..5));
    let sites: Vec<_> =
        points.iter().map(|&[x, y]| Point::new(x, y).on_layer(random.random_range(0..layers))).collect();
    let by_waypoint = |site: &Point| {
        if site.layer() == cut_off {
            f64::INFINITY
        } else {
            f64::from(random.random_range(0..span)) * units.per_cost
        }
    };
    // A waypoint on each site, from which one may walk on.
    let (fees, walks): (Vec<_>, _) =
        (sites.iter().map(by_waypoint).collect(), Plane::on_open_ground(moves, units, &sites, None));
    let best =
        |to: usize| (0..size).map(|from| fees[from] + walks.length(from, to)).fold(f64::INFINITY, f64::min);
    let by_waypoint = (layers > 1).then(|| (0..size).map(best).collect());
    Plane::on_open_ground(moves, units, &sites, by_waypoint)
}

#[test]
fn the_proven_length_is_held_karps() {
    check_proofs(random_plane);
}

#[test]
fn a_bound_never_passes_the_optimum() {
    check_bounds(random_plane);
}

#[test]
fn the_prover_finds_the_optimum_alone() {
    check_prover_alone(random_plane);
}

#[test]
fn the_lightest_edges_are_found() {
    check_finder(random_plane);
}

#[test]
fn no_ascent_passes_the_optimum() {
    check_ascents(random_plane);
}

#[test]
fn a_sketch_bounds_the_whole_and_keeps_its_order() {
    check_sketches(random_plane);
}
