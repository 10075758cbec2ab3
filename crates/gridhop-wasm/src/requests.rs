//! What a scene is made from and what it is asked, as `web/src/engine/requests.ts` describes them.

use gridhop::Map;
use gridhop_formats::calls::Search;
use gridhop_formats::{CostArray, Error, FileName, Result, Settings, Supplied, TourQuestion, TourSettings};
use serde::Deserialize;
use serde_json::Value;

use crate::rows::{Place, RowFilter, Table, sources};

type Keywords = serde_json::Map<String, Value>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldRequest {
    settings: Keywords,
    teleports: Vec<Table>,
    waypoints: Vec<Table>,
    stations: Vec<Table>,
    places: Vec<Table>,
    maps: Vec<MapShape>,
    unlocked: Option<Vec<String>>,
    targets: Vec<FileName>,
}

#[derive(Deserialize)]
struct MapShape {
    layer: String,
    width: usize,
    height: usize,
}

impl WorldRequest {
    /// `walls` has a byte for each cell of each map in turn.
    pub fn into_parts(self, mut walls: &[u8]) -> Result<(Settings, Supplied)> {
        let map = |MapShape { layer, width, height }| {
            let cells = walls.split_off(..width.saturating_mul(height));
            let cells = cells.ok_or_else(|| Error::invalid("a map has too few cells for its size"))?;
            Ok((layer, Map::from_fn(width, height, |x, y| cells[y * width + x] != 0)?))
        };
        let supplied = Supplied {
            teleports: sources(self.teleports),
            waypoints: sources(self.waypoints),
            stations: sources(self.stations),
            places: sources(self.places),
            maps: self.maps.into_iter().map(map).collect::<Result<_>>()?,
            unlocked: self.unlocked,
            targets: self.targets,
        };
        Ok((Settings::from_json(&Value::Object(self.settings).to_string())?, supplied))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RouteRequest {
    pub start: Place,
    pub to: Place,
    #[serde(default)]
    pub via: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NearestRequest {
    pub start: Place,
    pub goals: Option<Table>,
    #[serde(default)]
    pub filter: RowFilter,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TourRequest {
    targets: Vec<Table>,
    start: Option<Place>,
    to: Option<Place>,
    return_to_start: bool,
    filter: RowFilter,
    rules: Keywords,
    costs_shape: Option<[usize; 2]>,
    search: Search,
}

impl TourRequest {
    /// `costs` go row by row, and count only if the request has their shape.
    pub fn into_parts(self, costs: Vec<f64>) -> Result<(TourQuestion, Search)> {
        let question = TourQuestion {
            targets: sources(self.targets),
            filter: self.filter.into(),
            ends: [(self.start, "start"), (self.to, "to")].map(|(place, role)| Some(place?.given_as(role))),
            closed: self.return_to_start,
            settings: TourSettings::from_json(&Value::Object(self.rules).to_string())?,
            costs: self.costs_shape.map(|shape| CostArray { shape, costs }),
        };
        Ok((question, self.search))
    }
}
