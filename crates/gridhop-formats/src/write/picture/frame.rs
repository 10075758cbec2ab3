use gridhop::Point;

use super::contents::Contents;
use crate::scene::Scene;
use crate::write::layers::{Bounds, widened};
use crate::write::subject::Subject;

/// The part of a layer that a panel shows, and where its points fall on the panel.
pub(super) struct Frame {
    pub layer: u32,
    pub size: [f64; 2],
    /// Pixels for each unit of distance.
    pub scale: f64,
    centre: [f64; 2],
    y_sign: f64,
}

fn extent_of((low, high): Bounds) -> f64 {
    (high[0] - low[0]).max(high[1] - low[1])
}

impl Frame {
    pub fn new(subject: Subject, scene: &Scene, layer: u32, contents: &Contents, width: f64) -> Self {
        const PADDING: f64 = 36.0;
        let route = contents.bounds;
        // What is left out is shown too, as far as the route would not be lost in it.
        let is_near = |point: &Point| {
            route.is_none_or(|route| {
                let reach = 2.0 * extent_of(route);
                let is_within =
                    |(axis, at): (usize, f64)| (route.0[axis] - reach..=route.1[axis] + reach).contains(&at);
                reach == 0.0 || [point.x(), point.y()].into_iter().enumerate().all(is_within)
            })
        };
        let left_out = contents.left_out.iter().map(|place| place.point);
        let (mut low, mut high) = left_out.filter(is_near).fold(route, widened).unwrap_or_default();
        let extent = extent_of((low, high));
        // The whole map gives the best bearings, unless the route would be lost in it.
        if let Some(map) = scene
            .world()
            .map(layer)
            .filter(|map| map.width().max(map.height()) as f64 <= (3.0 * extent).max(128.0))
        {
            let first = [map.origin().0 as f64 - 0.5, map.origin().1 as f64 - 0.5];
            let last = [first[0] + map.width() as f64, first[1] + map.height() as f64];
            // A goal that is missed may lie off the map.
            let missed = subject.missed().map(|goal| goal.point).filter(|goal| goal.layer() == layer);
            (low, high) = missed.into_iter().fold(Some((first, last)), widened).unwrap_or_default();
        } else if subject.range.is_some_and(|range| !range.patches.is_empty()) {
            // Cells reach past their coordinates.
            (low, high) = (low.map(|at| at - 0.5), high.map(|at| at + 0.5));
        }
        let least_span = if extent > 0.0 { extent / 4.0 } else { 8.0 };
        let spans = [0, 1].map(|axis| (high[axis] - low[axis]).max(least_span));
        let scale = ((width - 2.0 * PADDING) / spans[0]).min((0.9 * width - 2.0 * PADDING) / spans[1]);
        Self {
            layer,
            size: [width, (spans[1] * scale + 2.0 * PADDING).round()],
            scale,
            centre: [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0),
            y_sign: if scene.y_up() { -1.0 } else { 1.0 },
        }
    }

    pub fn y_up(&self) -> bool {
        self.y_sign < 0.0
    }

    /// The coordinates at its edges.
    pub fn sight(&self) -> Bounds {
        let edge = |side: f64| [0, 1].map(|axis| self.centre[axis] + side * self.size[axis] / self.scale);
        (edge(-0.5), edge(0.5))
    }

    /// To a tenth of a pixel.
    pub fn pixel(&self, point: Point) -> [f64; 2] {
        let offsets = [point.x() - self.centre[0], (point.y() - self.centre[1]) * self.y_sign];
        [0, 1].map(|axis| ((self.size[axis] / 2.0 + offsets[axis] * self.scale) * 10.0).round() / 10.0)
    }

    pub fn shows(&self, point: Point) -> bool {
        point.layer() == self.layer
            && self.pixel(point).iter().zip(self.size).all(|(at, size)| (0.0..=size).contains(at))
    }
}
