use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridhop::{Planner, Point, TeleportKind, World};

use super::catalogue::{Catalogue, TeleportNote};
use super::gazetteer::{Gazetteer, Surroundings};
use super::layers::Layers;
use super::locks::Locks;
use super::misplaced::explain;
use super::places::{GivenPlace, Place, PlaceForm, Places};
use super::reader::Reader;
use super::unused::Stage;
use crate::error::{Error, Result};
use crate::host::{Host, Listener};
use crate::message::{Location, Mention, Message};
use crate::names::{one_line, suggestion};
use crate::settings::{QuestionFiles, ReachSettings, RouteSettings, TourSettings};

/// A planner together with the names that users know its parts by.
pub struct Scene {
    pub(super) planner: Planner,
    pub(super) layers: Layers,
    pub(super) catalogue: Catalogue,
    pub(super) gazetteer: Gazetteer,
    pub(super) reader: Reader,
    pub(super) locks: Locks,
    pub(super) has_spoken_of_layers: AtomicBool,
    pub(super) y_up: bool,
    pub(super) clock: bool,
    pub(super) prepares_by_itself: bool,
    /// How often a cell or a teleport has changed.
    pub(super) changes: u64,
    /// These four are the world file's.
    pub questions: QuestionFiles,
    pub(super) tour_settings: TourSettings,
    pub(super) route_settings: RouteSettings,
    pub(super) reach_settings: ReachSettings,
}

impl Scene {
    pub fn planner(&self) -> &Planner {
        &self.planner
    }

    pub fn world(&self) -> &World {
        self.planner.world()
    }

    pub(crate) fn y_up(&self) -> bool {
        self.y_up
    }

    /// Whether people read costs as h:mm:ss.
    pub fn has_clock(&self) -> bool {
        self.clock
    }

    /// Empty for the unnamed layer.
    pub fn layer_name(&self, layer: u32) -> String {
        self.layers.name(layer)
    }

    /// Of all layers that are known so far, by their numbers.
    pub fn layer_names(&self) -> Vec<String> {
        std::iter::once(String::new()).chain(self.layers.spellings()).collect()
    }

    /// The layers that are known so far are numbered from 0 up to this.
    pub(crate) fn layer_count(&self) -> u32 {
        self.layers.spellings().len() as u32 + 1
    }

    /// Whether `--unlocked` chose the world's waypoints and stations.
    pub(crate) fn lists_unlocked(&self) -> bool {
        self.locks.is_listed == Some(true)
    }

    pub(crate) fn teleport(&self, number: usize) -> TeleportNote<'_> {
        match self.world().teleport(number) {
            Some(teleport) => self.catalogue.note(number, teleport.kind()),
            None => self.locks.note(number - self.world().teleports().len()),
        }
    }

    /// The file and the row of each teleport that no rule drops. One that a tour could unlock counts.
    pub fn teleport_rows(&self) -> impl Iterator<Item = (&str, u32)> {
        let notes =
            (0..self.world().teleports().len() + self.locks.len()).map(|number| self.teleport(number));
        notes.filter_map(|note| note.file.zip(note.row))
    }

    /// The name that a `--places` file gives to this very point.
    pub(crate) fn name_at(&self, point: Point) -> Option<&str> {
        self.gazetteer.places.name_at(point)
    }

    /// A point as it would be typed.
    pub(crate) fn typed(&self, point: Point) -> String {
        self.layers.typed(point)
    }

    /// `Name (x,y)`, or just `x,y`.
    pub(crate) fn label(&self, point: Point, name: Option<&str>) -> String {
        name.map_or_else(|| self.typed(point), |name| format!("{} ({})", one_line(name), self.typed(point)))
    }

    pub(crate) fn label_of(&self, place: &Place) -> String {
        self.label(place.point, place.given_name())
    }

    /// Checked.
    pub fn place(&self, given: &GivenPlace, host: Host) -> Result<Place> {
        self.find(given, &Places::default(), host)
    }

    /// Likewise, with the targets that a question has `at_hand`.
    pub(super) fn find(&self, given: &GivenPlace, at_hand: &Places, host: Host) -> Result<Place> {
        self.look_up(given, at_hand, &|point| self.check(point), host)
    }

    /// Likewise, with another `check` of its point.
    pub(super) fn look_up(
        &self,
        given: &GivenPlace,
        at_hand: &Places,
        check: &dyn Fn(Point) -> Result<()>,
        host: Host,
    ) -> Result<Place> {
        let find = |typed: &str| {
            let Self { layers, reader, catalogue, .. } = self;
            let around =
                Surroundings { layers, reader, host, catalogue, with_world: &|take| take(self.world()) };
            let (place, origin) = self.gazetteer.find(typed, at_hand, around)?;
            check(place.point).map_err(|error| origin.into_iter().fold(error, Error::at))?;
            Ok(place)
        };
        let place = match &given.form {
            PlaceForm::Typed(typed) => find(typed),
            PlaceForm::At(xy, layer) => {
                let point = self.layers.point(*xy, layer);
                check(point).map(|()| self.gazetteer.places.at(point))
            }
        };
        place.map_err(|error| given.role.iter().cloned().fold(error, Error::at))
    }

    /// A checked place from numbers.
    pub fn place_at(&self, xy: [f64; 2], layer: &str) -> Result<Place> {
        let point = self.layers.point(xy, layer);
        self.check(point).map(|()| self.gazetteer.places.at(point))
    }

    pub(super) fn check(&self, point: Point) -> Result<()> {
        self.world().check(point).map_err(|error| explain(error, point, self.world(), &self.layers))
    }

    /// Call once a question's files are read, to hear of settings that no file had a use for.
    pub fn check_settings_used(&self, stage: Stage, listener: &dyn Listener) -> Result<()> {
        self.warn_of_idle_layers(listener);
        self.reader.check_all_used(stage, listener)
    }

    /// Of `--no-fast-travel` where it changes nothing. Only a question's places may be on its layer, so this
    /// waits for the first question.
    pub fn warn_of_idle_layers(&self, listener: &dyn Listener) {
        let world = self.world();
        if world.layers_without_fast_travel().len() == 0 || self.has_spoken_of_layers.swap(true, Relaxed) {
            return;
        }
        let (unmet, spellings) = (self.layers.unmet(), self.layers.spellings());
        for &layer in &unmet {
            let met = (1..).zip(&spellings).filter(|(number, _)| !unmet.contains(number));
            let name = self.layers.name(layer);
            let hint = suggestion(&name, met.map(|(_, name)| name.as_str()));
            let warning = Message::from(format!("nothing lies on that layer{hint}"));
            listener.warn(&warning.at(Location::Setting(Mention::typed("no-fast-travel", &name))));
        }
        if self.locks.is_empty()
            && world.teleports().all(|teleport| teleport.kind() != TeleportKind::Waypoint)
        {
            listener.warn(&Message::has_no_effect("no-fast-travel", "there are no waypoints"));
        }
    }
}
