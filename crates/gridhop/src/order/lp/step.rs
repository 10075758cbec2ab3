//! One step of the dual simplex method, with steepest-edge pricing and a bound-flipping ratio test.

use super::model::{Lp, NOT_BASIC, PRIMAL_TOLERANCE, Scratch};

/// How far a reduced cost may be on the wrong side of 0.
pub(super) const DUAL_TOLERANCE: f64 = 1e-12;
const LEAST_PIVOT: f64 = 1e-7;
const ZERO: f64 = 1e-11;

/// A solve is dense if the last few have reached this share of the places.
const DENSE: f64 = 0.12;

/// With this share of the rows in it, the pivot row is quicker to work out by columns.
const DENSE_FOR_COLUMNS: f64 = 0.2;

pub(super) enum Step {
    Pivoted,
    Optimal,
    /// The duals can move along `inverse_row` for ever, and the objective rises this steeply.
    Unbounded {
        slope: f64,
    },
    Unstable,
}

impl Lp {
    pub(super) fn step(&mut self) -> Step {
        let Some((place, excess)) = self.leaving() else { return Step::Optimal };
        self.compute_inverse_row(place, excess.signum());
        if self.scratch.inverse_entries.1 as f64 > DENSE_FOR_COLUMNS * self.rows.len() as f64 {
            self.pivot_row_by_columns();
        } else {
            self.pivot_row_by_rows();
        }
        match self.ratio_test(excess.abs()) {
            Ok(entering) => self.pivot(place, excess, entering),
            Err(slope) => Step::Unbounded { slope },
        }
    }

    /// The place in the basis that is most out of bounds for its weight, and by how much.
    fn leaving(&mut self) -> Option<(usize, f64)> {
        let (state, mut best, mut best_score) = (&mut self.state, None, 0.0);
        for (number, word) in state.suspects.iter_mut().enumerate() {
            let mut bits = *word;
            while bits != 0 {
                let place = 64 * number + bits.trailing_zeros() as usize;
                let (outside, weight) = (state.outside[place], state.weights[place]);
                *word ^= u64::from(outside == 0.0) << (place % 64);
                if outside * outside > best_score * weight {
                    (best, best_score) = (Some(place), outside * outside / weight);
                }
                bits &= bits - 1;
            }
        }
        let (place, variable) = (best?, state.basis[best?] as usize);
        let is_low = state.values[variable] < state.bounds[variable][0];
        Some((place, if is_low { -state.outside[place] } else { state.outside[place] }))
    }

    /// With the `sign` that makes a dual step of t lower each reduced cost by t times its entry.
    pub(super) fn compute_inverse_row(&mut self, place: usize, sign: f64) {
        let Scratch { inverse_row, inverse_entries, typical_row, work, .. } = &mut self.scratch;
        let (factors, updates) = self.factor.sizes();
        inverse_row.reset(self.rows.len(), *typical_row > DENSE * self.rows.len() as f64);
        *inverse_row.at(place) = [sign];
        self.factor.solve_transposed(inverse_row, true);
        inverse_entries.1 = inverse_row.entries(ZERO, &mut inverse_entries.0).len();
        *typical_row += 0.1 * (inverse_entries.1 as f64 - *typical_row);
        *work += (inverse_row.reach().map_or(factors / 10, |reach| 2 * reach)
            + updates / 16
            + self.rows.len() / 100) as u64;
    }

    fn pivot_row_by_columns(&mut self) {
        let Scratch { inverse_row, inverse_by_row, touched, pivot_row, work, .. } = &mut self.scratch;
        inverse_by_row.clear();
        inverse_by_row
            .extend((0..self.rows.len() as u32).map(|row| inverse_row.values[self.factor.place_of(row)][0]));
        let (touched, found, by_row) = (&mut touched[..], &mut pivot_row.0[..], &inverse_by_row[..]);
        let (mut count, mut entries) = (0, 0);
        for (variable, &direction) in (0..).zip(&self.state.directions) {
            touched[count] = variable;
            count += usize::from(direction != 0);
        }
        for (found, &variable) in found.iter_mut().zip(&touched[..count]) {
            let column = &self.columns[variable as usize];
            *found = (variable, column.iter().map(|&(row, value)| value * by_row[row as usize]).sum());
            entries += column.len();
        }
        pivot_row.1 = count;
        *work += (count + entries / 10 + self.costs.len() / 10) as u64;
    }

