//! Places that name a cell, on which nobody needs to stand.

use gridhop::ErrorKind::{InWall, NoMap, OffMap};
use gridhop::{Cell, Point};

use super::model::Scene;
use super::places::{GivenPlace, Place, PlaceForm, Places};
use crate::error::{Error, ErrorKind, Result};
use crate::host::Host;
use crate::message::{Location, Mention, Message};

impl Scene {
    /// A cell of a map, which may be a wall.
    pub fn cell(&self, given: &GivenPlace, host: Host) -> Result<Cell> {
        let check = |point| self.check_has_map(point, &[InWall], || Message::from("only a map has cells"));
        Ok(self.look_up(given, &Places::default(), &check, host)?.point.into())
    }

    /// For one question's units in the way.
    pub fn blocked_cells(&self, forms: Vec<PlaceForm>, host: Host) -> Result<Vec<Cell>> {
        let cell = |(row, form)| {
            let cell = self.cell(&GivenPlace { form, role: None }, host);
            cell.map_err(|error| error.at(Location::Row { list: "blocked".into(), row }))
        };
        forms.into_iter().enumerate().map(cell).collect()
    }

    /// A goal that may be a wall, or off its map.
    pub(super) fn place_to_approach(&self, given: &GivenPlace, host: Host) -> Result<Place> {
        let need = || Message::default().mention(Mention::of("closest")).text(" needs a map");
        self.look_up(
            given,
            &Places::default(),
            &|point| self.check_has_map(point, &[InWall, OffMap], need),
            host,
        )
    }

    /// `need` says what the map is for.
    fn check_has_map(
        &self,
        point: Point,
        allowed: &[gridhop::ErrorKind],
        need: fn() -> Message,
    ) -> Result<()> {
        match self.world().check(point).map_err(|error| error.kind()) {
            Err(kind) if allowed.contains(&kind) => Ok(()),
            Ok(()) | Err(NoMap) if self.world().map(point.layer()).is_none() => {
                let words = format!("; {} is on a layer without a map", self.typed(point));
                Err(Error::new(ErrorKind::Misplaced, need().text(words)))
            }
            _ => self.check(point),
        }
    }
}
