//! Each cell's lengths from and to some landmarks, which bound its length to any goal, teleports and all.
//!
//! A cell has one cache line of *heights*: lengths, scaled, rounded down and cut off at `u16::MAX`. Along a route, no
//! height rises by more than the scaled length plus 1. That stays true while costs only rise.

use super::goals::Goals;
use super::grid::Grid;
use super::guides::{Beeline, Blind, Guide};
use super::layout::{AREA, Address, Spot, cell_of, spot_of};
use super::memory::Memory;
use super::search::{Aim, search};
use super::tiles::Scene;
use crate::geometry::Point;
use crate::lanes::greater;
use crate::route::index::{BACKWARD, FORWARD};
use crate::union_find::UnionFind;
use crate::world::{TeleportKind, World};

const LANES: usize = 32;
/// The last lane tells apart the parts of the world that nothing joins.
const PART: usize = LANES - 1;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Heights([u16; LANES]);

pub(in crate::route) struct CellLandmarks {
    /// By address.
    heights: Vec<Heights>,
    /// The length of a difference of 1.
    grain: f64,
    /// How much of a difference may be due to rounding.
    rounding: f64,
}

impl CellLandmarks {
    /// About how many searches of the whole world measuring takes.
    pub const SEARCHES: u64 = LANES as u64 + 4;

    /// Whether the world lies wholly on maps, and the heights take at most a gigabyte.
    pub fn suit(world: &World, grid: &Grid) -> bool {
        let most_bytes = if cfg!(target_pointer_width = "64") { 1 << 30 } else { 1 << 28 };
        world.open_layers().len() == 0 && grid.layout.tile_count <= most_bytes / (AREA * size_of::<Heights>())
    }

    /// Each landmark is the cell farthest from those before it. Parts share the lanes, with landmarks of their own.
    pub fn new(world: &World, grid: &Grid) -> Self {
        let (scene, count) = (Scene { world, grid, goals: &Goals::default() }, grid.layout.tile_count * AREA);
        let (part_of, parts) = parts(world, grid);
        let mut memory = Memory::new(grid);
        // For each cell, the length from the nearest landmark; negative for walls.
        let mut nearest: Vec<f32> = (0..count as u64)
            .map(
                |address| {
                    if memory.tiles.is_open(world, grid.layout.spot(address)) { f32::MAX } else { -1.0 }
                },
            )
            .collect();
        let open_parts = {
            let mut numbers = vec![u32::MAX; parts];
            let open = part_of.iter().zip(&nearest).filter(|&(_, &length)| length >= 0.0);
            let mut used = 0;
            for (&part, _) in open {
                if numbers[part as usize] == u32::MAX {
                    (numbers[part as usize], used) = (used, used + 1);
                }
            }
            (numbers, used as usize)
        };
        let part_of: Vec<u32> = part_of.into_iter().map(|part| open_parts.0[part as usize]).collect();
        let farthest = |nearest: &[f32]| -> Vec<Point> {
            let mut chosen = vec![(-1.0, 0); open_parts.1];
            for (address, (&part, &length)) in (0..).zip(part_of.iter().zip(nearest)) {
                if let Some(best) = chosen.get_mut(part as usize).filter(|best| length > best.0) {
                    *best = (length, address);
                }
            }
            chosen.into_iter().map(|(_, address)| cell_of(world, grid.layout.spot(address)).into()).collect()
        };
        let mut measure = |direction: usize,
                           landmarks: &[Point],
                           record: &mut dyn FnMut(usize, &[f64; AREA])| {
            match direction {
                FORWARD => search::<FORWARD, _>(scene, &mut memory, &Blind, landmarks, Aim::Landmark.into()),
                _ => search::<BACKWARD, _>(scene, &mut memory, &Blind, landmarks, Aim::Landmark.into()),
            };
            memory.tiles.in_use().for_each(|tile| record(tile.number * AREA, &tile.labels));
        };
        let lower = |nearest: &mut [f32], labels: &[f64; AREA]| {
            nearest.iter_mut().zip(labels).for_each(|(nearest, &label)| *nearest = nearest.min(label as f32));
        };

        let mut trial = nearest.clone();
        measure(FORWARD, &farthest(&nearest), &mut |first, labels| lower(&mut trial[first..], labels));
        let mut landmarks = farthest(&trial);
        let grain = grain_for(trial);

        // What a search does not reach is as high as can be, or as low if it ran backward.
        let unreached = Heights(std::array::from_fn(|lane| if lane % 2 == FORWARD { u16::MAX } else { 0 }));
        let mut heights = vec![unreached; count];
        for lane in 0..PART {
            measure(lane % 2, &landmarks, &mut |first, labels| {
                for (heights, label) in heights[first..].iter_mut().zip(labels) {
                    heights.0[lane] = (label * grain.recip()) as u16 ^ !unreached.0[lane];
                }
                lower(&mut nearest[first..], labels);
            });
            landmarks = farthest(&nearest);
        }
        heights.iter_mut().zip(&part_of).for_each(|(heights, &part)| heights.0[PART] = part as u16);
        Self { heights, grain, rounding: if grain <= 1.0 && world.has_whole_costs() { 0.0 } else { 1.001 } }
    }

