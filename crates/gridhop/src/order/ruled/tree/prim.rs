//! The lightest tree over all edges, by Prim's method. O(vertices²).

use super::absence::Absence;
use super::graph::{Graph, OPEN};
use crate::lanes::{greater, lesser};
use crate::order::bound::Nodes;
use crate::order::clock::Clock;
use crate::order::model::{Edge, NONE};

/// How many of its lightest edges are noted for each vertex.
const LIGHTEST: usize = 6;

pub(super) struct FullTree {
    /// With their weights. A token appears as the edge between its ends.
    pub edges: Vec<(Edge, f64)>,
    /// Those of each vertex, whether the tree has them or not.
    pub lightest: Vec<Edge>,
}

/// A vertex that the method has yet to reach.
struct Unreached {
    vertex: u32,
    site: u32,
    penalty: f64,
    /// Its lightest edge to the tree, and the weight below which an edge is among its lightest of all.
    weight: f64,
    parent: u32,
    limit: f64,
}

/// What an edge to another vertex has besides its cost and the penalties.
#[derive(Clone, Copy)]
enum Extra {
    Toll(f64),
    /// Beside it runs a token of this weight.
    Token(f64),
}

fn extras_of(absences: &[Absence], penalties: &[f64]) -> Vec<Vec<(u32, Extra)>> {
    let mut extras = vec![Vec::new(); penalties.len()];
    for absence in absences {
        let token = ([absence.vertex, absence.anchor], Extra::Token(absence.token_weight(penalties)));
        let tolls = absence.tolls.iter().map(|toll| (toll.edge.ends, Extra::Toll(toll.price)));
        for ([a, b], extra) in tolls.chain([token]) {
            extras[a as usize].push((b, extra));
            extras[b as usize].push((a, extra));
        }
    }
    extras
}

/// `None` if the clock stops first.
pub(super) fn full_tree(
    graph: &Graph,
    nodes: &Nodes,
    penalties: &[f64],
    absences: &[Absence],
    clock: &mut Clock,
) -> Option<FullTree> {
    let (travel, extras) = (&graph.course.travel, extras_of(absences, penalties));
    let unreached = (0..).zip(&graph.vertices).zip(penalties).map(|((vertex, own), &penalty)| {
        let is_root = nodes.of[vertex as usize] == nodes.of[OPEN as usize];
        let weight = if is_root { f64::NEG_INFINITY } else { f64::INFINITY };
        Unreached { vertex, site: own.site, penalty, weight, parent: NONE, limit: f64::INFINITY }
    });
    let mut unreached: Vec<_> = unreached.collect();
    let mut places: Vec<_> = (0..unreached.len()).collect();
    let mut lightest = vec![[(f64::INFINITY, NONE); LIGHTEST]; unreached.len()];
    let mut note = |own: u32, other: u32, weight: f64| {
        let list = &mut lightest[own as usize];
        list[LIGHTEST - 1] = (weight, other);
        list.sort_by(|a, b| a.0.total_cmp(&b.0));
        list[LIGHTEST - 1].0
    };
    let (mut edges, mut row, mut next, ceiling) = (Vec::new(), Vec::new(), 0, graph.scale.ceiling as f64);
    while !unreached.is_empty() {
        let mut new = unreached.swap_remove(next);
        unreached.get(next).into_iter().for_each(|moved| places[moved.vertex as usize] = next);
        places[new.vertex as usize] = usize::MAX;
        edges.extend((new.parent != NONE).then(|| (graph.edge(new.parent, new.vertex), new.weight)));
        if new.vertex == OPEN {
            row.clone_from(&graph.from_open);
        } else {
            travel.ways_from(new.site, &mut row);
            for site in unreached.iter().map(|other| other.site).filter(|_| graph.is_directed) {
                row[site as usize] = row[site as usize].min(travel.way(site, new.site));
            }
        }
        // For this one pass, a toll is part of the far end's penalty.
        for &(other, extra) in &extras[new.vertex as usize] {
            match (unreached.get_mut(places[other as usize]), extra) {
                (Some(other), Extra::Toll(price)) => other.penalty += price,
                (Some(other), Extra::Token(weight)) if weight < other.weight => {
                    (other.weight, other.parent) = (weight, new.vertex);
                }
                _ => {}
            }
        }
        let (mate, mut least) = (graph.vertices[new.vertex as usize].mate, f64::INFINITY);
        for (place, other) in unreached.iter_mut().enumerate() {
            let cost = lesser(graph.scale.cost_at_least(row[other.site as usize]), ceiling);
            let weight = cost + new.penalty + other.penalty;
            if other.vertex == mate {
                (other.weight, other.parent) = (f64::NEG_INFINITY, NONE);
            } else if weight < greater(other.weight, greater(other.limit, new.limit)) {
                if weight < other.weight {
                    (other.weight, other.parent) = (weight, new.vertex);
                }
                if weight < other.limit {
                    other.limit = note(other.vertex, new.vertex, weight);
                }
                if weight < new.limit {
                    new.limit = note(new.vertex, other.vertex, weight);
                }
            }
            if other.weight < least {
                (least, next) = (other.weight, place);
            }
        }
        for &(other, _) in &extras[new.vertex as usize] {
            if let Some(other) = unreached.get_mut(places[other as usize]) {
                other.penalty = penalties[other.vertex as usize];
            }
        }
        clock.spend((unreached.len() + row.len() / 2) as u64 / 4).then_some(())?;
    }
    let pairs = (0..).zip(&lightest).flat_map(|(own, list)| list.iter().map(move |&(_, other)| (own, other)));
    let lightest = pairs.filter(|&(_, other)| other != NONE).map(|(own, other)| graph.edge(own, other));
    Some(FullTree { edges, lightest: lightest.collect() })
}
