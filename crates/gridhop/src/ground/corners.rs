//! A map reduced to the cells that matter.
//!
//! Among the shortest walks there is always one that leaves the open-ground course only at the corners
//! of walls. So a search needs only those, the cells that its caller marks, and the plain walks between.

use super::map::Map;
use crate::geometry::{Moves, Point};

/// Walls around the map, wide enough that no step or look needs a bounds test.
const BORDER: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Cell {
    Wall,
    Plain,
    Junction,
}

/// About what share of a map's cells are corners, judging by an even spread of them. O(1).
pub(crate) fn share_of_corners(map: &Map) -> f64 {
    const SAMPLES: u32 = 4096;
    let is_corner = |&sample: &u32| {
        // Multiples of these two numbers fall in step with no pattern of rooms.
        let spread = |factor: f64, side: usize| ((f64::from(sample) * factor).fract() * side as f64) as usize;
        let (x, y) = (spread(0.754_877_666_2, map.width()), spread(0.569_840_291, map.height()));
        let is_wall =
            |dx: isize, dy: isize| map.is_wall(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        let is_past_a_wall = |(dx, dy)| is_wall(dx, dy) && !is_wall(dx, 0) && !is_wall(0, dy);
        !is_wall(0, 0) && [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(is_past_a_wall)
    };
    (0..SAMPLES).filter(is_corner).count() as f64 / f64::from(SAMPLES)
}

/// A map prepared for one movement rule: its junctions (corners and marked cells), and what it
/// takes to find those in plain reach of any cell. About 5 bytes a cell, built in O(cells).
///
/// Directions are the rule's four *main* steps and the *slants*, each the sum of two neighbouring
/// main steps. Where a rule has no slant step, a slant stands for those two steps. So one piece of
/// code serves every rule, and diagonal moves are orthogonal ones turned by 45°.
pub(crate) struct CornerMap {
    pub layer: u32,
    /// The coordinates of cell 0, which lies in the border.
    origin: [f64; 2],
    stride: usize,
    pub(super) moves: Moves,
    pub(super) main: [isize; 4],
    slant_distance: f64,
    cuts_corners: bool,
    cells: Vec<Cell>,
    /// For each main step, how many of them lead to the first cell that is not plain, at most 255.
    runs: Vec<[u8; 4]>,
    /// For each 64 cells, which are junctions, and the number of the first of those.
    numbering: Vec<(u64, u32)>,
    junction_cells: Vec<u32>,
    first_junction: u32,
}

impl CornerMap {
    /// Junctions are numbered from `first_junction`. Every `marked` point must be an open cell.
    pub fn new(
        (layer, map): (u32, &Map),
        moves: Moves,
        cut_corners: bool,
        marked: &[Point],
        first_junction: u32,
    ) -> Self {
        let stride = map.width() + 2 * BORDER;
        let mut cells = vec![Cell::Wall; stride * (map.height() + 2 * BORDER)];
        for (row, line) in cells.chunks_mut(stride).skip(BORDER).take(map.height()).enumerate() {
            for (column, cell) in line[BORDER..stride - BORDER].iter_mut().enumerate() {
                *cell = if map.is_wall(column, row) { Cell::Wall } else { Cell::Plain };
            }
        }
        let mut corners = Self {
            layer,
            origin: [map.origin().0, map.origin().1].map(|first| first as f64 - BORDER as f64),
            stride,
            moves,
            main: moves.main_steps().map(|[dx, dy]| dy as isize * stride as isize + dx as isize),
            slant_distance: moves.slant_distance(),
            cuts_corners: cut_corners && moves.has_slant_steps(),
            cells,
            runs: Vec::new(),
            numbering: Vec::new(),
            junction_cells: Vec::new(),
            first_junction,
        };
        corners.mark_junctions(marked);
        corners.measure_runs();
        corners
    }

    fn mark_junctions(&mut self, marked: &[Point]) {
        for &point in marked {
            let cell = self.cell_at(point);
            self.cells[cell] = Cell::Junction;
        }
        self.numbering = vec![(0, 0); self.cells.len().div_ceil(64)];
        for cell in 0..self.cells.len() {
            if cell % 64 == 0 {
                self.numbering[cell / 64].1 = self.junctions().end;
            }
            if self.cells[cell] == Cell::Junction || self.cells[cell] == Cell::Plain && self.is_corner(cell) {
                self.cells[cell] = Cell::Junction;
                self.numbering[cell / 64].0 |= 1 << (cell % 64);
                self.junction_cells.push(cell as u32);
            }
        }
    }

    /// Whether a shortest walk can be forced to turn here.
    #[inline]
    fn is_corner(&self, cell: usize) -> bool {
        let open = |offset: isize| self.is_open(cell.wrapping_add_signed(offset));
        (0..4).fold(false, |found, turn| {
            let (a, b) = (self.main[turn], self.main[(turn + 1) % 4]);
            let (sides, slant) = (open(a) & open(b), open(a + b));
            found | if self.cuts_corners { slant & !sides } else { sides & !slant }
        })
    }

    fn measure_runs(&mut self) {
        self.runs = vec![[0; 4]; self.cells.len()];
        // A step's far cell must be measured first: earlier cells in one pass, later ones in the other.
        let (backward, forward): (Vec<usize>, Vec<usize>) = (0..4).partition(|&turn| self.main[turn] < 0);
        let count = self.cells.len();
        let mut measure = |cell: usize, turns: [usize; 2]| {
            if self.cells[cell] != Cell::Wall {
                for turn in turns {
                    let next = cell.wrapping_add_signed(self.main[turn]);
                    let beyond = if self.cells[next] == Cell::Plain { self.runs[next][turn] } else { 0 };
                    self.runs[cell][turn] = beyond.saturating_add(1);
                }
            }
        };
        (0..count).for_each(|cell| measure(cell, [backward[0], backward[1]]));
        (0..count).rev().for_each(|cell| measure(cell, [forward[0], forward[1]]));
    }

    pub fn junctions(&self) -> std::ops::Range<u32> {
        self.first_junction..self.first_junction + self.junction_cells.len() as u32
    }

    #[inline]
    pub fn cell_at(&self, point: Point) -> usize {
        (point.y() - self.origin[1]) as usize * self.stride + (point.x() - self.origin[0]) as usize
    }

    #[inline]
    pub fn cell_of(&self, junction: u32) -> usize {
        self.junction_cells[(junction - self.first_junction) as usize] as usize
    }

    #[inline]
    pub fn point_at(&self, cell: usize) -> Point {
        let (cell, stride) = (cell as u32, self.stride as u32);
        Point::new(self.origin[0] + f64::from(cell % stride), self.origin[1] + f64::from(cell / stride))
            .on_layer(self.layer)
    }

    #[inline]
    pub fn junction_at(&self, cell: usize) -> Option<u32> {
        (self.cells[cell] == Cell::Junction).then(|| {
            let (marks, first) = self.numbering[cell / 64];
            first + (marks & ((1 << (cell % 64)) - 1)).count_ones()
        })
    }

    #[inline]
    pub(super) fn is_open(&self, cell: usize) -> bool {
        self.cells[cell] != Cell::Wall
    }

    /// Whether the slant between the main steps `turn` and `turn + 1` is legal from `cell`.
    #[inline]
    pub(super) fn may_slant(&self, cell: usize, turn: usize) -> bool {
        let (a, b) = (self.main[turn], self.main[(turn + 1) % 4]);
        let open = |offset: isize| self.is_open(cell.wrapping_add_signed(offset));
        open(a + b) & (self.cuts_corners | open(a) & open(b))
    }

    /// The main steps to the first cell that is not plain, and that cell. It may give up past `limit`.
    #[inline]
    pub(super) fn run(&self, mut cell: usize, turn: usize, limit: usize) -> (usize, usize) {
        let mut steps = 0;
        loop {
            let run = self.runs[cell][turn];
            steps += usize::from(run);
            cell = cell.wrapping_add_signed(self.main[turn] * isize::from(run));
            if run < u8::MAX || steps > limit || self.cells[cell] != Cell::Plain {
                return (steps, cell);
            }
        }
    }

    /// Reports a junction within `limit` main steps, and returns how many of those steps are plain.
    #[inline(always)]
    fn look(
        &self,
        from: usize,
        turn: usize,
        limit: usize,
        slanted: f64,
        found: &mut impl FnMut(u32, f64),
    ) -> usize {
        if limit == 0 {
            return 0;
        }
        let (steps, end) = self.run(from, turn, limit);
        if steps <= limit
            && let Some(junction) = self.junction_at(end)
        {
            found(junction, slanted + steps as f64);
        }
        limit.min(steps - 1)
    }

    /// Reads what a [`scan`](Self::scan) will need first, so that the misses in the cache overlap.
    #[inline(always)]
    pub fn fetch_around(&self, cell: usize) {
        let mut sum = 0;
        for turn in 0..4 {
            for slants in 1..=16 {
                let here = cell
                    .wrapping_add_signed((self.main[turn] + self.main[(turn + 1) % 4]) * slants)
                    .min(self.cells.len() - 1);
                sum ^= self.runs[here][0] ^ self.cells[here] as u8;
            }
        }
        std::hint::black_box(sum);
    }

    /// Calls `found(junction, distance)` for each junction that a walk of open-ground length reaches
    /// from `cell`, unless such a walk can pass another junction. O(the free slants from `cell`).
    #[inline(always)]
    pub fn scan(&self, cell: usize, mut found: impl FnMut(u32, f64)) {
        let mut reach = [0; 4];
        for (turn, reach) in reach.iter_mut().enumerate() {
            *reach = self.look(cell, turn, usize::MAX, 0.0, &mut found);
        }
        let mut on_slants = [None; 4];
        for turn in 0..4 {
            let next = (turn + 1) % 4;
            // Whatever lies farther out than the last row's end is behind a junction.
            let mut limits = [reach[turn], reach[next]];
            let (mut here, mut slants) = (cell, 0.0);
            while self.may_slant(here, turn) {
                here = here.wrapping_add_signed(self.main[turn] + self.main[next]);
                slants += 1.0;
                let slanted = slants * self.slant_distance;
                if let Some(junction) = self.junction_at(here) {
                    on_slants[turn] = Some((junction, slanted));
                    break;
                }
                limits[0] = self.look(here, turn, limits[0], slanted, &mut found);
                limits[1] = self.look(here, next, limits[1], slanted, &mut found);
            }
        }
        on_slants.into_iter().flatten().for_each(|(junction, distance)| found(junction, distance));
    }
}
