//! Inputs for eighty-six. On a plain random board some target is nearly always out of reach.

use gridhop::Moves;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::generated::{Generated, Random, are_distinct_within};
use crate::contest::{Board, Cell, Method, point};

fn share_a_colour(a: Cell, b: Cell) -> bool {
    Moves::Diagonal.distance(point(a), point(b)).is_some()
}

fn steps(a: Cell, b: Cell) -> i32 {
    Moves::Diagonal.distance(point(a), point(b)).expect("the cells share a colour") as i32
}

impl Board {
    fn without_targets(size: i32, random: &mut Random) -> Self {
        Self { size, mover: [0; 2].map(|_| random.random_range(0..size)), targets: Vec::new() }
    }

    /// The free cells of the mover's colour, or of the other one, shuffled.
    fn free_cells(&self, same_colour: bool, random: &mut Random) -> Vec<Cell> {
        let (taken, all) =
            (self.cells(), (0..self.size.pow(2)).map(|place| [place % self.size, place / self.size]));
        let fits = |cell: &Cell| share_a_colour(*cell, self.mover) == same_colour;
        let mut cells: Vec<_> = all.filter(|cell| fits(cell) && !taken.contains(cell)).collect();
        cells.shuffle(random);
        cells
    }

    /// Adds up to `count` reachable targets, those with the least `rank` first.
    fn with_targets(mut self, count: usize, random: &mut Random, rank: impl Fn(Cell, Cell) -> i32) -> Self {
        let mut cells = self.free_cells(true, random);
        cells.sort_by_cached_key(|&cell| rank(self.mover, cell));
        self.targets.extend(cells.into_iter().take(count));
        self
    }

    fn defeats_nearest_first(&self) -> bool {
        let (mut left, mut here, mut time) = (self.targets.clone(), self.mover, 0);
        while let Some(nearest) = (0..left.len()).min_by_key(|&target| steps(here, left[target])) {
            time += steps(here, left[nearest]);
            here = left.remove(nearest);
        }
        self.least_time(Method::Planner) != Ok(Some(time.into()))
    }
}

impl Generated for Board {
    fn sample() -> Self {
        Self { size: 5, mover: [2, 2], targets: vec![[0, 0], [3, 1], [4, 4]] }
    }

    fn for_mistake(turn: usize, random: &mut Random) -> Self {
        let size = random.random_range([3..=7, 2..=4, 8..=20, 90..=Self::LARGEST][turn / 9 % 4].clone());
        let (board, count) =
            (Self::without_targets(size, random), random.random_range(1..Self::MOST_TARGETS));
        let anywhere = |_, _| 0;
        match turn % 9 {
            0 => board.with_targets(count.min(3), random, anywhere),
            1 if (turn / 9).is_multiple_of(8) => Self::without_targets(1, random),
            1 if turn / 9 % 8 < 3 => board,
            2 => {
                let mut board = board.with_targets(count - 1, random, anywhere);
                board.targets.extend(board.free_cells(false, random).pop());
                board
            }
            3 => {
                let attempt = || {
                    Self::without_targets(size.max(9), random).with_targets(count.max(3), random, anywhere)
                };
                std::iter::repeat_with(attempt)
                    .find(Self::defeats_nearest_first)
                    .expect("the attempts never end")
            }
            // On the mover's own diagonals, every route crosses its track.
            4 => board.with_targets(count.min(4), random, |mover, cell| {
                ((mover[0] - cell[0]).abs() - (mover[1] - cell[1]).abs()).abs()
            }),
            5 => board.with_targets(count, random, |_, [x, y]| x.min(y).min(size - 1 - x.max(y))),
            // One far target makes every order of the near ones look cheap until its last step.
            6 if (turn / 9).is_multiple_of(4) => {
                let corner = *[0, Self::LARGEST - 1].choose(random).expect("there is a choice");
                let board = Self { size: Self::LARGEST, mover: [corner; 2], targets: Vec::new() };
                board.with_targets(Self::MOST_TARGETS - 1, random, steps).with_targets(
                    1,
                    random,
                    |mover, cell| -steps(mover, cell),
                )
            }
            7 if turn / 9 % 2 == 1 => board.with_targets(Self::MOST_TARGETS, random, anywhere),
            _ => board.with_targets(count, random, anywhere),
        }
    }

    fn is_legal(&self) -> bool {
        (1..=Self::LARGEST).contains(&self.size)
            && self.targets.len() <= Self::MOST_TARGETS
            && are_distinct_within(&self.cells(), self.size - 1)
    }

    fn variations(&self) -> Vec<Self> {
        let cells = self.cells();
        let cropped = |cells: Vec<Cell>| {
            let low = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
            let cells: Vec<_> = cells.iter().map(|cell| [cell[0] - low[0], cell[1] - low[1]]).collect();
            Self {
                size: cells.as_flattened().iter().max().unwrap_or(&0) + 1,
                mover: cells[0],
                targets: cells[1..].to_vec(),
            }
        };
        let mut variations = vec![cropped(cells.clone()), Self { size: self.size - 1, ..self.clone() }];
        for gone in 0..self.targets.len() {
            variations.push(self.clone());
            variations.last_mut().expect("one was just added").targets.remove(gone);
        }
        // Every change keeps each cell's colour.
        for divisor in [4, 2] {
            let closer = |&cell: &Cell| {
                let [x, y] = cell.map(|value| value / divisor);
                if share_a_colour(cell, [x, y]) { [x, y] } else { [x, y + 1] }
            };
            variations.push(cropped(cells.iter().map(closer).collect()));
        }
        for (moved, shift) in (0..cells.len())
            .flat_map(|moved| [[16, 0], [0, 16], [2, 0], [0, 2], [1, 1]].map(|shift| (moved, shift)))
        {
            let shifted = |cell: Cell| [cell[0] - shift[0], cell[1] - shift[1]];
            let is_beyond =
                |cell: Cell| (0..2).all(|axis| shift[axis] == 0 || cell[axis] >= cells[moved][axis]);
            variations.push(cropped(
                cells.iter().map(|&cell| if is_beyond(cell) { shifted(cell) } else { cell }).collect(),
            ));
            variations.push(cropped(
                cells.iter().map(|&cell| if cell == cells[moved] { shifted(cell) } else { cell }).collect(),
            ));
        }
        variations
    }

    fn cells(&self) -> Vec<Cell> {
        [&[self.mover], &self.targets[..]].concat()
    }
}
