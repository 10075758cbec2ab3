//! The solver's checks, on planes.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::measure::CityMetric;
use super::plane::Plane;
use crate::geometry::{Moves, Point, Units};
use crate::order::{check_bounds, check_finder, check_proofs, check_prover_alone};
use crate::random::Random;

fn random_plane(size: usize, random: &mut Random) -> Plane {
    let (span, apart) =
        (*[3, 40, 1_000_000].choose(random).unwrap(), *[0.0, 0.0, 4e11].choose(random).unwrap());
    let mut coordinate =
        || f64::from(random.random_range(0..span)) + apart * f64::from(random.random_range(0..2));
    let points: Vec<_> = (0..size).map(|_| [coordinate(), coordinate()]).collect();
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
    let by_waypoint = (layers > 1).then(|| sites.iter().map(by_waypoint).collect());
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
