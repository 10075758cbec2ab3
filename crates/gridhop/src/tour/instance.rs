//! Every problem as one closed tour of *terminals*, under symmetric whole costs.
//!
//! A terminal may have a *mate*: the edge between the two is free, and in every tour. The end and
//! the start are mates, terminals 0 and 1, or else both are terminal 0. Where lengths are not
//! symmetric the instance is *directed*: each site has an even terminal for arriving and, as its
//! mate, the next odd one for leaving, and other edges join only an odd terminal to an even one.

use super::NONE;
use super::problem::{Problem, Source};
use crate::geometry::{Forest, Item, Rect};
use crate::limits::check_total;
use crate::{Error, Tour};

/// The cost of an edge that does not exist. A hundred of them still add up within `i64`.
pub(super) const FORBIDDEN: i64 = 1 << 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub ends: [u32; 2],
    pub cost: i64,
}

impl Edge {
    /// Its cost plus the penalties of its ends.
    #[inline(always)]
    pub fn weight(&self, penalties: &[f64]) -> f64 {
        self.cost as f64 + penalties[self.ends[0] as usize] + penalties[self.ends[1] as usize]
    }
}

#[derive(Clone)]
pub(super) struct Instance<'a> {
    pub source: &'a Source,
    /// Each terminal's site; [`NONE`] for a free start or end, from which everything costs 0.
    pub sites: Vec<u32>,
    pub mates: Vec<u32>,
    pub directed: bool,
    /// If directed, for each terminal the most that arriving there can cost; 0 for those for leaving.
    /// With waypoints nearly all edges cost exactly that, so one *hub* can stand for them all.
    pub hub: Vec<i64>,
    dearest_hub: i64,
    /// A cost is a length times this, rounded down, so a bound on costs is one on lengths.
    pub scale: f64,
    pub whole: bool,
    targets: usize,
}

impl<'a> Instance<'a> {
    pub fn new(problem: &Problem<'a>, stages: &[usize]) -> Self {
        let (directed, whole, targets) = match problem.source {
            Source::Table { size, lengths } => {
                let whole =
                    lengths.iter().all(|&length| length.is_infinite() || length as i64 as f64 == length);
                (!is_symmetric(*size, lengths, whole), whole, (0..problem.targets as u32).collect())
            }
            Source::Plane(plane) => {
                // Neighbours in the plane become neighbours in memory.
                let sites = (0..problem.targets as u32)
                    .map(|id| Item { at: plane.points[id as usize], id })
                    .collect();
                let mut order = Forest::new(sites, |id| plane.zones[id as usize]).1;
                order.retain(|&id| id != Forest::UNUSED);
                (plane.waypoints.is_some(), plane.has_whole_lengths(), order)
            }
        };
        let [start, end] = [problem.start, problem.end].map(|site| site.map_or(NONE, |site| site as u32));
        let mut sites = if directed || start != end { vec![end, start] } else { vec![start] };
        let mated = if directed { usize::MAX } else { sites.len() & 2 };
        sites.extend(targets.iter().flat_map(|&site| std::iter::repeat_n(site, 1 + usize::from(directed))));
        let mates = (0..sites.len())
            .map(|terminal| if terminal < mated { terminal as u32 ^ 1 } else { NONE })
            .collect();
        let scale = if whole {
            1.0
        } else {
            2_f64.powi(49 - rough_total(problem, stages).max(1e-100).log2().ceil() as i32)
        };
        let mut instance = Self {
            source: problem.source,
            sites,
            mates,
            directed,
            hub: Vec::new(),
            dearest_hub: 0,
            scale,
            whole,
            targets: problem.targets,
        };
        if directed {
            instance.hub = instance.hub_costs();
            instance.dearest_hub = instance.hub.iter().copied().max().unwrap_or(0);
        }
        instance
    }

    fn hub_costs(&self) -> Vec<i64> {
        let dearest = match self.source {
            Source::Plane(plane) => plane.waypoints.clone().expect("only waypoints make a plane directed"),
            Source::Table { size, lengths } => {
                let mut dearest = vec![0.0_f64; *size];
                for &from in self.sites.iter().skip(1).step_by(2).filter(|&&site| site != NONE) {
                    let row = &lengths[from as usize * size..][..*size];
                    dearest.iter_mut().zip(row).for_each(|(dearest, &length)| *dearest = dearest.max(length));
                }
                dearest
            }
        };
        let arriving =
            |(terminal, &site): (usize, &u32)| dearest.get(site as usize).filter(|_| terminal % 2 == 0);
        self.sites
            .iter()
            .enumerate()
            .map(|entry| arriving(entry).map_or(0, |&length| self.scaled(length)))
            .collect()
    }

    pub fn len(&self) -> usize {
        self.sites.len()
    }

    #[inline(always)]
    pub fn scaled(&self, length: f64) -> i64 {
        ((length * self.scale) as i64).min(FORBIDDEN)
    }

