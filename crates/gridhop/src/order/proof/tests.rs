//! Each kind of cut against every tour of a small problem.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::cut::Cut;
use super::lens::Lens;
use super::relaxation::Relaxation;
use crate::order::clock::Clock;
use crate::order::model::{Edge, Instance, Problem, Table};
use crate::random::seeded;

fn every_order(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |orders, item| {
        let with_item = |order: &Vec<usize>, place| [&order[..place], &[item], &order[place..]].concat();
        orders.iter().flat_map(|order| (0..=item).map(move |place| with_item(order, place))).collect()
    })
}

#[test]
fn whatever_passes_for_a_cut_holds_for_every_tour() {
    const TERMINALS: usize = 7;
    let (random, tours, mut accepted) = (&mut seeded(1), every_order(TERMINALS), [0; 2]);
    for attempt in 0..100_000 {
        let mut some =
            |share: f64| (0..TERMINALS as u32).filter(|_| random.random_bool(share)).collect::<Vec<_>>();
        let cut = if attempt < 200 {
            Cut::subtour(some([0.1, 0.9][attempt % 2]), TERMINALS)
        } else {
            // Three true teeth, of which one may be left out, doubled or spoilt.
            let mut teeth = vec![vec![0, 1], vec![2, 3], vec![4, 5], some(0.3), some(0.3)];
            teeth.swap(attempt % 5, attempt / 5 % 5);
            teeth.truncate(1 + attempt / 25 % 5);
            Cut::comb(some(0.5), teeth).filter(|_| accepted[1] < 100)
        };
        let Some(Cut { sets, crossings }) = cut else { continue };
        let crossed = |tour: &Vec<usize>| {
            let is_in = |set: &Vec<u32>, place: usize| set.contains(&(tour[place % TERMINALS] as u32));
            let border =
                |set| (0..TERMINALS).filter(|&place| is_in(set, place) != is_in(set, place + 1)).count();
            sets.iter().map(border).sum::<usize>()
        };
        // No tour has fewer, so it is valid; and some tour has no more, so it is as strong as can be.
        assert_eq!(tours.iter().step_by(TERMINALS).map(crossed).min(), Some(crossings as usize), "{sets:?}");
        accepted[usize::from(sets.len() > 1)] += 1;
    }
    assert!(accepted.iter().all(|&count| count > 50), "{accepted:?}");
}

/// The rows as the programme has them: with mates left out, and the hub in place of the dearest edges.
#[test]
fn no_row_that_separation_adds_rules_out_a_tour() {
    const TARGETS: usize = 7;
    let (stop, orders, mut seen) = (AtomicBool::new(false), every_order(TARGETS), HashMap::new());
    let clock = &mut Clock::new(u64::MAX, None, &stop);
    for seed in 0..6000 {
        let (random, size, directed) = (&mut seeded(seed), TARGETS + 2, seed % 2 == 0);
        let noise: Vec<f64> = (0..size * size).map(|_| random.random_range(1..100).into()).collect();
        let length = |entry: usize| {
            let (from, to) = (entry / size, entry % size);
            let both_ways = noise[from.min(to) * size + from.max(to)];
            if directed { (both_ways + (noise[entry] / 10.0).floor()).min(60.0) } else { both_ways }
        };
        let table = Table::new(size, (0..size * size).map(length).collect(), 1.0);
        let end = *[None, Some(TARGETS), Some(TARGETS + 1)].choose(random).unwrap();
        let problem = Problem::new(&table, TARGETS, Some(TARGETS), end);
        let instance = Instance::new(&problem, &orders[0]);
        let terminals = &instance.terminals;
        let pairs = terminals.all().flat_map(|a| terminals.partners(a, a).map(move |b| (a, b)));
        let useful = pairs.map(|(a, b)| instance.edge(a, b)).filter(|&edge| terminals.is_useful(edge));
        let edges: Vec<_> = useful.chain(terminals.hub_edges()).collect();
        let mut relaxation =
            Relaxation::new(terminals, &edges[..], Vec::new(), Lens::new(300.0, terminals.len(), 0), seed);
        loop {
            relaxation.solve(1 << 20, false, clock);
            if !relaxation.separate(4, clock) {
                break;
            }
        }

        // Combs are rare, so most problems serve only to find some.
        let has_comb = relaxation.cuts.iter().any(|row| row.cut.sets.len() > 1);
        let count = seen.entry((directed, has_comb)).or_insert(0);
        if relaxation.cuts.is_empty() || *count == 25 {
            continue;
        }
        *count += 1;
        let variables: HashMap<_, _> =
            relaxation.edges().map(|(variable, column)| (column.edge.ends, variable)).collect();
        for order in &orders {
            let (tour, mut sums) =
                (terminals.tour_through(order), vec![0.0; terminals.len() + relaxation.cuts.len()]);
            if instance.cost_of(&tour).is_none() {
                continue;
            }
            for edge @ Edge { ends, .. } in instance.edges_of(&tour) {
                let by_hub = ends.map(|end| [end, terminals.len() as u32]);
                for ends in if terminals.is_useful(edge) { std::slice::from_ref(&ends) } else { &by_hub } {
                    relaxation
                        .lp
                        .column(variables[ends])
                        .iter()
                        .for_each(|&(row, times)| sums[row as usize] += times);
                }
            }
            for (row, sum) in sums.iter().enumerate() {
                let [low, high] = relaxation.lp.bounds(relaxation.lp.slack_of(row));
                assert!((low..=high).contains(sum), "seed {seed}: row {row} rules out {order:?}");
            }
        }
    }
    assert!(seen.len() == 4 && seen.values().all(|&count| count >= 10), "{seen:?}");
}
