use std::fmt;

use crate::error::Error;
use crate::progress::Reporter;
use crate::route::Unreachable;

/// Why no tour obeys its [rules](crate::TourRules). This is proven, and is an answer, not an [`Error`](crate::Error).
///
/// ```
/// use gridhop::{Ends, Moves, NoTour, Planner, Point, TourOptions, TourRules, World};
///
/// let (roof, cellar) = (Point::new(0, 0), Point::new(0, 0).on_layer(1));
/// let mut builder = World::builder(Moves::King);
/// builder.one_way_link(roof, cellar, 1.0)?;
/// let planner = Planner::new(builder.build()?);
/// let answer = planner.tour_with_rules(&[roof, cellar], Ends::free(), TourRules::new().first([1]), TourOptions::new())?;
/// assert!(matches!(answer, Err(NoTour::NoWayOn { from: 1, to: 0, .. })));
/// # Ok::<(), gridhop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum NoTour {
    /// Nothing joins two points, whatever the order. A waypoint or a station that cannot be unlocked is no way.
    Unreachable(Unreachable),
    /// One target has to come after another, and no way leads on from that one to it.
    #[non_exhaustive]
    NoWayOn {
        /// The index of the earlier target.
        from: usize,
        /// That of the later one.
        to: usize,
    },
    /// No two targets are to blame, but every order that the rules allow has a step with no way.
    NoOrder,
    /// Whichever targets are chosen, a rule is broken or a step has no way.
    NoChoice,
    /// Every tour costs more than the [budget](crate::TourRules::budget).
    #[non_exhaustive]
    OverBudget {
        /// A budget that would do.
        least: f64,
        /// Whether no smaller one would.
        is_proven: bool,
    },
    /// At no cost does a tour visit [as many targets](crate::TourRules::any) as it should.
    #[non_exhaustive]
    TooFewTargets {
        /// The targets of a tour that exists.
        most: usize,
        /// Whether none has more.
        is_proven: bool,
    },
    /// No member of a [group](crate::TourRules::group) can be visited.
    #[non_exhaustive]
    NoMember {
        /// The index of one of them.
        member: usize,
    },
}

impl fmt::Display for NoTour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable(no_way) => no_way.fmt(f),
            Self::NoWayOn { from, to } => {
                write!(f, "target {to} must come after target {from}, but no way leads there from it")
            }
            Self::NoOrder => {
                f.write_str("every order that the rules allow has a step for which there is no way")
            }
            Self::NoChoice => f.write_str("no choice of targets obeys the rules and has a way for each step"),
            Self::OverBudget { least, .. } => write!(f, "the budget is too small; {least} would do"),
            Self::TooFewTargets { most, .. } => write!(f, "no tour visits so many targets; {most} would do"),
            Self::NoMember { member } => {
                write!(f, "no member of the group of target {member} can be visited")
            }
        }
    }
}

impl std::error::Error for NoTour {}

/// For a search that ended with no tour, and with no proof that there is none.
pub(super) fn undecided(reporter: &Reporter) -> Error {
    if reporter.has_stopped() {
        return Error::stopped();
    }
    Error::limit(
        "the search reached its limit before it found a tour that obeys the rules, or proof that there is none",
    )
}
