//! Points on which nobody can stand.

use gridhop::{ErrorKind, Point, World};

use super::layers::Layers;
use crate::error::Error;
use crate::fault;
use crate::names::one_line;

/// Whether a point's coordinates are good, and only the maps keep a walker from standing there.
pub(super) fn is_misplaced(error: &gridhop::Error) -> bool {
    matches!(error.kind(), ErrorKind::InWall | ErrorKind::OffMap | ErrorKind::NoMap)
}

/// Words a point's fault with its layer's name, where the library knows only a number.
#[cold]
pub(super) fn explain(error: gridhop::Error, point: Point, world: &World, layers: &Layers) -> Error {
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
