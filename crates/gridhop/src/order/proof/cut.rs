//! The cuts: subtours, and Letchford's domino-parity inequalities, of which combs are the simplest.
//!
//! A *domino* is two sets that are apart and leave some node out. A tour passes between those three parts
//! at least three times. Now count an edge once for each domino whose parts it joins. Count it once more if
//! it is *odd*: if, of the handle's border and the dominoes' own two sets, it runs between an odd number.
//! A closed walk crosses every border an even number of times, so its count is even. With an odd number of
//! dominoes, it is therefore at least one more than three for each.

use super::set::Set;

/// A cut must be violated by this much to be worth a row.
pub(super) const LEAST_VIOLATION: f64 = 1e-3;

/// So that a word can say which of a cut's sets a node is in.
pub(super) const MOST_DOMINOES: usize = 31;

/// No set holds the hub. The constructor checks all that makes a cut true, so that no slip in finding one can
/// spoil a proof.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    /// The handle, and then the dominoes' sets in pairs. A subtour cut is a handle alone.
    sets: Vec<Set>,
}

impl Cut {
    /// `None` unless the sets make a cut among so many `nodes`, which do not count the hub.
    pub fn new(sets: Vec<Set>, nodes: usize) -> Option<Self> {
        let (handle, (dominoes, rest)) = (sets.first()?, sets[1..].as_chunks());
        let is_domino =
            |[a, b]: &[Set; 2]| a.len().min(b.len()) > 0 && a.len() + b.len() < nodes && !a.meets(b);
        let is_true = match dominoes.len() {
            0 => (1..nodes).contains(&handle.len()),
            count => count % 2 == 1 && count <= MOST_DOMINOES && dominoes.iter().all(is_domino),
        };
        let lacks_hub = sets.iter().flat_map(Set::runs).all(|run| run.end <= nodes);
        (is_true && lacks_hub && rest.is_empty()).then_some(Self { sets })
    }

    /// No edge counts more often than it crosses the borders of these.
    pub fn sets(&self) -> &[Set] {
        &self.sets
    }

    pub fn handle(&self) -> &Set {
        &self.sets[0]
    }

    pub fn dominoes(&self) -> &[[Set; 2]] {
        self.sets[1..].as_chunks().0
    }

    /// What every tour counts at least.
    pub fn least(&self) -> i64 {
        (3 * self.dominoes().len() as i64 + 1).max(2)
    }

    /// More than any tour counts, as each member has two edges.
    pub fn beyond_most(&self) -> i64 {
        2 * self.sets.iter().map(Set::len).sum::<usize>() as i64 + 1
    }
}
