//! What a page shows of a plan: its words, legs and stops.

use std::collections::HashMap;

use gridhop::{LegKind, Point, TeleportKind};
use serde::Serialize;

use super::point::PagePoint;
use super::range_view::RangeView;
use crate::figures::cost_in_words;
use crate::names::one_line;
use crate::scene::{Place, Plan, Reach, Role, Scene};
use crate::write::json::Number;
use crate::write::range::Range;
use crate::write::subject::Subject;
use crate::write::terrain::has_leaps;
use crate::write::words::{describe, stop_label, totals, unlock_notes, unlocked_label};

/// Pages without a version are 1.
const VERSION: u32 = 2;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlanView {
    version: u32,
    title: String,
    summary: Vec<String>,
    y_up: bool,
    legs: Vec<PageLeg>,
    stops: Vec<PageStop>,
    /// What is unlocked at the start, in words.
    start_notes: String,
    /// Where something is unlocked, whether that takes a detour, its label, and after how many legs.
    unlocks: Vec<(PagePoint, bool, String, usize)>,
    left_out: Vec<LeftOut>,
    done: Vec<Done>,
    /// The lines of `--skip`.
    collected: Vec<String>,
    /// The labels of what `--unlocked` lists.
    open: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missed: Option<Missed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<RangeView>,
}

/// The goal that a partial route does not get to.
#[derive(Serialize)]
struct Missed {
    name: String,
    at: PagePoint,
}

/// A target that is not visited. It keeps its tick, as another plan may visit it.
#[derive(Serialize)]
struct LeftOut {
    name: String,
    label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    alias: Option<String>,
    row: usize,
    /// Unless the page does not show its layer.
    at: Option<PagePoint>,
}

/// A target that was collected before. It tells the page which run this plan continues.
#[derive(Serialize)]
struct Done {
    label: String,
    row: usize,
}

#[derive(Serialize)]
struct PageLeg {
    text: String,
    cost: String,
    total: String,
    elapsed: Number,
    jump: bool,
    stay: bool,
    /// Whether its steps may pass over cells.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    leaps: bool,
    points: Vec<PagePoint>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageStop {
    /// S, G, the target's number, or E at the end of a partial route.
    badge: String,
    name: String,
    label: String,
    /// For a visit that is done backwards, the label that it has forwards. Its tick is kept under that.
    #[serde(skip_serializing_if = "Option::is_none")]
    own_label: Option<String>,
    /// For a visit that may be done either way, the label of its other end.
    #[serde(skip_serializing_if = "Option::is_none")]
    alias: Option<String>,
    row: Option<usize>,
    at: PagePoint,
    exit: PagePoint,
    after_legs: usize,
}

/// To be shown on [`layer_views`](super::layer_views). Without totals, it leaves out all that takes a look at
/// the whole world: the summary after the verdict, and what is open.
pub fn plan_view(plan: &Plan, scene: &Scene, with_totals: bool) -> PlanView {
    PlanView::new(plan.into(), scene, &(0..scene.layer_count()).zip(0..).collect(), with_totals)
}

/// Likewise.
pub fn reach_view(reach: &Reach, scene: &Scene) -> PlanView {
    PlanView::new(
        (&Range::new(reach, scene)).into(),
        scene,
        &(0..scene.layer_count()).zip(0..).collect(),
        false,
    )
}

impl PlanView {
    /// `places` has those of the page's layers, by their numbers.
    pub(super) fn new(
        subject: Subject,
        scene: &Scene,
        places: &HashMap<u32, usize>,
        with_totals: bool,
    ) -> Self {
        let Subject { plan, range } = subject;
        let located = |point: Point| PagePoint::new(point, places[&point.layer()]);
        let alias = |place: &Place| {
            plan.checklist.other_ends.get(&place.row).map(|&end| scene.label(end, place.given_name()))
        };
        let legs = plan.steps(scene).map(|step| PageLeg {
            text: describe(&step, scene) + &unlock_notes(step.unlocked, step.names[1], scene),
            cost: cost_in_words(step.leg.cost(), scene.has_clock()),
            total: cost_in_words(step.total, scene.has_clock()),
            elapsed: Number(step.total),
            jump: step.teleport.is_some(),
            stay: step.leg.kind() == LegKind::Stay,
            leaps: step.leg.kind() == LegKind::Walk && has_leaps(scene.world(), step.leg.from().layer()),
            points: match step.leg.path() {
                [] => vec![located(step.leg.from()), located(step.leg.to())],
                path => path.iter().copied().map(located).collect(),
            },
        });
        let stops = plan.stops.iter().map(|stop| {
            let (badge, row) = match stop.role {
                Role::Start => ("S".into(), None),
                Role::Goal if subject.missed().is_some() => ("E".into(), None),
                Role::Goal => ("G".into(), None),
                Role::Target(number) => (number.to_string(), Some(stop.place.row)),
            };
            PageStop {
                badge,
                name: one_line(&stop.place.name),
                label: stop_label(stop, scene),
                own_label: stop.is_backwards.then(|| scene.label(stop.exit, stop.place.given_name())),
                alias: row.and_then(|_| alias(&stop.place)),
                row,
                at: located(stop.place.point),
                exit: located(stop.exit),
                after_legs: stop.after_legs,
            }
        });
        let unlocks = plan.unlocks.iter().flatten().map(|unlock| {
            (located(unlock.point), unlock.is_detour, unlocked_label(unlock, scene), unlock.after_legs)
        });
        let left_out = plan.left_out().iter().map(|place| LeftOut {
            name: one_line(&place.name),
            label: scene.label_of(place),
            alias: alias(place),
            row: place.row,
            at: places.contains_key(&place.point.layer()).then(|| located(place.point)),
        });
        let done =
            plan.checklist.done.iter().map(|place| Done { label: scene.label_of(place), row: place.row });
        let (totals, open) = if with_totals && range.is_none() {
            (totals(plan, scene), open_labels(scene))
        } else {
            Default::default()
        };
        Self {
            version: VERSION,
            title: subject.title(scene),
            summary: [vec![subject.verdict(scene)], totals].concat(),
            y_up: scene.y_up(),
            legs: legs.collect(),
            stops: stops.collect(),
            start_notes: unlock_notes(plan.unlocks_after(0), None, scene),
            unlocks: unlocks.collect(),
            left_out: left_out.collect(),
            done: done.collect(),
            collected: plan.checklist.lines.iter().map(|line| one_line(line)).collect(),
            open,
            missed: subject
                .missed()
                .map(|goal| Missed { name: one_line(&goal.name), at: located(goal.point) }),
            range: range.map(|range| RangeView::new(range, scene, |layer| places[&layer])),
        }
    }
}

fn open_labels(scene: &Scene) -> Vec<String> {
    if !scene.lists_unlocked() {
        return Vec::new();
    }
    let stops = scene.world().teleports().enumerate().filter(|(_, stop)| stop.kind() != TeleportKind::Link);
    stops.map(|(number, stop)| scene.label(stop.exit(), scene.teleport(number).name)).collect()
}
