//! Gaussian elimination of a sparse basis. Most of it is triangular already, and needs no arithmetic.

use super::lists::Lists;
use super::vector::{Entry, Link, TINY};

const OPEN: u32 = u32::MAX;

/// Columns with this many entries or more are all as bad as each other.
const BUCKETS: usize = 32;

#[derive(Default)]
pub(super) struct Elimination {
    /// The pivots in order, and each row's and column's *place* among them.
    pub pivots: Vec<f64>,
    pub place_of_row: Vec<u32>,
    pub place_of_column: Vec<u32>,
    /// From a pivot's row to another row.
    pub lower: Vec<Link>,
    /// From another column to a pivot's row.
    pub upper: Vec<Link>,
    /// The basis row by row.
    given: Lists<Entry>,
    /// The part not yet eliminated: each row's entries, and each column's rows and their number.
    rows: Vec<Vec<Entry>>,
    columns: Vec<Vec<u32>>,
    counts: Vec<u32>,
    /// Columns by their counts, past or present.
    buckets: [Vec<u32>; BUCKETS],
    lone_rows: Vec<u32>,
    /// Where each column is in the row that is being changed.
    positions: Vec<u32>,
    found: Vec<Entry>,
}

impl Elimination {
    /// Singletons go first, and then the sparsest column with its sparsest row that is large enough. `None` if
    /// the basis is singular.
    pub fn run(&mut self, basis: &[&[Entry]]) -> Option<()> {
        let size = basis.len();
        for places in [&mut self.place_of_row, &mut self.place_of_column, &mut self.positions] {
            places.clear();
            places.resize(size, OPEN);
        }
        self.pivots.clear();
        self.lower.clear();
        self.upper.clear();
        self.rows.resize_with(size, Vec::new);
        self.columns.resize_with(size, Vec::new);
        let columns = (0..).zip(basis);
        self.given.fill(
            size,
            columns.flat_map(|(column, entries)| {
                entries.iter().map(move |&(row, value)| (row, (column, value)))
            }),
        );
        self.take_lone_columns(basis)?;
        self.take_lone_rows(basis)?;

        self.buckets.iter_mut().for_each(Vec::clear);
        self.lone_rows.clear();
        for (column, entries) in
            basis.iter().enumerate().filter(|&(column, _)| self.place_of_column[column] == OPEN)
        {
            self.columns[column].clear();
            let rows = entries.iter().map(|entry| entry.0);
            self.columns[column].extend(rows.filter(|&row| self.place_of_row[row as usize] == OPEN));
            self.counts[column] = self.columns[column].len() as u32;
            self.buckets[self.columns[column].len().min(BUCKETS - 1)].push(column as u32);
        }
        for row in (0..size).filter(|&row| self.place_of_row[row] == OPEN) {
            self.rows[row].clear();
            self.rows[row].extend(
                self.given[row].iter().filter(|entry| self.place_of_column[entry.0 as usize] == OPEN),
            );
        }
        while self.pivots.len() < size {
            let column = self.next_column()?;
            self.eliminate(column)?;
        }
        Some(())
    }

    fn note_pivot(&mut self, row: u32, column: u32, pivot: f64) {
        let place = self.pivots.len() as u32;
        (self.place_of_row[row as usize], self.place_of_column[column as usize]) = (place, place);
        self.pivots.push(pivot);
    }

    /// First come, first served, so that neighbouring steps of a solve do not wait for each other.
    fn take_lone_columns(&mut self, basis: &[&[Entry]]) -> Option<()> {
        self.counts.clear();
        self.counts.extend(basis.iter().map(|entries| entries.len() as u32));
        let mut lone: Vec<_> =
            (0..basis.len() as u32).filter(|&column| self.counts[column as usize] == 1).collect();
        let mut next = 0;
        while let Some(&column) = lone.get(next) {
            next += 1;
            let &(row, pivot) =
                basis[column as usize].iter().find(|entry| self.place_of_row[entry.0 as usize] == OPEN)?;
            self.note_pivot(row, column, pivot);
            for &(other, factor) in self.given[row as usize].iter().filter(|entry| entry.0 != column) {
                self.upper.push(Link { from: other, to: row, factor });
                self.counts[other as usize] -= 1;
                lone.extend((self.counts[other as usize] == 1).then_some(other));
            }
        }
        Some(())
    }

