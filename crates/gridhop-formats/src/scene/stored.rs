//! The stored form of a scene: a byte with the version, a [`StoredScene`], and from version 2 on, [`Additions`].
//!
//! People keep pickles, and postcard writes neither names nor types. So the order and the type of every
//! field and variant of a `StoredScene` is fixed for good, and none may be a type from another file.

use serde::{Deserialize, Serialize};

use crate::settings::{ReachSettings, RouteSettings, TourSettings};

pub(super) const VERSION: u8 = 2;

/// As JSON, so that a new field with a default needs no new version. A release that does not know a
/// field refuses the world. No name here may change.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Additions {
    /// As typed.
    pub column: Vec<String>,
    pub header: Vec<String>,
    pub separator: Vec<String>,
    pub encoding: Vec<String>,
    /// The files of targets after the first.
    pub more_targets: Vec<String>,
    pub dropped_stops: Vec<DroppedStop>,
    /// Layers, by their numbers.
    pub no_fast_travel: Vec<u32>,
    pub unmet_layers: Vec<u32>,
    pub locks: Option<StoredLocks>,
    pub clock: bool,
    /// What the world file says for the sake of those questions.
    pub tour: TourSettings,
    pub route: RouteSettings,
    pub reach: ReachSettings,
    /// Each with its length.
    pub steps: Vec<(i32, i32, f64)>,
    /// For the maps that have any.
    pub cell_costs: Vec<StoredCosts>,
    pub teleports_off: Vec<usize>,
    pub forbids_preparing: bool,
}

/// The costs of one map's cells, row by row. Those of its walls are infinite.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredCosts {
    pub layer: u32,
    /// Both lists are in Base64, and a cost is the eight bytes of an `f64`, lowest first.
    pub costs: String,
    /// For each cell, a byte with the place of its cost. Without these, each cell has its own.
    pub kinds: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredLocks {
    pub is_listed: bool,
    pub stops: Vec<StoredTeleport>,
    pub catalogue: StoredCatalogue,
    pub fault: Option<String>,
}

/// A waypoint or a station that is locked or avoided, and has a name.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct DroppedStop {
    pub name: String,
    pub x: f64,
    pub y: f64,
    pub layer: String,
}

/// x, y and the layer.
pub(super) type StoredPoint = (f64, f64, u32);

#[derive(Serialize, Deserialize)]
pub(super) struct StoredScene {
    pub moves: String,
    pub speed: f64,
    pub cut_corners: bool,
    pub maps: Vec<StoredMap>,
    pub open_layers: Vec<u32>,
    pub teleports: Vec<StoredTeleport>,
    /// The names of the layers from 1 on.
    pub layers: Vec<String>,
    pub catalogue: StoredCatalogue,
    pub places: Vec<StoredPlace>,
    /// As typed.
    pub axes: Vec<String>,
    pub decimal_mark: Option<StoredMark>,
    pub y_up: bool,
    /// The files of targets, nearest, queries, origins and destinations.
    pub questions: [Option<String>; 5],
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredMap {
    pub layer: u32,
    pub size: [usize; 2],
    pub origin: (i64, i64),
    /// One bit a cell, row by row, from the lowest bit of each byte. A wall is 1.
    pub bits: Vec<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredTeleport {
    pub access: StoredAccess,
    pub exit: StoredPoint,
    pub cost: f64,
}

/// From where a teleport can be taken.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum StoredAccess {
    BothEnds(StoredPoint),
    Entrance(StoredPoint),
    Anywhere,
    Network(u32),
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredCatalogue {
    pub teleports: u32,
    /// The first teleport of each source, and its file.
    pub sources: Vec<(u32, Option<String>)>,
    /// The first teleport of each run of consecutive rows, and its row; `u32::MAX` if it was typed.
    pub runs: Vec<(u32, u32)>,
    /// Each teleport that has a name, and the byte of `names` at which that ends.
    pub named: Vec<(u32, u32)>,
    pub names: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPlace {
    pub point: StoredPoint,
    pub name: String,
    pub row: usize,
    pub source: String,
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredMark {
    Point,
    Comma,
}
