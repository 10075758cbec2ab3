//! Which teleports are worth walking to from a point, or from anywhere in a box.
//!
//! A port is struck out once some way to the far end of its teleport is shorter than the walk and that teleport.
//! Ties stay, so every best route survives, however little the search for such ways sees. Backward, the
//! same tells from which teleports it is worth walking to a point.

use multiversion::multiversion;

use super::lane_search::LaneSearch;
use crate::batch::Meter;
use crate::error::Error;
use crate::geometry::{Forest, Item, Norm, Point, Rect, Tree, with_norm};
use crate::lanes::{LANES, lesser};
use crate::route::index::{Graph, Hop, Index, Network, WALK};

/// A way counts as shorter only beyond all rounding. Otherwise two equal ways could strike each other out.
const MARGIN: f64 = 1.0 + 1e-9;

/// A box in each lane. Lanes that are left over repeat the first.
struct Boxes {
    low: [[f64; LANES]; 2],
    high: [[f64; LANES]; 2],
    centre: [[f64; LANES]; 2],
}

impl Boxes {
    fn new(boxes: &[Rect]) -> Self {
        let each = |corner: fn(&Rect) -> [f64; 2]| {
            [0, 1].map(|axis| std::array::from_fn(|lane| corner(boxes.get(lane).unwrap_or(&boxes[0]))[axis]))
        };
        Self { low: each(|rect| rect.low), high: each(|rect| rect.high), centre: each(Rect::centre) }
    }

    #[inline(always)]
    fn rect(&self, lane: usize) -> Rect {
        Rect { low: [self.low[0][lane], self.low[1][lane]], high: [self.high[0][lane], self.high[1][lane]] }
    }
}

/// The walks from a point in each lane to one point.
#[inline(always)]
pub(super) fn walks(norm: impl Norm, [x, y]: &[[f64; LANES]; 2], to: [f64; 2]) -> [f64; LANES] {
    let mut walks = [0.0; LANES];
    for (lane, walk) in walks.iter_mut().enumerate() {
        *walk = norm.length(x[lane] - to[0], y[lane] - to[1]);
    }
    walks
}

/// The ports of a tree at which a teleport can be taken in a direction.
pub(super) fn doors(network: &Network, tree: usize, direction: usize) -> Vec<u32> {
    let ports = network.forest.trees[tree].slots();
    ports.filter(|&port| network.ports[port as usize].jump(direction).is_some()).collect()
}

/// What is left of some ports for one box.
#[derive(Default)]
pub(super) struct Sifted {
    pub ports: Vec<u32>,
    /// How many of them its centre alone would need.
    pub at_centre: usize,
}

pub(super) struct Sieve<'a> {
    index: &'a Index<'a>,
    /// Any true ways in that direction. The nearer they come to the best, the more is struck out.
    graph: &'a Graph,
    direction: usize,
    search: LaneSearch,
    /// The ports that some lane still needs, each with those lanes.
    left: Vec<(u32, Needs)>,
    /// In units of about one hop.
    pub work: u64,
}

/// A bit for each lane: whether its box needs a port, and whether its centre does.
#[derive(Clone, Copy, Default)]
struct Needs {
    boxes: u32,
    centres: u32,
}

impl<'a> Sieve<'a> {
    pub fn new(index: &'a Index<'a>, graph: &'a Graph, direction: usize) -> Self {
        Self { index, graph, direction, search: LaneSearch::new(graph.tails()), left: Vec::new(), work: 0 }
    }

    /// For up to 16 boxes in the zone of a tree, given all `ports` of it that any of them may need. The search doubles
    /// for as long as it has taken fewer nodes than `zeal` times the entries that it might yet strike out.
    pub fn sift(&mut self, tree: usize, boxes: &[Rect], ports: &[u32], zeal: f64) -> [Sifted; LANES] {
        let (norm, graph, lanes) = (self.index.world.norm(), self.graph, boxes.len());
        let boxes = &Boxes::new(boxes);
        self.search.reset();
        self.left.clear();
        self.left.extend(ports.iter().map(|&port| (port, Needs::default())));
        with_norm!(norm, norm => seed(norm, self, tree, boxes));
        let mut nodes = ports.len() / 7 + 32;
        loop {
            self.search.explore(|node| graph.from(node), nodes, f64::INFINITY, 2);
            self.work += 8 * self.left.len() as u64;
            let in_doubt = with_norm!(norm, norm => strike_out(norm, self, boxes)) * lanes / LANES;
            if zeal * in_doubt as f64 <= nodes as f64 {
                break;
            }
            nodes *= 2;
        }
        self.work += (self.search.extent().0 * (16 + 2 * graph.hops.len() / graph.tails())) as u64;
        let mut sifted: [Sifted; LANES] = Default::default();
        for &(port, Needs { mut boxes, centres }) in &self.left {
            while boxes != 0 {
                let lane = boxes.trailing_zeros();
                sifted[lane as usize].ports.push(port);
                sifted[lane as usize].at_centre += (centres >> lane & 1) as usize;
                boxes &= boxes - 1;
            }
        }
        sifted
    }

