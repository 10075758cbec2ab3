//! The lower levels of a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008).
//!
//! A node is taken out, and a *shortcut* replaces each pair of its hops that nothing else matches. Some best route
//! then climbs from node to later node, crosses the core that is left, and climbs down again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::shortcuts::Shortcuts;
use crate::batch::Meter;
use crate::error::Error;
use crate::lanes::LANES;
use crate::route::index::{BACKWARD, FORWARD, Graph, Hop};
use crate::route::sparse::LaneSearch;

/// The place of a node that is not in the core.
const OUTSIDE: u32 = u32::MAX;

pub(in crate::route) struct Hierarchy {
    /// In each direction, a node's hops to those that were taken out later or never. The core's have none.
    pub upward: [Graph; 2],
    /// The nodes that are left, in order.
    pub core: Vec<u32>,
    places: Vec<u32>,
    pub shortcuts: Shortcuts,
}

impl Hierarchy {
    /// Takes out nodes until `core_size` are left, or until that gets dear. Also returns the core's graph, which
    /// numbers them by their places. A way may be `slack` times as long as another that it matches.
    pub fn new(
        graph: &Graph,
        core_size: usize,
        slack: f64,
        meter: &mut Meter,
    ) -> Result<(Self, Graph), Error> {
        /// A few seconds.
        const MOST_WORK: usize = 250_000_000;
        let (count, mut left) = (graph.tails(), graph.tails());
        let (mut rest, mut is_out) = (Remainder::new(graph, slack), vec![false; count]);
        let mut queue: BinaryHeap<_> = (0..count as u32).map(|node| Reverse((0, node))).collect();
        while let Some(Reverse((queued, node))) =
            queue.pop().filter(|_| left > core_size && rest.work < MOST_WORK)
        {
            meter.tick(count - left, count - core_size)?;
            let Some(price) = rest.find_shortcuts(node) else { continue };
            if price > queued {
                queue.push(Reverse((price, node)));
            } else {
                rest.take_out(node);
                (is_out[node as usize], left) = (true, left - 1);
            }
        }
        let (core, lower): (Vec<u32>, Vec<u32>) = (0..count as u32).partition(|&node| !is_out[node as usize]);
        let Remainder { hops, shortcuts, .. } = rest;
        let of = |direction: usize, node: u32| hops[direction][node as usize].iter().copied();
        let upward = [FORWARD, BACKWARD].map(|direction| {
            Graph::new(count, lower.iter().flat_map(|&node| of(direction, node).map(move |hop| (node, hop))))
        });
        let mut places = vec![OUTSIDE; count];
        (0..).zip(&core).for_each(|(place, &node)| places[node as usize] = place);
        let renumbered = |(place, &node): (u32, &u32)| {
            let places = &places;
            of(FORWARD, node).map(move |hop| (place, Hop { head: places[hop.head as usize], ..hop }))
        };
        let core_graph = Graph::new(core.len(), (0..).zip(&core).flat_map(renumbered));
        Ok((Self { upward, core, places, shortcuts }, core_graph))
    }

    /// Then each node is its own place.
    #[inline(always)]
    pub fn is_all_core(&self) -> bool {
        self.core.len() == self.places.len()
    }

    #[inline(always)]
    pub fn place_in_core(&self, node: u32) -> Option<u32> {
        Some(self.places[node as usize]).filter(|&place| place != OUTSIDE)
    }
}

/// The graph that is left. A node that is taken out keeps its hops, but no other node has one to it.
struct Remainder {
    hops: [Vec<Vec<Hop>>; 2],
    /// One more than the highest level of a neighbour that was taken out.
    levels: Vec<u32>,
    shortcuts: Shortcuts,
    slack: f64,
    search: LaneSearch,
    /// The pairs of a backward and a forward hop of the node at hand that nothing matches.
    needed: Vec<[Hop; 2]>,
    /// About how many hops its searches have followed.
    work: usize,
}

impl Remainder {
    /// A node with more hops in a direction stays in the core, and no search goes on from it.
    const MOST_HOPS: usize = 3 * LANES;

    fn new(graph: &Graph, slack: f64) -> Self {
        let lists = |graph: &Graph| {
            let own = |node: u32| graph.from(node).iter().filter(|hop| hop.head != node).copied().collect();
            (0..graph.tails() as u32).map(own).collect()
        };
        Self {
            hops: [lists(graph), lists(&graph.reversed())],
            levels: vec![0; graph.tails()],
            shortcuts: Shortcuts::default(),
            slack,
            search: LaneSearch::new(graph.tails()),
            needed: Vec::new(),
            work: 0,
        }
    }

    /// Fills `needed`, by one short search for every 16 hops that arrive. Returns how unwelcome it is to take the
    /// node out, or `None` if it stays.
    fn find_shortcuts(&mut self, node: u32) -> Option<u32> {
        let [leaving, arriving] =
            [FORWARD, BACKWARD].map(|direction| &self.hops[direction][node as usize][..]);
        if leaving.len().max(arriving.len()) > Self::MOST_HOPS {
            return None;
        }
        let longest = |hops: &[Hop]| hops.iter().fold(0.0, |longest, hop| hop.length.max(longest));
        let onward = |node: u32| {
            Some(&self.hops[FORWARD][node as usize][..])
                .filter(|hops| hops.len() <= 4 * Self::MOST_HOPS)
                .unwrap_or_default()
        };
        self.needed.clear();
        for tails in arriving.chunks(LANES) {
            self.search.reset();
            self.search.avoid(node);
            for (lane, tail) in tails.iter().enumerate() {
                self.search.seed_lane(tail.head, lane, 0.0);
            }
            self.search.explore(onward, 3 * (leaving.len() + 2), longest(leaving), 2);
            self.work += self.search.extent().0 * (leaving.len() + 8);
            for &second in leaving {
                let others = tails.iter().zip(self.search.labels(second.head));
                let unmatched =
                    others.filter(|(first, other)| **other > (first.length + second.length) * self.slack);
                self.needed.extend(unmatched.map(|(&first, _)| [first, second]));
            }
        }
        let growth = 10 * self.needed.len() / (3 * (leaving.len() + arriving.len())).max(1);
        // Coarse prices tie, and ties go by the nodes' numbers, which keeps the searches in the cache.
        Some(growth as u32 + self.levels[node as usize])
    }

    fn take_out(&mut self, node: u32) {
        for direction in [FORWARD, BACKWARD] {
            let own = std::mem::take(&mut self.hops[direction][node as usize]);
            for hop in &own {
                self.hops[1 - direction][hop.head as usize].retain(|back| back.head != node);
                self.levels[hop.head as usize] =
                    self.levels[hop.head as usize].max(self.levels[node as usize] + 1);
            }
            self.hops[direction][node as usize] = own;
        }
        for &[first, second] in &self.needed {
            let (length, teleport) =
                (first.length + second.length, self.shortcuts.add(first.teleport, node, second.teleport));
            for (direction, tail, head) in
                [(FORWARD, first.head, second.head), (BACKWARD, second.head, first.head)]
            {
                let (hops, shortcut) =
                    (&mut self.hops[direction][tail as usize], Hop { length, head, teleport });
                match hops.iter_mut().find(|hop| hop.head == head) {
                    Some(old) if old.length <= length => {}
                    Some(old) => *old = shortcut,
                    None => hops.push(shortcut),
                }
            }
        }
    }
}
