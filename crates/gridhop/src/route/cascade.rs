//! Rows of a matrix on open ground with more destinations than ports. A search settles only the ports.
//! Its waves then go down a tree of the destinations together, and no destination enters the queue.

use multiversion::multiversion;

use super::frontier::Frontier;
use super::index::{FORWARD, Network};
use super::sweep::settle_all;
use crate::geometry::{Forest, Item, Norm, Point, Tree, Zone, with_norm};
use crate::lanes::{LANES, lesser};
use crate::world::World;

pub(super) struct Cascade<'a> {
    world: &'a World,
    network: &'a Network,
    destinations: Forest,
    column_in_slot: Vec<u32>,
}

/// The origin, or a port at which a wave began.
#[derive(Clone, Copy)]
struct Sender {
    at: [f64; 2],
    label: f64,
    zone: Zone,
}

/// One thread's memory.
pub(super) struct CascadeMemory {
    frontier: Frontier,
    senders: Vec<Sender>,
    /// The senders that may be best somewhere in a node, above those of its parent.
    contenders: Vec<Sender>,
}

impl<'a> Cascade<'a> {
    pub fn new(world: &'a World, network: &'a Network, destinations: &[Point]) -> Self {
        let items = (0..).zip(destinations).map(|(id, &point)| Item { at: world.moves().project(point), id });
        let (destinations, column_in_slot) =
            Forest::new(items.collect(), |id| world.moves().zone(destinations[id as usize]));
        Self { world, network, destinations, column_in_slot }
    }

    pub fn new_memory(&self) -> CascadeMemory {
        CascadeMemory {
            frontier: Frontier::new(self.network, FORWARD),
            senders: Vec::new(),
            contenders: Vec::new(),
        }
    }

    pub fn fill_row(
        &self,
        CascadeMemory { frontier, senders, contenders }: &mut CascadeMemory,
        origin: Point,
        lengths: &mut [f64],
    ) {
        let moves = self.world.moves();
        settle_all(self.world, self.network, frontier, origin);
        senders.clear();
        senders.push(Sender { at: moves.project(origin), label: 0.0, zone: moves.zone(origin) });
        let zones = &self.network.forest.zones;
        senders.extend(frontier.waves().iter().map(|wave| Sender {
            at: wave.at,
            label: wave.label,
            zone: zones[wave.tree as usize],
        }));
        senders.sort_by_key(|sender| sender.zone);
        lengths.fill(f64::INFINITY);
        for in_zone in senders.chunk_by(|a, b| a.zone == b.zone) {
            let Some(tree) = self.destinations.tree_of_zone(in_zone[0].zone) else { continue };
            contenders.clear();
            contenders.extend(in_zone);
            with_norm!(self.world.norm(), norm => descend(norm, self, self.destinations.trees[tree], Tree::ROOT, contenders, 0, lengths));
        }
    }
}

/// Fills in the destinations under `node`, from `contenders[first..]`.
#[multiversion(targets("x86_64+avx2"))]
fn descend(
    norm: impl Norm,
    this: &Cascade,
    tree: Tree,
    node: u32,
    contenders: &mut Vec<Sender>,
    first: usize,
    lengths: &mut [f64],
) {
    if let Some(number) = tree.leaf(node) {
        let (leaf, mut labels) = (&this.destinations.leaves[number], [f64::INFINITY; LANES]);
        for sender in &contenders[first..] {
            for (lane, label) in labels.iter_mut().enumerate() {
                *label = lesser(
                    sender.label + norm.length(leaf.x[lane] - sender.at[0], leaf.y[lane] - sender.at[1]),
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
    let at_centre = |sender: &Sender| (sender.label + norm.between(sender.at, bounds.centre())).to_bits();
    let best =
        *contenders[first..].iter().min_by_key(|sender| at_centre(sender)).expect("one always goes on");
    contenders.push(best);
    for place in first..end {
        let other = contenders[place];
        if !norm.dominates((best.at, best.label), (other.at, other.label), bounds) {
            contenders.push(other);
        }
    }
    for child in [2 * node, 2 * node + 1] {
        descend(norm, this, tree, child, contenders, end, lengths);
    }
    contenders.truncate(end);
}