    /// The cost of an edge between two terminals that [may be joined](Self::may_join).
    #[inline(always)]
    pub fn cost(&self, a: u32, b: u32) -> i64 {
        let (from, to) = if self.directed && a.is_multiple_of(2) { (b, a) } else { (a, b) };
        let (from, to) = (self.sites[from as usize], self.sites[to as usize]);
        if from == NONE || to == NONE {
            return 0;
        }
        // Rounding may leave a symmetric table's two halves a hair apart, so one half speaks for both.
        let (from, to) = if self.directed { (from, to) } else { (from.min(to), from.max(to)) };
        self.scaled(self.source.length(from as usize, to as usize))
    }

    #[inline(always)]
    pub fn may_join(&self, a: u32, b: u32) -> bool {
        a != b && self.mates[a as usize] != b && (!self.directed || (a ^ b) % 2 == 1)
    }

    /// Whether an edge exists and is not one of those that the hub stands for.
    #[inline(always)]
    pub fn is_useful(&self, Edge { ends: [a, b], cost }: Edge) -> bool {
        cost < if self.directed { self.hub[a as usize] + self.hub[b as usize] } else { FORBIDDEN }
    }

    /// In a directed instance, no useful edge at this terminal costs as much.
    #[inline(always)]
    pub fn hub_ceiling(&self, terminal: u32) -> i64 {
        if terminal.is_multiple_of(2) { self.hub[terminal as usize] } else { self.dearest_hub }
    }

    pub fn edge(&self, a: u32, b: u32) -> Edge {
        Edge { ends: [a.min(b), a.max(b)], cost: self.cost(a, b) }
    }

    /// How many edges a tour has at a terminal, besides the one to its mate.
    pub fn degree(&self, terminal: usize) -> i32 {
        1 + i32::from(self.mates[terminal] == NONE)
    }

    /// A tour's edges, without those between mates.
    pub fn edges_of<'t>(&'t self, tour: &'t [u32]) -> impl Iterator<Item = Edge> + 't {
        let pairs = tour.iter().zip(tour.iter().cycle().skip(1));
        pairs.filter(|&(&a, &b)| self.mates[a as usize] != b).map(|(&a, &b)| self.edge(a, b))
    }

    /// Refuses a tour so dear that sums of costs could overflow.
    pub fn check_total(&self, tour: &[u32]) -> Result<(), Error> {
        let total: f64 = self.edges_of(tour).map(|edge| edge.cost as f64).sum();
        if total < FORBIDDEN as f64 { Ok(()) } else { check_total(total).map(drop) }
    }

    /// The least bound that proves a tour of this cost best. Half the tolerance is left for rounding.
    pub fn proving_bound(&self, cost: i64) -> i64 {
        if self.whole { cost } else { cost - (cost as f64 * Tour::TOLERANCE / 2.0) as i64 }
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

    /// The tour of a directed instance that visits the targets in this order.
    pub fn tour_through(&self, order: &[usize]) -> Vec<u32> {
        let mut arrivals = vec![0; self.targets];
        (2..self.len() as u32)
            .step_by(2)
            .for_each(|terminal| arrivals[self.sites[terminal as usize] as usize] = terminal);
        [0].into_iter()
            .chain(order.iter().map(|&target| arrivals[target]))
            .flat_map(|arrival| [arrival, arrival + 1])
            .collect()
    }

    pub fn targets_along(&self, tour: &[u32]) -> Vec<usize> {
        let sites = self.starting(tour).into_iter().map(|terminal| self.sites[terminal as usize] as usize);
        let mut targets: Vec<_> = sites.filter(|&site| site < self.targets).collect();
        targets.dedup();
        targets
    }
}

fn is_symmetric(size: usize, lengths: &[f64], whole: bool) -> bool {
    let rounding = if whole { 0.0 } else { 1e-13 };
    (0..size).all(|a| {
        (0..a).all(|b| {
            let (there, back) = (lengths[a * size + b], lengths[b * size + a]);
            there == back || (there - back).abs() <= rounding * there.min(back)
        })
    })
}

/// At least the best tour's length, and not vastly more. It sets the scale of decimal costs.
fn rough_total(problem: &Problem, stages: &[usize]) -> f64 {
    if let Source::Plane(plane) = problem.source {
        let bounds = Rect::around(plane.points.iter().copied());
        let by_waypoint =
            plane.waypoints.iter().flatten().copied().filter(|length| length.is_finite()).fold(0.0, f64::max);
        return (plane.measure.between(bounds.low, bounds.high) + by_waypoint) * (problem.targets + 1) as f64;
    }
    let (mut order, mut here): (Vec<_>, _) = ((0..problem.targets).collect(), problem.start);
    for done in 0..order.len() {
        let rank =
            |place: &usize| (stages[order[*place]], problem.between(here, Some(order[*place])).to_bits());
        let nearest = (done..order.len()).min_by_key(rank).expect("one is left");
        order.swap(done, nearest);
        here = Some(order[done]);
    }
    problem.length_of(&order)
}
