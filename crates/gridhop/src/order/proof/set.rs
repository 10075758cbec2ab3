/// A set of nodes, as the *steps* at which runs of members begin and end. Nodes are numbered along a good
/// tour, which crosses the border of a useful set seldom, so there are few steps however large it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Set(Vec<u32>);

impl Set {
    /// A node is a member if an odd number of the `steps` are at or before it. Their number must be even.
    pub fn from_steps(mut steps: Vec<u32>) -> Self {
        steps.sort_unstable();
        let odd = steps.chunk_by(|a, b| a == b).filter(|same| same.len() % 2 == 1);
        Self(odd.map(|same| same[0]).collect())
    }

    /// With each of `nodes` put in if it was out, and out if it was in.
    pub fn toggled(&self, nodes: impl IntoIterator<Item = u32>) -> Self {
        let steps = nodes.into_iter().flat_map(|node| [node, node + 1]);
        Self::from_steps(steps.chain(self.0.iter().copied()).collect())
    }

    /// In order.
    pub fn steps(&self) -> &[u32] {
        &self.0
    }

    pub fn runs(&self) -> impl Iterator<Item = std::ops::Range<usize>> + '_ {
        self.0.as_chunks().0.iter().map(|&[first, end]| first as usize..end as usize)
    }

    pub fn len(&self) -> usize {
        self.runs().map(|run| run.len()).sum()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.runs().any(|own| other.runs().any(|run| own.start < run.end && run.start < own.end))
    }
}
