//! A course as nodes and arcs with whole costs.
//!
//! A *node* is one way to do a visit, a hub, or the end together with the start. Cuts speak of *vertices*: the
//! visits, and after them the hubs. Every order is a set of arcs that costs no more than it is long.

use crate::order::model::Scale;
use crate::order::ruled::course::{COUNT, Closure, Course, Passage, SCORE};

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
    /// The row that picks among the nodes of its visit, or of its group.
    choice_row: Option<u32>,
}

/// The row that adds up one kind of worth over the optional visits.
#[derive(Clone, Copy)]
pub(super) struct QuotaRow {
    pub row: u32,
    /// The worth that is 1 in the row, which is a power of two, and that of the other visits.
    pub unit: f64,
    pub given: i64,
}

pub(in crate::order::ruled) struct Network<'a> {
    pub(super) course: &'a Course<'a>,
    pub(super) closure: &'a Closure<'a>,
    /// The hubs come last.
    pub(super) nodes: Vec<Node>,
    /// The least and the most that each row adds up to. Node `k` has the rows `2k` for arcs out and `2k + 1` for arcs in.
    pub(super) rows: Vec<[f64; 2]>,
    /// For count and for score, if the choice has a quota of that.
    pub(super) quotas: [Option<QuotaRow>; 2],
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

        let mut rows = vec![[0.0; 2]; 2 * nodes.len()];
        let (choice, first_group_row) = (course.choice.as_ref(), rows.len());
        for choice in choice.iter() {
            rows.extend(choice.groups.iter().map(|_| [f64::from(u8::from(choice.is_one_of_each)), 1.0]));
        }
        for same in nodes.chunk_by_mut(|a, b| a.head == b.head).filter(|same| same[0].head <= end) {
            let is_sure = !course.is_optional(same[0].head);
            let row = match (choice.and_then(|choice| choice.group_of(same[0].head)), &mut *same) {
                (Some(group), _) => first_group_row + group,
                (None, [only]) => {
                    only.is_certain = is_sure;
                    continue;
                }
                (None, _) => {
                    rows.push([f64::from(u8::from(is_sure)), 1.0]);
                    rows.len() - 1
                }
            };
            same.iter_mut().for_each(|node| node.choice_row = Some(row as u32));
        }
        rows.chunks_mut(2)
            .zip(&nodes)
            .for_each(|(rows, node)| rows.fill([u8::from(node.is_certain).into(); 2]));
        let quotas = [COUNT, SCORE].map(|kind| {
            let choice = choice.filter(|choice| [choice.least_count > 0, choice.budget.is_some()][kind])?;
            let worths = |is_optional: bool| {
                let visits = (0..=end).filter(move |&visit| course.is_optional(visit) == is_optional);
                visits.map(move |visit| choice.worths[visit][kind])
            };
            let unit = (worths(true).max().unwrap_or(0) as u64).next_power_of_two() as f64;
            rows.push([0.0, worths(true).sum::<i64>() as f64 / unit]);
            Some(QuotaRow { row: rows.len() as u32 - 1, unit, given: worths(false).sum() })
        });
        let visitors = course.visitors();
        let rides: usize = travel.stops.iter().map(|stop| visitors[stop.site as usize].len()).sum();
        (nodes.len().saturating_mul(nodes.len() + rides) <= MOST_ARCS).then_some(Self {
            course,
            closure,
            nodes,
            rows,
            quotas,
        })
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

    /// Its entries in the [`rows`](Self::rows).
    pub(super) fn entries(&self, arc: Arc) -> Vec<(u32, f64)> {
        let sign = if arc.is_pass() { -1.0 } else { 1.0 };
        let choice_row = self.nodes[arc.to as usize].choice_row.filter(|_| arc.is_pass());
        let rows = [2 * u32::from(arc.from), 2 * u32::from(arc.to) + 1];
        let worths =
            self.course.choice.as_ref().filter(|_| arc.is_pass() && self.course.is_optional(self.head(arc)));
        let in_quotas = self.quotas.iter().enumerate().filter_map(|(kind, &quota)| {
            let (worth, quota) = (worths?.worths[self.head(arc)][kind], quota?);
            (worth > 0).then(|| (quota.row, worth as f64 / quota.unit))
        });
        rows.map(|row| (row, sign))
            .into_iter()
            .chain(choice_row.map(|row| (row, 1.0)))
            .chain(in_quotas)
            .collect()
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
        let mut found = |from: usize, to: usize, parent, length: f64| {
            // An arc has the stay of the visit that it leads to, and the first also that of the start.
            let (head, is_first) = (self.nodes[to].head, self.nodes[from].tail == course.start());
            let stays = [Some(head).filter(|&head| head <= course.end()), is_first.then_some(course.start())];
            if length.is_finite() {
                found(
                    from,
                    to,
                    parent,
                    stays.into_iter().flatten().fold(length, |sum, visit| sum + course.stay(visit)),
                );
            }
        };
        // Where any chain may end anywhere for nothing, it need not be told which is the last.
        let ends_by_hub = course.choice.is_some()
            && course.precedence.is_empty()
            && !course.is_loop
            && [course.start(), course.end()].map(|end| course.visits[end].entry == travel.nowhere)
                == [false, true]
            && matches!(&travel.boarding[..], [only] if only.iter().all(|&way| way == 0.0));
        let (visits, transfers) = (&self.nodes[..self.nodes.len() - self.hubs().len()], travel.transfers());
        for (from, node) in visits.iter().enumerate() {
            let (exit, begins_loop) = (node.sites[1], course.is_loop && node.tail == course.start());
            travel.ways_from(exit, &mut row);
            for (to, next) in visits.iter().enumerate() {
                let is_first = next.head == next.tail && next.passage == node.passage;
                let is_by_hub = ends_by_hub && next.head == course.end();
                if self.closure.may_follow(node.tail, next.head) && (is_first || !begins_loop) && !is_by_hub {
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
        if ends_by_hub {
            open_rides[0][visits.len() - 1] = 0.0;
        }
        for (hub, lengths) in (visits.len()..).zip(open_rides) {
            lengths.into_iter().enumerate().for_each(|(to, length)| found(hub, to, course.start(), length));
        }
    }
}
