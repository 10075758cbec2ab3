//! Points on which nobody can stand.

use gridhop::ErrorKind::{InWall, NoMap, OffMap};
use gridhop::{Point, World};

use super::layers::Layers;
use crate::error::{Error, ErrorKind};
use crate::message::{Mention, Message};
use crate::names::one_line;

/// Words a point's fault with its layer's name, where the library knows only a number.
#[cold]
pub(super) fn explain(error: gridhop::Error, point: Point, world: &World, layers: &Layers) -> Error {
    let typed = layers.typed(point);
    let message = match (error.kind(), world.map(point.layer())) {
        (InWall, _) => Message::from(format!("{typed} is inside a wall")),
        (OffMap, Some(map)) => {
            let (left, top) = map.origin();
            let (right, bottom) = (left + map.width() as i64 - 1, top + map.height() as i64 - 1);
            format!("{typed} is off the map, which reaches from {left},{top} to {right},{bottom}").into()
        }
        (NoMap, _) if point.layer() == 0 => {
            let example =
                world.maps().next().map(|(layer, _)| one_line(&layers.name(layer))).unwrap_or_default();
            Message::from(format!("{typed} names no layer, and the unnamed layer has no map; "))
                .text(format!("add one, as in {typed}@{example}, or pass "))
                .mention(Mention::typed("open-layer", ""))
        }
        (NoMap, _) => {
            let layer = one_line(&layers.name(point.layer()));
            Message::from(format!("{typed} is on a layer without a map; pass "))
                .mention(Mention::set_to("map", format_args!("{layer}=FILE")))
                .text(" or ")
                .mention(Mention::set_to("open-layer", layer))
        }
        _ => return error.into(),
    };
    Error::new(ErrorKind::Misplaced, message)
}
