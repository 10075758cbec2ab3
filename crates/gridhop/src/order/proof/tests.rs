//! Each kind of cut against every tour of a small problem.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::borders::Borders;
use super::cut::{Cut, LEAST_VIOLATION};
use super::errands::Errands;
use super::relaxation::{Relaxation, taken};
use super::separation::Separator;
use super::set::Set;
use super::support::Support;
use super::{combs, root, subtours};
use crate::order::clock::Clock;
use crate::order::model::{Edge, Instance, Problem, Table, bound_from, fixed};
use crate::random::{Random, seeded};

static NO_STOP: AtomicBool = AtomicBool::new(false);

fn endless() -> Clock<'static> {
    Clock::new(u64::MAX, None, &NO_STOP)
}

fn set_of(members: impl IntoIterator<Item = u32>) -> Set {
    Set::default().toggled(members)
}

/// How often a cut counts an edge, straight from the definition.
fn count(cut: &Cut, ends: [u32; 2]) -> i64 {
    let has = |set: &Set, node: u32| set.runs().any(|run| run.contains(&(node as usize)));
    let parts = |set: &Set| has(set, ends[0]) != has(set, ends[1]);
    let joined = cut.dominoes().iter().filter(|[a, b]| parts(a) || parts(b)).count();
    let within = cut.dominoes().iter().filter(|[a, b]| parts(a) && parts(b)).count();
    (joined + (within + usize::from(parts(cut.handle()))) % 2) as i64
}

/// Adds cuts until no more are found, or for so many `rounds`. Every third seed seeks only subtours.
fn cut_out(
    relaxation: &mut Relaxation,
    rounds: usize,
    seed: u64,
    mut after_solve: impl FnMut(&mut Relaxation),
) {
    let (errands, clock) = (Errands::default(), &mut endless());
    let effort = 2 - seed as usize % 3;
    let mut separator = Separator::new(&errands, relaxation.nodes.len(), seed);
    for _ in 0..rounds {
        relaxation.solve(1 << 30, false, clock);
        let round = separator.begin(relaxation.request(effort), clock);
        after_solve(relaxation);
        let cuts = separator.finish(round, clock);
        if cuts.is_empty() {
            return;
        }
        relaxation.add_cuts(cuts, clock);
    }
}

/// If `directed`, the dearest lengths tie, so that the hub stands for them.
fn random_table(size: usize, directed: bool, random: &mut Random) -> Table {
    let noise: Vec<f64> = (0..size * size).map(|_| random.random_range(1..100).into()).collect();
    let length = |entry: usize| {
        let (from, to) = (entry / size, entry % size);
        let both_ways = noise[from.min(to) * size + from.max(to)];
        if directed { (both_ways + (noise[entry] / 10.0).floor()).min(60.0) } else { both_ways }
    };
    Table::new(size, (0..size * size).map(length).collect(), 1.0)
}

fn every_order(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |orders, item| {
        let with_item = |order: &Vec<usize>, place| [&order[..place], &[item], &order[place..]].concat();
        orders.iter().flat_map(|order| (0..=item).map(move |place| with_item(order, place))).collect()
    })
}

#[test]
fn whatever_passes_for_a_comb_holds_for_every_tour() {
    const TERMINALS: usize = 7;
    let (random, tours, mut accepted) = (&mut seeded(1), every_order(TERMINALS), 0);
    for attempt in 0..100_000 {
        let mut some =
            |share: f64| (0..TERMINALS as u32).filter(|_| random.random_bool(share)).collect::<Vec<_>>();
        // Three true teeth, of which one may be left out, doubled or spoilt.
        let mut teeth = vec![vec![0, 1], vec![2, 3], vec![4, 5], some(0.3), some(0.3)];
        teeth.swap(attempt % 5, attempt / 5 % 5);
        teeth.truncate(1 + attempt / 25 % 5);
        let Some(sets) = combs::checked(some(0.5), teeth).filter(|_| accepted < 100) else { continue };
        let crossed = |tour: &Vec<usize>| {
            let is_in = |set: &Vec<u32>, place: usize| set.contains(&(tour[place % TERMINALS] as u32));
            let border =
                |set| (0..TERMINALS).filter(|&place| is_in(set, place) != is_in(set, place + 1)).count();
            sets.iter().map(border).sum::<usize>()
        };
        // No tour has fewer, so it is valid; and some tour has no more, so it is as strong as can be.
        assert_eq!(tours.iter().step_by(TERMINALS).map(crossed).min(), Some(3 * sets.len() - 2), "{sets:?}");
        accepted += 1;
    }
    assert!(accepted > 50, "{accepted}");
}

