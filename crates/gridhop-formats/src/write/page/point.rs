use gridhop::Point;
use serde::Serialize;

use crate::write::json::Number;

/// Coordinates, and the layer's place among the page's layers.
#[derive(Serialize)]
pub(super) struct PagePoint(Number, Number, usize);

impl PagePoint {
    pub fn new(point: Point, place: usize) -> Self {
        Self(Number(point.x()), Number(point.y()), place)
    }
}
