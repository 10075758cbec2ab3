//! The steps from a batch of closed cells.
//!
//! Whether a step lowers a label is a toss of a coin, and a wrong guess costs the processor more than all the rest. So
//! does a write whose place is known late, as later reads wait for it. The work therefore goes in short passes over the
//! whole batch: take all steps without a branch, list those that helped, find their buckets, and fill those.

use std::hint::{black_box, select_unpredictable};

use super::buckets::{BATCH, NO_BUCKET};
use super::guides::Guide;
use super::layout::{AREA, STRIDE, Spot, beside, is_on_rim};
use super::memory::Memory;
use super::search::Search;
use super::tiles::{CLOSED, Context, Node};
use crate::route::index::FORWARD;

/// What each step adds to a node.
const OFFSETS: [i32; 8] = {
    let row = STRIDE as i32;
    [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1]
};

/// For each set of steps, their numbers, one in each byte.
const LISTS: [u64; 256] = {
    let (mut lists, mut steps) = ([0; 256], 1);
    while steps < 256 {
        lists[steps] = lists[steps & (steps - 1)] << 8 | steps.trailing_zeros() as u64;
        steps += 1;
    }
    lists
};

/// For each place, what turns any bucket into none if it is on the rim.
static RIM: [u16; AREA] = {
    let (mut rim, mut place) = ([0; AREA], 0);
    while place < AREA {
        rim[place] = if is_on_rim(place) { NO_BUCKET as u16 } else { 0 };
        place += 1;
    }
    rim
};

/// A set of steps, spread over vector lanes.
type Lanes = [u64; 4];

pub(super) struct Stepper {
    /// The batch, and its labels when it was closed.
    pub cells: [Node; BATCH],
    pub labels: [f64; BATCH],
    /// For each cell of the batch, the steps that lowered a label.
    helped: [Lanes; BATCH],
    /// The same as a list: 8 times the cell's place in the batch, plus the step. Of several to one place, the last is best.
    listed: [u8; 8 * BATCH + 8],
    /// The node that each of those leads to, and its bucket.
    arrivals: [(Node, u32); 8 * BATCH],
    /// Those that got no bucket.
    left_over: [Node; 8 * BATCH],
    /// How often the label of a closed cell has fallen.
    pub reopened: usize,
}

