//! A course as nodes and arcs with whole costs.
//!
//! A *node* is one way to do a visit, a hub, or the end together with the start. Cuts speak of *vertices*: the
//! visits, and after them the hubs. Every order is a set of arcs that costs no more than it is long.

use crate::order::model::Scale;
use crate::order::ruled::course::{Closure, Course, Passage};

/// The parent of an arc from a node to itself, which counts how often the tour passes that node.
const NO_PARENT: u16 = u16::MAX;

/// A walk, the way to a hub, a ride from a hub and the walk after it, or a count of passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Arc {
    pub from: u16,
    pub to: u16,
    /// A vertex.
    pub parent: u16,
    pub cost: i64,
}

impl Arc {
    pub fn is_pass(self) -> bool {
        self.parent == NO_PARENT
    }
}

pub(super) struct Node {
    /// The vertex that its arcs lead to, and the one that they leave.
    pub head: usize,
    pub tail: usize,
    /// For the start of a loop, the visit with which that begins.
    pub passage: Passage,
    sites: [u32; 2],
    /// Whether every tour passes it once.
    is_certain: bool,
    /// The row that picks one of its visit's nodes.
    choice_row: Option<u32>,
}

pub(in crate::order::ruled) struct Network<'a> {
    pub(super) course: &'a Course<'a>,
    pub(super) closure: &'a Closure<'a>,
    /// The hubs come last.
    pub(super) nodes: Vec<Node>,
    /// What each row must add up to. Node `k` has the rows `2k` for arcs out and `2k + 1` for arcs in.
    pub(super) needs: Vec<i64>,
}

impl<'a> Network<'a> {
    /// `None` if its arcs would take too much memory.
    pub fn new(course: &'a Course<'a>, closure: &'a Closure<'a>) -> Option<Self> {
        const MOST_ARCS: usize = 6_000_000;
        let (start, end, travel) = (course.start(), course.end(), &course.travel);
        let node = |[head, tail]: [usize; 2], passage, sites| Node {
            head,
            tail,
            passage,
            sites,
            is_certain: false,
            choice_row: None,
        };
        let passages = (0..start).flat_map(|visit| course.passages(visit));
        let mut nodes: Vec<_> =
            passages.map(|passage| node([passage.visit(); 2], passage, course.sites(passage))).collect();
        nodes.extend(course.firsts().into_iter().map(|first| {
            let [_, entry] = course.step_sites(first, Passage::through(end), first);
            node([end, start], first, [entry, course.visits[start].exit])
        }));
        let hubs = end + 1..end + 1 + travel.boarding.len();
        nodes.extend(hubs.map(|hub| node([hub; 2], Passage::through(end), [travel.nowhere; 2])));

        let mut needs = vec![0; 2 * nodes.len()];
        for same in nodes.chunk_by_mut(|a, b| a.head == b.head) {
            if same[0].head > end || course.is_optional(same[0].head) {
                continue;
            } else if let [only] = same {
                only.is_certain = true;
            } else {
                same.iter_mut().for_each(|node| node.choice_row = Some(needs.len() as u32));
                needs.push(1);
            }
        }
        needs.chunks_mut(2).zip(&nodes).for_each(|(rows, node)| rows.fill(node.is_certain.into()));
        let visitors = course.visitors();
        let rides: usize = travel.stops.iter().map(|stop| visitors[stop.site as usize].len()).sum();
        (nodes.len() * (nodes.len() + rides) <= MOST_ARCS).then_some(Self { course, closure, nodes, needs })
    }

    pub(super) fn vertices(&self) -> usize {
        self.hubs().end
    }

    pub(super) fn hubs(&self) -> std::ops::Range<usize> {
        self.course.visits.len()..self.course.visits.len() + self.course.travel.boarding.len()
    }

    #[inline]
    pub(super) fn head(&self, arc: Arc) -> usize {
        self.nodes[arc.to as usize].head
    }

    #[inline]
    pub(super) fn tail(&self, arc: Arc) -> usize {
        self.nodes[arc.from as usize].tail
    }

    pub(super) fn is_ride(&self, arc: Arc) -> bool {
        !arc.is_pass() && self.hubs().contains(&self.tail(arc))
    }

    /// How often a tour can use it.
    pub(super) fn most_uses(&self, arc: Arc) -> f64 {
        if arc.is_pass() && self.hubs().contains(&self.head(arc)) { self.nodes.len() as f64 } else { 1.0 }
    }

