//! What the landmarks say about one query, worked out a block at a time as the search comes to it.

use multiversion::multiversion;

use super::goals::Goals;
use super::guides::{Beeline, Guide};
use super::landmarks::{BLOCK, CellLandmarks, Extremes, LANES, block_of};
use super::layout::{AREA, Address, STRIDE, Spot};
use super::tiles::{Node, Tile};
use crate::lanes::greater;

const UNKNOWN: u16 = u16::MAX;

/// A cell's *rise* is the most by which any of its heights is below the goals'.
pub(super) struct LandmarkGuide<'a> {
    landmarks: &'a CellLandmarks,
    /// The least of the goals' heights.
    goals: [u16; LANES],
    /// For each node.
    rises: &'a mut Vec<u16>,
    /// It is exact across open stretches, where rounded heights would leave every tie to be searched.
    beeline: Option<Beeline>,
    grain: f64,
    rounding: f64,
}

impl<'a> LandmarkGuide<'a> {
    pub fn new(
        landmarks: &'a CellLandmarks,
        (address, start): (Address, Spot),
        goals: &Goals,
        beeline: Option<Beeline>,
        rises: &'a mut Vec<u16>,
    ) -> Self {
        let mut least = [u16::MAX; LANES];
        for (block, place) in goals.on_maps.iter().map(|goal| block_of(goal.0)) {
            let lanes = least.iter_mut().zip(&landmarks.blocks[block].heights);
            lanes.for_each(|(least, heights)| *least = heights[place].min(*least));
        }
        rises.clear();
        let CellLandmarks { grain, rounding, .. } = *landmarks;
        let guide = Self { landmarks, goals: least, rises, beeline: None, grain, rounding };
        let is_as_good =
            |beeline: &Beeline| beeline.estimate_at(address, start) >= guide.estimate_at(address, start);
        Self { beeline: beeline.filter(is_as_good), ..guide }
    }

    #[inline(never)]
    fn work_out(&mut self, tile: &Tile, node: usize) -> u16 {
        self.rises.resize(self.rises.len().max((node + 1).next_multiple_of(AREA)), UNKNOWN);
        let (block, place) = block_of(tile.address(node % AREA));
        let (rises, first) =
            (rises_in(self.landmarks, block, &self.goals), node - place / BLOCK * STRIDE - place % BLOCK);
        for (row, rises) in rises.chunks_exact(BLOCK).enumerate() {
            self.rises[first + row * STRIDE..][..BLOCK].copy_from_slice(rises);
        }
        rises[place]
    }

    #[inline(always)]
    fn length(&self, rise: u16, beeline: impl FnOnce(&Beeline) -> f64) -> f64 {
        greater((f64::from(rise) - self.rounding) * self.grain, self.beeline.as_ref().map_or(0.0, beeline))
    }
}

impl Guide for LandmarkGuide<'_> {
    fn estimate_at(&self, address: Address, spot: Spot) -> f64 {
        let (block, place) = block_of(address);
        self.length(rises_in(self.landmarks, block, &self.goals)[place], |beeline| {
            beeline.estimate_at(address, spot)
        })
    }

    #[inline(always)]
    fn estimate(&mut self, tile: &Tile, node: Node) -> f64 {
        let (known, place) =
            (self.rises.get(node as usize).copied().filter(|&rise| rise != UNKNOWN), node as usize % AREA);
        let rise = known.unwrap_or_else(|| self.work_out(tile, node as usize));
        self.length(rise, |beeline| beeline.estimate_at(tile.address(place), tile.spot(place)))
    }
}

/// It reads only the lanes that can be the best somewhere in the block.
#[multiversion(targets("x86_64+avx2+bmi1"))]
fn rises_in(landmarks: &CellLandmarks, block: usize, goals: &[u16; LANES]) -> [u16; BLOCK * BLOCK] {
    let Extremes { least, most } = &landmarks.extremes[block];
    let (mut lowest, mut highest) = (*goals, *goals);
    for lane in 0..LANES {
        (lowest[lane], highest[lane]) =
            (goals[lane].saturating_sub(most[lane]), goals[lane].saturating_sub(least[lane]));
    }
    let everywhere = lowest.into_iter().fold(0, u16::max);
    let mut lanes =
        (0..LANES).fold(0_u32, |lanes, lane| lanes | u32::from(highest[lane] > everywhere) << lane);
    let (heights, mut rises) = (&landmarks.blocks[block].heights, [everywhere; BLOCK * BLOCK]);
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize;
        for (rise, &height) in rises.iter_mut().zip(&heights[lane]) {
            *rise = goals[lane].saturating_sub(height).max(*rise);
        }
        lanes &= lanes - 1;
    }
    rises.iter_mut().for_each(|rise| *rise = (UNKNOWN - 1).min(*rise));
    rises
}