    fn pivot_row_by_rows(&mut self) {
        let Scratch { inverse_entries, sums, touched, pivot_row, work, .. } = &mut self.scratch;
        let (sums, touched, mut count) = (&mut sums[..], &mut touched[..], 0);
        for &(place, multiple) in &inverse_entries.0[..inverse_entries.1] {
            let entries = &self.rows[self.factor.row_at[place as usize] as usize];
            for &(variable, value) in entries {
                // An entry that cancels keeps a trace, so that it is listed only once.
                let old = sums[variable as usize];
                touched[count] = variable;
                count += usize::from(old.to_bits() == 0);
                sums[variable as usize] = (old + multiple * value) + 1e-100;
            }
            *work += 1 + entries.len() as u64 / 8;
        }
        *work += count as u64 / 3;
        let (found, directions, mut kept) = (&mut pivot_row.0[..], &self.state.directions[..], 0);
        for &variable in &touched[..count] {
            found[kept] = (variable, std::mem::take(&mut sums[variable as usize]));
            kept += usize::from(directions[variable as usize] != 0);
        }
        pivot_row.1 = kept;
    }

    /// Passes breakpoints, flipping their variables, while the objective still rises. Among nearly
    /// tied ones the largest pivot wins. Fails with the final slope if it never stops rising.
    fn ratio_test(&mut self, mut slope: f64) -> Result<(usize, f64), f64> {
        let (Scratch { pivot_row, breakpoints, flipped, .. }, state) = (&mut self.scratch, &self.state);
        breakpoints.clear();
        flipped.clear();
        // No step passes a breakpoint that ends the rise all by itself, which leaves few to choose from.
        let mut farthest = 1e100;
        for &(variable, entry) in &pivot_row.0[..pivot_row.1] {
            let direction = f64::from(state.directions[variable as usize]);
            let (size, room) = (entry * direction, state.reduced[variable as usize] * direction);
            if crate::lanes::lesser(size - LEAST_PIVOT, farthest * size - room) >= 0.0 {
                let (step, [low, high]) = ((room / size).max(0.0), state.bounds[variable as usize]);
                breakpoints.push((step, size, variable));
                if size * (high - low) >= slope {
                    farthest = farthest.min(step + DUAL_TOLERANCE / size);
                }
            }
        }
        breakpoints.retain(|&(step, ..)| step <= farthest);
        while !breakpoints.is_empty() {
            let reaches = breakpoints.iter().map(|&(step, size, _)| step + DUAL_TOLERANCE / size);
            let reach = reaches.fold(f64::INFINITY, crate::lanes::lesser);
            let (before, mut largest) = (flipped.len(), (0.0, 0));
            breakpoints.retain(|&(step, size, variable)| {
                if step <= reach {
                    let [low, high] = state.bounds[variable as usize];
                    slope -= size * (high - low);
                    flipped.push(variable);
                    largest = if size > largest.0 { (size, variable as usize) } else { largest };
                }
                step > reach
            });
            if slope <= PRIMAL_TOLERANCE {
                flipped.truncate(before);
                return Ok((largest.1, largest.0 * f64::from(state.directions[largest.1])));
            }
        }
        Err(slope)
    }

