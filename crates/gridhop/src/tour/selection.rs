//! Which targets a tour must visit, which it may, and which it cannot.

use super::rules::TourRules;
use crate::error::Error;
use crate::order::Precedence;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Required,
    Optional,
    /// To visit it, a tour would have to visit both of these, which the rules do not allow.
    Barred([usize; 2]),
    /// No best tour has it.
    Useless,
}

/// What an [`after`](TourRules::after) asks for: of the earlier targets, one of each family.
pub(super) struct Demand {
    pub later: Vec<usize>,
    pub clauses: Vec<Vec<usize>>,
}

pub(super) struct Selection<'a> {
    pub rules: &'a TourRules,
    pub parts: Vec<Part>,
    /// For each target, its *family*: the number of its group, or one of its own after those.
    pub families: Vec<usize>,
    /// Those with earlier targets first.
    pub demands: Vec<Demand>,
}

impl<'a> Selection<'a> {
    /// With all that follows from the rules and from `parts`, which has a first word on some targets. Fails with
    /// two targets that are both called for. Each round takes O(size of the rules), and two or three are the rule.
    pub fn new(
        rules: &'a TourRules,
        precedence: &Precedence,
        parts: impl IntoIterator<Item = (usize, Part)>,
    ) -> Result<Self, [usize; 2]> {
        let (count, groups) = (precedence.behind.len(), rules.groups.len());
        let known = |list: &'a [usize]| list.iter().copied().filter(move |&target| target < count);
        let mut families: Vec<_> = (groups..groups + count).collect();
        for (number, group) in rules.groups.iter().enumerate() {
            known(group).for_each(|target| families[target] = number);
        }
        let mut turns = vec![0; count];
        (0..).zip(precedence.sorted()).for_each(|(turn, target)| turns[target as usize] = turn);
        let demand = |[earlier, later]: &'a [Vec<usize>; 2]| {
            let mut earlier: Vec<_> = known(earlier).collect();
            earlier.sort_unstable_by_key(|&target| (families[target], target));
            earlier.dedup();
            let clauses = earlier.chunk_by(|&a, &b| families[a] == families[b]).map(<[_]>::to_vec).collect();
            Demand { later: known(later).collect(), clauses }
        };
        let mut demands: Vec<_> = rules.gates.iter().map(demand).collect();
        demands.sort_by_cached_key(|demand| demand.later.iter().map(|&target| turns[target]).min());