    /// The walks that are worth it from some points on open ground, each of which is one of so many `tails`. Each level
    /// of a k-d tree of the points sifts what the one above has left. `None` as soon as it looks as if there would be
    /// millions, or as if it would take more than `most_work`.
    pub fn walks_from(
        &mut self,
        points: &[(u32, Point)],
        tails: usize,
        most_work: u64,
        meter: &mut Meter,
    ) -> Result<Option<Graph>, Error> {
        const MOST_WALKS: usize = 3_000_000;
        let (Index { world, network, .. }, moves) = (self.index, self.index.world.moves());
        let items = (0..).zip(points).map(|(id, &(_, point))| Item { at: moves.project(point), id });
        let (forest, ids) = Forest::new(items.collect(), |id| moves.zone(points[id as usize].1));
        let (mut found, mut done) = (Vec::new(), 0);
        for (&own_tree, &zone) in forest.trees.iter().zip(&forest.zones) {
            let Some(tree) = network.forest.tree_of_zone(zone) else { continue };
            let mut open = vec![(Tree::ROOT, doors(network, tree, self.direction))];
            while let Some((node, ports)) = open.pop() {
                meter.tick(done, points.len())?;
                let Some(leaf) = own_tree.leaf(node) else {
                    let parts = own_tree.descendants(node, LANES.ilog2());
                    let boxes: Vec<_> =
                        parts.iter().map(|&part| forest.nodes[own_tree.index(part)].bounds).collect();
                    open.extend(
                        parts
                            .into_iter()
                            .zip(self.sift(tree, &boxes, &ports, 0.5).map(|sifted| sifted.ports)),
                    );
                    continue;
                };
                let slots =
                    (leaf * LANES..(leaf + 1) * LANES).take_while(|&slot| ids[slot] != Forest::UNUSED);
                let spots: Vec<_> =
                    slots.map(|slot| Rect::around([forest.point(slot)].into_iter())).collect();
                for ((spot, &id), sifted) in
                    spots.iter().zip(&ids[leaf * LANES..]).zip(self.sift(tree, &spots, &ports, 1.0))
                {
                    found.extend(sifted.ports.into_iter().map(|head| {
                        let to = network.forest.point(head as usize);
                        let length = with_norm!(world.norm(), norm => norm.between(spot.low, to));
                        (points[id as usize].0, Hop { length, head, teleport: WALK })
                    }));
                }
                done += spots.len();
                // The first points may well be the hardest.
                let share = lesser(0.1 + 3.0 * done as f64 / points.len() as f64, 1.0);
                if found.len() as f64 > share * MOST_WALKS as f64
                    || self.work as f64 > share * most_work as f64
                {
                    return Ok(None);
                }
            }
        }
        Ok(Some(Graph::new(tails, found.iter().copied())))
    }
}

/// Each lane walks from its centre to every port.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn seed(norm: impl Norm, this: &mut Sieve, tree: usize, boxes: &Boxes) {
    let (network, slots) = (this.index.network, this.index.network.forest.trees[tree].slots());
    let head = |port: u32| network.ports[port as usize].jump(this.direction).map(|(head, _)| head);
    for &(port, _) in &this.left {
        // A one-way link may be worse than a walk to its far end.
        for node in
            [port].into_iter().chain(head(port).filter(|&end| slots.contains(&end) && head(end).is_none()))
        {
            this.search.seed(node, walks(norm, &boxes.centre, network.forest.point(node as usize)));
        }
    }
}

/// From anywhere in a box, a way may lead through its centre. Returns how many entries are left that a longer
/// search might strike out.
#[multiversion(targets("x86_64+avx512f+avx512vl+popcnt", "x86_64+avx2+popcnt"))]
fn strike_out(norm: impl Norm, this: &mut Sieve, boxes: &Boxes) -> usize {
    let (Sieve { index, direction, search, left, .. }, mut to_centre) = (this, [0.0; LANES]);
    let ((_, radius), mut in_doubt) = (search.extent(), 0);
    for (lane, length) in to_centre.iter_mut().enumerate() {
        let [dx, dy] = boxes.rect(lane).spans([boxes.centre[0][lane], boxes.centre[1][lane]]);
        *length = norm.length(dx, dy);
    }
    for (port, needs) in left.iter_mut() {
        let (head, length) = index.network.ports[*port as usize].jump(*direction).expect("it is a door");
        let (to_port, to_head, at) =
            (search.labels(*port), search.labels(head), index.network.forest.point(*port as usize));
        let (from_centre, mut beyond) = (walks(norm, &boxes.centre, at), 0_u32);
        *needs = Needs::default();
        for lane in 0..LANES {
            let (best, from_box) =
                (lesser(to_port[lane] + length, to_head[lane]), norm.to_rect(at, &boxes.rect(lane)) + length);
            needs.boxes |= u32::from((to_centre[lane] + best) * MARGIN >= from_box) << lane;
            needs.centres |= u32::from(best * MARGIN >= from_centre[lane] + length) << lane;
            beyond |= u32::from(to_centre[lane] + radius < from_box) << lane;
        }
        in_doubt += (needs.boxes & beyond).count_ones() as usize;
    }
    left.retain(|(_, needs)| needs.boxes != 0);
    in_doubt
}
