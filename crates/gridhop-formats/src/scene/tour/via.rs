//! A route through places on its way, which is a tour in a given order.

use gridhop::TourOptions;

use super::problem::TourProblem;
use crate::error::Result;
use crate::host::{Host, Silent};
use crate::message::{Location, Mention};
use crate::scene::model::Scene;
use crate::scene::places::{GivenPlace, Place, PlaceForm};
use crate::scene::report::Report;

impl Scene {
    /// The world file's, and then those that are `given`. Each one's row is its position.
    pub fn places_on_the_way(&self, given: Vec<PlaceForm>, host: Host) -> Result<Vec<Place>> {
        let forms = self.route_settings.via.iter().cloned().map(PlaceForm::Typed).chain(given);
        let place = |(row, form)| {
            let given = GivenPlace { form, role: Some(Location::Setting(Mention::of("via"))) };
            self.place(&given, host).map(|place| Place { row, ..place })
        };
        forms.enumerate().map(place).collect()
    }

    pub fn route_via(&self, from: Place, via: Vec<Place>, to: Place) -> Result<Report> {
        if via.is_empty() {
            return self.route(from, to);
        }
        let ends = [Some(from), Some(to)];
        let mut problem = TourProblem { targets: via, ends, is_route: true, ..TourProblem::default() };
        problem.rules.in_order();
        self.tour(&problem, TourOptions::new().no_time_limit(), &Silent)
    }
}
