use std::collections::BTreeMap;

use gridhop::{GivenCosts, TourRules};

use crate::scene::places::Place;
use crate::scene::report::Checklist;

/// All that a tour needs, read and checked.
#[derive(Default)]
pub struct TourProblem {
    /// The rules and the costs know them by their indices here.
    pub targets: Vec<Place>,
    /// The start and the end. Under given costs they are among the targets, and serve here only as names.
    pub(super) ends: [Option<Place>; 2],
    pub(super) closed: bool,
    /// Where the visits of named targets end, if that is elsewhere. They too serve only as names.
    pub(super) other_ends: Vec<Place>,
    pub(super) checklist: Checklist,
    /// Whether the targets are only places on a route's way.
    pub(super) is_route: bool,
    pub(super) rules: TourRules,
    pub(super) unlocks: bool,
    /// Whether the rules let it leave targets out.
    pub(super) chooses: bool,
    /// The group of each target that has one, as its row spells it.
    pub(super) groups: BTreeMap<usize, String>,
    pub(super) costs: Option<GivenCosts>,
    /// Under given costs, the indices of the start and the end.
    pub(super) given_ends: [Option<usize>; 2],
    /// Under given costs, whether the first and the last of `targets` are only the tour's ends, as a filter
    /// left their rows out.
    pub(super) mere_ends: [bool; 2],
}

impl TourProblem {
    /// One without rules, which ends at its last target.
    pub fn starting_at(start: Place, targets: Vec<Place>) -> Self {
        Self { targets, ends: [Some(start), None], ..Self::default() }
    }

    /// The rules count these as visited, but users do not.
    pub(super) fn count_of_mere_ends(&self) -> usize {
        self.mere_ends.into_iter().map(usize::from).sum()
    }

    pub(super) fn is_mere_end(&self, target: usize) -> bool {
        let [first, last] = self.mere_ends;
        first && target == 0 || last && target + 1 == self.targets.len()
    }
}
