//! Changing a scene under its planner.

use gridhop::ErrorKind::InWall;
use gridhop::{Cell, Point, limits};

use super::model::Scene;
use super::places::{GivenPlace, PlaceForm, Places};
use crate::error::{Error, ErrorKind, Result};
use crate::file_name::FileName;
use crate::host::Host;
use crate::names::{key, quoted, suggestion};

impl Scene {
    /// Returns the cost that the [cell](Self::cell) had. Infinity is a wall.
    pub fn set_cell(&mut self, cell: Cell, cost: f64) -> Result<f64> {
        let of_cell = |scene: &Self, kind, words: String| {
            Error::new(kind, format!("{}{words}", scene.typed(cell.into())))
        };
        limits::check_cell_cost(cost)
            .map_err(|error| of_cell(self, ErrorKind::of(&error), format!(": {error}")))?;
        let holds_teleport = |scene: &Self| {
            let words = " cannot be a wall, as a teleport ends there; switch that off instead, or block the cell for a question";
            of_cell(scene, ErrorKind::Misplaced, words.into())
        };
        if cost.is_infinite() && self.locks.has_stop_at(cell.into()) {
            return Err(holds_teleport(self));
        }
        let old = self.planner.set_cell(cell, cost);
        let old =
            old.map_err(|error| if error.kind() == InWall { holds_teleport(self) } else { error.into() })?;
        if old != cost {
            self.changes += 1;
            self.locks.follow(|planner| planner.set_cell(cell, cost).map(drop));
        }
        Ok(old)
    }

    /// The numbers of the teleports that have this name or come from a file with this stem, or else have an end
    /// at this place. There is at least one.
    pub fn teleports_called(&self, word: &str, host: Host) -> Result<Vec<usize>> {
        let wanted = key(word);
        let mut numbers = self
            .catalogue
            .numbers_where(|name| key(name) == wanted, |file| key(&FileName::from(file).stem()) == wanted);
        let given = GivenPlace { form: PlaceForm::Typed(word.into()), role: None };
        if numbers.is_empty()
            && let Ok(place) = self.look_up(&given, &Places::default(), &|_| Ok(()), host)
        {
            numbers = self.teleports_at(place.point);
        }
        if numbers.is_empty() {
            let hint = suggestion(word, self.catalogue.names().map(|(_, name)| name));
            return Err(Error::unknown(format!(
                "no teleport is called {}, or ends there{hint}",
                quoted(word)
            )));
        }
        Ok(numbers)
    }

    fn teleports_at(&self, point: Point) -> Vec<usize> {
        let teleports = self.world().teleports().enumerate();
        let there =
            teleports.filter(|(_, teleport)| teleport.exit() == point || teleport.entrance() == Some(point));
        there.map(|(number, _)| number).collect()
    }

    /// Teleports are numbered from 0 as they were added: the links of files, waypoints, stations, and typed links.
    pub fn switch_teleport(&mut self, number: usize, on: bool) -> Result<()> {
        let was_on = self.world().teleport(number).map(|teleport| teleport.is_on());
        self.planner.switch_teleport(number, on)?;
        if was_on != Some(on) {
            self.changes += 1;
            self.locks.follow(|planner| planner.switch_teleport(number, on));
        }
        Ok(())
    }

    /// Whether a question may stop to [prepare](gridhop::Planner::prepare), as at first it may.
    pub fn set_prepares_by_itself(&mut self, allowed: bool) {
        self.prepares_by_itself = allowed;
        self.planner.set_prepares_by_itself(allowed);
    }

    pub fn prepares_by_itself(&self) -> bool {
        self.prepares_by_itself
    }
}
