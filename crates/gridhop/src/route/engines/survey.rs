//! What kind of links a world has, judged by a sample.

use crate::geometry::{Norm, Tree};
use crate::lanes::{LANES, greater};
use crate::route::index::{BACKWARD, FORWARD, Network};

pub(super) struct Survey {
    /// The length across all ports.
    pub size: f64,
    /// The length across a typical leaf. Ports lie about a fifth of it apart.
    pub leaf_size: f64,
    /// Whether no part of the world is much denser than the rest, and few are much sparser.
    pub is_even: bool,
    /// What a link saves on average over walking between its ends, as a share of the size of its leaf.
    pub gain: f64,
    /// The share of links that cross much of the world, and are no longer than a leaf is wide.
    pub far_share: f64,
    /// From 0 if links run in all directions alike, to 1 if they are parallel.
    pub alignment: f64,
}

impl Survey {
    /// `None` unless the network is one tree of some size, without junctions. O(1).
    pub fn new(norm: impl Norm, network: &Network) -> Option<Self> {
        const SAMPLES: usize = 32;
        let forest = &network.forest;
        let &[tree] = &forest.trees[..] else { return None };
        if forest.leaves.len() < SAMPLES || network.node_count() > network.ports.len() {
            return None;
        }
        let size_of = |node: u32| {
            let [width, height] = forest.nodes[tree.index(node)].bounds.size();
            norm.length(width, height)
        };
        let (mut sizes, mut links, mut gain, mut far) = (Vec::with_capacity(SAMPLES), 0.0, 0.0, 0.0);
        // Squaring a link's vector as a complex number makes opposite directions the same.
        let (mut squares, mut norms) = ([0.0; 2], 0.0);
        let leaves = (0..SAMPLES).map(|sample| (2 * sample + 1) * forest.leaves.len() / (2 * SAMPLES));
        for leaf in leaves.filter(|&leaf| !forest.leaves[leaf].x[LANES - 1].is_nan()) {
            let size = size_of(tree.node_of_leaf(leaf));
            sizes.push(size);
            for (slot, port) in (leaf * LANES..).zip(&network.ports[leaf * LANES..][..LANES]) {
                let Some((partner, length)) = port.jump(FORWARD).or(port.jump(BACKWARD)) else { continue };
                let [here, there] = [slot, partner as usize].map(|slot| forest.point(slot));
                let [dx, dy] = [there[0] - here[0], there[1] - here[1]];
                let walk = norm.length(dx, dy);
                links += 1.0;
                gain += greater(walk - length, 0.0) / size;
                far += f64::from(8.0 * walk > size_of(Tree::ROOT) && length <= size);
                squares = [squares[0] + dx * dx - dy * dy, squares[1] + 2.0 * dx * dy];
                norms += dx * dx + dy * dy;
            }
        }
        sizes.sort_by(f64::total_cmp);
        let leaf_size = sizes[sizes.len() / 2];
        (leaf_size > 0.0).then(|| Self {
            size: size_of(Tree::ROOT),
            leaf_size,
            is_even: 4.0 * sizes[0] > leaf_size && sizes[sizes.len() * 7 / 8] < 2.0 * leaf_size,
            gain: gain / links,
            far_share: far / links,
            alignment: (squares[0] * squares[0] + squares[1] * squares[1]).sqrt() / norms,
        })
    }
}