/// Also for tours that make any of their steps by way of the hub.
#[test]
fn whatever_passes_for_a_cut_holds_for_every_tour() {
    const NODES: u32 = 6;
    let (random, tours) = (&mut seeded(1), every_order(NODES as usize));
    let edges: Vec<_> = (0..=NODES).flat_map(|a| (0..=NODES).map(move |b| [a, b])).collect();
    let (mut borders, mut sharp) = (Borders::new(NODES as usize, edges.iter().copied()), [0; 2]);
    for attempt in 0..30_000 {
        // Any number of sets, which may be empty or full, overlap, or hold the hub.
        let (reach, share) = (NODES + u32::from(attempt % 11 == 0), [0.2, 0.3, 0.8][attempt % 3]);
        let mut sets: Vec<_> =
            (0..attempt % 10).map(|_| set_of((0..reach).filter(|_| random.random_bool(share)))).collect();
        for pair in
            sets.get_mut(1..).unwrap_or_default().as_chunks_mut().0.iter_mut().filter(|_| attempt % 7 > 0)
        {
            let parts: Vec<_> = (0..NODES).map(|_| random.random_range(0..4)).collect();
            *pair = [0, 1].map(|part| set_of((0..NODES).filter(|&node| parts[node as usize] == part)));
        }
        let Some(cut) = Cut::new(sets, NODES as usize) else { continue };
        let mut counts = vec![0; edges.len()];
        borders.for_each(&cut, |edge| counts[edge] += 1);
        assert!(edges.iter().map(|&ends| count(&cut, ends)).eq(counts.iter().copied()), "{cut:?}");
        let hub = NODES as usize;
        let counted = |a: usize, b: usize| counts[a * (hub + 1) + b];
        let sum = |tour: &Vec<usize>, choose: fn(i64, i64) -> i64| -> i64 {
            let steps = tour.iter().zip(tour.iter().cycle().skip(1));
            steps.map(|(&a, &b)| choose(counted(a, b), counted(a, hub) + counted(hub, b))).sum()
        };
        let tours = tours.iter().step_by(hub);
        let least = tours.clone().map(|tour| sum(tour, i64::min)).min().unwrap();
        let most = tours.map(|tour| sum(tour, i64::max)).max().unwrap();
        assert!(cut.least() <= least && most < cut.beyond_most(), "{cut:?}");
        sharp[usize::from(cut.dominoes().len() > 1)] += usize::from(cut.least() == least);
    }
    assert!(sharp.iter().all(|&count| count > 50), "{sharp:?}");
}

#[test]
fn a_subtour_is_found_whenever_there_is_one() {
    const NODES: u32 = 9;
    let (random, mut outcomes) = (&mut seeded(1), [0; 2]);
    for _ in 0..2000 {
        // The mean of a few ways to cover the nodes with one or two cycles.
        let (covers, mut edges, mut order) =
            (random.random_range(1..5), Vec::new(), Vec::from_iter(0..NODES));
        for _ in 0..covers {
            order[random.random_range(0..7)..].shuffle(random);
            for cycle in order.chunks(*[5, 6, 9, 9].choose(random).unwrap()) {
                let steps = cycle.iter().zip(cycle.iter().cycle().skip(1));
                edges.extend(steps.map(|(&a, &b)| ([a, b], 1.0 / f64::from(covers))));
            }
        }
        let border = |set: u32| -> f64 {
            edges.iter().filter(|([a, b], _)| (set >> a ^ set >> b) & 1 == 1).map(|edge| edge.1).sum()
        };
        let exists = (1..1 << (NODES - 1)).any(|set| border(set) < 2.0 - LEAST_VIOLATION);
        let support = Support::new(NODES as usize, edges.clone());
        let cuts = subtours::find(&support.merged(support.no_merges()), &mut endless());
        let sets = cuts.iter().map(|cut| cut.handle().runs().flatten().map(|node| 1 << node).sum());
        assert!(sets.map(border).all(|crossed| crossed < 2.0) && cuts.is_empty() != exists, "{edges:?}");
        outcomes[usize::from(exists)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 300), "{outcomes:?}");
}

