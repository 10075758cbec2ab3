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
    /// Optional visits, each of which takes 1 off the count if it is made.
    pub less: Vec<u32>,
    /// Every tour's count lies within these.
    pub least: i32,
    pub most: Option<i32>,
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
        Self { view, terms: vec![term], less: Vec::new(), least: 1, most: None }
    }

    /// At least one if any of `rivals` is made, which are optional. Without those, in any case.
    pub fn at_least_one_if(rivals: Vec<u32>, view: View, term: [FixedBitSet; 2]) -> Self {
        Self { least: rivals.is_empty().into(), less: rivals, ..Self::at_least_one(view, term) }
    }

    pub fn at_most(most: usize, view: View, term: [FixedBitSet; 2]) -> Self {
        Self { view, terms: vec![term], less: Vec::new(), least: 0, most: Some(most as i32) }
    }

    /// Parents form no circle.
    pub fn without_circle(set: FixedBitSet) -> Self {
        Self::at_most(set.count_ones(..) - 1, View::Parents, [set.clone(), set])
    }

    /// A set of visits has fewer parents inside than it has visits, if any of `rivals` is made; without those, in any case.
    pub fn rooted_if(network: &Network, rivals: &[u32], set: FixedBitSet) -> Self {
        let others = set.ones().filter(|&member| !rivals.contains(&(member as u32)));
        let (less, sure): (Vec<_>, Vec<_>) = others
            .map(|member| member as u32)
            .partition(|&member| network.course.is_optional(member as usize));
        let most = sure.len() as i32 - i32::from(rivals.is_empty());
        let least = -(less.len() as i32);
        Self { view: View::Parents, terms: vec![[set.clone(), set]], less, least, most: Some(most) }
    }

    pub fn count(&self, network: &Network, arc: Arc) -> i32 {
        let (tail, head) = (self.view.tail(network, arc), network.head(arc));
        if arc.is_pass() {
            return -i32::from(self.less.contains(&(head as u32)));
        }
        self.terms.iter().filter(|[tails, heads]| heads.contains(head) && tails.contains(tail)).count() as i32
    }

    /// The items of the arcs that count, each as often as it does, with the sign that it counts with.
    pub fn counted<'a, T: Copy>(
        &'a self,
        network: &'a Network,
        arcs: &'a ByHead<T>,
    ) -> impl Iterator<Item = (T, f64)> + 'a {
        let steps = self.terms.iter().flat_map(move |[tails, heads]| {
            let arriving = heads.ones().flat_map(|head| &arcs.arriving[head]);
            arriving
                .filter(|(arc, _)| tails.contains(self.view.tail(network, *arc)))
                .map(|&(_, item)| (item, 1.0))
        });
        steps
            .chain(self.less.iter().flat_map(|&visit| &arcs.passes[visit as usize]).map(|&item| (item, -1.0)))
    }

    /// By how much a solution misses the bounds.
    pub fn violation(&self, network: &Network, solution: &ByHead<f64>) -> f64 {
        let count: f64 = self.counted(network, solution).map(|(value, sign)| sign * value).sum();
        (f64::from(self.least) - count).max(self.most.map_or(0.0, |most| count - f64::from(most)))
    }

    pub fn size(&self) -> usize {
        self.terms.iter().map(|[_, heads]| heads.count_ones(..)).sum()
    }
}

/// For each vertex, the arcs into it with their items, and the items of its passes.
pub(super) struct ByHead<T> {
    pub arriving: Vec<Vec<(Arc, T)>>,
    pub passes: Vec<Vec<T>>,
}

impl<T: Clone> ByHead<T> {
    pub fn new(network: &Network, arcs: impl Iterator<Item = (Arc, T)>) -> Self {
        let (mut arriving, mut passes) =
            (vec![Vec::new(); network.vertices()], vec![Vec::new(); network.vertices()]);
        for (arc, item) in arcs {
            match arc.is_pass() {
                true => passes[network.head(arc)].push(item),
                false => arriving[network.head(arc)].push((arc, item)),
            }
        }
        Self { arriving, passes }
    }
}

impl ByHead<f64> {
    /// How much of a visit the solution makes.
    pub fn share_of(&self, visit: usize) -> f64 {
        self.arriving[visit].iter().map(|entry| entry.1).sum()
    }
}
