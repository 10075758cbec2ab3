//! Rows that count the arcs between sets of vertices.

use fixedbitset::FixedBitSet;

use super::network::{Arc, Network};

/// Where a ride is taken to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum View {
    /// At its hub, so that the arcs form a walk from the start to the end.
    Walk,
    /// At the visit that unlocked it, so that they form a tree.
    Parents,
}

impl View {
    #[inline]
    pub fn tail(self, network: &Network, arc: Arc) -> usize {
        if self == Self::Walk { network.tail(arc) } else { arc.parent as usize }
    }
}

/// Each arc counts once for each term that has its tail in the first set and its head in the second.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cut {
    pub view: View,
    pub terms: Vec<[FixedBitSet; 2]>,
    /// Every tour's count lies within these.
    pub least: u32,
    pub most: Option<u32>,
}

pub(super) fn set_of(network: &Network, members: impl IntoIterator<Item = usize>) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(network.vertices());
    set.extend(members);
    set
}

pub(super) fn outside(set: &FixedBitSet) -> FixedBitSet {
    let mut others = set.clone();
    others.toggle_range(..);
    others
}

impl Cut {
    pub fn at_least_one(view: View, term: [FixedBitSet; 2]) -> Self {
        Self { view, terms: vec![term], least: 1, most: None }
    }

    pub fn at_most(most: usize, view: View, term: [FixedBitSet; 2]) -> Self {
        Self { view, terms: vec![term], least: 0, most: Some(most as u32) }
    }

    /// Parents form no circle.
    pub fn without_circle(set: FixedBitSet) -> Self {
        Self::at_most(set.count_ones(..) - 1, View::Parents, [set.clone(), set])
    }

    pub fn count(&self, network: &Network, arc: Arc) -> usize {
        let (tail, head) = (self.view.tail(network, arc), network.head(arc));
        self.terms.iter().filter(|[tails, heads]| heads.contains(head) && tails.contains(tail)).count()
    }

    /// The items of the arcs that count, each as often as it does. `arriving` has the arcs into each vertex.
    pub fn counted<'a, T: Copy>(
        &'a self,
        network: &'a Network,
        arriving: &'a [Vec<(Arc, T)>],
    ) -> impl Iterator<Item = T> + 'a {
        self.terms.iter().flat_map(move |[tails, heads]| {
            let arcs = heads.ones().flat_map(|head| &arriving[head]);
            arcs.filter(|(arc, _)| tails.contains(self.view.tail(network, *arc))).map(|&(_, item)| item)
        })
    }

    /// By how much a solution misses the bounds.
    pub fn violation(&self, network: &Network, arriving: &[Vec<(Arc, f64)>]) -> f64 {
        let count: f64 = self.counted(network, arriving).sum();
        (f64::from(self.least) - count).max(self.most.map_or(0.0, |most| count - f64::from(most)))
    }

    pub fn size(&self) -> usize {
        self.terms.iter().map(|[_, heads]| heads.count_ones(..)).sum()
    }
}

/// For each vertex, the arcs into it with their items. Passes are left out.
pub(super) fn by_head<T>(network: &Network, arcs: impl Iterator<Item = (Arc, T)>) -> Vec<Vec<(Arc, T)>> {
    let mut arriving: Vec<_> = (0..network.vertices()).map(|_| Vec::new()).collect();
    arcs.filter(|(arc, _)| !arc.is_pass()).for_each(|entry| arriving[network.head(entry.0)].push(entry));
    arriving
}
