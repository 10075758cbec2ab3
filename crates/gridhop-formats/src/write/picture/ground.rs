//! What lies under the marks of a panel: a map's terrain and walls, and the cells of a range.

use gridhop::{Map, Point};
use svg::node::element::Image;

use super::frame::Frame;
use crate::write::raster::{Patch, Window};
use crate::write::shading::Shading;
use crate::write::terrain::terrain_patch;
use crate::write::walls::{LONGEST_SIDE, wall_patch};

/// A panel is seldom wider.
const LONGEST_SIDE_IN_SIGHT: usize = 1024;

/// From the lowest up. Those of a map with shades show only what is in the frame, which keeps the file small.
pub(super) fn map_images(map: &Map, terrain: Option<&Shading>, frame: &Frame, is_shaded: bool) -> Vec<Image> {
    let (low, high) = frame.sight();
    let (window, side) = match is_shaded {
        true => (Window::between(map, low, high), LONGEST_SIDE_IN_SIGHT),
        false => (Window::whole(map), LONGEST_SIDE),
    };
    let terrain = terrain.filter(|_| map.has_costs());
    let terrain = terrain.map(|shading| terrain_patch(map, &window, shading, side, frame.y_up()));
    let patches = terrain.into_iter().chain([wall_patch(map, &window, side, frame.y_up())]);
    patches.map(|patch| image(&patch, frame)).collect()
}

pub(super) fn image((origin, size, address): &Patch, frame: &Frame) -> Image {
    let ([x, y], [width, height]) = placed(*origin, *size, frame);
    let image = Image::new().set("x", x).set("y", y).set("width", width).set("height", height);
    image.set("preserveAspectRatio", "none").set("href", address.as_str())
}

pub(super) fn outline(map: &Map, frame: &Frame) -> String {
    let ([x, y], [width, height]) = placed(map.origin(), [map.width(), map.height()], frame);
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

/// The top left corner and the size of a rectangle of cells, in pixels.
fn placed(origin: (i64, i64), size: [usize; 2], frame: &Frame) -> ([f64; 2], [String; 2]) {
    let (left, first) = (origin.0 as f64 - 0.5, origin.1 as f64 - 0.5);
    let corner = frame.pixel(Point::new(left, if frame.y_up() { first + size[1] as f64 } else { first }));
    (corner, size.map(|cells| format!("{:.1}", cells as f64 * frame.scale)))
}
