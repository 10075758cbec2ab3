//! Every problem as one closed tour of *terminals*, whose edges have no direction.
//!
//! A terminal may have a *mate*: the edge between the two is free, and in every tour. The end and the
//! start are mates, terminals 0 and 1, or else both are terminal 0.
//!
//! Where lengths differ by direction, each site has two terminals that are mates: an *arrival* and a
//! *departure*. Other edges join only a departure to an arrival. The end is an arrival, and the start a
//! departure. Arrivals have the even numbers, which only this file knows.

use super::scale::FORBIDDEN;

/// Stands for no terminal, site or index.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    /// The lesser first.
    pub ends: [u32; 2],
    pub cost: i64,
}

impl Edge {
    #[inline(always)]
    pub fn new(a: u32, b: u32, cost: i64) -> Self {
        Self { ends: [a.min(b), a.max(b)], cost }
    }

    /// Its cost plus the penalties of its ends.
    #[inline(always)]
    pub fn weight(&self, penalties: &[f64]) -> f64 {
        self.cost as f64 + penalties[self.ends[0] as usize] + penalties[self.ends[1] as usize]
    }
}

#[derive(Clone)]
pub(crate) struct Terminals {
    /// Each terminal's site; [`NONE`] for a free start or end, from which everything costs 0.
    pub sites: Vec<u32>,
    pub mates: Vec<u32>,
    pub directed: bool,
    /// If directed, for each arrival the most that an edge to it can cost; 0 for departures. With waypoints
    /// nearly all edges cost exactly that, so one *hub* can stand for them all.
    pub hub_costs: Vec<i64>,
    dearest_hub_cost: i64,
    targets: usize,
}

impl Terminals {
    /// The targets' terminals follow the order of `layout`.
    pub(super) fn new(layout: &[u32], [start, end]: [Option<usize>; 2], directed: bool) -> Self {
        let [start, end] = [start, end].map(|site| site.map_or(NONE, |site| site as u32));
        let mut sites = if directed || start != end { vec![end, start] } else { vec![start] };
        let mated = if directed { usize::MAX } else { sites.len() & 2 };
        sites.extend(layout.iter().flat_map(|&site| std::iter::repeat_n(site, 1 + usize::from(directed))));
        let mate = |terminal: usize| if terminal < mated { terminal as u32 ^ 1 } else { NONE };
        let mates = (0..sites.len()).map(mate).collect();
        Self { sites, mates, directed, hub_costs: Vec::new(), dearest_hub_cost: 0, targets: layout.len() }
    }

    pub(super) fn set_hub_costs(&mut self, dearest_arrival: impl Fn(usize) -> i64) {
        let cost = |terminal: u32| {
            self.site(terminal).filter(|_| self.may_arrive(terminal)).map_or(0, &dearest_arrival)
        };
        self.hub_costs = self.all().map(cost).collect();
        self.dearest_hub_cost = self.hub_costs.iter().copied().max().unwrap_or(0);
    }

    /// The same with a start and an end that differ: if terminal 0 is both, it gets a twin, last.
    pub(super) fn opened(&self) -> Self {
        let mut open = self.clone();
        if open.mates[0] == NONE {
            open.mates[0] = open.len() as u32;
            open.sites.push(open.sites[0]);
            open.mates.push(0);
        }
        open
    }

    pub fn len(&self) -> usize {
        self.sites.len()
    }

    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    #[inline(always)]
    pub fn site(&self, terminal: u32) -> Option<usize> {
        Some(self.sites[terminal as usize]).filter(|&site| site != NONE).map(|site| site as usize)
    }

    /// 1 for a departure, and 0 for any other terminal.
    #[inline(always)]
    pub fn side(&self, terminal: u32) -> usize {
        (terminal & u32::from(self.directed)) as usize
    }

    /// The [`side`](Self::side) of the terminals that this one may be joined to.
    pub fn opposite_side(&self, terminal: u32) -> usize {
        self.side(terminal ^ 1)
    }

