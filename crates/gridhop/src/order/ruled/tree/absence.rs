//! How the bound lets a spanning tree leave out optional vertices.
//!
//! One that is left out hangs on its *anchor*, the nearest vertex that every tree has, by a *token*: an edge that
//! costs nothing and fills its slots. It then has no other edge. That rule is relaxed as in Beasley's bound for
//! Steiner trees (1989): each near edge pays a *toll*, the token pays them all, and all are refunded once.

use super::graph::Graph;
use crate::order::clock::Clock;
use crate::order::model::Edge;

/// How many of an optional vertex's shortest edges have a toll.
const TOLLED: usize = 10;

#[derive(Clone)]
pub(super) struct Toll {
    pub edge: Edge,
    /// A whole number, so that sums are exact.
    pub price: f64,
    direction: f64,
}

#[derive(Clone)]
pub(super) struct Absence {
    pub vertex: u32,
    pub anchor: u32,
    pub tolls: Vec<Toll>,
    /// Of a toll in one step of the ascent.
    stride: f64,
}

impl Absence {
    /// One for each optional visit, unless the clock stops first. O(those × vertices).
    pub fn all(graph: &Graph, clock: &mut Clock) -> Option<Vec<Self>> {
        let (course, mut row) = (graph.course, Vec::new());
        let absence = |vertex: u32| {
            course.travel.ways_from(graph.vertices[vertex as usize].site, &mut row);
            let way = |other: &u32| row[graph.vertices[*other as usize].site as usize].to_bits();
            let anchor = (1..=course.required as u32).min_by_key(way).unwrap_or(1 + course.start() as u32);
            let mut near: Vec<_> = (1..graph.vertices.len() as u32)
                .filter(|&other| {
                    other != vertex && graph.vertices[other as usize].site != course.travel.nowhere
                })
                .collect();
            if near.len() > TOLLED {
                near.select_nth_unstable_by_key(TOLLED, way);
            }
            let toll = |&other: &u32| Toll { edge: graph.edge(vertex, other), price: 0.0, direction: 0.0 };
            let tolls: Vec<_> = near.iter().take(TOLLED).map(toll).collect();
            let mut costs: Vec<_> = tolls.iter().map(|toll| toll.edge.cost).collect();
            costs.sort_unstable();
            let stride = costs.get(costs.len() / 4).map_or(0.0, |&cost| cost as f64);
            clock.spend(graph.vertices.len() as u64).then_some(Self { vertex, anchor, tolls, stride })
        };
        (1 + course.required as u32..=course.start() as u32).map(absence).collect()
    }

    pub fn refund(&self) -> f64 {
        self.tolls.iter().map(|toll| toll.price).sum()
    }

    /// With the penalties of both its ends, as an edge's weight is.
    pub fn token_weight(&self, penalties: &[f64]) -> f64 {
        2.0 * penalties[self.vertex as usize] + self.refund()
    }

    /// Raises the tolls of the edges that a tree has beside the token, and lowers those where it has neither.
    pub fn step(
        &mut self,
        [size, momentum]: [f64; 2],
        most: i64,
        has_token: bool,
        has: impl Fn(usize) -> bool,
    ) {
        let most = (most / TOLLED as i64) as f64;
        for (place, toll) in self.tolls.iter_mut().enumerate() {
            let excess = f64::from(u8::from(has_token) + u8::from(has(place))) - 1.0;
            let slope = if toll.price == 0.0 { excess.max(0.0) } else { excess };
            toll.direction = momentum * toll.direction + (1.0 - momentum) * slope;
            toll.price = (toll.price + size * self.stride * toll.direction).clamp(0.0, most).floor();
        }
    }
}