    /// The entering variable comes with its entry in the pivot row.
    fn pivot(&mut self, place: usize, excess: f64, (entering, row_entry): (usize, f64)) -> Step {
        let Scratch { inverse_entries, column, typical_reach, work, .. } = &mut self.scratch;
        let (factors, updates) = self.factor.sizes();
        // The second vector is what the weights need.
        column.reset(self.rows.len(), *typical_reach > DENSE * self.rows.len() as f64);
        let mut weight = 0.0;
        for &(place, entry) in &inverse_entries.0[..inverse_entries.1] {
            column.at(place as usize)[1] = entry;
            weight += entry * entry;
        }
        self.columns[entering]
            .iter()
            .for_each(|&(row, value)| column.at(self.factor.place_of(row))[0] = value);
        self.factor.solve(column, true);
        *work += (column.reach().map_or(factors / 8, |reach| 2 * reach) + updates / 16) as u64;
        let (pivot, sign) = (column.values[place][0], excess.signum());
        if (sign * pivot - row_entry).abs() > 1e-6 * pivot.abs() {
            return Step::Unstable;
        }

        let (state, pivot_row) = (&mut self.state, &self.scratch.pivot_row);
        let step = (state.reduced[entering] / row_entry).max(0.0);
        for &(variable, entry) in &pivot_row.0[..pivot_row.1] {
            state.reduced[variable as usize] -= step * entry;
        }
        state.objective += step * excess.abs();
        self.flip();

        let (Scratch { column, buffer, typical_reach, work, inverse_entries, .. }, state) =
            (&mut self.scratch, &mut self.state);
        let leaving = state.basis[place] as usize;
        let bounds @ [low, high] = state.bounds[leaving];
        let bound = bounds[usize::from(excess > 0.0)];
        let (movement, inverse_pivot) = ((state.values[leaving] - bound) / pivot, 1.0 / pivot);
        let entries = column.entries(ZERO, buffer);
        for &(other, entry) in entries {
            let (other, ratio) = (other as usize, entry * inverse_pivot);
            state.move_basic(other, -movement * entry);
            let changed =
                state.weights[other] + ratio * (ratio * weight - 2.0 * sign * column.values[other][1]);
            state.weights[other] = crate::lanes::greater(changed, 1e-4);
        }
        *typical_reach +=
            0.1 * (column.reach().unwrap_or(entries.len() + 2 * inverse_entries.1) as f64 - *typical_reach);
        *work += 30 + entries.len() as u64 / 3;
        state.weights[place] = (weight / (pivot * pivot)).max(1e-4);
        (state.values[leaving], state.reduced[leaving], state.places[leaving]) =
            (bound, -sign * step, NOT_BASIC);
        state.directions[leaving] = if low < high { -sign as i8 } else { 0 };
        (state.reduced[entering], state.places[entering], state.directions[entering]) =
            (0.0, place as u32, 0);
        state.basis[place] = entering as u32;
        state.move_basic(place, movement);
        self.factor.replace(place, sign * pivot).map_or(Step::Unstable, |()| Step::Pivoted)
    }

    /// Moves the variables that the ratio test has passed to their other bounds.
    fn flip(&mut self) {
        let (Scratch { flipped, shifts, buffer, typical_reach, work, .. }, state) =
            (&mut self.scratch, &mut self.state);
        if flipped.is_empty() {
            return;
        }
        shifts.reset(self.rows.len(), *typical_reach > 2.0 * DENSE * self.rows.len() as f64);
        for variable in flipped.iter().map(|&variable| variable as usize) {
            let ([low, high], direction) = (state.bounds[variable], state.directions[variable]);
            let change = f64::from(direction) * (high - low);
            (state.values[variable], state.directions[variable]) =
                (if direction > 0 { high } else { low }, -direction);
            state.objective += change * state.reduced[variable];
            self.columns[variable]
                .iter()
                .for_each(|&(row, value)| shifts.at(self.factor.place_of(row))[0] -= value * change);
        }
        self.factor.solve(shifts, false);
        let (factors, updates) = self.factor.sizes();
        *work += (shifts.reach().map_or(factors / 8, |reach| 2 * reach) + updates / 16) as u64;
        shifts
            .entries(ZERO, buffer)
            .iter()
            .for_each(|&(place, shift)| state.move_basic(place as usize, shift));
    }
}
