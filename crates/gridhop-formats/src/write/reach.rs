//! What is within reach, as CSV and as JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::json::{JsonPoint, Number};
use super::tables::{header, text, write_rows};
use crate::scene::{Place, Reach, Reached, Scene};

/// Targets also have their names and rows.
pub fn write_reach(out: &mut dyn Write, reach: &Reach, scene: &Scene) -> io::Result<()> {
    let layers: Vec<_> = scene.layer_names().iter().map(|name| text(name)).collect();
    let rows = reach.entries().map(|(point, cost, target)| {
        let layer = layers[point.layer() as usize].clone();
        let mut row = vec![point.x().to_string(), point.y().to_string(), layer, cost.to_string()];
        row.extend(target.into_iter().flat_map(|place| [text(&place.name), place.row.to_string()]));
        row
    });
    let has_targets = matches!(reach.reached, Reached::Targets(_));
    write_rows(
        out,
        header(if has_targets { "x y layer cost name row" } else { "x y layer cost" }).chain(rows),
    )
}

#[derive(Serialize)]
struct Answer<'a> {
    from: JsonPoint<'a>,
    within: Number,
    reached: Entries<'a>,
}

/// Written one at a time: there may be millions.
struct Entries<'a>(&'a Reach, &'a Scene);

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    at: JsonPoint<'a>,
    cost: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
}

impl Serialize for Entries<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.entries().map(|(point, cost, target)| Entry {
            at: JsonPoint::new(point, target.and_then(Place::given_name), self.1),
            cost: Number(cost),
            row: target.map(|place| place.row),
        }))
    }
}

pub fn write_reach_json(out: &mut dyn Write, reach: &Reach, scene: &Scene) -> io::Result<()> {
    let from = JsonPoint::new(reach.start.point, reach.start.given_name(), scene);
    serde_json::to_writer(
        &mut *out,
        &Answer { from, within: Number(reach.within), reached: Entries(reach, scene) },
    )?;
    writeln!(out)
}
