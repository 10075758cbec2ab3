//! The tour array against a plain list of edges.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::array::Ring;
use super::patch::differences;
use crate::random::{Random, seeded};
use crate::union_find::UnionFind;

fn cost(a: u32, b: u32) -> i64 {
    i64::from((a + 3) * (b + 3) % 23)
}

fn shuffled(len: u32, random: &mut Random) -> Vec<u32> {
    let mut nodes: Vec<_> = (0..len).collect();
    nodes.shuffle(random);
    nodes
}

/// Edge `p` joins the nodes at `p` and `p + 1`.
fn edges_of(nodes: &[u32]) -> Vec<[u32; 2]> {
    (0..nodes.len()).map(|place| [nodes[place], nodes[(place + 1) % nodes.len()]]).collect()
}

fn sorted(mut edges: Vec<[u32; 2]>) -> Vec<[u32; 2]> {
    edges.iter_mut().for_each(|edge| edge.sort_unstable());
    edges.sort_unstable();
    edges
}

fn length(nodes: &[u32]) -> i64 {
    edges_of(nodes).into_iter().map(|[a, b]| cost(a, b)).sum()
}

fn check_arrays(ring: &Ring) {
    assert!((0..).zip(ring.order()).all(|(place, &node)| ring.positions[node as usize] == place));
    assert!(edges_of(ring.order()).into_iter().map(|[a, b]| cost(a, b)).eq(ring.costs.iter().copied()));
}

#[test]
fn exchanges_and_their_undoing_match_a_list_of_edges() {
    let mut outcomes = [0; 2];
    for seed in 0..400 {
        let random = &mut seeded(seed);
        let len = random.random_range(4..40);
        let mut committed = shuffled(len, random);
        let mut ring = Ring::new(committed.clone(), |a, b| Some(cost(a, b)));
        for _ in 0..40 {
            // Cut some edges, and join their ends again in a random cycle of new edges and cut ones.
            let cuts = &shuffled(len, random)[..random.random_range(2..=len.min(8)) as usize];
            let mut stubs: Vec<_> = cuts
                .iter()
                .flat_map(|cut| [0, 1].map(|side| 2 * cut + (side ^ u32::from(cut % 3 == 0))))
                .collect();
            stubs.rotate_left(1);
            let before = edges_of(ring.order());
            let kept = (0..len).filter(|edge| !cuts.contains(edge)).map(|edge| before[edge as usize]);
            let added = stubs
                .chunks(2)
                .map(|pair| [pair[0], pair[1]].map(|stub| before.as_flattened()[stub as usize]));
            let (expected, mut parts) = (sorted(kept.chain(added).collect()), UnionFind::new(len as usize));
            let is_whole = expected.iter().filter(|&&[a, b]| parts.join(a, b)).count() + 1 == len as usize;

            let (&last, others) = stubs.split_last().unwrap();
            assert_eq!(
                [ring.stays_whole(&stubs), Ring::stays_whole_small::<8>(others, last)],
                [is_whole; 2],
                "seed {seed}"
            );
            outcomes[usize::from(is_whole)] += 1;
            if is_whole {
                ring.exchange(&stubs, cost);
                assert_eq!(sorted(edges_of(ring.order())), expected, "seed {seed}");
            }
            match random.random_range(0..8) {
                0 => {
                    ring.commit();
                    committed = ring.order().to_vec();
                }
                1 => {
                    ring.undo();
                    assert_eq!(ring.order(), committed, "seed {seed}");
                }
                _ => {}
            }
            check_arrays(&ring);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn taking_patches_gives_a_tour_no_worse_than_either() {
    let mut better_than_both = 0;
    for seed in 0..1000 {
        let random = &mut seeded(seed);
        let old = shuffled(60, random);
        let mut new = old.clone();
        for _ in 0..random.random_range(1..8) {
            let from = random.random_range(0..52);
            let stretch = &mut new[from..from + random.random_range(2..=8)];
            if random.random() { stretch.reverse() } else { stretch.shuffle(random) }
        }
        let mut ring = Ring::new(old.clone(), |a, b| Some(cost(a, b)));
        let gain = ring.take_best(differences(&old, &new, |node| node), cost);
        check_arrays(&ring);
        assert_eq!(length(ring.order()), length(&old) - gain, "seed {seed}");
        assert!(length(ring.order()) <= length(&old).min(length(&new)), "seed {seed}");
        better_than_both += usize::from(length(ring.order()) < length(&old).min(length(&new)));
    }
    assert!(better_than_both > 100);
}