    fn take_lone_rows(&mut self, basis: &[&[Entry]]) -> Option<()> {
        // No column that is taken has an entry in an open row.
        self.counts.clear();
        let rows = (0..basis.len()).map(|row| &self.given[row]).zip(&self.place_of_row);
        self.counts
            .extend(rows.map(|(entries, &place)| if place == OPEN { entries.len() as u32 } else { 0 }));
        let mut lone: Vec<_> =
            (0..basis.len() as u32).filter(|&row| self.counts[row as usize] == 1).collect();
        let mut next = 0;
        while let Some(&row) = lone.get(next) {
            next += 1;
            let &(column, pivot) = self.given[row as usize]
                .iter()
                .find(|entry| self.place_of_column[entry.0 as usize] == OPEN)?;
            self.note_pivot(row, column, pivot);
            for &(other, value) in
                basis[column as usize].iter().filter(|entry| self.place_of_row[entry.0 as usize] == OPEN)
            {
                self.lower.push(Link { from: row, to: other, factor: value / pivot });
                self.counts[other as usize] -= 1;
                lone.extend((self.counts[other as usize] == 1).then_some(other));
            }
        }
        Some(())
    }

    fn next_column(&mut self) -> Option<u32> {
        for count in 0..BUCKETS {
            while count == 2
                && let Some(row) = self.lone_rows.pop()
            {
                if let [(column, _)] = self.rows[row as usize][..]
                    && self.place_of_row[row as usize] == OPEN
                {
                    return Some(column);
                }
            }
            while let Some(column) = self.buckets[count].pop() {
                let is_current = (self.counts[column as usize] as usize).min(BUCKETS - 1) == count;
                if is_current && self.place_of_column[column as usize] == OPEN {
                    return Some(column);
                }
            }
        }
        None
    }

    /// The pivot's row is left empty.
    fn eliminate(&mut self, column: u32) -> Option<()> {
        self.found.clear();
        for &row in &self.columns[column as usize] {
            let entries = &mut self.rows[row as usize];
            if let Some(position) = entries.iter().position(|entry| entry.0 == column) {
                self.found.push((row, entries.swap_remove(position).1));
            }
        }
        let found = &self.found;
        let largest = found.iter().map(|entry| entry.1.abs()).fold(1e-8, f64::max);
        let stable = (0..found.len()).filter(|&position| found[position].1.abs() >= 0.1 * largest);
        let position = stable.min_by_key(|&position| self.rows[found[position].0 as usize].len())?;
        let (pivot_row, pivot) = self.found.swap_remove(position);
        self.note_pivot(pivot_row, column, pivot);

        let first = self.upper.len();
        let links = self.rows[pivot_row as usize].drain(..).map(|(from, factor)| Link {
            from,
            to: pivot_row,
            factor,
        });
        self.upper.extend(links);
        let pivot_entries = &self.upper[first..];
        for &(row, value) in &self.found {
            let (entries, multiple) = (&mut self.rows[row as usize], value / pivot);
            self.lower.push(Link { from: pivot_row, to: row, factor: multiple });
            // A stale position names another column, or none.
            (0..)
                .zip(entries.iter())
                .for_each(|(position, entry)| self.positions[entry.0 as usize] = position);
            let mut has_cancelled = false;
            for &Link { from: other, factor, .. } in pivot_entries {
                match entries
                    .get_mut(self.positions[other as usize] as usize)
                    .filter(|entry| entry.0 == other)
                {
                    Some(entry) => {
                        entry.1 -= multiple * factor;
                        has_cancelled |= entry.1.abs() <= TINY;
                        self.counts[other as usize] -= u32::from(entry.1.abs() <= TINY);
                    }
                    None if (multiple * factor).abs() <= TINY => {}
                    None => {
                        entries.push((other, -multiple * factor));
                        self.columns[other as usize].push(row);
                        self.counts[other as usize] += 1;
                    }
                }
            }
            if has_cancelled {
                entries.retain(|entry| entry.1.abs() > TINY);
            }
            self.lone_rows.extend((entries.len() == 1).then_some(row));
        }
        for link in pivot_entries {
            self.counts[link.from as usize] -= 1;
            self.buckets[(self.counts[link.from as usize] as usize).min(BUCKETS - 1)].push(link.from);
        }
        Some(())
    }
}
