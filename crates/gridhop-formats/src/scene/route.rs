//! The question of a route to one place.

use gridhop::Cell;

use super::model::Scene;
use super::places::{GivenPlace, Place, PlaceForm};
use super::report::{Plan, Report};
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::{Location, Mention, Message};

/// `via` and `closest` add to the world file's.
pub struct RouteQuestion {
    pub ends: [GivenPlace; 2],
    pub via: Vec<PlaceForm>,
    pub closest: bool,
    /// Cells that count as walls for this question.
    pub blocked: Vec<PlaceForm>,
}

/// A question whose places are looked up.
pub struct RouteProblem {
    ends: [Place; 2],
    /// Each one's row is its position.
    via: Vec<Place>,
    closest: bool,
    blocked: Vec<Cell>,
}

impl Scene {
    pub fn read_route(&self, question: RouteQuestion, host: Host) -> Result<RouteProblem> {
        let RouteQuestion { ends: [from, to], via, closest, blocked } = question;
        let (from, closest) = (self.place(&from, host)?, closest || self.route_settings.closest);
        let to = if closest { self.place_to_approach(&to, host) } else { self.place(&to, host) }?;
        let forms = self.route_settings.via.iter().cloned().map(PlaceForm::Typed).chain(via);
        let place = |(row, form)| {
            let given = GivenPlace { form, role: Some(Location::Setting(Mention::of("via"))) };
            self.place(&given, host).map(|place| Place { row, ..place })
        };
        let via = forms.enumerate().map(place).collect::<Result<Vec<_>>>()?;
        if !via.is_empty() && !blocked.is_empty() {
            let message = Message::default().mention(Mention::of("via")).text(" does not work with ");
            return Err(Error::invalid(message.mention(Mention::of("blocked")).text("; ask for each part")));
        }
        Ok(RouteProblem { ends: [from, to], via, closest, blocked: self.blocked_cells(blocked, host)? })
    }

    pub fn solve_route(&self, problem: RouteProblem) -> Result<Report> {
        let RouteProblem { ends: [from, to], via, closest, blocked } = problem;
        match (via.last(), closest) {
            (None, false) => self.route(from, to, &blocked),
            (None, true) => self.route_towards(from, to, &blocked),
            (Some(_), false) => self.route_via(from, via, to),
            (Some(last), true) => {
                let (end, shortfall) = match self.route_towards(last.clone(), to.clone(), &[])? {
                    Ok(Plan { mut stops, shortfall, .. }) => {
                        (stops.pop().map_or(to, |end| end.place), shortfall)
                    }
                    Err(reason) => return Ok(Err(reason)),
                };
                Ok(self.route_via(from, via, end)?.map(|plan| Plan { shortfall, ..plan }))
            }
        }
    }
}
