use std::collections::HashMap;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{count, endless, every_order};
use crate::order::model::{Edge, Instance, Problem, Table, bound_from, fixed};
use crate::order::proof::cut::Cut;
use crate::order::proof::errands::Errands;
use crate::order::proof::relaxation::{Relaxation, taken};
use crate::order::proof::root;
use crate::order::proof::separation::Separator;
use crate::order::proof::set::Set;
use crate::order::proof::spare::Tolls;
use crate::random::{Random, seeded};

/// Adds cuts until no more are found, or for so many `rounds`. Every third seed seeks only subtours.
fn cut_out(
    relaxation: &mut Relaxation,
    rounds: usize,
    seed: u64,
    mut after_solve: impl FnMut(&mut Relaxation),
) {
    let (errands, clock) = (Errands::default(), &mut endless());
    let effort = 2 - seed as usize % 3;
    let mut separator = Separator::new(&errands, seed);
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

/// Where each of six towns ends. The even ones make a triangle, as do the odd ones, and rungs join them in pairs.
const TOWN_ENDS: [usize; 6] = [135, 270, 290, 310, 330, 350];

fn town_of(site: usize) -> usize {
    TOWN_ENDS.partition_point(|&end| end <= site)
}

/// The rungs are short, so the bound needs a comb with them for teeth.
fn prism_of_towns(random: &mut Random) -> Table {
    let size = TOWN_ENDS[5];
    let noise: Vec<f64> = (0..size * size).map(|_| random.random_range(1..100).into()).collect();
    let length = |entry: usize| {
        let (from, to) = (entry / size, entry % size);
        let [a, b] = [from, to].map(town_of);
        let between = 1000 * u32::from(a % 2 != b % 2) + 3000 * u32::from(a / 2 != b / 2);
        noise[from.min(to) * size + from.max(to)] + f64::from(between)
    };
    Table::new(size, (0..size * size).map(length).collect(), 1.0)
}

/// The subtour cuts and the comb of the prism, given each node's town.
fn prism_cuts(towns: &[usize]) -> Vec<Arc<Cut>> {
    let set = |chosen: &[usize]| {
        Set::default()
            .toggled((0..).zip(towns).filter(|(_, town)| chosen.contains(town)).map(|(node, _)| node))
    };
    let (handle, halves) = (set(&[0, 2, 4]), [0, 1, 2, 3, 4, 5].map(|town| set(&[town])));
    let comb: Vec<_> = [handle].into_iter().chain(halves).collect();
    let subtours = comb.iter().cloned().chain([0, 2, 4].map(|town| set(&[town, town + 1])));
    let cuts = subtours.map(|set| vec![set]).chain([comb.clone()]);
    cuts.map(|sets| Arc::new(Cut::new(sets, towns.len()).unwrap())).collect()
}

/// Most edges are spare here, and too many to be listed at first. The plain way gives each a column.
/// In the prism, tolls make more edges within a tooth look good than a node keeps in view.
#[test]
fn spare_edges_are_priced_and_ruled_out_as_if_they_had_columns() {
    for (seed, targets) in [40, 41, 60, 61, 230, TOWN_ENDS[5] - 1].into_iter().enumerate() {
        let (random, clock) = (&mut seeded(seed as u64), &mut endless());
        let is_prism = targets + 1 == TOWN_ENDS[5];
        let table =
            if is_prism { prism_of_towns(random) } else { random_table(targets + 1, seed % 2 == 1, random) };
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
            assert!(prices.bound() <= bound_from(plainly(relaxation).0), "seed {seed}");
            relaxation.add_wanted(prices, clock);
        });
        if is_prism {
            let towns = tour.iter().map(|&terminal| town_of(terminals.sites[terminal as usize] as usize));
            relaxation.add_cuts(prism_cuts(&towns.collect::<Vec<_>>()), clock);
        }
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
        let tolls = Tolls { nodes: &vec![0; terminals.len()], borders: Vec::new() };
        relaxation.spare_edges.scan(left.clone().into_iter(), &tolls, clock, |edge, _, _| {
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

#[test]
fn the_cuts_are_the_same_whoever_runs_the_errands() {
    const TARGETS: usize = 80;
    let random = &mut seeded(1);
    let points: Vec<[f64; 2]> = (0..=TARGETS).map(|_| random.random()).collect();
    let pairs =
        points.iter().flat_map(|a| points.iter().map(move |b| (a[0] - b[0]).abs() + (a[1] - b[1]).abs()));
    let table = Table::new(TARGETS + 1, pairs.map(|length| (1000.0 * length).round()).collect(), 1.0);
    let problem = Problem::new(&table, TARGETS, Some(TARGETS), Some(TARGETS));
    let order = problem.rough_order();
    let instance = Instance::new(&problem, &order);
    let edges: Vec<_> = (0..=TARGETS as u32)
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .map(|(a, b)| instance.edge(a, b))
        .collect();
    let [alone, helped] = [0, 3].map(|helpers| {
        let (errands, clock, mut all) = (Errands::default(), &mut endless(), Vec::new());
        let mut relaxation = root::relax(&instance, &instance.terminals.tour_through(&order), &edges, 0);
        let mut separator = Separator::new(&errands, 0);
        for _ in 0..10 {
            relaxation.solve(1 << 30, false, clock);
            let round = separator.begin(relaxation.request(2), clock);
            std::thread::scope(|scope| {
                (0..helpers).for_each(|_| _ = scope.spawn(|| errands.run(&mut endless())))
            });
            let cuts = separator.finish(round, clock);
            all.extend(cuts.clone());
            relaxation.add_cuts(cuts, clock);
        }
        all
    });
    assert!(alone == helped && alone.iter().any(|cut| cut.dominoes().len() > 1));
}