/// Most edges are spare here, and too many to be listed at first. The plain way gives each a column.
#[test]
fn spare_edges_are_priced_and_ruled_out_as_if_they_had_columns() {
    for (seed, targets) in [40, 41, 60, 61, 230].into_iter().enumerate() {
        let (random, clock) = (&mut seeded(seed as u64), &mut endless());
        let table = random_table(targets + 1, seed % 2 == 1, random);
        let problem = Problem::new(&table, targets, Some(targets), Some(targets));
        let order = problem.rough_order();
        let instance = Instance::new(&problem, &order);
        let (terminals, tour) = (&instance.terminals, instance.terminals.tour_through(&order));
        let pairs = terminals.all().flat_map(|a| terminals.partners(a, a).map(move |b| (a, b)));
        let useful: Vec<_> =
            pairs.map(|(a, b)| instance.edge(a, b)).filter(|&edge| terminals.is_useful(edge)).collect();
        let few: Vec<_> = (0..4 * targets).map(|_| *useful.choose(random).unwrap()).collect();
        let mut relaxation = root::relax(&instance, &tour, &few, 0);
        // The reduced cost of every useful edge, and the bound that follows.
        let plainly = |relaxation: &Relaxation| {
            let duals = relaxation.row_duals();
            let edges = useful.iter().copied().chain(terminals.hub_edges());
            let reduce = |edge: Edge| {
                let at_ends = edge
                    .ends
                    .into_iter()
                    .filter(|&end| (end as usize) < terminals.len())
                    .map(|end| (end, 1.0));
                let in_cuts = (terminals.len() as u32..).zip(&relaxation.cuts).map(|(number, row)| {
                    let shifts = row.shifts.iter().filter(|shift| edge.ends.contains(&shift.0));
                    (
                        number,
                        (count(&row.cut, edge.ends) - shifts.map(|shift| i64::from(shift.1)).sum::<i64>())
                            as f64,
                    )
                });
                (edge, fixed(edge.cost) - taken(&at_ends.chain(in_cuts).collect::<Vec<_>>(), &duals))
            };
            let reduced: Vec<_> =
                edges.map(|edge| reduce(relaxation.nodes.edge_from_terminals(edge))).collect();
            (relaxation.needs_at(&duals) + reduced.iter().map(|edge| edge.1.min(0)).sum::<i128>(), reduced)
        };
        cut_out(&mut relaxation, 6, 0, |relaxation| {
            let prices = relaxation.price(clock).unwrap();
            assert!(targets > 100 || prices.bound() <= bound_from(plainly(relaxation).0), "seed {seed}");
            relaxation.add_wanted(prices, clock);
        });
        let prices = loop {
            relaxation.solve(1 << 30, false, clock);
            let prices = relaxation.price(clock).unwrap();
            if !prices.wants_edges() {
                break prices;
            }
            relaxation.add_wanted(prices, clock);
        };
        let ((total, reduced), cutoff) = (plainly(&relaxation), prices.bound() + 5);
        assert_eq!(prices.bound(), bound_from(total), "seed {seed}");

        relaxation.eliminate(&prices, cutoff, clock);
        let mut left: Vec<_> = relaxation.edges().map(|(_, column)| column.edge.ends).collect();
        let tolls = super::spare::Tolls { nodes: &vec![0; terminals.len()], borders: Vec::new() };
        relaxation.spare_edges.scan(left.clone().into_iter(), &tolls, clock, |edge, _| {
            left.push(edge.ends);
            true
        });
        left.sort_unstable();
        let mut possible = reduced.iter().filter(|edge| bound_from(total + edge.1) < cutoff);
        assert!(possible.all(|(edge, _)| left.binary_search(&edge.ends).is_ok()), "seed {seed}");
        assert!(2 * left.len() < reduced.len() && left.is_sorted_by(|a, b| a < b), "seed {seed}");
    }
}

/// The rows as the programme has them: with mates left out, and the hub in place of the dearest edges.
#[test]
fn no_row_that_separation_adds_rules_out_a_tour() {
    const TARGETS: usize = 7;
    let (orders, mut seen) = (every_order(TARGETS), HashMap::new());
    for seed in 0..6000 {
        let (random, size, directed) = (&mut seeded(seed), TARGETS + 2, seed % 2 == 0);
        let table = random_table(size, directed, random);
        let end = *[None, Some(TARGETS), Some(TARGETS + 1)].choose(random).unwrap();
        let problem = Problem::new(&table, TARGETS, Some(TARGETS), end);
        let instance = Instance::new(&problem, &orders[0]);
        let terminals = &instance.terminals;
        let pairs = terminals.all().flat_map(|a| terminals.partners(a, a).map(move |b| (a, b)));
        let useful = pairs.map(|(a, b)| instance.edge(a, b)).filter(|&edge| terminals.is_useful(edge));
        let first = terminals.tour_through(&orders[0]);
        let mut relaxation = root::relax(&instance, &first, &useful.collect::<Vec<_>>(), seed);
        cut_out(&mut relaxation, 100, seed, |_| {});

        // Combs are rare, so most problems serve only to find some.
        let has_comb = relaxation.cuts.iter().any(|row| !row.cut.dominoes().is_empty());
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
                for &ends in if terminals.is_useful(edge) { std::slice::from_ref(&ends) } else { &by_hub } {
                    relaxation
                        .lp
                        .column(variables[&relaxation.nodes.edge_from_terminals(Edge { ends, ..edge }).ends])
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
