//! Rows of a matrix on open ground with more destinations than ports. A search settles only the ports.
//! Its waves then go down a tree of the destinations together, and no destination enters the queue.

use multiversion::multiversion;

use super::frontier::Frontier;
use super::network::{FORWARD, Network};
use super::sweep::settle_all;
use crate::geometry::{Forest, LANES, Norm, Site, Tree, lesser, with_norm};
use crate::world::Zone;
use crate::{Point, World};

pub(super) struct Spreader<'a> {
    world: &'a World,
    network: &'a Network,
    destinations: Forest,
    column_in_slot: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Source {
    at: [f64; 2],
    label: f64,
    zone: Zone,
}

/// One thread's memory.
pub(super) struct Spread {
    frontier: Frontier,
    sources: Vec<Source>,
    /// The sources that may be best somewhere in a node, above those of its parent.
    contenders: Vec<Source>,
}

impl<'a> Spreader<'a> {
    pub fn new(world: &'a World, network: &'a Network, destinations: &[Point]) -> Self {
        let sites = (0..).zip(destinations).map(|(id, &point)| Site { at: world.moves().project(point), id });
        let (destinations, column_in_slot) =
            Forest::new(sites.collect(), |id| world.moves().zone(destinations[id as usize]));
        Self { world, network, destinations, column_in_slot }
    }

    pub fn new_spread(&self) -> Spread {
        Spread { frontier: Frontier::new(self.network, FORWARD), sources: Vec::new(), contenders: Vec::new() }
    }

    pub fn fill_row(
        &self,
        Spread { frontier, sources, contenders }: &mut Spread,
        origin: Point,
        lengths: &mut [f64],
    ) {
        let moves = self.world.moves();
        settle_all(self.world, self.network, frontier, origin);
        sources.clear();
        sources.push(Source { at: moves.project(origin), label: 0.0, zone: moves.zone(origin) });
        let zones = &self.network.forest.zones;
        sources.extend(frontier.waves().iter().map(|wave| Source {
            at: wave.at,
            label: wave.label,
            zone: zones[wave.tree as usize],
        }));
        sources.sort_by_key(|source| source.zone);
        lengths.fill(f64::INFINITY);
        for in_zone in sources.chunk_by(|a, b| a.zone == b.zone) {
            let Some(tree) = self.destinations.tree_of_zone(in_zone[0].zone) else { continue };
            contenders.clear();
            contenders.extend(in_zone);
            with_norm!(moves.norm(), N => spread::<N>(self, self.destinations.trees[tree], Tree::ROOT, contenders, 0, lengths));
        }
    }
}

/// Fills in the destinations under `node`, from `contenders[first..]`.
#[multiversion(targets("x86_64+avx2"))]
fn spread<N: Norm>(
    this: &Spreader,
    tree: Tree,
    node: u32,
    contenders: &mut Vec<Source>,
    first: usize,
    lengths: &mut [f64],
) {
    if let Some(number) = tree.leaf(node) {
        let (leaf, mut labels) = (&this.destinations.leaves[number], [f64::INFINITY; LANES]);
        for source in &contenders[first..] {
            for (lane, label) in labels.iter_mut().enumerate() {
                *label = lesser(
                    source.label + N::length(leaf.x[lane] - source.at[0], leaf.y[lane] - source.at[1]),
                    *label,
                );
            }
        }
        for (&column, label) in this.column_in_slot[number * LANES..]
            .iter()
            .zip(labels)
            .filter(|&(&column, _)| column != Forest::UNUSED)
        {
            lengths[column as usize] = label;
        }
        return;
    }
    let (bounds, end) = (&this.destinations.nodes[tree.index(node)].bounds, contenders.len());
    let at_centre = |source: &Source| (source.label + N::between(source.at, bounds.centre())).to_bits();
    let best =
        *contenders[first..].iter().min_by_key(|source| at_centre(source)).expect("one always goes on");
    contenders.push(best);
    for place in first..end {
        let other = contenders[place];
        if !N::dominates((best.at, best.label), (other.at, other.label), bounds) {
            contenders.push(other);
        }
    }
    for child in [2 * node, 2 * node + 1] {
        spread::<N>(this, tree, child, contenders, end, lengths);
    }
    contenders.truncate(end);
}
