use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::graph::{for_each_jump, points};
use crate::error::Error;
use crate::geometry::Point;
use crate::ground::Map;
use crate::world::World;

type Cell = (i64, i64, u32);

/// From each cell, where teleports lead, and their lengths.
type Jumps = HashMap<Cell, Vec<(Point, f64)>>;

fn cell(point: Point) -> Cell {
    (point.x() as i64, point.y() as i64, point.layer())
}

/// Dijkstra's algorithm over cells, one step at a time: O(c log c) time for the `c` cells that are
/// nearer than the farthest goal. On a layer without a map it walks straight between the teleports'
/// ends and the goals instead, since such a layer is endless.
///
/// ```
/// use gridhop::{Map, Moves, Point, World, textbook};
///
/// let mut builder = World::builder(Moves::Orthogonal);
/// builder.map(0, Map::from_fn(3, 2, |x, y| (x, y) == (1, 0))?)?;
/// let costs = textbook::cell_search(&builder.build()?, Point::new(0, 0), &[Point::new(2, 0)])?;
/// assert_eq!(costs, [Some(4.0)]);
/// # Ok::<(), gridhop::Error>(())
/// ```
///
/// # Errors
/// Under [`Moves::Straight`](crate::Moves::Straight), which has no cells.
pub fn cell_search(world: &World, start: Point, goals: &[Point]) -> Result<Vec<Option<f64>>, Error> {
    if !world.moves().takes_steps() {
        return Err(Error::invalid(format_args!("{} moves have no cells to search", world.moves())));
    }
    let points = points(world, start, goals);
    points.iter().try_for_each(|&point| world.check(point))?;
    let mut jumps = Jumps::new();
    for_each_jump(world, start, |from, to, length| {
        jumps.entry(cell(points[from])).or_default().push((points[to], length))
    });
    search(world, start, goals, &points, jumps).into_iter().map(|length| world.cost_of(length)).collect()
}

/// The length of the walk from a point on a map to each of `goals`, or infinity.
pub(super) fn walks_on_map(world: &World, start: Point, goals: &[Point]) -> Vec<f64> {
    search(world, start, goals, &[], Jumps::new())
}

/// On open ground, it walks only to `points`.
fn search(world: &World, start: Point, goals: &[Point], points: &[Point], mut jumps: Jumps) -> Vec<f64> {
    let mut settled: HashMap<Cell, f64> = HashMap::new();
    // Lengths are not negative, so they order like their bits.
    let mut queue = BinaryHeap::from([Reverse((0, cell(start)))]);
    let mut missing: HashSet<_> = goals.iter().copied().map(cell).collect();
    while !missing.is_empty()
        && let Some(Reverse((bits, (x, y, layer)))) = queue.pop()
    {
        let (here, label) = (Point::new(x as f64, y as f64).on_layer(layer), f64::from_bits(bits));
        if settled.contains_key(&cell(here)) {
            continue;
        }
        settled.insert(cell(here), label);
        missing.remove(&cell(here));
        let walks = match world.map(layer) {
            Some(map) => steps(world, map, here),
            None => points.iter().map(|&to| (to, world.open_walk(here, to))).collect(),
        };
        let walks = walks.into_iter().filter(|(_, length)| length.is_finite());
        for (to, length) in walks.chain(jumps.remove(&cell(here)).unwrap_or_default()) {
            queue.push(Reverse(((label + length).to_bits(), cell(to))));
        }
    }
    goals.iter().map(|&goal| settled.get(&cell(goal)).copied().unwrap_or(f64::INFINITY)).collect()
}

/// The cells that one legal step leads to, and the lengths.
fn steps(world: &World, map: &Map, here: Point) -> Vec<(Point, f64)> {
    let beside = |[dx, dy]: [i32; 2]| {
        Point::new(here.x() + f64::from(dx), here.y() + f64::from(dy)).on_layer(here.layer())
    };
    let open = |step: [i32; 2]| world.check(beside(step)).is_ok();
    let mains = world.moves().main_steps();
    let mut steps = mains.to_vec();
    for (a, b) in (0..4).map(|turn| (mains[turn], mains[(turn + 1) % 4])) {
        if world.moves().has_slant_steps() && (world.cuts_corners() || open(a) && open(b)) {
            steps.push([a[0] + b[0], a[1] + b[1]]);
        }
    }
    let mut steps: Vec<_> =
        steps.into_iter().map(|step| (step, world.open_walk(here, beside(step)))).collect();
    if world.steps().len() > 0 {
        steps.clear();
        for (dx, dy, length) in world.steps() {
            let images =
                [[dx, dy], [dy, dx]].into_iter().flat_map(|[a, b]| [[a, b], [-a, b], [a, -b], [-a, -b]]);
            steps.extend(images.map(|step| (step, length * world.units.pace)));
        }
    }
    let (left, top) = map.origin();
    let cost = |(x, y, _): Cell| map.cost((x - left) as usize, (y - top) as usize);
    let legal = steps.into_iter().filter(|&(step, _)| open(step));
    legal.map(|(step, length)| (beside(step), length * cost(cell(beside(step))))).collect()
}
