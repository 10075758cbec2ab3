/// A part of the search, which is a set of tours: those that have, or lack, certain edges.
#[derive(Clone, Default)]
pub(super) struct Part {
    pub decisions: Vec<([u32; 2], bool)>,
    pub bound: i64,
    /// The objective after each round of cuts so far.
    pub history: Vec<f64>,
    /// Whether it has had its second chance, after a failed solve or a whole solution that proved nothing.
    pub retried: bool,
    /// Whether a solve has stopped at the cutoff with duals that did not quite prove it.
    pub stopped_short: bool,
    pub lens_changes: u32,
}

impl Part {
    pub fn is_root(&self) -> bool {
        self.decisions.is_empty()
    }

    /// Whether the last few rounds of cuts have closed little of the `gap` to the cutoff.
    pub fn stalls(&self, objective: f64, gap: f64) -> bool {
        let closed_little = |rounds: usize, share: f64| {
            self.history.iter().rev().nth(rounds - 1).is_some_and(|earlier| objective - earlier < share * gap)
        };
        if self.is_root() {
            closed_little(5, 0.01) || closed_little(2, 0.003)
        } else {
            closed_little(2, 0.04)
        }
    }

    /// The half that has the edge between `ends`, or the half that lacks it.
    pub fn half(&self, ends: [u32; 2], used: bool) -> Self {
        let decisions = [&self.decisions[..], &[(ends, used)]].concat();
        Self { decisions, bound: self.bound, ..Self::default() }
    }
}
