//! Each kind of table in every kind of world, starved as it is in a large one, against the plain methods.

use std::collections::HashSet;

use super::*;
use crate::batch::unwatched;
use crate::replay::replay;
use crate::route::answer::{LegWriter, Legs};
use crate::route::engines::Workspaces;
use crate::route::points::Points;
use crate::worlds::{Ground, Sample, assert_same};

/// Returns how many routes the tables found.
fn check(
    mut sample: Sample,
    seed: u64,
    make: impl Fn(&Index, &SparseGraph, &mut Meter) -> Result<Option<Tables>, Error>,
) -> usize {
    let (starts, goals, world) = (sample.points(3), sample.points(12), &sample.world);
    let (points, workspaces, mut routes) = (Points::new(world), Workspaces::default(), 0);
    let (index, loan) = (&points.index(world), &mut workspaces.loan());
    if !Tables::may_suit(index.network) {
        return 0;
    }
    let graph = unwatched(|meter| SparseGraph::new(index, u64::MAX, meter)).unwrap();
    let tables = unwatched(|meter| make(index, &graph, meter)).unwrap();
    for start in starts.into_iter().filter(|&start| !index.network.withholds_fast_travel(world, start)) {
        for (&goal, expected) in goals.iter().zip(sample.oracle(start, &goals)) {
            let Some(found) = tables.search(index, Trip { start, goals: &[goal], wants_trail: true }, loan)
            else {
                continue;
            };
            assert_same(world, world.cost_of(found.length).unwrap(), expected, seed);
            if expected.is_some() {
                let (workspace, mut legs) = (loan.workspace(), Legs::default());
                LegWriter { index, legs: &mut legs, path: &mut workspace.path }.write(
                    start,
                    &workspace.trail,
                    goal,
                );
                assert_same(world, Some(replay(world, &legs, &[start, goal], seed)), expected, seed);
                let nodes: HashSet<_> = workspace.trail.iter().map(|&(node, _)| node).collect();
                assert_eq!(nodes.len(), workspace.trail.len(), "seed {seed}: the route has a loop");
                routes += 1;
            }
        }
    }
    routes
}

fn samples() -> impl Iterator<Item = (Sample, u64)> {
    (0..250).flat_map(|seed| {
        [
            (Sample::new(seed, Ground::Open, &[3, 20, 80]), seed),
            (Sample::new(seed, Ground::Walled, &[0, 1, 3, 30]), seed),
            (Sample::of_mixed_magnitudes(seed, &[12, 60]), seed),
        ]
    })
}

#[test]
fn signposts_on_a_core_of_any_size_match_the_plain_methods() {
    let routes = samples().map(|(sample, seed)| {
        let core = [1, 8, 40, usize::MAX][seed as usize / 2 % 4];
        check(sample, seed, |index, graph, meter| Tables::signposts(index, graph, None, core, meter))
    });
    assert!(routes.sum::<usize>() > 12_000);
}

#[test]
fn any_number_of_anchors_matches_the_plain_methods() {
    let routes = samples().map(|(sample, seed)| {
        let count = [1, 8, 40, usize::MAX][seed as usize / 2 % 4];
        check(sample, seed, |index, graph, meter| Tables::anchors(index, graph, count, meter))
    });
    assert!(routes.sum::<usize>() > 12_000);
}
