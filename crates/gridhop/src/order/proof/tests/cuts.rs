use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{count, endless, every_order};
use crate::order::proof::borders::Borders;
use crate::order::proof::cut::{Cut, LEAST_VIOLATION};
use crate::order::proof::set::Set;
use crate::order::proof::support::Support;
use crate::order::proof::{combs, subtours};
use crate::random::seeded;

fn set_of(members: impl IntoIterator<Item = u32>) -> Set {
    Set::default().toggled(members)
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
