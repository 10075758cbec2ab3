//! Measures cuts against a solution, and keeps the violated ones.

use std::sync::Arc;

use rand::RngExt;

use super::borders::Borders;
use super::cut::{Cut, LEAST_VIOLATION};
use super::support::Support;
use super::tighten::Tightener;
use crate::order::clock::Clock;
use crate::random::Random;

#[derive(Clone)]
pub(super) struct Violated {
    /// The violation for the size of the row.
    pub score: f64,
    /// The same for cuts that count the solution's edges alike.
    pub signature: u64,
    pub cut: Arc<Cut>,
}

/// It is cheap to clone.
#[derive(Clone)]
pub(super) struct Harvest {
    pub support: Arc<Support>,
    borders: Borders,
    /// For each edge.
    signatures: Arc<[u64]>,
    pub found: Vec<Violated>,
}

impl Harvest {
    pub fn new(support: Support, random: &mut Random, clock: &mut Clock) -> Self {
        let mut borders = Borders::new(support.terminals(), support.edges.iter().map(|edge| edge.0));
        clock.spend(std::mem::take(&mut borders.work));
        let signatures = support.edges.iter().map(|_| random.random()).collect();
        Self { support: Arc::new(support), borders, signatures, found: Vec::new() }
    }

    pub fn offer(&mut self, cut: Arc<Cut>, clock: &mut Clock) {
        let (mut violation, mut signature, mut size) = (cut.least() as f64, 0_u64, 0);
        self.borders.for_each(&cut, |edge| {
            violation -= self.support.edges[edge].1;
            signature = signature.wrapping_add(self.signatures[edge]);
            size += 1;
        });
        if size == 0 {
            // The parts of a solution that falls apart all count nothing, so their steps tell them apart.
            signature =
                cut.handle().steps().iter().fold(0, |sum, &step| sum.rotate_left(13) ^ u64::from(step));
        }
        clock.spend(std::mem::take(&mut self.borders.work));
        if violation > LEAST_VIOLATION {
            let size = f64::from(size + 1).sqrt();
            self.found.push(Violated { score: violation / (size * size.sqrt()), signature, cut });
        }
    }

    /// For cuts of which few are violated.
    pub fn sift(&mut self, cuts: &[Arc<Cut>], clock: &mut Clock) {
        for cut in cuts {
            if self.borders.slack_below(cut, -LEAST_VIOLATION, |edge| self.support.edges[edge].1).is_some() {
                self.offer(cut.clone(), clock);
            }
        }
        clock.spend(std::mem::take(&mut self.borders.work));
    }

    /// Offers each cut, or a relative that is more violated.
    pub fn tighten(&mut self, cuts: &[Arc<Cut>], random: &mut Random, clock: &mut Clock) {
        let support = self.support.clone();
        let (mut tightener, mut ends) = (Tightener::new(&support), Vec::new());
        for cut in cuts {
            ends.clear();
            let slack = self.borders.slack_below(cut, 1.0, |edge| {
                ends.extend(support.edges[edge].0);
                support.edges[edge].1
            });
            if let Some(slack) = slack {
                match tightener.tighten(cut, &mut ends, slack + LEAST_VIOLATION, random) {
                    Some(tighter) => self.offer(Arc::new(tighter), clock),
                    None if slack < -LEAST_VIOLATION => self.offer(cut.clone(), clock),
                    None => {}
                }
            }
            if !clock.spend(std::mem::take(&mut tightener.work) + std::mem::take(&mut self.borders.work)) {
                return;
            }
        }
    }
}
