//! Inputs for teleport3. Plain random ones seldom need a teleport, so most are built around a route.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::generated::{Generated, Random, are_distinct_within};
use crate::contest::{Cell, Trip};

fn anywhere(span: i32, random: &mut Random) -> Cell {
    [0; 2].map(|_| random.random_range(0..=span))
}

fn near(cell: Cell, reach: i32, random: &mut Random) -> Cell {
    cell.map(|value| (value + random.random_range(-reach..=reach)).clamp(0, Trip::LARGEST))
}

/// The start, `used` teleports and the goal, each beside the one before.
fn chain(used: usize, span: i32, random: &mut Random) -> [Cell; 8] {
    let mut cells = [0; 8].map(|_| anywhere(span, random));
    let (reach, mut here) = (*[2, 2 + span / 40].choose(random).expect("there is a choice"), cells[0]);
    for link in 1..=used {
        cells[2 * link] = near(here, reach, random);
        here = cells[2 * link + 1];
    }
    cells[1] = near(here, reach, random);
    cells
}

/// Teleports along the way that each save a second, lose one, or tie with walking.
fn near_ties(span: i32, random: &mut Random) -> [Cell; 8] {
    let mut here = anywhere(span / 2, random);
    let mut step = |length: i32, random: &mut Random| {
        let east = random.random_range(0..=length);
        here = [here[0] + east, here[1] + length - east];
        here
    };
    let mut cells = [step(0, random); 8];
    for (place, cell) in cells.iter_mut().enumerate().skip(2) {
        let length = if place % 2 == 0 { 2 } else { Trip::TELEPORT_TIME };
        *cell = step(length + random.random_range(-1..=1), random);
    }
    cells[1] = step(1, random);
    cells
}

/// Points in the far corners, where two walks add up past 2³¹.
fn corners(random: &mut Random) -> [Cell; 8] {
    let reach = *[5, Trip::LARGEST / 10].choose(random).expect("there is a choice");
    [0; 8].map(|_| near(anywhere(1, random).map(|side| side * Trip::LARGEST), reach, random))
}

impl Generated for Trip {
    fn sample() -> Self {
        Self([[2, 1], [40, 31], [3, 3], [20, 18], [38, 30], [21, 20], [5, 40], [90, 2]])
    }

    fn for_mistake(turn: usize, random: &mut Random) -> Self {
        let span = [100, 1000, Self::LARGEST, 20][turn / 7 % 4];
        let mut cells = match turn % 7 {
            used @ ..4 => chain(used, span, random),
            4 => near_ties(span, random),
            5 => corners(random),
            _ => [0; 8].map(|_| anywhere(span, random)),
        };
        // Neither the order of the teleports nor that of any two ends may matter.
        let pairs = cells.as_chunks_mut::<2>().0;
        pairs[1..].shuffle(random);
        pairs.iter_mut().for_each(|pair| pair.shuffle(random));
        Self(cells)
    }

    fn is_legal(&self) -> bool {
        are_distinct_within(&self.0, Self::LARGEST)
    }

    fn variations(&self) -> Vec<Self> {
        let mut variations = Vec::new();
        let mut vary = |change: &dyn Fn(usize, usize, i32) -> i32| {
            variations.push(Self(std::array::from_fn(|cell| {
                [0, 1].map(|axis| change(cell, axis, self.0[cell][axis]))
            })));
        };
        [1000, 10, 2].into_iter().for_each(|divisor| vary(&|_, _, value| value / divisor));
        // A teleport that is not needed becomes a useless step beside the origin.
        for (link, column) in (1..4).flat_map(|link| (0..4).map(move |column| (link, column))) {
            vary(&|cell, axis, value| if cell / 2 == link { [column, cell as i32 % 2][axis] } else { value });
        }
        for (cell, axis) in (0..8).flat_map(|cell| [(cell, 0), (cell, 1)]) {
            // Closes the gap below this coordinate, and moves everything beyond it along.
            let own = self.0[cell][axis];
            let below =
                self.0.iter().map(|other| other[axis]).filter(|&other| other < own).max().unwrap_or(0);
            for shift in
                [own - below, own - below - 20, (own - below) / 2, 1].into_iter().filter(|&shift| shift > 0)
            {
                vary(&|_, other_axis, value| {
                    if other_axis == axis && value >= own { value - shift } else { value }
                });
            }
            let unit = 10_i32.pow(own.max(1).ilog10());
            for smaller in [0, own % 10, own / unit * unit, own - unit, own - 1] {
                vary(&|other, other_axis, value| {
                    if (other, other_axis) == (cell, axis) { smaller } else { value }
                });
            }
        }
        variations
    }

    fn cells(&self) -> Vec<Cell> {
        self.0.to_vec()
    }
}