        let is_required = |&family: &usize| rules.wants_one_of_each() && family >= groups;
        let first_parts =
            families.iter().map(|family| if is_required(family) { Part::Required } else { Part::Optional });
        let mut selection = Self { rules, parts: first_parts.collect(), families, demands };
        for (target, part) in known(&rules.required).map(|target| (target, Part::Required)).chain(parts) {
            settle(&mut selection.parts, target, part)?;
        }
        while selection.draw_conclusions()? {}
        Ok(selection)
    }

    /// Says whether there were any.
    fn draw_conclusions(&mut self) -> Result<bool, [usize; 2]> {
        let (before, families, parts) = (self.parts.clone(), &self.families, &mut self.parts);
        for group in &self.rules.groups {
            let members: Vec<_> = group.iter().copied().filter(|&target| target < families.len()).collect();
            if self.rules.wants_one_of_each() {
                call_for_one(parts, &members)?;
            }
            if let Some(&chosen) = members.iter().find(|&&target| parts[target] == Part::Required) {
                for &rival in members.iter().filter(|&&rival| rival != chosen) {
                    settle(parts, rival, Part::Barred([chosen.min(rival), chosen.max(rival)]))?;
                }
            }
        }
        // A target stands in for its own family, so of two that differ, one will speak for any other.
        for Demand { later, clauses } in self.demands.iter().rev() {
            let mut sure = later.iter().filter(|&&target| parts[target] == Part::Required);
            let first = sure.next().map(|&target| families[target]);
            let second = sure.map(|&target| families[target]).find(|&family| Some(family) != first);
            for clause in clauses {
                if first.into_iter().chain(second).any(|family| family != families[clause[0]]) {
                    call_for_one(parts, clause)?;
                }
            }
        }
        for Demand { later, clauses } in &self.demands {
            let is_barred = |&target: &usize| matches!(parts[target], Part::Barred(_));
            let lost = clauses.iter().filter(|clause| clause.iter().all(is_barred));
            for member in lost.take(2).map(|clause| clause[0]).collect::<Vec<_>>() {
                for &target in later.iter().filter(|&&target| families[target] != families[member]) {
                    let part = parts[member];
                    settle(parts, target, part)?;
                }
            }
        }
        Ok(*parts != before)
    }

    pub fn may_visit(&self, target: usize) -> bool {
        matches!(self.parts[target], Part::Required | Part::Optional)
    }

    pub fn is_grouped(&self, target: usize) -> bool {
        self.families[target] < self.rules.groups.len()
    }

    /// Whether there is nothing to choose: every target is visited, at any cost.
    pub fn takes_all(&self) -> bool {
        self.parts.iter().all(|&part| part == Part::Required)
            && self.rules.budget.is_none()
            && self.rules.least_count() <= self.parts.len()
    }

    /// Whether the required targets are all that the rules ask for.
    pub fn is_met_by_the_required(&self) -> bool {
        let is_required = |&target: &usize| self.parts[target] == Part::Required;
        let is_met = |Demand { later, clauses }: &Demand| {
            !later.iter().any(is_required) || clauses.iter().all(|clause| clause.iter().any(is_required))
        };
        let count = self.parts.iter().filter(|&&part| part == Part::Required).count();
        self.rules.budget.is_none()
            && self.rules.any.is_some_and(|least| least <= count)
            && self.demands.iter().all(is_met)
    }

    /// A member of a group that must be visited, and of which none can.
    pub fn lost_group(&self) -> Option<usize> {
        let is_out = |&target: &usize| !self.may_visit(target);
        let mut groups = self.rules.groups.iter().filter(|_| self.rules.wants_one_of_each());
        groups.find_map(|group| group.first().copied().filter(|_| group.iter().all(is_out)))
    }
}

/// Gives a target its part, unless that contradicts the one that it has.
fn settle(parts: &mut [Part], target: usize, part: Part) -> Result<(), [usize; 2]> {
    match (parts[target], part) {
        (Part::Required, Part::Barred(pair)) | (Part::Barred(pair), Part::Required) => return Err(pair),
        (Part::Optional, _) => parts[target] = part,
        _ => {}
    }
    Ok(())
}

/// One of `members` is visited.
fn call_for_one(parts: &mut [Part], members: &[usize]) -> Result<(), [usize; 2]> {
    let mut left = members.iter().filter(|&&target| !matches!(parts[target], Part::Barred(_)));
    let first = left.next();
    match first.or(members.first()) {
        Some(&only) if left.all(|other| Some(other) == first) => settle(parts, only, Part::Required),
        _ => Ok(()),
    }
}

pub(super) fn clash_error([a, b]: [usize; 2]) -> Error {
    Error::invalid(format_args!(
        "the rules call for both target {a} and target {b}, but allow only one of them"
    ))
}

impl TourRules {
    /// Among so many `targets`, two members of one [group](Self::group) that a tour would both have to visit: they
    /// are [required](Self::required), or a target that must be visited comes [after](Self::after) them. A tour
    /// refuses such rules.
    ///
    /// ```
    /// let mut rules = gridhop::TourRules::new();
    /// assert_eq!(rules.group([0, 1]).after([2], [0]).clash(4), None);
    /// assert_eq!(rules.after([3], [1]).clash(4), Some([0, 1]));
    /// ```
    pub fn clash(&self, targets: usize) -> Option<[usize; 2]> {
        Selection::new(self, &self.precedence(targets), []).err()
    }
}
