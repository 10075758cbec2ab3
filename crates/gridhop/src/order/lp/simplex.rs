//! The dual simplex method, with steepest-edge pricing and a bound-flipping ratio test.

use super::model::{Lp, NOT_BASIC, Scratch};
use crate::order::clock::Clock;

/// How far a variable may be outside its bounds, and a reduced cost on the wrong side of 0.
const PRIMAL_TOLERANCE: f64 = 1e-7;
const DUAL_TOLERANCE: f64 = 1e-12;
const LEAST_PIVOT: f64 = 1e-7;
const ZERO: f64 = 1e-11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::order) enum Status {
    Optimal,
    /// The objective has passed the cutoff, or there is no solution at all.
    CutOff,
    Unfinished,
}

enum Step {
    Pivoted,
    Optimal,
    /// The duals can move along `inverse_row` for ever, and the objective rises this steeply.
    Unbounded {
        slope: f64,
    },
    Unstable,
}

impl Lp {
    /// Solves from the current basis. Whatever the status, the duals are those of a lower bound.
    pub fn solve(&mut self, cutoff: f64, clock: &mut Clock) -> Status {
        let mut status = Status::Unfinished;
        let mut ray = None;
        self.refresh();
        for _ in 0..1000 + 50 * self.rows.len() {
            if !clock.spend(std::mem::take(&mut self.scratch.work)) {
                break;
            }
            let (factors, updates) = self.factor.sizes();
            self.is_factored &= updates < 3 * factors && self.factor.update_count() < 100;
            if !self.is_factored {
                self.refresh();
            }
            match if self.state.objective > cutoff {
                Step::Unbounded { slope: f64::INFINITY }
            } else {
                self.step()
            } {
                Step::Pivoted => continue,
                Step::Optimal => status = Status::Optimal,
                Step::Unstable if self.factor.update_count() == 0 => self.restart(),
                Step::Unstable => self.is_factored = false,
                Step::Unbounded { slope } => {
                    (status, ray) = (Status::CutOff, Some(slope).filter(|slope| slope.is_finite()))
                }
            }
            if status != Status::Unfinished {
                break;
            }
        }
        if !self.is_factored {
            self.refresh();
        }
        self.compute_duals();
        if let Some(slope) = ray {
            let far = (2.0 * (cutoff - self.state.objective) + 1.0) / slope;
            self.duals
                .iter_mut()
                .zip(&self.scratch.inverse_row)
                .for_each(|(dual, along)| *dual += far * along);
        }
        status
    }

    /// About the objective with `variable` fixed at `value`, from at most `steps` steps that are then
    /// taken back. Needs an optimal solution.
    pub fn try_fixing(
        &mut self,
        variable: usize,
        value: f64,
        steps: usize,
        cutoff: f64,
        clock: &mut Clock,
    ) -> f64 {
        let updates = self.factor.update_count();
        self.scratch.saved.clone_from(&self.state);
        self.state.bounds[variable] = [value; 2];
        for _ in 0..steps {
            match self.step() {
                Step::Pivoted if self.state.objective <= cutoff => continue,
                Step::Unbounded { .. } => self.state.objective = cutoff,
                _ => {}
            }
            break;
        }
        clock.spend(std::mem::take(&mut self.scratch.work));
        self.factor.forget_updates_from(updates);
        std::mem::swap(&mut self.state, &mut self.scratch.saved);
        self.scratch.saved.objective.min(cutoff)
    }

    /// Factorises afresh, so that a series of trials starts with no updates.
    pub fn tidy(&mut self) {
        self.is_factored &= self.factor.update_count() < 5;
        self.refresh();
    }

    fn compute_duals(&mut self) {
        self.duals.clear();
        self.duals.extend(self.state.basis.iter().map(|&variable| self.costs[variable as usize]));
        self.factor.solve_transposed(&mut self.duals);
    }

