//! The programme: minimise cost × x, where each row's sum less its own slack variable is 0.
//!
//! Every variable has two finite bounds. Any basis is then dual feasible once each other variable
//! sits at the bound that its reduced cost prefers, so every change can be followed by a warm start.

use super::factor::Factor;
use super::vector::{Entry, Vector};

pub(super) const NOT_BASIC: u32 = u32::MAX;

/// How far a variable may be outside its bounds.
pub(super) const PRIMAL_TOLERANCE: f64 = 1e-7;

/// The weight of a new row, until the basis is factorised.
pub(super) const UNWEIGHED: f64 = 0.0;

/// What a trial branch changes, and has to put back.
#[derive(Clone, Default)]
pub(super) struct State {
    /// For each variable.
    pub values: Vec<f64>,
    pub reduced: Vec<f64>,
    pub bounds: Vec<[f64; 2]>,
    pub places: Vec<u32>,
    /// 1 if it can rise from its bound, -1 if it can fall, and 0 if it is basic or fixed.
    pub directions: Vec<i8>,
    /// For each place in the basis: its variable, the squared norm of its row of the inverse, and how far it is
    /// out of bounds.
    pub basis: Vec<u32>,
    pub weights: Vec<f64>,
    pub outside: Vec<f64>,
    /// A bit for each place that may be out of bounds.
    pub suspects: Vec<u64>,
    pub objective: f64,
}

impl State {
    #[inline(always)]
    pub fn move_basic(&mut self, place: usize, change: f64) {
        let variable = self.basis[place] as usize;
        let (value, [low, high]) = (self.values[variable] + change, self.bounds[variable]);
        let outside = crate::lanes::greater(low - value, value - high);
        self.values[variable] = value;
        self.outside[place] = if outside > PRIMAL_TOLERANCE { outside } else { 0.0 };
        self.suspects[place / 64] |= u64::from(outside > PRIMAL_TOLERANCE) << (place % 64);
    }
}

/// Room for entries, and how many are in use. A loop can then write one before it knows whether to keep it.
pub(super) type Entries = (Vec<Entry>, usize);

/// Memory that the steps of the simplex use again and again.
#[derive(Default)]
pub(super) struct Scratch {
    pub inverse_row: Vector<1>,
    pub inverse_entries: Entries,
    pub column: Vector<2>,
    pub shifts: Vector<1>,
    pub buffer: Vec<Entry>,
    /// How many places the last few solves have reached, with the transpose and without.
    pub typical_row: f64,
    pub typical_reach: f64,
    pub inverse_by_row: Vec<f64>,
    /// Only for the variables that can move.
    pub pivot_row: Entries,
    /// The pivot row while it is added up, with the variables that it touches.
    pub sums: Vec<f64>,
    pub touched: Vec<u32>,
    /// The variables that could enter: the dual step at which each does, its entry's size, and its number.
    pub breakpoints: Vec<(f64, f64, u32)>,
    pub flipped: Vec<u32>,
    pub saved: State,
    pub work: u64,
}

#[derive(Default)]
pub(in crate::order) struct Lp {
    pub(super) state: State,
    pub(super) costs: Vec<f64>,
    pub(super) columns: Vec<Vec<Entry>>,
    /// A row's first entry is its slack.
    pub(super) rows: Vec<Vec<Entry>>,
    pub(super) factor: Factor,
    pub(super) is_factored: bool,
    pub(super) duals: Vec<f64>,
    pub(super) scratch: Scratch,
}

impl Lp {
    pub fn variable_count(&self) -> usize {
        self.costs.len()
    }

    pub fn value(&self, variable: usize) -> f64 {
        self.state.values[variable]
    }

    pub fn objective(&self) -> f64 {
        self.state.objective
    }

    /// One for each row, as of the last [`solve`](Self::solve).
    pub fn duals(&self) -> &[f64] {
        &self.duals
    }

    pub fn column(&self, variable: usize) -> &[Entry] {
        &self.columns[variable]
    }

    pub fn bounds(&self, variable: usize) -> [f64; 2] {
        self.state.bounds[variable]
    }

