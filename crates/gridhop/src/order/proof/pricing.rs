//! True bounds from the programme's duals, in whole numbers and over every edge.
//!
//! For any duals (those of cuts not negative), a tour costs at least the rows' needs times their
//! duals, plus the reduced costs of its edges. So rounding in the simplex can weaken a bound, but
//! never make it wrong.

use super::relaxation::{Relaxation, UNDECIDED, for_each_crossed, taken};
use crate::order::clock::Clock;
use crate::order::model::{Edge, FixedPoint, bound_from, fixed, fixed_from_float, to_float};

pub(super) struct Prices {
    /// No tour within the variables' bounds costs less.
    total: FixedPoint,
    /// Each variable's reduced cost.
    reduced: Vec<FixedPoint>,
    /// The spare edges that the bound would like to use: their reduced costs and places.
    wanted: Vec<(FixedPoint, usize)>,
}

impl Prices {
    pub fn bound(&self) -> i64 {
        bound_from(self.total)
    }

    pub fn wants_edges(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// The size of the costs that decide what comes next: the gap between `cutoff` and the bound of the
    /// programme's own edges, or else the most that a spare edge promises.
    pub fn at_stake(&self, cutoff: i64) -> f64 {
        let promises = self.wanted.iter().map(|&(reduced, _)| -reduced);
        let gap = fixed(cutoff) - self.total - promises.clone().sum::<FixedPoint>();
        to_float(promises.fold(gap.abs(), FixedPoint::max))
    }
}

struct Duals {
    rows: Vec<FixedPoint>,
    memberships: Vec<Vec<(u32, u32)>>,
    /// For each terminal, the most that an edge's end there can take off its cost.
    reach: Vec<FixedPoint>,
}

impl Duals {
    /// The reduced cost of an edge between two terminals, if it is below `limit`.
    #[inline]
    fn reduced_below(&self, Edge { ends: [a, b], cost }: Edge, limit: FixedPoint) -> Option<FixedPoint> {
        let cost = fixed(cost);
        if cost - self.reach[a as usize] - self.reach[b as usize] >= limit {
            return None;
        }
        let mut reduced = cost - self.rows[a as usize] - self.rows[b as usize];
        for_each_crossed(&self.memberships, [a, b], |row| {
            reduced -= self.rows[self.reach.len() + row as usize]
        });
        (reduced < limit).then_some(reduced)
    }
}

impl Relaxation<'_> {
    /// The duals of the last solve, in costs. Those of cuts are not negative.
    pub fn row_duals(&self) -> Vec<FixedPoint> {
        /// Far more than any cost, and little enough that no sum overflows.
        const MOST: FixedPoint = 1 << 93;
        let duals = self.lp.duals().iter().zip(&self.centre).enumerate().map(|(row, (dual, centre))| {
            let dual = fixed_from_float(dual * self.lens.unit).saturating_add(*centre);
            dual.clamp(if row < self.terminals.len() { -MOST } else { 0 }, MOST)
        });
        duals.collect()
    }

    /// The sum over the rows of what each needs, times its dual.
    pub fn needs_at(&self, duals: &[FixedPoint]) -> FixedPoint {
        let degrees = (0..self.terminals.len()).map(|terminal| self.terminals.degree(terminal).into());
        let needs = degrees.chain(self.cuts.iter().map(|cut| cut.needed));
        needs.zip(duals).map(|(needed, dual): (i64, _)| i128::from(needed) * dual).sum()
    }

    fn rounded_duals(&self) -> Duals {
        let (terminals, rows) = (self.terminals.len(), self.row_duals());
        let memberships = self.memberships(|row| !self.spare_edges.is_empty() && rows[terminals + row] > 0);
        let of_sets = |terminal: usize| {
            memberships[terminal].iter().map(|&(row, _)| rows[terminals + row as usize]).sum::<FixedPoint>()
        };
        let reach = (0..terminals).map(|terminal| rows[terminal] + of_sets(terminal)).collect();
        Duals { rows, memberships, reach }
    }

    /// Needs a solve since the last change to the programme.
    pub fn price(&self, clock: &mut Clock) -> Prices {
        let duals = self.rounded_duals();
        let mut total = self.needs_at(&duals.rows);
        let mut reduced = vec![0; self.columns.len()];
        for (variable, column) in self.edges() {
            reduced[variable] = fixed(column.edge.cost) - taken(self.lp.column(variable), &duals.rows);
            total += reduced[variable]
                * i128::from(self.lp.bounds(variable)[usize::from(reduced[variable] < 0)] as i32);
        }
        let spare = self.spare_edges.iter().enumerate();
        let wanted: Vec<_> =
            spare.filter_map(|(place, &edge)| Some((duals.reduced_below(edge, 0)?, place))).collect();
        total += wanted.iter().map(|&(reduced, _)| reduced).sum::<FixedPoint>();
        clock.spend((self.spare_edges.len() + 4 * self.columns.len()) as u64);
        Prices { total, reduced, wanted }
    }

    /// Moves the most wanted spare edges into the programme.
    pub fn add_wanted(&mut self, Prices { mut wanted, .. }: Prices) {
        wanted.sort_unstable();
        // A few at each terminal, since the duals there will have moved after the first.
        let mut counts = vec![0; self.terminals.len()];
        wanted.retain(|&(_, place)| {
            let ends = self.spare_edges[place].ends.map(|end| end as usize);
            let has_room = counts[ends[0]].max(counts[ends[1]]) < 3;
            ends.into_iter().for_each(|end| counts[end] += usize::from(has_room));
            has_room
        });
        wanted.sort_unstable_by_key(|&(_, place)| std::cmp::Reverse(place));
        let edges: Vec<_> = wanted.iter().map(|&(_, place)| self.spare_edges.swap_remove(place)).collect();
        self.add_edges(&edges);
    }

    /// The edges that every tour below `cutoff` within the present bounds must have, or must lack.
    pub fn implied(&self, prices: &Prices, cutoff: i64) -> Vec<(usize, bool)> {
        let undecided = self
            .edges()
            .map(|(variable, _)| variable)
            .filter(|&variable| self.lp.bounds(variable) == UNDECIDED);
        let decided =
            undecided.filter(|&variable| bound_from(prices.total + prices.reduced[variable].abs()) >= cutoff);
        decided.map(|variable| (variable, prices.reduced[variable] < 0)).collect()
    }

    /// Rules out for good whatever no tour below `cutoff` can do. No branch may be in force.
    pub fn eliminate(&mut self, prices: &Prices, cutoff: i64) {
        let (duals, limit) = (self.rounded_duals(), fixed(cutoff - 1) - prices.total + 1);
        self.spare_edges.retain(|&edge| duals.reduced_below(edge, limit).is_some());
        self.spare_edges.shrink_to_fit();
        for (variable, used) in self.implied(prices, cutoff) {
            let bounds = [f64::from(u8::from(used)); 2];
            self.lp.set_bounds(variable, bounds);
            self.columns[variable].as_mut().expect("it is an edge").bounds = bounds;
        }
        let is_dead =
            |variable: usize| self.columns[variable].as_ref().is_some_and(|column| column.bounds[1] == 0.0);
        let keep: Vec<_> = (0..self.columns.len())
            .map(|variable| !is_dead(variable) || self.lp.is_basic(variable))
            .collect();
        self.retain(&keep);
    }
}
