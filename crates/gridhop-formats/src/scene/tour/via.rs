//! A route through places on its way, which is a tour in a given order.

use gridhop::TourOptions;

use super::problem::TourProblem;
use crate::error::Result;
use crate::host::Silent;
use crate::scene::model::Scene;
use crate::scene::places::Place;
use crate::scene::report::Report;

impl Scene {
    pub(in crate::scene) fn route_via(&self, from: Place, via: Vec<Place>, to: Place) -> Result<Report> {
        let ends = [Some(from), Some(to)];
        let mut problem = TourProblem { targets: via, ends, is_route: true, ..TourProblem::default() };
        problem.rules.in_order();
        self.tour(&problem, TourOptions::new().no_time_limit(), &Silent)
    }
}
