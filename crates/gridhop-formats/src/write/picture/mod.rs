//! A plan or a range as SVG: a heading, a panel for each layer, and a legend.

mod contents;
mod frame;
mod ground;
mod marks;
mod panel;

use svg::node::element::{Group, Rectangle, Style, Title};
use svg::{Document, Node};

use self::contents::contents_of;
use self::frame::Frame;
use self::marks::{Mark, label, swatch};
use super::layers::{layer_title, layers_of};
use super::range::Range;
use super::shading::Shading;
use super::subject::Subject;
use super::terrain::terrain_shading;
use crate::scene::{Plan, Reach, Scene};

const MARGIN: f64 = 24.0;

pub fn picture(plan: &Plan, scene: &Scene) -> String {
    draw(plan.into(), scene)
}

pub fn reach_picture(reach: &Reach, scene: &Scene) -> String {
    draw((&Range::new(reach, scene)).into(), scene)
}

fn draw(subject: Subject, scene: &Scene) -> String {
    let layers = layers_of(subject);
    let terrain = terrain_shading(scene.world(), &layers);
    // Numbered targets need room, and several panels stand two abreast.
    let width = (75.0 * (subject.plan.stops.len() as f64).sqrt()).clamp(880.0, 4000.0).round();
    let columns = layers.len().min(2);
    let panel_width = (width - MARGIN * (columns + 1) as f64) / columns as f64;
    let enlargement = (width / 1200.0).max(1.0);
    let enlarged =
        |top: f64| Group::new().set("transform", format!("translate({MARGIN} {top}) scale({enlargement})"));

    let heading = subject.title(scene);
    let mut body = Group::new().add(enlarged(0.0).add(label(&heading, [0.0, 34.0], "heading")).add(label(
        &subject.verdict(scene),
        [0.0, 56.0],
        "note",
    )));
    let (mut top, mut used) = (72.0 * enlargement, Vec::new());
    let contents = contents_of(subject, scene, &layers);
    for (row, contents) in layers.chunks(columns).zip(contents.chunks(columns)) {
        let is_named = layers != [0];
        let frame = |(&layer, contents)| Frame::new(subject, scene, layer, contents, panel_width);
        let frames: Vec<_> = row.iter().zip(contents).map(frame).collect();
        top += if is_named { 22.0 } else { 0.0 };
        for (column, frame) in frames.iter().enumerate() {
            let left = MARGIN + column as f64 * (panel_width + MARGIN);
            if is_named {
                body = body.add(label(&layer_title(scene, frame.layer), [left, top - 7.0], "layer"));
            }
            let panel = panel::draw(subject, scene, terrain.as_ref(), frame, &contents[column], &mut used);
            body = body.add(panel.set("x", left).set("y", top));
        }
        top += frames.iter().map(|frame| frame.size[1]).fold(0.0, f64::max) + 14.0;
    }
    let (mut legend, mut left, mut line) = (enlarged(top), 0.0, 0.0);
    let mut explain = |meaning: &str, sample: &dyn Fn([f64; 2]) -> Group, begins_line: bool| {
        let length = 42.0 + 6.6 * meaning.len() as f64;
        if begins_line || (left + length) * enlargement > width - MARGIN {
            (left, line) = (0.0, line + 24.0);
        }
        legend.append(sample([left + 12.0, line + 12.0]));
        legend.append(label(meaning, [left + 30.0, line + 16.0], "note"));
        left += length;
    };
    for mark in Mark::ALL.into_iter().filter(|mark| used.contains(mark)) {
        explain(mark.meaning(), &|at| mark.sample(at), false);
    }
    for key in [subject.range.map(Range::key), terrain.as_ref().map(Shading::key)].into_iter().flatten() {
        for (place, shade) in key.iter().enumerate() {
            explain(&shade.meaning, &|at| swatch(at, &shade.colour), place == 0);
        }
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