    #[inline(always)]
    pub fn may_arrive(&self, terminal: u32) -> bool {
        self.side(terminal) == 0
    }

    #[inline(always)]
    pub fn may_depart(&self, terminal: u32) -> bool {
        self.opposite_side(terminal) == 0
    }

    /// Each target's arrival and departure; none unless it is directed.
    pub fn target_pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        (1..if self.directed { self.len() / 2 } else { 0 }).map(|pair| [2 * pair, 2 * pair + 1])
    }

    #[inline(always)]
    pub fn may_join(&self, a: u32, b: u32) -> bool {
        a != b && self.mates[a as usize] != b && self.opposite_side(a) == self.side(b)
    }

    /// The terminals from `first` on that may be joined to `terminal`.
    #[inline]
    pub fn partners(&self, terminal: u32, first: u32) -> impl Iterator<Item = u32> + '_ {
        let first = first + u32::from(self.side(first) != self.opposite_side(terminal));
        (first..self.len() as u32)
            .step_by(1 + usize::from(self.directed))
            .filter(move |&other| other != terminal && other != self.mates[terminal as usize])
    }

    /// Whether an edge exists and is not one of those that the hub stands for.
    #[inline(always)]
    pub fn is_useful(&self, Edge { ends: [a, b], cost }: Edge) -> bool {
        cost < if self.directed { self.hub_costs[a as usize] + self.hub_costs[b as usize] } else { FORBIDDEN }
    }

    /// No useful edge at this terminal costs as much.
    #[inline(always)]
    pub fn useless_cost(&self, terminal: u32) -> i64 {
        match (self.directed, self.may_arrive(terminal)) {
            (false, _) => FORBIDDEN,
            (true, true) => self.hub_costs[terminal as usize],
            (true, false) => self.dearest_hub_cost,
        }
    }

    /// The edges between each terminal and the hub, which is numbered after the last.
    pub fn hub_edges(&self) -> impl Iterator<Item = Edge> + '_ {
        (0..).zip(&self.hub_costs).map(|(terminal, &cost)| Edge::new(terminal, self.len() as u32, cost))
    }

    /// How many edges a tour has at a terminal, besides the one to its mate.
    pub fn degree(&self, terminal: usize) -> i32 {
        1 + i32::from(self.mates[terminal] == NONE)
    }

    /// A tour's terminals, from the start round to the end.
    pub fn starting(&self, tour: &[u32]) -> Vec<u32> {
        let mut tour = tour.to_vec();
        let place_of = |tour: &[u32], terminal: u32| {
            tour.iter().position(|&other| other == terminal).expect("a tour has every terminal")
        };
        let first = u32::from(self.mates[0] != NONE);
        if tour[(place_of(&tour, first) + 1) % tour.len()] == 0 {
            tour.reverse();
        }
        let first = place_of(&tour, first);
        tour.rotate_left(first);
        tour
    }

    /// The tour that visits the targets in this order.
    pub fn tour_through(&self, order: &[usize]) -> Vec<u32> {
        let (per_target, mut firsts) = (1 + usize::from(self.directed), vec![0; self.targets]);
        let of_ends = (self.len() - per_target * self.targets) as u32;
        for first in (of_ends..self.len() as u32).step_by(per_target) {
            firsts[self.sites[first as usize] as usize] = first;
        }
        let of_targets = order.iter().flat_map(|&target| (firsts[target]..).take(per_target));
        (0..of_ends).chain(of_targets).collect()
    }

    pub fn targets_along(&self, tour: &[u32]) -> Vec<usize> {
        let sites = self.starting(tour).into_iter().map(|terminal| self.sites[terminal as usize] as usize);
        let mut targets: Vec<_> = sites.filter(|&site| site < self.targets).collect();
        targets.dedup();
        targets
    }
}
