//! A stored graph of all nodes that holds every best route, from its first node to its last.

use super::sieve::Sieve;
use crate::batch::Meter;
use crate::error::Error;
use crate::geometry::{Norm, with_norm};
use crate::lanes::LANES;
use crate::route::frontier::{Before, Frontier};
use crate::route::index::{FORWARD, Graph, Hop, Index, Network, WALK};
use crate::route::sweep::settle_all;

/// Tails and heads are nodes. Teleports that are off are left out.
pub(in crate::route) struct SparseGraph {
    /// One for each direction, or one for both where all ways lead back too.
    graphs: Vec<Graph>,
}

impl SparseGraph {
    /// Past this, the walks that matter are nearly always too many.
    pub const MOST_PORTS: usize = 1 << 16;

    /// `None` if too many walks matter, or if sifting them would take more than `most_work`. With links that are mostly
    /// local, it takes about O(n log n) for `n` ports.
    pub fn new(index: &Index, most_work: u64, meter: &mut Meter) -> Result<Option<Self>, Error> {
        let rough = Self::rough(index, &mut meter.part(0.0, 0.1))?;
        rough.sifted(index, most_work, &mut meter.part(0.1, 1.0))
    }

    /// A graph with fewer walks that need not hold the best routes, but comes near them.
    pub(super) fn rough(index: &Index, meter: &mut Meter) -> Result<Self, Error> {
        let is_two_way = index.world.teleports().all(|teleport| teleport.is_two_way());
        let walks = if index.network.ports.is_empty() { Vec::new() } else { likely_walks(index, meter)? };
        Ok(Self::with_walks(index.network, is_two_way, &walks))
    }

    /// As [`new`](Self::new), from a rough graph.
    pub(super) fn sifted(
        &self,
        index: &Index,
        most_work: u64,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        let Index { world, network, .. } = index;
        let (mut worthwhile, share) = (Vec::new(), 1.0 / self.directions() as f64);
        for (direction, graph) in self.graphs.iter().enumerate() {
            let arrivals = (0..).zip(&network.ports).filter(|(_, port)| port.jump(1 - direction).is_some());
            let points: Vec<_> =
                arrivals.filter_map(|(port, _)| Some((port, network.point(world, port)?))).collect();
            let meter = &mut meter.part(share * direction as f64, share * (direction + 1) as f64);
            let (mut sieve, most_work) =
                (Sieve::new(index, graph, direction), most_work / self.directions() as u64);
            let Some(walks) = sieve.walks_from(&points, network.ports.len(), most_work, meter)? else {
                return Ok(None);
            };
            worthwhile.push(walks);
        }
        // A walk lies between two teleports, and must be worth it for both. Each port's hops are in order.
        let (forward, backward) = (&worthwhile[FORWARD], &worthwhile[worthwhile.len() - 1]);
        let is_kept = |&(tail, hop): &(u32, Hop)| {
            tail != hop.head && backward.from(hop.head).binary_search_by_key(&tail, |back| back.head).is_ok()
        };
        let walks: Vec<_> = forward.all().filter(is_kept).collect();
        Ok(Some(Self::with_walks(network, self.directions() == 1, &walks)))
    }

    fn with_walks(network: &Network, is_two_way: bool, walks: &[(u32, Hop)]) -> Self {
        let jumps = (0..).zip(&network.ports).filter_map(|(tail, port)| {
            port.jump(FORWARD).map(|(head, length)| (tail, Hop { length, head, teleport: port.teleport() }))
        });
        let stored = network.graphs[FORWARD].all().map(|(tail, hop)| (network.first_junction() + tail, hop));
        let hops = jumps.chain(stored.filter(|(_, hop)| hop.length.is_finite())).chain(walks.iter().copied());
        let mut graphs = vec![Graph::new(network.node_count(), hops)];
        graphs.extend((!is_two_way).then(|| graphs[FORWARD].reversed()));
        Self { graphs }
    }

    /// The forward graph in which each walk between ports is joined to the teleport after it. Such a *leap* has the
    /// port between the two for its teleport. Ways in it reach a port only by arriving there.
    ///
    /// Its nodes are numbered by their [mirrors](Network::mirror). The heads of a node's leaps, which lie all over the
    /// world, then go by its doors, and so lie together in memory.
    pub fn leaps(&self, network: &Network) -> Graph {
        let leap = |(tail, hop): (u32, Hop)| {
            if tail >= network.first_junction() {
                return Some((tail, hop));
            }
            let (head, length) =
                network.ports.get(hop.head as usize).filter(|_| hop.teleport == WALK)?.jump(FORWARD)?;
            Some((tail, Hop { length: hop.length + length, head, teleport: hop.head }))
        };
        let mirrored =
            |(tail, hop): (u32, Hop)| (network.mirror(tail), Hop { head: network.mirror(hop.head), ..hop });
        Graph::new(network.node_count(), self.graphs[FORWARD].all().filter_map(leap).map(mirrored))
    }

    /// 1 if all ways lead back too, and otherwise 2.
    pub fn directions(&self) -> usize {
        self.graphs.len()
    }

    pub fn towards(&self, direction: usize) -> &Graph {
        &self.graphs[direction.min(self.directions() - 1)]
    }
}

/// Walks to begin with, each both ways: to near ports, and those of a few whole searches, which bridge wide gaps.
fn likely_walks(Index { world, network, .. }: &Index, meter: &mut Meter) -> Result<Vec<(u32, Hop)>, Error> {
    const SEARCHES: usize = 6;
    const NEIGHBOURS: usize = 6;
    let is_used = |&port: &u32| !network.forest.point(port as usize)[0].is_nan();
    let ports: Vec<_> = (0..network.first_junction()).filter(is_used).collect();
    let walk = |from: u32, to: u32| {
        let [from, to] = [from, to].map(|port| network.forest.point(port as usize));
        with_norm!(world.norm(), norm => norm.between(from, to))
    };
    let (mut pairs, mut others) = (Vec::new(), Vec::new());
    for leaf in ports.chunk_by(|a, b| a / LANES as u32 == b / LANES as u32) {
        for &port in leaf {
            others.clear();
            others.extend(
                leaf.iter()
                    .filter(|&&other| other != port)
                    .map(|&other| (walk(port, other).to_bits(), other)),
            );
            if others.len() > NEIGHBOURS {
                others.select_nth_unstable(NEIGHBOURS);
            }
            pairs
                .extend(others.iter().take(NEIGHBOURS).map(|&(_, other)| [port.min(other), port.max(other)]));
        }
    }
    let mut frontier = Frontier::new(network, FORWARD);
    for search in 0..SEARCHES {
        meter.tick(search, SEARCHES)?;
        let origin = network.point(world, ports[(2 * search + 1) * ports.len() / (2 * SEARCHES)]);
        settle_all(world, network, &mut frontier, origin.expect("a port is somewhere"));
        for &port in ports.iter().filter(|&&port| frontier.label(network, port).is_finite()) {
            if let Before::Node { node, teleport: WALK } = frontier.before(network, port) {
                pairs.push([port.min(node), port.max(node)]);
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    let both_ways = pairs.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]);
    Ok(both_ways.map(|(tail, head)| (tail, Hop { length: walk(tail, head), head, teleport: WALK })).collect())
}
