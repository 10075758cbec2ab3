use gridhop::{Planner, Point, World};

use super::catalogue::{Catalogue, TeleportNote};
use super::layers::Layers;
use super::misplaced::explain;
use super::places::{Place, Places};
use super::source::Reader;
use crate::error::Result;
use crate::host::Listener;
use crate::message::{Mention, Message};
use crate::names::{one_line, quoted};
use crate::settings::QuestionFiles;

/// A planner together with the names that users know its parts by.
pub struct Scene {
    pub(super) planner: Planner,
    pub(super) layers: Layers,
    pub(super) catalogue: Catalogue,
    pub(super) places: Places,
    pub(super) reader: Reader,
    pub(super) y_up: bool,
    pub questions: QuestionFiles,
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

    /// Empty for the unnamed layer.
    pub fn layer_name(&self, layer: u32) -> String {
        self.layers.name(layer)
    }

    pub(crate) fn teleport(&self, number: usize) -> TeleportNote<'_> {
        self.catalogue.note(number, self.world())
    }

    /// The name that a `--places` file gives to this very point.
    pub(crate) fn name_at(&self, point: Point) -> Option<&str> {
        self.places.name_at(point)
    }

    /// A point as it would be typed.
    pub(crate) fn typed(&self, point: Point) -> String {
        self.layers.typed(point)
    }

    /// `Name (x,y)`, or just `x,y`.
    pub(crate) fn label(&self, point: Point, name: Option<&str>) -> String {
        name.map_or_else(|| self.typed(point), |name| format!("{} ({})", one_line(name), self.typed(point)))
    }

    /// A checked place from `x,y`, `x,y@layer` or a name.
    pub fn place(&self, typed: &str) -> Result<Place> {
        let place = self.places.resolve(typed, &self.layers)?;
        self.check(place.point).map_err(|error| self.places.blame(&place, error))?;
        Ok(place)
    }

    /// A checked place from numbers.
    pub fn place_at(&self, xy: [f64; 2], layer: &str) -> Result<Place> {
        let point = self.layers.point(xy, layer);
        self.check(point)?;
        Ok(Place { point, name: self.name_at(point).unwrap_or_default().into(), row: 0 })
    }

    pub(super) fn check(&self, point: Point) -> Result<()> {
        self.world().check(point).map_err(|error| explain(error, point, self.world(), &self.layers))
    }

    /// Call once every file is read: a mistyped stem would otherwise leave a file's axes as they are.
    pub fn warn_of_unused_axes(&self, listener: &dyn Listener) {
        for stem in self.reader.axes.take_unused_stems() {
            let words = format!(" names the stem {}, but no file that was read has it", quoted(stem));
            listener.warn(&Message::default().mention(Mention::of("axes")).text(words));
        }
    }
}
