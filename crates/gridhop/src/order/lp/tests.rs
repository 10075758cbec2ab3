//! The simplex against another solver, after every kind of change that a proof makes.

use std::sync::atomic::AtomicBool;

use microlp::{ComparisonOp, OptimizationDirection};
use rand::RngExt;

use super::model::Lp;
use super::simplex::Status;
use crate::order::clock::Clock;
use crate::random::{Random, seeded};

/// Far above any objective.
const CUTOFF: f64 = 1e5;

/// The programme as the test meant it: each variable's cost and bounds, and each row's slack and dense entries.
#[derive(Clone, Default)]
struct Plain {
    variables: Vec<(f64, [f64; 2])>,
    rows: Vec<(usize, Vec<f64>)>,
}

impl Plain {
    fn optimum(&self) -> Option<f64> {
        let mut problem = microlp::Problem::new(OptimizationDirection::Minimize);
        let variables: Vec<_> =
            self.variables.iter().map(|&(cost, bounds)| problem.add_var(cost, bounds.into())).collect();
        for (_, entries) in &self.rows {
            let terms: Vec<_> =
                variables.iter().copied().zip(entries.iter().copied()).filter(|term| term.1 != 0.0).collect();
            problem.add_constraint(&terms, ComparisonOp::Eq, 0.0);
        }
        match problem.solve() {
            Err(microlp::Error::Infeasible) => None,
            outcome => Some(outcome.unwrap().into_solution().unwrap().objective()),
        }
    }

    /// No solution costs less, whatever the duals are.
    fn bound(&self, duals: &[f64]) -> f64 {
        let terms = self.variables.iter().enumerate().map(|(variable, &(cost, [low, high]))| {
            let taken: f64 =
                self.rows.iter().zip(duals).map(|((_, entries), dual)| entries[variable] * dual).sum();
            ((cost - taken) * low).min((cost - taken) * high)
        });
        terms.sum()
    }

    fn add_variable(&mut self, cost: f64, bounds: [f64; 2], entries: &[f64]) {
        self.variables.push((cost, bounds));
        self.rows.iter_mut().zip(entries).for_each(|((_, row), &entry)| row.push(entry));
    }

    fn is_slack(&self, variable: usize) -> bool {
        self.rows.iter().any(|&(slack, _)| slack == variable)
    }
}

fn sparse(dense: &[f64]) -> Vec<(u32, f64)> {
    (0..).zip(dense.iter().copied()).filter(|entry| entry.1 != 0.0).collect()
}

/// Small whole numbers make for many ties, as in a proof.
fn change(lp: &mut Lp, plain: &mut Plain, kind: u32, density: f64, random: &mut Random) {
    let entry = |random: &mut Random| {
        if random.random_bool(density) { f64::from(random.random_range(-1..=3)) } else { 0.0 }
    };
    let (count, cost) = (plain.variables.len(), f64::from(random.random_range(-3..10)));
    let any = random.random_range(0..count.max(1));
    match kind {
        0..3 => {
            let entries: Vec<_> = plain.rows.iter().map(|_| entry(random)).collect();
            lp.add_column(cost, [0.0, 1.0], sparse(&entries));
            plain.add_variable(cost, [0.0, 1.0], &entries);
        }
        3..5 => {
            let mut entries: Vec<_> = (0..count)
                .map(|variable| if plain.is_slack(variable) { 0.0 } else { entry(random) })
                .collect();
            let low = (entries.iter().sum::<f64>() * random.random_range(0.2..0.6)).floor();
            let bounds = [low, if random.random_bool(density) { low } else { 100.0 }];
            lp.add_row(bounds, &sparse(&entries));
            plain.add_variable(0.0, bounds, &vec![0.0; plain.rows.len()]);
            entries.push(-1.0);
            plain.rows.push((count, entries));
        }
        5 if !plain.is_slack(any) => {
            plain.variables[any].1 = [[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]][random.random_range(0..3)];
            lp.set_bounds(any, plain.variables[any].1);
        }
        6 => {
            plain.variables[any].0 = cost;
            lp.set_cost(any, cost);
        }
        7 if lp.is_basic(any) == plain.is_slack(any) => {
            lp.retain(&(0..count).map(|variable| variable != any).collect::<Vec<_>>());
            plain.variables.remove(any);
            plain.rows.retain(|&(slack, _)| slack != any);
            for (slack, entries) in &mut plain.rows {
                *slack -= usize::from(*slack > any);
                entries.remove(any);
            }
        }
        _ => {}
    }
}

