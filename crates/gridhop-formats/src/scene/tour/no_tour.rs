//! Why there is no tour, in the user's words.

use gridhop::NoTour;

use super::problem::TourProblem;
use crate::figures::cost_rounded_up;
use crate::names::{counted, quoted};
use crate::scene::model::Scene;

impl Scene {
    pub(super) fn why_no_tour(&self, no_tour: NoTour, problem: &TourProblem) -> String {
        let TourProblem { targets, ends, other_ends, .. } = problem;
        let label = |target: usize| self.label_of(&targets[target]);
        match no_tour {
            NoTour::Unreachable(no_way) => {
                let reason =
                    self.reason(no_way, targets.iter().chain(ends.iter().flatten()).chain(other_ends));
                reason + if problem.unlocks { ", counting only what can be unlocked by then" } else { "" }
            }
            NoTour::NoWayOn { from, to, .. } if problem.is_route => {
                format!("{} cannot be reached from {}", label(to), label(from))
            }
            NoTour::NoWayOn { from, to, .. } => {
                format!("{} must come after {}, but no way leads there from it", label(to), label(from))
            }
            NoTour::OverBudget { least, is_proven, .. } => {
                let least = cost_rounded_up(least, self.has_clock());
                if is_proven {
                    format!("the budget is too small; the least that would do is {least}")
                } else {
                    format!("the budget is too small; {least} would do, and less might")
                }
            }
            NoTour::TooFewTargets { most, is_proven, .. } => {
                let most = counted(most.saturating_sub(problem.count_of_mere_ends()), "target");
                if is_proven {
                    format!("no tour that obeys the rules visits that many; the most is {most}")
                } else {
                    format!("no tour that obeys the rules visits that many; {most} would do, and more might")
                }
            }
            NoTour::NoMember { member, .. } => {
                let group = quoted(problem.groups.get(&member).map_or("", String::as_str));
                format!("no member of the group {group} can be visited; {} is one", label(member))
            }
            other => other.to_string(),
        }
    }
}
