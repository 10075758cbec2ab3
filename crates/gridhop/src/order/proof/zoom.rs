//! Changes the [lens](super::lens) of the programme to suit the gap that is left.

use super::lens::Lens;
use super::pricing::Prices;
use super::relaxation::{Relaxation, taken};
use crate::order::model::{FixedPoint, fixed, fixed_from_float};

impl Relaxation<'_> {
    /// Changes the lens if it does not suit a solved programme's `prices`, and says whether it did.
    pub fn refocus(&mut self, prices: &Prices, cutoff: i64) -> bool {
        let gap = prices.at_stake(cutoff);
        let is_unfit = self.lens.is_too_coarse_for(gap) || self.is_zoomed() && self.lens.is_too_fine_for(gap);
        if is_unfit {
            self.focus_on(gap, self.row_duals());
        }
        is_unfit
    }

    /// For a move to another part of the search, whose `gap` may be far larger.
    pub fn widen_for(&mut self, gap: f64) {
        if self.is_zoomed() && self.lens.is_too_fine_for(gap) {
            self.focus_on(gap, self.centre.clone());
        }
    }

    /// Goes back to the costs as they are, and says whether that is a change.
    pub fn zoom_out(&mut self) -> bool {
        let was_zoomed = self.is_zoomed();
        if was_zoomed {
            self.look_through(self.plain_lens, vec![0; self.centre.len()]);
        }
        was_zoomed
    }

    fn is_zoomed(&self) -> bool {
        self.lens != self.plain_lens
    }

    fn focus_on(&mut self, gap: f64, centre: Vec<FixedPoint>) {
        if self.plain_lens.is_too_coarse_for(gap) {
            self.look_through(self.lens.focused_on(gap), centre);
        } else {
            self.zoom_out();
        }
    }

    /// O(the programme's entries).
    fn look_through(&mut self, lens: Lens, centre: Vec<FixedPoint>) {
        (self.lens, self.centre) = (lens, centre);
        // Take each variable at the bound that its cost prefers. The offset is what that really costs, less
        // what it costs in the programme.
        let (mut real, mut seen) = (self.needs_at(&self.centre), 0.0);
        for variable in 0..self.columns.len() {
            let Some(column) = &self.columns[variable] else { continue };
            let reduced = fixed(column.edge.cost) - taken(self.lp.column(variable), &self.centre);
            let value = self.lp.bounds(variable)[usize::from(reduced < 0)];
            real += reduced * value as i128;
            seen += lens.cost(reduced) * value;
            self.lp.set_cost(variable, lens.cost(reduced) + lens.perturbation * column.jitter);
        }
        // What is taken out of the edges' costs for a cut is charged for its crossings instead.
        for (row, cut) in (self.nodes.len()..).zip(&self.cuts) {
            seen += lens.cost(self.centre[row]) * cut.needed as f64;
            self.lp.set_cost(self.lp.slack_of(row), lens.cost(self.centre[row]));
        }
        self.offset = real - fixed_from_float(seen * lens.unit);
    }
}