    /// False only if no route without a waypoint leads from `start` to any of the goals.
    pub(super) fn may_join(&self, start: Address, goals: &Goals) -> bool {
        let part = |address: Address| self.heights[address as usize].0[PART];
        goals.on_maps.iter().any(|goal| part(goal.0) == part(start))
    }

    pub(super) fn guide(&self, goals: &Goals, beeline: Option<Beeline>) -> LandmarkGuide<'_> {
        let mut least = Heights([u16::MAX; LANES]);
        for &(address, _) in &goals.on_maps {
            let heights = &self.heights[address as usize].0;
            least.0.iter_mut().zip(heights).for_each(|(least, &height)| *least = height.min(*least));
        }
        least.0[PART] = 0;
        LandmarkGuide { landmarks: self, goals: least, beeline }
    }
}

/// A power of two, such that the lengths from a landmark fit. A few dear cells or teleports must not flatten the rest.
fn grain_for(mut lengths: Vec<f32>) -> f64 {
    lengths.retain(|&length| 0.0 < length && length < f32::MAX);
    if lengths.is_empty() {
        return 1.0;
    }
    let (longest, middle) = (lengths.iter().copied().fold(0.0, f32::max), lengths.len() / 2);
    let median = *lengths.select_nth_unstable_by(middle, f32::total_cmp).1;
    // These are lengths from any cell; those from the rim are up to twice as long.
    (1.5 * f64::from(longest.min(3.0 * median)) / f64::from(u16::MAX)).log2().ceil().exp2()
}

/// For each address its part, and how many parts there are. Links and stations join, whichever way they lead.
fn parts(world: &World, grid: &Grid) -> (Vec<u32>, usize) {
    let mut joined = UnionFind::new(grid.layout.tile_count * AREA);
    let entry = |spot: Spot| grid.layout.address(spot) as u32;
    // Each step has an opposite.
    let steps: Vec<_> = grid.steps.list.iter().filter(|step| step.0 > [0, 0] && step.1.is_finite()).collect();
    for (number, (_, map)) in world.maps().enumerate() {
        let cells = (0..map.height()).flat_map(|row| (0..map.width()).map(move |column| [column, row]));
        for [column, row] in cells.filter(|&[column, row]| !map.is_wall(column, row)) {
            let beside = |[dx, dy]: [i32; 2]| {
                [column.wrapping_add_signed(dx as isize), row.wrapping_add_signed(dy as isize)]
            };
            let is_open = |step| !map.is_wall(beside(step)[0], beside(step)[1]);
            for &&(step, _) in steps.iter().filter(|step| grid.steps.allows(step.0, is_open)) {
                joined.join(entry((number, [column, row])), entry((number, beside(step))));
            }
        }
    }
    let mut networks = std::collections::BTreeMap::new();
    for teleport in world.teleports().filter(|teleport| teleport.kind() != TeleportKind::Waypoint) {
        let other = teleport
            .entrance()
            .unwrap_or_else(|| *networks.entry(teleport.network()).or_insert(teleport.exit()));
        let [a, b] =
            [other, teleport.exit()].map(|end| entry(spot_of(world, end).expect("no layer is open")));
        joined.join(a, b);
    }
    joined.into_labels()
}

pub(super) struct LandmarkGuide<'a> {
    landmarks: &'a CellLandmarks,
    /// The least of the goals' heights.
    goals: Heights,
    /// It is exact across open stretches, where rounded heights would leave every tie to be searched.
    beeline: Option<Beeline>,
}

impl Guide for LandmarkGuide<'_> {
    #[inline(always)]
    fn estimate(&self, address: Address, spot: Spot) -> f64 {
        let mut rise = 0;
        for (goal, &height) in self.goals.0.iter().zip(&self.landmarks.heights[address as usize].0) {
            rise = rise.max(goal.saturating_sub(height));
        }
        let beeline = self.beeline.as_ref().map_or(0.0, |beeline| beeline.estimate(address, spot));
        greater((f64::from(rise) - self.landmarks.rounding) * self.landmarks.grain, beeline)
    }

    fn blur(&self) -> f64 {
        self.landmarks.rounding * self.landmarks.grain
    }
}
