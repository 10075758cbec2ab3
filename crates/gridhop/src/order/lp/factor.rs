//! The basis as a sparse LU factorisation, with its later changes in product form.

/// A sparse vector's entry: an index and a value.
pub(super) type Entry = (u32, f64);

const TINY: f64 = 1e-13;

/// Sparse vectors, one after another, each with a pivot.
#[derive(Default)]
struct Vectors {
    /// The pivot's index and value, and where the entries end.
    heads: Vec<(u32, f64, u32)>,
    entries: Vec<Entry>,
}

impl Vectors {
    fn truncate(&mut self, len: usize) {
        self.heads.truncate(len);
        self.entries.truncate(self.heads.last().map_or(0, |head| head.2 as usize));
    }

    fn close(&mut self, index: u32, value: f64) {
        self.heads.push((index, value, self.entries.len() as u32));
    }

    #[inline(always)]
    fn get(&self, number: usize) -> (usize, f64, &[Entry]) {
        let (index, value, end) = self.heads[number];
        let start = if number == 0 { 0 } else { self.heads[number - 1].2 };
        (index as usize, value, &self.entries[start as usize..end as usize])
    }

    /// Divides by each pivot in turn, and subtracts that multiple of the vector.
    #[inline(always)]
    fn scatter(&self, numbers: impl Iterator<Item = usize>, dense: &mut [f64]) {
        for number in numbers {
            let known = dense[self.heads[number].0 as usize];
            if known.abs() > TINY {
                let (index, pivot, entries) = self.get(number);
                let solved = known / pivot;
                dense[index] = solved;
                entries.iter().for_each(|&(other, value)| dense[other as usize] -= value * solved);
            }
        }
    }

    /// The transpose of `scatter`.
    #[inline(always)]
    fn gather(&self, dense: &mut [f64]) {
        for number in (0..self.heads.len()).rev() {
            let (index, pivot, entries) = self.get(number);
            let mut sums = [0.0; 4];
            let (fours, rest) = entries.as_chunks::<4>();
            for four in fours {
                (0..4).for_each(|lane| sums[lane] += four[lane].1 * dense[four[lane].0 as usize]);
            }
            rest.iter().for_each(|&(other, value)| sums[0] += value * dense[other as usize]);
            dense[index] = (dense[index] - (sums[0] + sums[1] + sums[2] + sums[3])) / pivot;
        }
    }
}

/// Each basic column takes the place of its pivot's row, so that solving works in one array.
#[derive(Default)]
pub(super) struct Factor {
    lower: Vectors,
    upper_columns: Vectors,
    upper_rows: Vectors,
    updates: Vectors,
    /// The part not yet eliminated: each row's entries, and each column's rows and their number.
    rows: Vec<Vec<Entry>>,
    columns: Vec<Vec<u32>>,
    counts: Vec<u32>,
    places: Vec<u32>,
}

const OPEN: u32 = u32::MAX;