    /// Works out the duals, reduced costs and values of the current basis from scratch.
    fn refresh(&mut self) {
        while !self.is_factored {
            let basis = self.state.basis.iter().map(|&variable| self.columns[variable as usize].as_slice());
            let Some(rows) = self.factor.rebuild(basis) else {
                self.restart();
                continue;
            };
            let (basis, weights) = (self.state.basis.clone(), self.state.weights.clone());
            for (old, &row) in rows.iter().enumerate() {
                (self.state.basis[row as usize], self.state.weights[row as usize]) =
                    (basis[old], weights[old]);
            }
            self.note_places();
            self.is_factored = true;
            self.scratch.work += 4 * self.factor.sizes().0 as u64;
        }
        self.compute_duals();
        let (state, sums) = (&mut self.state, &mut self.scratch.column);
        sums.clear();
        sums.resize(self.rows.len(), 0.0);
        for (variable, entries) in self.columns.iter().enumerate() {
            state.reduced[variable] = 0.0;
            if state.places[variable] != NOT_BASIC {
                continue;
            }
            let reduced = self.costs[variable]
                - entries.iter().map(|&(row, value)| value * self.duals[row as usize]).sum::<f64>();
            let [low, high] = state.bounds[variable];
            let is_high = if reduced.abs() > 10.0 * DUAL_TOLERANCE {
                reduced < 0.0
            } else {
                state.values[variable] >= high
            };
            let value = if is_high { high } else { low };
            (state.reduced[variable], state.values[variable]) = (reduced, value);
            if value != 0.0 {
                entries.iter().for_each(|&(row, entry)| sums[row as usize] -= entry * value);
            }
        }
        self.factor.solve(sums);
        state
            .basis
            .iter()
            .zip(sums.iter())
            .for_each(|(&variable, &value)| state.values[variable as usize] = value);
        state.objective = state.values.iter().zip(&self.costs).map(|(value, cost)| value * cost).sum();
        self.scratch.pivot_row.resize(self.costs.len(), 0.0);
        self.scratch.work += 2 * self.costs.len() as u64;
    }

    /// The place in the basis that is most out of bounds for its weight, and by how much.
    fn leaving(&self) -> Option<(usize, f64)> {
        let (mut best, mut best_score) = (None, 0.0);
        for (place, (&variable, &weight)) in self.state.basis.iter().zip(&self.state.weights).enumerate() {
            let (value, [low, high]) =
                (self.state.values[variable as usize], self.state.bounds[variable as usize]);
            let outside = crate::lanes::greater(low - value, value - high);
            if outside > PRIMAL_TOLERANCE && outside * outside > best_score * weight {
                (best, best_score) =
                    (Some((place, if value < low { -outside } else { outside })), outside * outside / weight);
            }
        }
        best
    }

    fn step(&mut self) -> Step {
        let Some((place, excess)) = self.leaving() else { return Step::Optimal };
        let (factors, updates) = self.factor.sizes();
        self.scratch.work += (factors + updates / 4 + self.rows.len()) as u64 / 2;
        self.compute_pivot_row(place, excess.signum());
        let step = match self.ratio_test(excess.abs()) {
            Ok(entering) => self.pivot(place, excess, entering),
            Err(slope) => Step::Unbounded { slope },
        };
        let Scratch { touched, pivot_row, work, .. } = &mut self.scratch;
        *work += touched.len() as u64;
        touched.drain(..).for_each(|variable| pivot_row[variable as usize] = 0.0);
        step
    }

    /// With the `sign` that makes a dual step of t lower each reduced cost by t times its entry.
    fn compute_pivot_row(&mut self, place: usize, sign: f64) {
        let Scratch { inverse_row, pivot_row, touched, .. } = &mut self.scratch;
        inverse_row.clear();
        inverse_row.resize(self.rows.len(), 0.0);
        inverse_row[place] = sign;
        self.factor.solve_transposed(inverse_row);
        let mut count = 0;
        touched.resize(self.costs.len() + 1, 0);
        for (entries, &multiple) in
            self.rows.iter().zip(inverse_row.iter()).filter(|(_, multiple)| multiple.abs() > ZERO)
        {
            for &(variable, value) in entries {
                // An entry that cancels keeps a trace, so that it is listed only once.
                let old = pivot_row[variable as usize];
                touched[count] = variable;
                count += usize::from(old == 0.0);
                pivot_row[variable as usize] = (old + multiple * value) + 1e-100;
            }
        }
        touched.truncate(count);
    }