impl Stepper {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            cells: [0; BATCH],
            labels: [0.0; BATCH],
            helped: [[0; 4]; BATCH],
            listed: [0; 8 * BATCH + 8],
            arrivals: [(0, 0); 8 * BATCH],
            left_over: [0; 8 * BATCH],
            reopened: 0,
        }
    }

    /// Steps from the first `count` cells, and tells the search of those that are pads or goals.
    #[inline(always)]
    pub fn step<const DIRECTION: usize, G: Guide>(
        &mut self,
        search: &mut Search<DIRECTION, G>,
        count: usize,
    ) {
        let any_noted = match &search.context.grid.steps.legal {
            Some(legal) => {
                let any_noted = self.lower_labels(search, legal, count);
                let count = self.list(count);
                self.find_buckets(search, count);
                self.fill_buckets(search, count);
                any_noted
            }
            None => {
                (0..count).for_each(|next| self.leap(search, self.cells[next]));
                true
            }
        };
        for &node in &self.cells[..if any_noted { count } else { 0 }] {
            let (tile, place) = search.memory.tiles.get(node);
            if tile.is_noted(place) {
                search.close_noted(node, tile.labels[place]);
            }
        }
    }

    /// Returns whether any of the cells may be noted.
    #[inline(always)]
    fn lower_labels<const DIRECTION: usize, G: Guide>(
        &mut self,
        search: &mut Search<DIRECTION, G>,
        legal: &[u8; 512],
        count: usize,
    ) -> bool {
        let (Context { world, grid, .. }, relative_slack) = (search.context, search.relative_slack);
        let (slots, lengths, mut any_noted) = (search.memory.tiles.slots(), &*grid.lengths, false);
        let (mut map, mut palette) = (usize::MAX, None);
        // Were these known, the compiler would treat each lane on its own.
        let bits = black_box([[1, 2, 4, 0], [8, 0, 16, 0], [32, 64, 128, 0]]);
        for ((helped, &node), &label) in self.helped.iter_mut().zip(&self.cells[..count]).zip(&self.labels) {
            let (tile, place) = (&mut *slots[node as usize / AREA], node as usize % AREA);
            let first = place.wrapping_sub(STRIDE + 1);
            assert!(first <= AREA - 2 * STRIDE - 3, "the cell is not on the rim");
            if tile.corner.0 != map {
                (map, palette) = (tile.corner.0, world.map_list()[tile.corner.0].1.costs.palette());
            }
            let costs = match (palette, &tile.costs) {
                (Some(palette), _) => {
                    costs_around::<DIRECTION>(first, |place| palette[usize::from(tile.kinds[place])])
                }
                (None, costs) => {
                    let costs = costs.as_ref().expect("they were copied");
                    costs_around::<DIRECTION>(first, |place| costs[place])
                }
            };
            any_noted |= tile.has_noted;
            let lengths = &lengths[usize::from(legal[tile.open_from(first)])];
            *helped = lower_around(
                &mut tile.labels[first..],
                [label, label * relative_slack],
                [lengths, &costs],
                &bits,
            );
        }
        any_noted
    }

    /// Returns how many are listed.
    #[inline(always)]
    fn list(&mut self, cells: usize) -> usize {
        let mut count = 0;
        for (number, [a, b, c, _]) in (0..).zip(&self.helped[..cells]) {
            let steps = (a | b | c) as u8;
            let list = LISTS[usize::from(steps)] + number * 0x0808_0808_0808_0808;
            self.listed[count % (8 * BATCH)..][..8].copy_from_slice(&list.to_le_bytes());
            count += steps.count_ones() as usize;
        }
        count
    }

    /// A place on a rim gets no bucket.
    #[inline(always)]
    fn find_buckets<const DIRECTION: usize, G: Guide>(
        &mut self,
        search: &mut Search<DIRECTION, G>,
        count: usize,
    ) {
        let (bucket_of, slots) = (search.memory.buckets.finder(), search.memory.tiles.slots());
        for (arrival, &entry) in self.arrivals.iter_mut().zip(&self.listed[..count]) {
            let node = self.cells[usize::from(entry / 8) % BATCH]
                .wrapping_add_signed(OFFSETS[usize::from(entry % 8)]);
            let (tile, place) = (&*slots[node as usize / AREA], node as usize % AREA);
            let label = tile.labels[place];
            let key = if G::IS_BLIND { label } else { label + search.guide.estimate(tile, node) };
            *arrival = (node, bucket_of(key) | u32::from(RIM[place]));
        }
    }

    #[inline(always)]
    fn fill_buckets<const DIRECTION: usize, G: Guide>(
        &mut self,
        search: &mut Search<DIRECTION, G>,
        count: usize,
    ) {
        let Memory { tiles, buckets, .. } = search.memory;
        let (slots, mut left, mut reopened) = (tiles.slots(), 0, 0);
        // Reading one ahead spares the wait for this turn's writes.
        let mut ahead = self.arrivals[0];
        for (next, entry) in self.listed[..count].iter().enumerate() {
            let (node, bucket) = std::mem::replace(&mut ahead, self.arrivals[(next + 1) % (8 * BATCH)]);
            let mark = &mut slots[node as usize / AREA].marks[node as usize % AREA];
            reopened += usize::from(!G::IS_BLIND && *mark >= CLOSED);
            (*mark, self.left_over[left % (8 * BATCH)]) = (entry % 8, node);
            left += usize::from(bucket == NO_BUCKET);
            buckets.push_into(bucket, node);
        }
        self.reopened += reopened;
        for next in 0..left {
            let node = self.left_over[next];
            let (tile, place) = search.memory.tiles.get(node);
            let (spot, label, step) = (tile.spot(place), tile.labels[place], tile.marks[place]);
            if is_on_rim(place) {
                self.offer(search, spot, label, step);
            } else {
                search.memory.buckets.push_exactly(label + search.guide.estimate(tile, node), node);
            }
        }
    }

    /// Takes steps of which some pass over cells.
    #[inline(always)]
    fn leap<const DIRECTION: usize, G: Guide>(&mut self, search: &mut Search<DIRECTION, G>, node: Node) {
        let (Context { world, grid, .. }, (tile, place)) = (search.context, search.memory.tiles.get(node));
        let (label, (number, [column, row])) = (tile.labels[place], tile.spot(place));
        let map = &world.map_list()[number].1;
        for (step, &(offset, distance)) in (0..).zip(&grid.steps.list) {
            let to = beside([column, row], offset);
            if !map.is_wall(to[0], to[1]) {
                let [x, y] = if DIRECTION == FORWARD { to } else { [column, row] };
                let length = distance * world.units.pace * map.costs.of(y * map.width() + x);
                self.offer(search, (number, to), label + length, step);
            }
        }
    }

    /// Gives a cell of any tile this label, if that is better and the cell is open.
    #[inline(always)]
    fn offer<const DIRECTION: usize, G: Guide>(
        &mut self,
        search: &mut Search<DIRECTION, G>,
        spot: Spot,
        label: f64,
        step: u8,
    ) {
        let (node, slack) = (search.memory.tiles.touch(&search.context, spot), search.slack(label));
        let Memory { tiles, buckets, .. } = search.memory;
        let (tile, place) = tiles.get_mut(node);
        if label + slack < tile.labels[place] && tile.is_open(place) {
            self.reopened += usize::from(tile.marks[place] / CLOSED);
            (tile.labels[place], tile.marks[place]) = (label, step);
            buckets.push(label + search.guide.estimate(tile, node), node);
        }
    }
}

/// What the steps to three rows of four places are weighed by: each place's cost, or backward the cell's own.
#[inline(always)]
fn costs_around<const DIRECTION: usize>(first: usize, cost: impl Fn(usize) -> f64) -> [[f64; 4]; 3] {
    let at = |row: usize, column: usize| cost(first + row * STRIDE + column);
    if DIRECTION == FORWARD {
        [
            [at(0, 0), at(0, 1), at(0, 2), 1.0],
            [at(1, 0), 1.0, at(1, 2), 1.0],
            [at(2, 0), at(2, 1), at(2, 2), 1.0],
        ]
    } else {
        [[at(1, 1); 4]; 3]
    }
}

/// Lowers the labels around a cell, a row at a time in vector lanes, and returns the steps that did.
#[inline(always)]
fn lower_around(
    labels: &mut [f64],
    [label, slack]: [f64; 2],
    [lengths, costs]: [&[[f64; 4]; 3]; 2],
    bits: &[Lanes; 3],
) -> Lanes {
    let mut steps = [0; 4];
    for row in 0..3 {
        let known: &mut [f64; 4] = labels[row * STRIDE..].first_chunk_mut().expect("one more follows");
        let mut lowered = *known;
        for lane in 0..4 {
            let offer = label + lengths[row][lane] * costs[row][lane];
            let is_better = offer + slack < lowered[lane];
            // Without the sum it would become a masked write, which is slow.
            lowered[lane] = select_unpredictable(is_better, offer, lowered[lane]) + 0.0;
            steps[lane] |= select_unpredictable(is_better, bits[row][lane], 0);
        }
        *known = lowered;
    }
    steps
}
