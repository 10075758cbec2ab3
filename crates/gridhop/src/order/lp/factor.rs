//! The basis as a sparse LU factorisation, with Forrest and Tomlin's updates.
//!
//! An update moves a place to the end of the upper triangle. The old entries of its row and column stay where
//! they are and are passed over, so updates are only ever appended, and a trial can take them back.

use std::ops::Range;

use super::elimination::Elimination;
use super::vector::{Entry, Link, TINY, Triangle, Vector};

struct Update {
    place: usize,
    /// The multiples of other rows that clear the place's row.
    clearing: Range<usize>,
    /// The new column of the upper triangle, without its pivot.
    spike: Range<usize>,
    inverse_pivot: f64,
    /// The number of the later update at the same place, if there is one.
    successor: usize,
}

/// Rows and basic columns both go by their places in the order of elimination, so that solving works in one array.
#[derive(Default)]
pub(super) struct Factor {
    elimination: Elimination,
    pub row_at: Vec<u32>,
    lower: Triangle<true>,
    upper: Triangle<false>,
    lower_transposed: Triangle<false>,
    upper_transposed: Triangle<true>,
    inverse_pivots: Vec<f64>,
    updates: Vec<Update>,
    entries: Vec<Entry>,
    /// A bit for each place that has an update.
    replaced: Vec<u64>,
    /// The parts of the next update, which the solves for its row and its column leave behind.
    clearing: (Vec<Entry>, usize),
    spike: (Vec<Entry>, usize),
    /// The values at replaced places, while the old entries run over them.
    set_aside: Vec<f64>,
}

impl Factor {
    /// Factorises `basis`, and returns the place of each of its columns; `None` if it is singular.
    pub fn rebuild(&mut self, basis: &[&[Entry]]) -> Option<&[u32]> {
        let size = basis.len();
        self.replaced.resize(size.div_ceil(64), 0);
        self.forget_updates_from(0);
        self.elimination.run(basis)?;
        let Elimination { pivots, place_of_row, place_of_column, lower, upper, .. } = &mut self.elimination;
        self.inverse_pivots.clear();
        self.inverse_pivots.extend(pivots.iter().map(|pivot| 1.0 / pivot));
        self.row_at.resize(size, 0);
        (0..).zip(place_of_row.iter()).for_each(|(row, &place)| self.row_at[place as usize] = row);
        for link in lower.iter_mut() {
            (link.from, link.to) = (place_of_row[link.from as usize], place_of_row[link.to as usize]);
        }
        for link in upper.iter_mut() {
            (link.from, link.to) = (place_of_column[link.from as usize], place_of_row[link.to as usize]);
            link.factor *= self.inverse_pivots[link.from as usize];
        }
        let turned = |&Link { from, to, factor }: &Link| Link { from: to, to: from, factor };
        self.lower.fill(size, lower.iter().copied());
        self.upper.fill(size, upper.iter().copied());
        self.lower_transposed.fill(size, lower.iter().map(turned));
        self.upper_transposed.fill(size, upper.iter().map(turned));
        Some(place_of_column)
    }

    #[inline(always)]
    pub fn place_of(&self, row: u32) -> usize {
        self.elimination.place_of_row[row as usize] as usize
    }

    /// Replaces `vector` by the basis's inverse times it. With `may_enter`, its first can [`replace`](Self::replace) a column.
    pub fn solve<const N: usize>(&mut self, vector: &mut Vector<N>, may_enter: bool) {
        self.lower.solve(vector, &[]);
        for Update { place, clearing, .. } in &self.updates {
            vector
                .set(*place, vector.subtract_product(vector.values[*place], &self.entries[clearing.clone()]));
        }
        if may_enter {
            self.spike.1 = vector.entries(TINY, &mut self.spike.0).len();
        }
        self.set_aside.clear();
        for update in current(&self.updates).rev() {
            let solved = vector.values[update.place].map(|value| value * update.inverse_pivot);
            vector.subtract(&self.entries[update.spike.clone()], solved);
            self.set_aside.extend(solved);
        }
        self.upper.solve(vector, &self.replaced);
        vector.scale(&self.inverse_pivots);
        for (update, &solved) in current(&self.updates).rev().zip(self.set_aside.as_chunks().0) {
            vector.set(update.place, solved);
        }
    }

    /// The same with the transpose. With `may_leave`, `vector` is 0 but for the place to [`replace`](Self::replace).
    pub fn solve_transposed(&mut self, vector: &mut Vector<1>, may_leave: bool) {
        self.set_aside.clear();
        self.set_aside.extend(current(&self.updates).map(|update| vector.values[update.place][0]));
        vector.scale(&self.inverse_pivots);
        self.upper_transposed.solve(vector, &self.replaced);
        self.updates.iter().for_each(|update| vector.values[update.place] = [0.0]);
        for (update, &given) in current(&self.updates).zip(&self.set_aside) {
            let [left] = vector.subtract_product([given], &self.entries[update.spike.clone()]);
            vector.set(update.place, [left * update.inverse_pivot]);
        }
        if may_leave {
            self.clearing.1 = vector.entries(TINY, &mut self.clearing.0).len();
        }
        for Update { place, clearing, .. } in self.updates.iter().rev() {
            if vector.values[*place] != [0.0] {
                vector.subtract(&self.entries[clearing.clone()], vector.values[*place]);
            }
        }
        self.lower_transposed.solve(vector, &[]);
    }

    /// Puts at `place` the column that was last solved for. `pivot` is its entry there, times the value with
    /// which the transposed solve began. `None` if that is too unstable.
    pub fn replace(&mut self, place: usize, pivot: f64) -> Option<()> {
        let (clearing, spike) = (&self.clearing.0[..self.clearing.1], &self.spike.0[..self.spike.1]);
        let is_other = |entry: &&Entry| entry.0 as usize != place;
        let own = clearing[clearing.binary_search_by_key(&(place as u32), |entry| entry.0).ok()?].1;
        let (first, factor) = (self.entries.len(), -1.0 / own);
        self.entries.extend(clearing.iter().filter(is_other).map(|&(other, value)| (other, value * factor)));
        let middle = self.entries.len();
        self.entries.extend(spike.iter().filter(is_other));
        let number = self.updates.len();
        if let Some(earlier) = self.updates.iter_mut().rfind(|update| update.place == place) {
            earlier.successor = number;
        }
        self.replaced[place / 64] |= 1 << (place % 64);
        let (clearing, spike) = (first..middle, middle..self.entries.len());
        self.updates.push(Update {
            place,
            clearing,
            spike,
            inverse_pivot: own / pivot,
            successor: usize::MAX,
        });
        Some(())
    }

    pub fn update_count(&self) -> usize {
        self.updates.len()
    }

    pub fn forget_updates_from(&mut self, count: usize) {
        self.updates.truncate(count);
        self.entries.truncate(self.updates.last().map_or(0, |update| update.spike.end));
        self.replaced.fill(0);
        for update in &mut self.updates {
            self.replaced[update.place / 64] |= 1 << (update.place % 64);
            update.successor = if update.successor < count { update.successor } else { usize::MAX };
        }
    }

    /// The entries that a solve may touch: those of the factors, and those of the updates.
    pub fn sizes(&self) -> (usize, usize) {
        (self.row_at.len() + self.upper.len() + self.lower.len(), self.entries.len() + 8 * self.updates.len())
    }
}

/// The updates whose columns are still in the basis.
fn current(updates: &[Update]) -> impl DoubleEndedIterator<Item = &Update> {
    updates.iter().filter(|update| update.successor == usize::MAX)
}