    /// Passes breakpoints, flipping their variables, while the objective still rises. Among nearly
    /// tied ones the largest pivot wins. Fails with the final slope if it never stops rising.
    fn ratio_test(&mut self, mut slope: f64) -> Result<usize, f64> {
        let (Scratch { pivot_row, touched, breakpoints, flipped, .. }, state) =
            (&mut self.scratch, &self.state);
        breakpoints.clear();
        flipped.clear();
        // No step passes a breakpoint that ends the rise all by itself, which leaves few to choose from.
        let mut farthest = f64::INFINITY;
        for &variable in touched.iter() {
            let (entry, [low, high]) = (pivot_row[variable as usize], state.bounds[variable as usize]);
            if entry.abs() > LEAST_PIVOT && state.places[variable as usize] == NOT_BASIC && low < high {
                let is_low = state.values[variable as usize] == low;
                let step = (state.reduced[variable as usize] / entry).max(0.0);
                if is_low == (entry > 0.0) && step <= farthest {
                    breakpoints.push((step, entry.abs(), variable));
                    if entry.abs() * (high - low) >= slope {
                        farthest = farthest.min(step + DUAL_TOLERANCE / entry.abs());
                    }
                }
            }
        }
        while !breakpoints.is_empty() {
            let reach = breakpoints
                .iter()
                .map(|&(step, size, _)| step + DUAL_TOLERANCE / size)
                .fold(f64::INFINITY, f64::min);
            let (before, mut largest) = (flipped.len(), (0.0, 0));
            breakpoints.retain(|&(step, size, variable)| {
                if step <= reach {
                    let [low, high] = state.bounds[variable as usize];
                    slope -= size * (high - low);
                    flipped.push(variable);
                    largest = if size > largest.0 { (size, variable) } else { largest };
                }
                step > reach
            });
            if slope <= PRIMAL_TOLERANCE {
                flipped.truncate(before);
                return Ok(largest.1 as usize);
            }
        }
        Err(slope)
    }

    fn pivot(&mut self, place: usize, excess: f64, entering: usize) -> Step {
        let Scratch { inverse_row, column, column_entries, shifts, pivot_row, touched, flipped, .. } =
            &mut self.scratch;
        let (state, sign) = (&mut self.state, excess.signum());
        column.clear();
        column.resize(self.rows.len(), 0.0);
        self.columns[entering].iter().for_each(|&(row, value)| column[row as usize] = value);
        self.factor.solve(column);
        let pivot = column[place];
        if (sign * pivot - pivot_row[entering]).abs() > 1e-6 * pivot.abs() {
            return Step::Unstable;
        }
        let leaving = state.basis[place] as usize;
        let bound = state.bounds[leaving][usize::from(excess > 0.0)];

        let step = (state.reduced[entering] / pivot_row[entering]).max(0.0);
        touched
            .iter()
            .for_each(|&variable| state.reduced[variable as usize] -= step * pivot_row[variable as usize]);
        state.objective += step * excess.abs();
        if !flipped.is_empty() {
            shifts.clear();
            shifts.resize(self.rows.len(), 0.0);
            for variable in flipped.iter().map(|&variable| variable as usize) {
                let [low, high] = state.bounds[variable];
                let change = if state.values[variable] == low { high - low } else { low - high };
                state.values[variable] += change;
                state.objective += change * state.reduced[variable];
                self.columns[variable]
                    .iter()
                    .for_each(|&(row, value)| shifts[row as usize] += value * change);
            }
            self.factor.solve(shifts);
            state
                .basis
                .iter()
                .zip(shifts.iter())
                .for_each(|(&variable, shift)| state.values[variable as usize] -= shift);
        }

        let weight: f64 = inverse_row.iter().map(|entry| entry * entry).sum();
        self.factor.solve(inverse_row);
        let movement = (state.values[leaving] - bound) / pivot;
        column_entries.clear();
        column_entries.extend((0..).zip(column.iter().copied()).filter(|entry| entry.1.abs() > ZERO));
        for &(row, entry) in column_entries.iter() {
            let (row, ratio) = (row as usize, entry / pivot);
            state.values[state.basis[row] as usize] -= movement * entry;
            state.weights[row] =
                (state.weights[row] + ratio * (ratio * weight - 2.0 * sign * inverse_row[row])).max(1e-4);
        }
        state.weights[place] = (weight / (pivot * pivot)).max(1e-4);
        (state.values[leaving], state.reduced[leaving], state.places[leaving]) =
            (bound, -sign * step, NOT_BASIC);
        state.values[entering] += movement;
        (state.reduced[entering], state.places[entering], state.basis[place]) =
            (0.0, place as u32, entering as u32);
        self.factor.replace(place as u32, pivot, column_entries);
        Step::Pivoted
    }
}
