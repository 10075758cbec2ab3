//! The vertices of a course, and what edges and degrees cost.

use crate::order::model::{Edge, NONE, Scale};
use crate::order::ruled::course::{Course, Passage};
use crate::union_find::UnionFind;

/// The vertex that stands for all open stops. It is the start's mate.
pub(super) const OPEN: u32 = 0;

/// One end of a visit, or both if they are the same.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub site: u32,
    pub visit: u32,
    /// The visit's other end, which is joined to it in every tree without an edge.
    pub mate: u32,
    /// The number of edges that cost nothing extra.
    pub slots: i32,
    /// For each edge fewer, a chain ends here and a hub is boarded. For each one more, a ride lands here.
    pub boarding: i64,
    pub fee: i64,
    /// Without edges, it is no part of the tree and costs nothing.
    pub is_optional: bool,
}

impl Vertex {
    /// What it costs to have `surplus` edges more than slots.
    #[inline]
    pub fn cost_of(&self, surplus: i32) -> i64 {
        i64::from(surplus).saturating_mul(if surplus < 0 { -self.boarding } else { self.fee })
    }
}

pub(in crate::order::ruled) struct Graph<'a> {
    pub(super) course: &'a Course<'a>,
    /// After [`OPEN`] come the visits' entries in order, and then the exits that differ.
    pub(super) vertices: Vec<Vertex>,
    pub(super) scale: Scale,
    /// For each site, the shortest ride there through an open stop.
    pub(super) from_open: Vec<f64>,
    pub(super) is_directed: bool,
}

impl<'a> Graph<'a> {
    /// `known` is the length of a playable tour. A loop begins and ends at the site `anchor`; without
    /// one, its last step is left out. O(open stops × sites).
    pub fn new(course: &'a Course<'a>, known: f64, anchor: Option<u32>) -> Self {
        let (travel, scale) = (&course.travel, Scale::new(false, course.visits.len(), known));
        let mut fees = vec![f64::INFINITY; travel.nowhere as usize + 1];
        let (mut from_open, mut row) = (fees.clone(), Vec::new());
        for stop in &travel.stops {
            if stop.is_open {
                travel.ways_from(stop.site, &mut row);
                let rides = from_open.iter_mut().zip(&row[..travel.nowhere as usize]);
                rides.for_each(|(ride, way)| *ride = crate::lanes::lesser(*ride, stop.fee + way));
            } else {
                fees[stop.site as usize] = fees[stop.site as usize].min(stop.fee);
            }
        }
        let cost = |length: f64| scale.cost(length).min(scale.ceiling);
        let vertex = |visit: usize, site: u32, slots: i32| Vertex {
            site,
            visit: visit as u32,
            mate: NONE,
            slots,
            boarding: cost(travel.least_boarding[site as usize]),
            fee: cost(fees[site as usize]),
            is_optional: course.is_optional(visit),
        };
        let (start, end) = (course.start(), course.end());
        let mut vertices =
            vec![Vertex { mate: 1 + start as u32, fee: 0, ..vertex(start, travel.nowhere, 0) }];
        vertices.extend((0..start).map(|visit| vertex(visit, course.visits[visit].entry, 2)));
        let [first, last] = [start, end].map(|end| anchor.unwrap_or(course.visits[end].entry));
        vertices.push(Vertex { mate: OPEN, ..vertex(start, first, 1) });
        // Where a chain may end anywhere for nothing, the last one needs no edge to a free end.
        let is_idle =
            last == travel.nowhere && travel.least_boarding[..last as usize].iter().all(|&way| way == 0.0);
        let [boarding, fee] = [scale.ceiling; 2];
        vertices.push(Vertex {
            boarding,
            fee,
            is_optional: is_idle,
            ..vertex(end, last, i32::from(!is_idle))
        });
        for (visit, ends) in course.visits.iter().enumerate().filter(|(_, ends)| ends.entry != ends.exit) {
            (vertices[1 + visit].mate, vertices[1 + visit].slots) = (vertices.len() as u32, 1);
            vertices.push(Vertex { mate: 1 + visit as u32, ..vertex(visit, ends.exit, 1) });
        }
        Self { course, vertices, scale, from_open, is_directed: travel.ways.differ_by_direction() }
    }

    /// The vertices at which a passage begins and ends.
    pub(super) fn ends_of(&self, passage: Passage) -> [u32; 2] {
        let entry = 1 + passage.visit() as u32;
        let exit = Some(self.vertices[entry as usize].mate).filter(|&mate| mate != NONE && mate != OPEN);
        if passage.is_backwards() { [exit.unwrap_or(entry), entry] } else { [entry, exit.unwrap_or(entry)] }
    }

    /// In the cheaper direction. No edge costs more than the known tour.
    #[inline]
    pub(super) fn edge(&self, a: u32, b: u32) -> Edge {
        let ([from, to], travel) =
            ([a.min(b), a.max(b)].map(|end| self.vertices[end as usize].site), &self.course.travel);
        let length = if a.min(b) == OPEN {
            self.from_open[to as usize]
        } else if self.is_directed {
            travel.way(from, to).min(travel.way(to, from))
        } else {
            travel.way(from, to)
        };
        Edge::new(a, b, self.scale.cost(length).min(self.scale.ceiling))
    }

    /// The sets that mates alone join.
    pub(super) fn mated(&self) -> UnionFind {
        let mut sets = UnionFind::new(self.vertices.len());
        let mated = (0..).zip(&self.vertices).filter(|(_, vertex)| vertex.mate != NONE);
        mated.for_each(|(number, vertex)| _ = sets.join(number, vertex.mate));
        sets
    }

    /// For each vertex, its edges less its slots.
    pub(super) fn surpluses(&self, edges: &[Edge]) -> Vec<i32> {
        let mut surpluses: Vec<_> = self.vertices.iter().map(|vertex| -vertex.slots).collect();
        edges.iter().flat_map(|edge| edge.ends).for_each(|end| surpluses[end as usize] += 1);
        surpluses
    }

    /// `None` unless the edges are a tree that has all it must. O(vertices).
    pub(super) fn cost_of(&self, edges: &[Edge]) -> Option<i64> {
        let (mut sets, mut cost) = (self.mated(), 0_i64);
        for edge in edges {
            cost = sets.join(edge.ends[0], edge.ends[1]).then_some(cost.saturating_add(edge.cost))?;
        }
        for ((number, vertex), surplus) in (0..).zip(&self.vertices).zip(self.surpluses(edges)) {
            if !vertex.is_optional || surplus != -vertex.slots {
                cost = (sets.find(number) == sets.find(OPEN))
                    .then_some(cost.saturating_add(vertex.cost_of(surplus)))?;
            }
        }
        Some(cost)
    }
}
