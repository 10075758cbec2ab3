//! Strong branching, among the edges that earlier trials or their costs recommend.

use std::collections::HashMap;

use super::relaxation::Relaxation;
use crate::order::clock::Clock;

const TRIALS: usize = 6;
const TRIAL_STEPS: usize = 20;

#[derive(Default)]
pub(super) struct Brancher {
    /// For each edge tried, how much lacking it and having it raised the cost, for each unit of change.
    gains: HashMap<[u32; 2], [f64; 2]>,
    gain_sums: [f64; 2],
}

impl Brancher {
    /// The edge whose two branches raise the objective most in short trials, and the branch that raises it less.
    pub fn choose(
        &mut self,
        relaxation: &mut Relaxation,
        cutoff: i64,
        clock: &mut Clock,
    ) -> Option<([u32; 2], bool)> {
        relaxation.lp.tidy();
        let (objective, ceiling) = (relaxation.lp.objective(), relaxation.objective_for(cutoff));
        let unit = relaxation.lens.unit;
        let score = |[lacking, having]: [f64; 2]| lacking.max(1e-7 * unit) * having.max(1e-7 * unit);
        let known = self.gains.len().max(1) as f64;
        let typical = [0, 1].map(|side| self.gain_sums[side] / known + 1e-6 * unit);
        let mut candidates: Vec<_> = relaxation
            .fractional()
            .filter(|&(variable, ..)| relaxation.lp.is_basic(variable))
            .map(|(variable, edge, value)| {
                let untried = typical.map(|gain| gain * (0.5 + 0.5 * edge.cost as f64 / unit).min(4.0));
                let [lacking, having] = self.gains.get(&edge.ends).copied().unwrap_or(untried);
                (score([lacking * value, having * (1.0 - value)]), variable, edge.ends, value)
            })
            .collect();
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = None;
        for &(_, variable, ends, value) in candidates.iter().take(TRIALS) {
            let rises = [0.0, 1.0].map(|fixed| {
                (relaxation.lp.try_fixing(variable, fixed, TRIAL_STEPS, ceiling, clock) - objective).max(0.0)
                    * unit
            });
            let gains = [rises[0] / value, rises[1] / (1.0 - value)];
            let old = self.gains.insert(ends, gains).unwrap_or_default();
            (0..2).for_each(|side| self.gain_sums[side] += gains[side] - old[side]);
            if best.is_none_or(|(most, _)| score(rises) > most) {
                best = Some((score(rises), (ends, rises[1] <= rises[0])));
            }
        }
        best.map(|(_, branch)| branch)
    }
}
