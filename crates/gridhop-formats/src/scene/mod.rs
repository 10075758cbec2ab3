//! A planner together with the names that users know its parts by.

mod catalogue;
mod layers;
mod lists;
mod load;
mod places;
mod rules;
mod snapshot;
mod source;

use gridhop::{ErrorKind, Planner, Point, World};

pub use catalogue::TeleportNote;
pub use lists::Filter;
pub use places::Place;
pub use source::{OwnedRow, Source, Supplied};

use crate::names::{one_line, quoted};
use crate::read::QuestionFiles;
use crate::{Error, Result, fault};

/// Hears what happens while files are read.
pub trait Listener {
    fn warn(&self, message: &str);

    /// Called now and then during a long read, with the share that is done. An error ends the read.
    fn reading(&self, _file: &str, _share: Option<f64>) -> Result<()> {
        Ok(())
    }
}

pub struct Scene {
    planner: Planner,
    layers: layers::Layers,
    catalogue: catalogue::Catalogue,
    places: places::Places,
    reader: source::Reader,
    y_up: bool,
    pub questions: QuestionFiles,
}

impl Scene {
    pub fn planner(&self) -> &Planner {
        &self.planner
    }

    pub fn world(&self) -> &World {
        self.planner.world()
    }

    pub fn y_up(&self) -> bool {
        self.y_up
    }

    /// Empty for the unnamed layer.
    pub fn layer_name(&self, layer: u32) -> String {
        self.layers.name(layer)
    }

    pub fn teleport(&self, number: usize) -> TeleportNote<'_> {
        self.catalogue.note(number, self.world())
    }

    /// The name that a `--places` file gives to this very point.
    pub fn name_at(&self, point: Point) -> Option<&str> {
        self.places.name_at(point)
    }

    /// A point as it would be typed.
    pub fn typed(&self, point: Point) -> String {
        self.layers.typed(point)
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

    fn check(&self, point: Point) -> Result<()> {
        self.world().check(point).map_err(|error| explain(error, point, self.world(), &self.layers))
    }

    /// Call once every file is read: a mistyped stem would otherwise leave a file's axes as they are.
    pub fn warn_of_unused_axes(&self, listener: &dyn Listener) {
        for stem in self.reader.axes.take_unused_stems() {
            listener
                .warn(&format!("--axes names the stem {}, but no file that was read has it", quoted(stem)));
        }
    }
}

/// Words a point's fault with its layer's name, where the library knows only a number.
#[cold]
fn explain(error: gridhop::Error, point: Point, world: &World, layers: &layers::Layers) -> Error {
    let typed = layers.typed(point);
    match (error.kind(), world.map(point.layer())) {
        (ErrorKind::InWall, _) => fault!("{typed} is inside a wall"),
        (ErrorKind::OffMap, Some(map)) => {
            let (left, top) = map.origin();
            let (right, bottom) = (left + map.width() as i64 - 1, top + map.height() as i64 - 1);
            fault!("{typed} is off the map, which reaches from {left},{top} to {right},{bottom}")
        }
        (ErrorKind::NoMap, _) if point.layer() == 0 => {
            let example =
                world.maps().next().map(|(layer, _)| one_line(&layers.name(layer))).unwrap_or_default();
            fault!(
                "{typed} names no layer, and the unnamed layer has no map; add one, as in {typed}@{example}, or pass --open-layer \"\""
            )
        }
        (ErrorKind::NoMap, _) => {
            let layer = one_line(&layers.name(point.layer()));
            fault!("{typed} is on a layer without a map; pass --map {layer}=FILE or --open-layer {layer}")
        }
        _ => error.into(),
    }
}

/// The library's rule for costs, for values that are read before there is a teleport to give them to.
pub(crate) fn check_cost(cost: f64) -> Result<f64> {
    if !(0.0..=gridhop::limits::COST).contains(&cost) {
        World::builder(gridhop::Moves::default()).waypoint(Point::default(), cost)?;
    }
    Ok(cost)
}
