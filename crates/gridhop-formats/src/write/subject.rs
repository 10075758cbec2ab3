//! What a picture or a page is of.

use gridhop::Point;

use super::range::Range;
use super::words::{title, verdict};
use crate::scene::{Place, Plan, Scene};

/// A plan, or a range around the start of one.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub plan: &'a Plan,
    pub range: Option<&'a Range>,
}

impl<'a> From<&'a Plan> for Subject<'a> {
    fn from(plan: &'a Plan) -> Self {
        Self { plan, range: None }
    }
}

impl<'a> From<&'a Range> for Subject<'a> {
    fn from(range: &'a Range) -> Self {
        Self { plan: &range.plan, range: Some(range) }
    }
}

impl<'a> Subject<'a> {
    pub fn title(self, scene: &Scene) -> String {
        self.range.map_or_else(|| title(self.plan, scene), |range| range.title.clone())
    }

    pub fn verdict(self, scene: &Scene) -> String {
        self.range.map_or_else(|| verdict(self.plan, scene.has_clock()), |range| range.verdict.clone())
    }

    /// The goal that a partial route does not get to.
    pub fn missed(self) -> Option<&'a Place> {
        self.plan.shortfall.as_ref().map(|shortfall| &shortfall.goal)
    }

    /// All that must be in sight.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        let turns = self.plan.legs.iter().flat_map(|leg| leg.path().iter().copied().chain([leg.to()]));
        (self.plan.stops.iter().map(|stop| stop.place.point))
            .chain(turns)
            .chain(self.missed().map(|goal| goal.point))
            .chain(self.range.into_iter().flat_map(Range::points))
    }
}
