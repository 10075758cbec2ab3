//! Chooses regions of the best tour, searches them, and hands back what was gained.

use std::sync::Mutex;

use rand::RngExt;

use super::advice::Advice;
use super::chain::Optimiser;
use super::graph::Graph;
use super::weights::typical_cost;
use crate::order::clock::Clock;
use crate::order::incumbent::Incumbent;
use crate::order::model::{Instance, Lengths, NONE};
use crate::order::ring::{FIXED, Ring, differences};
use crate::random::Random;

const REGION_TARGETS: usize = 4000;

/// Kicks for each terminal of a region: in its second pass, and in any later one.
const FIRST_KICKS: f64 = 0.05;
const MOST_KICKS: f64 = 0.6;

/// At the start of a pass, as a share of a typical edge's cost.
const TEMPERATURE: f64 = 0.5;

/// One thread's search of regions.
pub(super) struct Regions<'a, C> {
    instance: &'a Instance<'a, C>,
    best: &'a Incumbent<'a, C>,
    /// For each terminal, how many regions it has been well inside of. All threads share it.
    passes: &'a Mutex<Vec<u32>>,
    random: Random,
    /// Each terminal's number in the current region, or [`NONE`].
    local: Vec<u32>,
}

/// Terminals in the order of the tour, each with whether its edge to the next one may be cut.
type Region = Vec<(u32, bool)>;

impl<'a, C: Lengths> Regions<'a, C> {
    pub fn new(
        instance: &'a Instance<'a, C>,
        best: &'a Incumbent<'a, C>,
        passes: &'a Mutex<Vec<u32>>,
        seed: u64,
    ) -> Self {
        Self {
            instance,
            best,
            passes,
            random: crate::random::seeded(seed),
            local: vec![NONE; instance.terminals.len()],
        }
    }

    /// About how many regions cover the tour.
    pub fn in_a_pass(&self) -> usize {
        self.instance.terminals.len().div_ceil(REGION_TARGETS)
    }

    /// Searches the region that has had the least attention, the longer the more it has had.
    /// Returns how many passes it had had.
    pub fn search_one(&mut self, advice: &Advice, clock: &mut Clock) -> u32 {
        let (region, passes) = self.choose_region(advice);
        clock.spend((self.instance.terminals.len() / 4 + 30 * region.len()) as u64);
        let share =
            if passes == 0 { 0.0 } else { (FIRST_KICKS * 1.5_f64.powi(passes as i32 - 1)).min(MOST_KICKS) };
        let terminals: Vec<_> = region.iter().map(|&(terminal, _)| terminal).collect();
        let tour = self.search(&region, advice, (share * region.len() as f64) as usize, clock);
        let unchanged: Vec<_> = (0..region.len() as u32).collect();
        self.best.improve(differences(&unchanged, &tour, |node| terminals[node as usize]));
        passes
    }

    /// Improves a whole tour from elsewhere, and offers it.
    pub fn polish(&mut self, tour: &[u32], advice: &Advice, clock: &mut Clock) {
        let pairs = tour.iter().zip(tour.iter().cycle().skip(1));
        let region: Region = pairs
            .map(|(&terminal, &next)| (terminal, self.instance.terminals.mates[terminal as usize] != next))
            .collect();
        let polished: Vec<_> =
            self.search(&region, advice, 0, clock).into_iter().map(|node| tour[node as usize]).collect();
        self.best.offer(&polished);
        self.best.add_donor(&polished);
    }

    fn choose_region(&mut self, advice: &Advice) -> (Region, u32) {
        let len = self.instance.terminals.len();
        let size = REGION_TARGETS * (1 + usize::from(self.instance.terminals.directed));
        let size = if 2 * len <= 3 * size { len } else { size };
        let (ring, mut passes) = (self.best.ring(), self.passes.lock().expect("no thread panics"));
        let offset = self.random.random_range(0..len);
        let centre = (offset..len)
            .chain(0..offset)
            .min_by_key(|&terminal| passes[terminal])
            .expect("there are terminals");
        let least = passes[centre];

        // Breadth first, over candidate edges and the tour's own.
        let (mut members, mut next) = (vec![centre as u32], 0);
        self.local[centre] = 0;
        while members.len() < size {
            let here = members[next];
            next += 1;
            let along_tour = ring.stubs(here).map(|stub| ring.node_of(stub ^ 1));
            // A candidate far down a road, or in another town, would leave the region in tatters.
            let costs = advice.candidates(here).iter().map(|&other| (self.instance.cost(here, other), other));
            let reach = costs.clone().min().map_or(0, |(cheapest, _)| 8 * cheapest);
            for other in costs.filter(|&(cost, _)| cost <= reach).map(|(_, other)| other).chain(along_tour) {
                if std::mem::replace(&mut self.local[other as usize], 0) == NONE {
                    members.push(other);
                }
            }
        }
        let well_inside = if size == len { len } else { size * 7 / 8 };
        members[..well_inside]
            .iter()
            .for_each(|&terminal| passes[terminal as usize] = passes[terminal as usize].max(least + 1));

        members.sort_unstable_by_key(|&terminal| ring.positions[terminal as usize]);
        let may_cut = |stub: u32| {
            ring.costs[stub as usize / 2] != FIXED && self.local[ring.node_of(stub ^ 1) as usize] != NONE
        };
        let sides = members.iter().map(|&terminal| (terminal, ring.stubs(terminal).map(may_cut)));
        let region = sides
            .filter(|(_, sides)| sides.contains(&true))
            .map(|(terminal, [onward, _])| (terminal, onward))
            .collect();
        members.iter().for_each(|&terminal| self.local[terminal as usize] = NONE);
        (region, least)
    }

    /// Returns the new order of the region's nodes, which are numbered by their old one.
    fn search(&mut self, region: &Region, advice: &Advice, kicks: usize, clock: &mut Clock) -> Vec<u32> {
        let (instance, nodes) = (self.instance, 0..region.len() as u32);
        if region.len() < 4 {
            return nodes.collect();
        }
        nodes.clone().zip(region).for_each(|(node, &(terminal, _))| self.local[terminal as usize] = node);
        let terminals = region.iter().map(|&(terminal, _)| terminal);
        let graph = Graph::new(instance, advice, self.best.cost(), terminals, |terminal| {
            self.local[terminal as usize]
        });
        let weights = &graph.weights;
        let ring =
            Ring::new(nodes.clone().collect(), |a, b| region[a as usize].1.then(|| weights.between(a, b)));
        let edges = region.windows(2).filter(|pair| pair[0].1);
        let typical = weights.scaled(typical_cost(edges.map(|pair| instance.cost(pair[0].0, pair[1].0))));
        // Short links try more kicks in the same time, and long ones find what those cannot.
        // Before there is a bound, it is more urgent to get round all regions.
        let is_quick = !advice.is_from_a_bound || kicks > 0 && self.random.random_bool(0.8);
        let depth = if is_quick { 2 } else { 3 };
        let mut optimiser = Optimiser::new(ring, &graph, depth);
        nodes.for_each(|node| optimiser.wake(node));
        optimiser.descend(clock, false);
        let donors = self.best.donors();
        let in_donor = |tour: usize, node: u32| {
            donors[tour][region[node as usize].0 as usize].map(|terminal| self.local[terminal as usize])
        };
        optimiser.anneal(
            kicks,
            TEMPERATURE * typical as f64,
            (donors.len(), in_donor),
            &mut self.random,
            clock,
        );
        region.iter().for_each(|&(terminal, _)| self.local[terminal as usize] = NONE);
        optimiser.ring.nodes
    }
}
