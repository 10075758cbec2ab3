use multiversion::multiversion;

use super::graph::{check_open_ground, for_each_jump, points};
use crate::error::Error;
use crate::geometry::{Norm, Point, Zone, with_norm};
use crate::lanes::lesser;
use crate::world::World;

/// Dijkstra's algorithm on the complete graph of the start, the teleports' ends and `goals`. It
/// stops once every goal is settled. O(n²) time for `n` points, in vector instructions.
///
/// # Errors
/// If the world has a map.
pub fn dijkstra(world: &World, start: Point, goals: &[Point]) -> Result<Vec<Option<f64>>, Error> {
    check_open_ground(world, start, goals)?;
    let points = points(world, start, goals);
    let mut jumps = Vec::new();
    for_each_jump(world, start, |from, to, length| jumps.push((from, to, length)));
    jumps.sort_by_key(|&(from, ..)| from);

    let first_goal = points.len() - goals.len();
    let (mut open, mut lengths, mut goals_left) =
        (Open::new(world, &points), vec![f64::INFINITY; goals.len()], goals.len());
    let mut next = Some(0);
    while let Some(place) = next.filter(|_| goals_left > 0) {
        let (number, label) = open.settle(place);
        if number >= first_goal {
            lengths[number - first_goal] = label;
            goals_left -= 1;
        }
        let first_jump = jumps.partition_point(|&(from, ..)| from < number);
        for &(_, to, length) in jumps[first_jump..].iter().take_while(|&&(from, ..)| from == number) {
            open.offer(to, label + length);
        }
        let (at, zone) = (world.moves().project(points[number]), world.moves().zone(points[number]));
        next = with_norm!(world.norm(), norm => walk_to_all(norm, &mut open, at, zone, label));
    }
    lengths.into_iter().map(|length| world.cost_of(length)).collect()
}

/// The points that are not settled, packed at the front of parallel arrays.
struct Open {
    x: Vec<f64>,
    y: Vec<f64>,
    zones: Vec<Zone>,
    labels: Vec<f64>,
    numbers: Vec<usize>,
    place_of: Vec<usize>,
}

impl Open {
    fn new(world: &World, points: &[Point]) -> Self {
        let (x, y) = points.iter().map(|&point| <(f64, f64)>::from(world.moves().project(point))).unzip();
        let mut labels = vec![f64::INFINITY; points.len()];
        labels[0] = 0.0;
        let zones = points.iter().map(|&point| world.moves().zone(point)).collect();
        Self {
            x,
            y,
            zones,
            labels,
            numbers: (0..points.len()).collect(),
            place_of: (0..points.len()).collect(),
        }
    }

    /// Removes a point, and returns its number and label.
    fn settle(&mut self, place: usize) -> (usize, f64) {
        self.place_of[self.numbers[self.numbers.len() - 1]] = place;
        self.place_of[self.numbers[place]] = usize::MAX;
        self.x.swap_remove(place);
        self.y.swap_remove(place);
        self.zones.swap_remove(place);
        (self.numbers.swap_remove(place), self.labels.swap_remove(place))
    }

    fn offer(&mut self, number: usize, label: f64) {
        if let Some(known) = self.labels.get_mut(self.place_of[number]) {
            *known = lesser(label, *known);
        }
    }
}

/// Offers every open point the walk from `at`, and returns the place of the least finite label.
#[multiversion(targets("x86_64+avx2"))]
fn walk_to_all(norm: impl Norm, open: &mut Open, at: [f64; 2], zone: Zone, label: f64) -> Option<usize> {
    /// The least label is found for each stretch, and then looked up in the best stretch alone.
    const STRETCH: usize = 256;
    let (mut least, mut stretch_start) = (f64::INFINITY.to_bits() as i64, None);
    for first in (0..open.labels.len()).step_by(STRETCH) {
        let end = (first + STRETCH).min(open.labels.len());
        let points = open.x[first..end].iter().zip(&open.y[first..end]).zip(&open.zones[first..end]);
        // Labels are not negative, so they order like their bits; an integer minimum vectorises.
        let mut least_here = i64::MAX;
        for (known, ((x, y), &other_zone)) in open.labels[first..end].iter_mut().zip(points) {
            let walked = label + norm.length(x - at[0], y - at[1]);
            *known = lesser(if other_zone == zone { walked } else { f64::INFINITY }, *known);
            least_here = least_here.min(known.to_bits() as i64);
        }
        if least_here < least {
            (least, stretch_start) = (least_here, Some(first));
        }
    }
    (stretch_start?..).find(|&place| open.labels[place].to_bits() as i64 == least)
}