#[test]
fn it_agrees_with_another_solver() {
    let outcomes = compare(120, 0.3, |seed| [10 + seed % 40, 0]);
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}

/// Here a solve reaches few places, and the updates pile up.
#[test]
fn it_agrees_on_large_sparse_programmes() {
    let outcomes = compare(12, 0.012, |seed| [260, 70 + 10 * seed]);
    assert!(outcomes[1..].iter().all(|&count| count > 30), "{outcomes:?}");
}

/// `size(seed)` is the columns and rows to start with. Counts the solves without a solution, those with one,
/// and the trials.
fn compare(seeds: u64, density: f64, size: fn(u64) -> [u64; 2]) -> [u32; 3] {
    let (stop, mut outcomes) = (AtomicBool::new(false), [0; 3]);
    let clock = &mut Clock::new(u64::MAX, None, &stop);
    for seed in 0..seeds {
        let (random, mut lp, mut plain) = (&mut seeded(seed), Lp::default(), Plain::default());
        for (count, kind) in size(seed).into_iter().zip([0, 3]) {
            (0..count).for_each(|_| change(&mut lp, &mut plain, kind, density, random));
        }
        for _ in 0..12 {
            (0..8).for_each(|_| change(&mut lp, &mut plain, random.random_range(0..8), density, random));
            let (status, bound) = (lp.solve(CUTOFF, clock), plain.bound(lp.duals()));
            let Some(optimum) = plain.optimum() else {
                assert!(status == Status::CutOff && bound > CUTOFF, "seed {seed}: {status:?} at {bound}");
                outcomes[0] += 1;
                continue;
            };
            let values: Vec<_> = (0..plain.variables.len()).map(|variable| lp.value(variable)).collect();
            let weighed = |weights: &mut dyn Iterator<Item = f64>| {
                weights.zip(&values).map(|(a, b)| a * b).sum::<f64>()
            };
            let cost = weighed(&mut plain.variables.iter().map(|&(cost, _)| cost));
            assert_eq!(status, Status::Optimal, "seed {seed}");
            for found in [lp.objective(), cost, bound] {
                assert!((found - optimum).abs() < 1e-6, "seed {seed}: {found}, not {optimum}");
            }
            for (value, (_, [low, high])) in values.iter().zip(&plain.variables) {
                assert!((low - 1e-6..high + 1e-6).contains(value), "seed {seed}");
            }
            assert!(
                plain.rows.iter().all(|(_, row)| weighed(&mut row.iter().copied()).abs() < 1e-6),
                "seed {seed}"
            );
            outcomes[1] += 1;

            let is_fractional =
                |&variable: &usize| !plain.is_slack(variable) && (0.01..0.99).contains(&values[variable]);
            if let Some(variable) = (0..values.len()).find(is_fractional) {
                let mut fixed = plain.clone();
                fixed.variables[variable].1 = [1.0; 2];
                let (found, expected) = (lp.try_fixing(variable, 1.0, 1000, CUTOFF, clock), fixed.optimum());
                assert!(
                    (found - expected.unwrap_or(CUTOFF)).abs() < 1e-6,
                    "seed {seed}: {found}, not {expected:?}"
                );
                assert!((0..values.len()).map(|variable| lp.value(variable)).eq(values), "seed {seed}");
                outcomes[2] += 1;
            }
        }
    }
    outcomes
}
