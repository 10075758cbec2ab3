//! The dual simplex method: its loop, and what it works out afresh between series of [steps](super::step).

use super::model::{Lp, NOT_BASIC, Scratch, UNWEIGHED};
use super::step::{DUAL_TOLERANCE, Step};
use crate::order::clock::Clock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::order) enum Status {
    Optimal,
    /// The objective has passed the cutoff, or there is no solution at all.
    CutOff,
    Unfinished,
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
            // Factorising pays once the updates have added as much to the solves as it costs.
            let (factors, updates) = self.factor.sizes();
            self.is_factored &= updates * self.factor.update_count() <= 100 * factors;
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
            for (&row, [along]) in self.factor.row_at.iter().zip(&self.scratch.inverse_row.values) {
                self.duals[row as usize] += far * along;
            }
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
        self.scratch.work += self.costs.len() as u64 / 8;
        (self.state.bounds[variable], self.state.directions[variable]) = ([value; 2], 0);
        if self.is_basic(variable) {
            self.state.move_basic(self.state.places[variable] as usize, 0.0);
        }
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
        let duals = &mut self.scratch.shifts;
        duals.reset(self.rows.len(), true);
        for (dual, &variable) in duals.values.iter_mut().zip(&self.state.basis) {
            *dual = [self.costs[variable as usize]];
        }
        self.factor.solve_transposed(duals, false);
        self.duals.clear();
        self.duals.extend((0..self.rows.len() as u32).map(|row| duals.values[self.factor.place_of(row)][0]));
    }

    fn factorise(&mut self) {
        while !self.is_factored {
            let basis: Vec<_> =
                self.state.basis.iter().map(|&variable| &self.columns[variable as usize][..]).collect();
            let Some(places) = self.factor.rebuild(&basis) else {
                self.restart();
                continue;
            };
            let (basis, weights) = (self.state.basis.clone(), self.state.weights.clone());
            for (old, &place) in places.iter().enumerate() {
                (self.state.basis[place as usize], self.state.weights[place as usize]) =
                    (basis[old], weights[old]);
            }
            self.note_places();
            self.is_factored = true;
            self.scratch.work += 3 * self.factor.sizes().0 as u64;
        }
        for place in 0..self.rows.len() {
            if self.state.weights[place] == UNWEIGHED {
                self.compute_inverse_row(place, 1.0);
                let (entries, count) = &self.scratch.inverse_entries;
                self.state.weights[place] = entries[..*count].iter().map(|entry| entry.1 * entry.1).sum();
            }
        }
    }

    /// Works out the duals, reduced costs and values of the current basis from scratch.
    fn refresh(&mut self) {
        self.factorise();
        self.compute_duals();
        let (state, Scratch { shifts: basic, sums, touched, pivot_row, work, .. }) =
            (&mut self.state, &mut self.scratch);
        basic.reset(self.rows.len(), true);
        state.directions.clear();
        state.directions.resize(self.costs.len(), 0);
        for (variable, entries) in self.columns.iter().enumerate() {
            if state.places[variable] != NOT_BASIC {
                (state.reduced[variable], state.values[variable]) = (0.0, 0.0);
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
            let (value, direction) = if is_high { (high, -1) } else { (low, 1) };
            (state.reduced[variable], state.values[variable]) = (reduced, value);
            state.directions[variable] = direction * i8::from(low < high);
            if value != 0.0 {
                entries
                    .iter()
                    .for_each(|&(row, entry)| basic.values[self.factor.place_of(row)][0] -= entry * value);
            }
        }
        self.factor.solve(basic, false);
        state.outside.resize(self.rows.len(), 0.0);
        state.suspects.clear();
        state.suspects.resize(self.rows.len().div_ceil(64), 0);
        basic.values.iter().enumerate().for_each(|(place, &[value])| state.move_basic(place, value));
        state.objective = state.values.iter().zip(&self.costs).map(|(value, cost)| value * cost).sum();
        sums.resize(self.costs.len(), 0.0);
        touched.resize(self.costs.len() + 1, 0);
        pivot_row.0.resize(self.costs.len() + 1, (0, 0.0));
        *work += 2 * self.costs.len() as u64;
    }
}
