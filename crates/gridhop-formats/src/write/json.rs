use std::io::{self, Write};

use gridhop::Point;
use serde::{Serialize, Serializer};

use super::words::{kind_name, leg_kind_name};
use crate::error::Result;
use crate::scene::{Plan, Report, Scene, Step, TeleportNote, Unlocking};

/// Written without a fraction if it has none, so that whole costs are integers to every reader.
#[derive(Clone, Copy)]
pub(super) struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 as i64 as f64 == self.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

#[derive(Serialize, Default)]
struct Answer<'a> {
    status: &'a str,
    cost: Option<Number>,
    lower_bound: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_bound: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    /// Of a partial route.
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<JsonPoint<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legs: Option<Legs<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unlocks: Option<Vec<JsonUnlock<'a>>>,
}

/// Written one at a time: a tour may have hundreds of thousands.
struct Legs<'a>(Option<&'a Plan>, &'a Scene);

impl Serialize for Legs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.0.iter().flat_map(|plan| plan.steps(self.1)).map(|step| JsonLeg::new(&step, self.1)),
        )
    }
}

#[derive(Serialize)]
struct JsonLeg<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<usize>,
    from: JsonPoint<'a>,
    to: JsonPoint<'a>,
    cost: Number,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    path: Vec<[Number; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    teleport: Option<JsonTeleport<'a>>,
}

#[derive(Serialize)]
struct JsonUnlock<'a> {
    after_legs: usize,
    at: JsonPoint<'a>,
    detour: bool,
    teleport: JsonTeleport<'a>,
}

#[derive(Serialize)]
struct JsonTeleport<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

#[derive(Serialize)]
pub(super) struct JsonPoint<'a> {
    x: Number,
    y: Number,
    #[serde(skip_serializing_if = "String::is_empty")]
    layer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

impl<'a> JsonPoint<'a> {
    pub fn new(at: Point, name: Option<&'a str>, scene: &Scene) -> Self {
        Self { x: Number(at.x()), y: Number(at.y()), layer: scene.layer_name(at.layer()), name }
    }
}

impl<'a> JsonTeleport<'a> {
    fn new(TeleportNote { kind, file, row, name }: TeleportNote<'a>) -> Self {
        Self { kind: kind_name(kind), file, row, name }
    }
}

impl<'a> JsonLeg<'a> {
    fn new(step: &Step<'a>, scene: &Scene) -> Self {
        Self {
            kind: leg_kind_name(step.leg.kind()),
            target: step.visited.map(|stop| stop.place.row),
            from: JsonPoint::new(step.leg.from(), step.names[0], scene),
            to: JsonPoint::new(step.leg.to(), step.names[1], scene),
            cost: Number(step.leg.cost()),
            path: step.leg.path().iter().map(|turn| [Number(turn.x()), Number(turn.y())]).collect(),
            teleport: step.teleport.map(JsonTeleport::new),
        }
    }
}

impl<'a> JsonUnlock<'a> {
    fn new(unlock: &Unlocking, scene: &'a Scene) -> Self {
        let note = scene.teleport(unlock.teleport);
        let at = JsonPoint::new(unlock.point, note.name, scene);
        Self {
            after_legs: unlock.after_legs,
            at,
            detour: unlock.is_detour,
            teleport: JsonTeleport::new(note),
        }
    }
}

/// Without a scene, as for TSPLIB, there are no legs.
pub fn write_json(out: &mut dyn Write, report: &Report, scene: Option<&Scene>) -> io::Result<()> {
    let legs = scene.map(|scene| Legs(report.as_ref().ok(), scene));
    let answer = match report {
        Err(reason) => Answer { status: "unreachable", reason: Some(reason), legs, ..Answer::default() },
        Ok(plan) => Answer {
            status: plan.status(),
            cost: Some(Number(plan.cost)),
            lower_bound: plan.lower_bound.map(Number),
            score: plan.score.map(|score| Number(score.total)),
            score_bound: plan.score.map(|score| Number(score.bound)),
            reason: plan.shortfall.as_ref().map(|short| short.reason.as_str()),
            end: plan
                .shortfall
                .as_ref()
                .and(plan.stops.last())
                .zip(scene)
                .map(|(end, scene)| JsonPoint::new(end.place.point, end.place.given_name(), scene)),
            order: plan.order.as_deref(),
            left_out: plan.left_out.as_ref().map(|places| places.iter().map(|place| place.row).collect()),
            target: plan.target,
            legs,
            unlocks: plan.unlocks.as_ref().zip(scene).map(|(unlocks, scene)| {
                unlocks.iter().map(|unlock| JsonUnlock::new(unlock, scene)).collect()
            }),
        },
    };
    serde_json::to_writer(&mut *out, &answer)?;
    writeln!(out)
}
