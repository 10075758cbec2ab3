//! Each cell's lengths from and to some landmarks, which bound its length to any goal, teleports and all.
//!
//! A cell has a *height* in each lane: a length, scaled, rounded down and cut off at `u16::MAX`. Along a route, no
//! height rises by more than the scaled length plus 1. That stays true while costs only rise.

use super::goals::Goals;
use super::grid::Grid;
use super::guides::Blind;
use super::layout::{AREA, Address, STRIDE, cell_of};
use super::memory::Memory;
use super::parts::{NO_PART, parts};
use super::run::search;
use super::search::Aim;
use super::tiles::{Context, Tile};
use crate::batch::Meter;
use crate::error::Error;
use crate::geometry::Point;
use crate::route::index::{BACKWARD, FORWARD};
use crate::world::World;

/// Two for each landmark: from it, and to it.
pub(super) const LANES: usize = 32;
/// The places along one side of a block.
pub(super) const BLOCK: usize = 8;
const BLOCKS_ACROSS: usize = STRIDE / BLOCK;

/// The heights of a square of places. They lie lane by lane, as a query needs only a few lanes in any one block.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Block {
    pub heights: [[u16; BLOCK * BLOCK]; LANES],
}

/// The least and the greatest heights of a block's open cells.
#[repr(align(64))]
pub(super) struct Extremes {
    pub least: [u16; LANES],
    pub most: [u16; LANES],
}

/// The block of an address, and the place in it.
#[inline(always)]
pub(super) fn block_of(address: Address) -> (usize, usize) {
    let (column, row) = (address as usize % STRIDE, address as usize / STRIDE);
    (row / BLOCK * BLOCKS_ACROSS + column / BLOCK, row % BLOCK * BLOCK + column % BLOCK)
}

pub(in crate::route) struct CellLandmarks {
    pub(super) blocks: Vec<Block>,
    pub(super) extremes: Vec<Extremes>,
    /// By address. Cells that differ in this are in parts of the world that nothing joins.
    parts: Vec<u8>,
    /// The length of a difference of 1.
    pub(super) grain: f64,
    /// How much of a difference may be due to rounding.
    pub(super) rounding: f64,
}

impl CellLandmarks {
    /// About how many searches of the whole world measuring takes.
    pub const SEARCHES: u64 = LANES as u64 + 4;

    /// Whether the world lies wholly on maps, and the heights take at most about a gigabyte.
    pub fn suit(world: &World, grid: &Grid) -> bool {
        let most_bytes = if cfg!(target_pointer_width = "64") { 5 << 28 } else { 1 << 28 };
        world.open_layers().len() == 0
            && grid.layout.tile_count <= most_bytes / (AREA * LANES * size_of::<u16>())
    }

    /// Each landmark is the cell farthest from those before it. Parts share the lanes, with landmarks of their own.
    pub fn new(world: &World, grid: &Grid, meter: &mut Meter) -> Result<Self, Error> {
        let (context, mut memory) = (Context { world, grid, goals: &Goals::default() }, Memory::new(grid));
        let (part_of, parts) = parts(world, grid);
        // For each open cell, the length from the nearest landmark.
        let mut nearest: Vec<f32> =
            part_of.iter().map(|&part| if part == NO_PART { -1.0 } else { f32::MAX }).collect();
        let farthest = |nearest: &[f32]| -> Vec<Point> {
            let mut chosen = vec![(-1.0, 0); parts];
            for (address, (&part, &length)) in (0..).zip(part_of.iter().zip(nearest)) {
                if let Some(best) = chosen.get_mut(part as usize).filter(|best| length > best.0) {
                    *best = (length, address);
                }
            }
            let spots = chosen.into_iter().filter_map(|(_, address)| grid.layout.spot(address));
            spots.map(|spot| cell_of(world, spot).into()).collect()
        };
        let mut measure = |direction: usize,
                           landmarks: &[Point],
                           nearest: &mut [f32],
                           record: &mut dyn FnMut(&Tile)| {
            match direction {
                FORWARD => {
                    search::<FORWARD, _>(context, &mut memory, &mut Blind, landmarks, Aim::Landmark.into())
                }
                _ => search::<BACKWARD, _>(context, &mut memory, &mut Blind, landmarks, Aim::Landmark.into()),
            };
            for tile in memory.tiles.in_use() {
                let pairs = nearest[tile.number * AREA..][..AREA].iter_mut().zip(&tile.labels);
                pairs.for_each(|(nearest, &label)| *nearest = nearest.min(label as f32));
                record(tile);
            }
        };

        let mut trial = nearest.clone();
        measure(FORWARD, &farthest(&nearest), &mut trial, &mut |_| {});
        let mut landmarks = farthest(&trial);
        let grain = grain_for(trial);

        // What a search does not reach is as high as can be, or as low if it ran backward.
        let unreached = |lane: usize| if lane % 2 == FORWARD { u16::MAX } else { 0 };
        let block = Block { heights: std::array::from_fn(|lane| [unreached(lane); BLOCK * BLOCK]) };
        let mut blocks = vec![block; part_of.len() / (BLOCK * BLOCK)];
        for lane in 0..LANES {
            meter.tick(lane + 1, LANES + 2)?;
            measure(lane % 2, &landmarks, &mut nearest, &mut |tile| {
                for (run, labels) in tile.labels.as_chunks::<BLOCK>().0.iter().enumerate() {
                    let (block, first) = block_of(tile.address(run * BLOCK));
                    let heights = labels.map(|label| (label * grain.recip()) as u16 ^ !unreached(lane));
                    blocks[block].heights[lane][first..][..BLOCK].copy_from_slice(&heights);
                }
            });
            if lane % 2 == BACKWARD {
                landmarks = farthest(&nearest);
            }
        }
        let (extremes, parts) =
            (extremes(&blocks, &part_of), part_of.iter().map(|&part| part as u8).collect());
        let rounding = if grain <= 1.0 && world.has_whole_costs() { 0.0 } else { 1.001 };
        Ok(Self { blocks, extremes, parts, grain, rounding })
    }

    /// False only if no route without a waypoint leads from `start` to any of the goals.
    pub(super) fn may_join(&self, start: Address, goals: &Goals) -> bool {
        goals.on_maps.iter().any(|goal| self.parts[goal.0 as usize] == self.parts[start as usize])
    }
}

fn extremes(blocks: &[Block], part_of: &[u32]) -> Vec<Extremes> {
    let mut is_open = vec![[0; BLOCK * BLOCK]; blocks.len()];
    for (address, _) in (0..).zip(part_of).filter(|&(_, &part)| part != NO_PART) {
        is_open[block_of(address).0][block_of(address).1] = u16::MAX;
    }
    let of_block = |(block, is_open): (&Block, [u16; BLOCK * BLOCK])| {
        let places = |lane: usize| block.heights[lane].iter().zip(&is_open);
        Extremes {
            least: std::array::from_fn(|lane| {
                places(lane).fold(u16::MAX, |least, (height, open)| least.min(height | !open))
            }),
            most: std::array::from_fn(|lane| {
                places(lane).fold(0, |most, (height, open)| most.max(height & open))
            }),
        }
    };
    blocks.iter().zip(is_open).map(of_block).collect()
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