    /// Its entries in the rows of [`needs`](Self::needs).
    pub(super) fn entries(&self, arc: Arc) -> Vec<(u32, f64)> {
        let sign = if arc.is_pass() { -1.0 } else { 1.0 };
        let choice_row = self.nodes[arc.to as usize].choice_row.filter(|_| arc.is_pass());
        let rows = [2 * u32::from(arc.from), 2 * u32::from(arc.to) + 1];
        rows.map(|row| (row, sign)).into_iter().chain(choice_row.map(|row| (row, 1.0))).collect()
    }

    pub(super) fn passes(&self) -> impl Iterator<Item = Arc> {
        let uncertain = (0..).zip(&self.nodes).filter(|(_, node)| !node.is_certain);
        uncertain.map(|(node, _)| Arc { from: node, to: node, parent: NO_PARENT, cost: 0 })
    }

    /// No playable order is longer. O(nodes²).
    pub(super) fn longest_tour(&self) -> f64 {
        let mut dearest = vec![[0.0_f64; 2]; self.nodes.len()];
        self.for_each_way(|from, to, _, length| {
            let is_to_hub = self.hubs().contains(&self.nodes[to].head);
            let known = if is_to_hub { &mut dearest[from][0] } else { &mut dearest[to][1] };
            *known = known.max(length);
        });
        dearest.as_flattened().iter().sum()
    }

    /// All but the passes, and those that cost more than a known tour. O(nodes²).
    pub(super) fn arcs(&self, scale: Scale) -> Vec<Arc> {
        let mut arcs = Vec::new();
        self.for_each_way(|from, to, parent, length| {
            let arc =
                Arc { from: from as u16, to: to as u16, parent: parent as u16, cost: scale.cost(length) };
            arcs.extend((arc.cost <= scale.ceiling).then_some(arc));
        });
        arcs
    }

    /// Calls `found(from, to, parent, length)`, with finite lengths only.
    fn for_each_way(&self, mut found: impl FnMut(usize, usize, usize, f64)) {
        let (course, travel, mut row) = (self.course, &self.course.travel, Vec::new());
        let mut found = |from, to, parent, length: f64| {
            if length.is_finite() {
                found(from, to, parent, length);
            }
        };
        let (visits, transfers) = (&self.nodes[..self.nodes.len() - self.hubs().len()], travel.transfers());
        for (from, node) in visits.iter().enumerate() {
            let (exit, begins_loop) = (node.sites[1], course.is_loop && node.tail == course.start());
            travel.ways_from(exit, &mut row);
            for (to, next) in visits.iter().enumerate() {
                let is_first = next.head == next.tail && next.passage == node.passage;
                if self.closure.may_follow(node.tail, next.head) && (is_first || !begins_loop) {
                    found(from, to, node.tail, row[next.sites[0] as usize]);
                }
            }
            for hub in (0..transfers.len()).filter(|_| exit != travel.nowhere) {
                let by_way_of = travel.boarding.iter().zip(&transfers);
                let lengths = by_way_of.map(|(boarding, onward)| boarding[exit as usize] + onward[hub]);
                found(from, visits.len() + hub, node.tail, lengths.fold(f64::INFINITY, f64::min));
            }
        }
        // The open stops come first, as a ride that needs unlocking is of use only if it beats them all.
        let (visitors, mut stops) = (course.visitors(), travel.stops.clone());
        stops.sort_by_key(|stop| (!stop.is_open, stop.hub, stop.site, stop.fee.to_bits()));
        stops.dedup_by_key(|stop| (stop.is_open, stop.hub, stop.site));
        let mut open_rides = vec![vec![f64::INFINITY; visits.len()]; transfers.len()];
        for stop in stops {
            travel.ways_from(stop.site, &mut row);
            for (to, next) in visits.iter().enumerate().filter(|(_, next)| next.sites[0] != travel.nowhere) {
                let (length, open) = (stop.fee + row[next.sites[0] as usize], &mut open_rides[stop.hub][to]);
                if length < *open && stop.is_open {
                    *open = length;
                } else if length < *open {
                    let parents = visitors[stop.site as usize].iter().map(|&parent| parent as usize);
                    parents
                        .filter(|&parent| parent != next.head && !self.closure.precedes(next.head, parent))
                        .for_each(|parent| found(visits.len() + stop.hub, to, parent, length));
                }
            }
        }
        for (hub, lengths) in (visits.len()..).zip(open_rides) {
            lengths.into_iter().enumerate().for_each(|(to, length)| found(hub, to, course.start(), length));
        }
    }
}
