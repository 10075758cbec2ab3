//! A plan as SVG: a heading, a panel for each layer, and a legend.

mod frame;
mod marks;
mod panel;

use svg::Document;
use svg::node::element::{Group, Rectangle, Style, Title};

use self::frame::Frame;
use self::marks::{Mark, label};
use super::layers::{layer_title, layers_of};
use super::words::{title, verdict};
use crate::scene::{Plan, Scene};

const MARGIN: f64 = 24.0;

pub fn picture(plan: &Plan, scene: &Scene) -> String {
    let layers = layers_of(plan);
    // Numbered targets need room, and several panels stand two abreast.
    let width = (75.0 * (plan.stops.len() as f64).sqrt()).clamp(880.0, 4000.0).round();
    let columns = layers.len().min(2);
    let panel_width = (width - MARGIN * (columns + 1) as f64) / columns as f64;
    let enlargement = (width / 1200.0).max(1.0);
    let enlarged =
        |top: f64| Group::new().set("transform", format!("translate({MARGIN} {top}) scale({enlargement})"));

    let heading = title(plan, scene);
    let mut body = Group::new().add(enlarged(0.0).add(label(&heading, [0.0, 34.0], "heading")).add(label(
        &verdict(plan, scene.has_clock()),
        [0.0, 56.0],
        "note",
    )));
    let (mut top, mut used) = (72.0 * enlargement, Vec::new());
    for row in layers.chunks(columns) {
        let is_named = layers != [0];
        let frames: Vec<_> = row.iter().map(|&layer| Frame::new(plan, scene, layer, panel_width)).collect();
        top += if is_named { 22.0 } else { 0.0 };
        for (column, frame) in frames.iter().enumerate() {
            let left = MARGIN + column as f64 * (panel_width + MARGIN);
            if is_named {
                body = body.add(label(&layer_title(scene, frame.layer), [left, top - 7.0], "layer"));
            }
            body = body.add(panel::draw(plan, scene, frame, &mut used).set("x", left).set("y", top));
        }
        top += frames.iter().map(|frame| frame.size[1]).fold(0.0, f64::max) + 14.0;
    }
    let (mut legend, mut left, mut line) = (enlarged(top), 0.0, 0.0);
    for mark in Mark::ALL.into_iter().filter(|mark| used.contains(mark)) {
        let length = 42.0 + 6.6 * mark.meaning().len() as f64;
        if (left + length) * enlargement > width - MARGIN {
            (left, line) = (0.0, line + 24.0);
        }
        legend = legend.add(mark.sample([left + 12.0, line + 12.0])).add(label(
            mark.meaning(),
            [left + 30.0, line + 16.0],
            "note",
        ));
        left += length;
    }
    let height = (top + (line + 38.0) * enlargement).round();
    Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("class", "gridhop")
        .add(Title::new(heading))
        .add(Style::new(include_str!("style.css")))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#fff"))
        .add(body)
        .add(legend)
        .to_string()
        + "\n"
}