impl Factor {
    /// Factorises `basis`, and returns the row that each of its columns stands at; `None` if it is singular.
    /// Singletons go first, and then the sparsest column with its sparsest row that is large enough.
    pub fn rebuild<'c>(&mut self, basis: impl ExactSizeIterator<Item = &'c [Entry]>) -> Option<Vec<u32>> {
        let size = basis.len();
        [&mut self.lower, &mut self.upper_rows, &mut self.updates]
            .into_iter()
            .for_each(|vectors| vectors.truncate(0));
        self.rows.resize_with(size, Vec::new);
        self.columns.resize_with(size, Vec::new);
        self.rows.iter_mut().for_each(Vec::clear);
        self.counts.clear();
        self.places.resize(size, OPEN);
        for (column, entries) in basis.enumerate() {
            self.columns[column].clear();
            self.columns[column].extend(entries.iter().map(|&(row, _)| row));
            self.counts.push(entries.len() as u32);
            entries.iter().for_each(|&(row, value)| self.rows[row as usize].push((column as u32, value)));
        }
        let mut row_of = vec![OPEN; size];
        let mut open_columns: Vec<u32> = (0..size as u32).collect();
        let mut lone_columns: Vec<u32> =
            open_columns.iter().copied().filter(|&column| self.counts[column as usize] == 1).collect();
        let mut lone_rows: Vec<u32> =
            (0..size as u32).filter(|&row| self.rows[row as usize].len() == 1).collect();
        while self.upper_rows.heads.len() < size {
            let mut lone_column =
                std::iter::from_fn(|| lone_columns.pop()).filter(|&column| row_of[column as usize] == OPEN);
            let column = lone_column.next().or_else(|| {
                std::iter::from_fn(|| lone_rows.pop()).find_map(|row| {
                    Some(self.rows[row as usize].first().filter(|_| self.rows[row as usize].len() == 1)?.0)
                })
            });
            let column = column.or_else(|| {
                open_columns.retain(|&column| row_of[column as usize] == OPEN);
                open_columns.iter().copied().min_by_key(|&column| self.counts[column as usize])
            })?;
            row_of[column as usize] = self.eliminate(column, &mut lone_columns, &mut lone_rows)?;
        }
        self.upper_rows.entries.iter_mut().for_each(|(column, _)| *column = row_of[*column as usize]);
        self.transpose_upper();
        Some(row_of)
    }

    /// Pivots in `column`, and returns the row. An eliminated row is left empty.
    fn eliminate(
        &mut self,
        column: u32,
        lone_columns: &mut Vec<u32>,
        lone_rows: &mut Vec<u32>,
    ) -> Option<u32> {
        let start = self.lower.entries.len();
        for &row in &self.columns[column as usize] {
            let entries = &mut self.rows[row as usize];
            if let Some(place) = entries.iter().position(|entry| entry.0 == column) {
                self.lower.entries.push((row, entries.swap_remove(place).1));
            }
        }
        let found = &self.lower.entries[start..];
        let largest = found.iter().map(|entry| entry.1.abs()).fold(1e-8, f64::max);
        let stable = (0..found.len()).filter(|&place| found[place].1.abs() >= 0.1 * largest);
        let place = stable.min_by_key(|&place| self.rows[found[place].0 as usize].len())?;
        let (pivot_row, pivot) = self.lower.entries.swap_remove(start + place);

        let first = self.upper_rows.entries.len();
        self.upper_rows.entries.append(&mut self.rows[pivot_row as usize]);
        self.upper_rows.close(pivot_row, pivot);
        let pivot_entries = &self.upper_rows.entries[first..];
        for (row, multiple) in &mut self.lower.entries[start..] {
            *multiple /= pivot;
            let entries = &mut self.rows[*row as usize];
            if !pivot_entries.is_empty() {
                (0..).zip(entries.iter()).for_each(|(place, entry)| self.places[entry.0 as usize] = place);
                for &(other, value) in pivot_entries {
                    match self.places[other as usize] {
                        OPEN => {
                            entries.push((other, -*multiple * value));
                            self.columns[other as usize].push(*row);
                            self.counts[other as usize] += 1;
                        }
                        place => entries[place as usize].1 -= *multiple * value,
                    }
                }
                entries.retain(|&(other, value)| {
                    self.places[other as usize] = OPEN;
                    self.counts[other as usize] -= u32::from(value.abs() <= TINY);
                    value.abs() > TINY
                });
            }
            lone_rows.extend((entries.len() == 1).then_some(*row));
        }
        for &(other, _) in pivot_entries {
            self.counts[other as usize] -= 1;
            lone_columns.extend((self.counts[other as usize] == 1).then_some(other));
        }
        if self.lower.entries.len() > start {
            self.lower.close(pivot_row, 1.0);
        }
        Some(pivot_row)
    }

    fn transpose_upper(&mut self) {
        let (rows, columns) = (&self.upper_rows, &mut self.upper_columns);
        self.counts.fill(0);
        rows.entries.iter().for_each(|&(column, _)| self.counts[column as usize] += 1);
        columns.heads.clear();
        let mut end = 0;
        for &(index, pivot, _) in &rows.heads {
            let count = std::mem::replace(&mut self.counts[index as usize], end);
            end += count;
            columns.heads.push((index, pivot, end));
        }
        columns.entries.resize(end as usize, (0, 0.0));
        for number in 0..rows.heads.len() {
            let (row, _, entries) = rows.get(number);
            for &(column, value) in entries {
                columns.entries[self.counts[column as usize] as usize] = (row as u32, value);
                self.counts[column as usize] += 1;
            }
        }
    }

    /// Replaces `dense` by the basis's inverse times it.
    pub fn solve(&self, dense: &mut [f64]) {
        self.lower.scatter(0..self.lower.heads.len(), dense);
        self.upper_columns.scatter((0..self.upper_columns.heads.len()).rev(), dense);
        self.updates.scatter(0..self.updates.heads.len(), dense);
    }

    /// The same with the transpose.
    pub fn solve_transposed(&self, dense: &mut [f64]) {
        self.updates.gather(dense);
        self.upper_rows.scatter(0..self.upper_rows.heads.len(), dense);
        self.lower.gather(dense);
    }

    /// Puts at `row` the column whose solved form has the nonzero `entries`.
    pub fn replace(&mut self, row: u32, pivot: f64, entries: &[Entry]) {
        self.updates.entries.extend(entries.iter().filter(|entry| entry.0 != row));
        self.updates.close(row, pivot);
    }

    pub fn update_count(&self) -> usize {
        self.updates.heads.len()
    }

    pub fn forget_updates_from(&mut self, count: usize) {
        self.updates.truncate(count);
    }

    /// The entries that a solve may touch: those of the factors, and those of the updates.
    pub fn sizes(&self) -> (usize, usize) {
        (
            self.upper_rows.heads.len() + self.upper_rows.entries.len() + self.lower.entries.len(),
            self.updates.entries.len(),
        )
    }
}
