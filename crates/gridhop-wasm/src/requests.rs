//! What a scene is made from and what it is asked, as `web/src/engine/requests.ts` describes them.

use gridhop::Map;
use gridhop_formats::calls::{Search, map_of_costs};
use gridhop_formats::{
    CostArray, Error, FileName, ReachQuestion, ReachSettings, Result, RouteQuestion, Settings, Supplied,
    TourQuestion, TourSettings,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::rows::{Place, RowFilter, Table, forms, sources};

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
    has_costs: bool,
}

impl WorldRequest {
    /// `walls` has a byte for each cell of each map in turn, except that those with costs take from `costs`.
    pub fn into_parts(self, mut walls: &[u8], mut costs: &[f64]) -> Result<(Settings, Supplied)> {
        let map = |MapShape { layer, width, height, has_costs }| {
            let cells = ..width.saturating_mul(height);
            let too_few = || Error::invalid("a map has too few cells for its size");
            let map = if has_costs {
                map_of_costs(&layer, [width, height], costs.split_off(cells).ok_or_else(too_few)?)?
            } else {
                let walls = walls.split_off(cells).ok_or_else(too_few)?;
                Map::from_fn(width, height, |x, y| walls[y * width + x] != 0)?
            };
            Ok((layer, map))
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
    start: Place,
    to: Place,
    #[serde(default)]
    via: Vec<Place>,
    #[serde(default)]
    closest: bool,
    #[serde(default)]
    blocked: Vec<Place>,
}

impl From<RouteRequest> for RouteQuestion {
    fn from(RouteRequest { start, to, via, closest, blocked }: RouteRequest) -> Self {
        let ends = [start.given_as("start"), to.given_as("to")];
        Self { ends, via: forms(via), closest, blocked: forms(blocked) }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NearestRequest {
    pub start: Place,
    pub goals: Option<Table>,
    #[serde(default)]
    pub filter: RowFilter,
    #[serde(default)]
    pub blocked: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReachRequest {
    start: Place,
    within: Option<Value>,
    #[serde(default)]
    targets: Vec<Table>,
    #[serde(default)]
    cells: bool,
    #[serde(default)]
    filter: RowFilter,
    #[serde(default)]
    blocked: Vec<Place>,
}

impl ReachRequest {
    pub fn into_question(self) -> Result<ReachQuestion> {
        let settings = ReachSettings::from_json(&json!({"within": self.within}).to_string())?;
        Ok(ReachQuestion {
            start: self.start.given_as("start"),
            within: settings.within.map(f64::from),
            targets: sources(self.targets),
            filter: self.filter.into(),
            cells: self.cells,
            blocked: forms(self.blocked),
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FieldRequest {
    pub goals: Option<Table>,
    pub filter: RowFilter,
    pub blocked: Vec<Place>,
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