    pub fn set_bounds(&mut self, variable: usize, bounds: [f64; 2]) {
        self.state.bounds[variable] = bounds;
    }

    pub fn set_cost(&mut self, variable: usize, cost: f64) {
        self.costs[variable] = cost;
    }

    pub fn is_basic(&self, variable: usize) -> bool {
        self.state.places[variable] != NOT_BASIC
    }

    pub fn slack_of(&self, row: usize) -> usize {
        self.rows[row][0].0 as usize
    }

    /// Adds a variable with entries in existing rows, and returns its number.
    pub fn add_column(&mut self, cost: f64, bounds: [f64; 2], entries: Vec<Entry>) -> usize {
        let variable = self.costs.len();
        entries.iter().for_each(|&(row, value)| self.rows[row as usize].push((variable as u32, value)));
        self.costs.push(cost);
        self.columns.push(entries);
        self.state.values.push(bounds[0]);
        self.state.reduced.push(cost);
        self.state.bounds.push(bounds);
        self.state.places.push(NOT_BASIC);
        variable
    }

    /// Adds a row whose sum must lie within `bounds`. Its slack is a new variable, and basic.
    pub fn add_row(&mut self, bounds: [f64; 2], entries: &[Entry]) {
        let row = self.rows.len() as u32;
        self.rows.push(Vec::with_capacity(entries.len() + 1));
        let slack = self.add_column(0.0, bounds, vec![(row, -1.0)]);
        self.rows[row as usize].extend(entries);
        entries.iter().for_each(|&(variable, value)| self.columns[variable as usize].push((row, value)));
        self.state.places[slack] = self.state.basis.len() as u32;
        self.state.basis.push(slack as u32);
        self.state.weights.push(if entries.is_empty() { 1.0 } else { UNWEIGHED });
        self.is_factored = false;
    }

    /// Drops the variables that `keep` refuses, and the rows whose slacks they are. Such a slack must
    /// be basic, and any other such variable must not be. What stays keeps its order.
    pub fn retain(&mut self, keep: &[bool]) {
        let numbering = |keep: &mut dyn Iterator<Item = bool>| -> Vec<u32> {
            let mut next = 0..;
            keep.map(|kept| if kept { next.next().unwrap_or_default() } else { NOT_BASIC }).collect()
        };
        let variables = numbering(&mut keep.iter().copied());
        let rows = numbering(&mut (0..self.rows.len()).map(|row| keep[self.slack_of(row)]));
        let places = numbering(&mut self.state.basis.iter().map(|&variable| keep[variable as usize]));
        for (vectors, own, other) in
            [(&mut self.rows, &rows, &variables), (&mut self.columns, &variables, &rows)]
        {
            retain_numbered(vectors, own);
            for entries in vectors {
                entries.iter_mut().for_each(|entry| entry.0 = other[entry.0 as usize]);
                entries.retain(|entry| entry.0 != NOT_BASIC);
            }
        }
        let state = &mut self.state;
        [&mut self.costs, &mut state.values, &mut state.reduced]
            .into_iter()
            .for_each(|list| retain_numbered(list, &variables));
        retain_numbered(&mut state.bounds, &variables);
        retain_numbered(&mut state.weights, &places);
        retain_numbered(&mut state.basis, &places);
        state.basis.iter_mut().for_each(|variable| *variable = variables[*variable as usize]);
        self.note_places();
        self.is_factored = false;
    }

    pub(super) fn note_places(&mut self) {
        let State { places, basis, .. } = &mut self.state;
        places.clear();
        places.resize(self.costs.len(), NOT_BASIC);
        (0..).zip(basis.iter()).for_each(|(place, &variable)| places[variable as usize] = place);
    }

    /// Goes back to the basis of all slacks, which is never singular.
    pub fn restart(&mut self) {
        self.state.basis = (0..self.rows.len()).map(|row| self.slack_of(row) as u32).collect();
        self.state.weights.fill(1.0);
        self.note_places();
        self.is_factored = false;
    }
}

fn retain_numbered<T>(list: &mut Vec<T>, numbers: &[u32]) {
    let mut numbers = numbers.iter();
    list.retain(|_| numbers.next() != Some(&NOT_BASIC));
}
