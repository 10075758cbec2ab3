//! CSV output.

use std::io::{self, Write};

use gridhop::{LegKind, Point};

use super::words::{direction, kind_name, leg_kind_name, unlocked_label};
use crate::names::one_line;
use crate::scene::{Plan, Role, Scene};

/// A name that a spreadsheet would take for a formula gets an apostrophe, which marks it as text.
pub(super) fn text(name: &str) -> String {
    let name = one_line(name);
    let is_formula = name.starts_with(['=', '+', '-', '@']) && name.parse::<i64>().is_err();
    if is_formula { format!("'{name}") } else { name }
}

fn cost(cost: Option<f64>) -> String {
    cost.map(|cost| cost.to_string()).unwrap_or_default()
}

/// Keeps the kind of an error, by which the program knows a closed pipe.
pub(super) fn write_rows<R: IntoIterator<Item = String>>(
    out: &mut dyn Write,
    rows: impl Iterator<Item = R>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        writer.write_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    writer.flush()
}

pub(super) fn header(titles: &str) -> std::iter::Once<Vec<String>> {
    std::iter::once(titles.split(' ').map(String::from).collect())
}

/// The columns for stays and for unlocking appear only in a tour that has those.
pub fn write_legs(out: &mut dyn Write, plan: &Plan, scene: &Scene) -> io::Result<()> {
    let (has_stays, has_unlocks) =
        (plan.legs.iter().any(|leg| leg.kind() == LegKind::Stay), plan.unlocks.is_some());
    let legs = (1..).zip(plan.steps(scene)).map(|(number, step)| {
        let kind = step.teleport.map_or(leg_kind_name(step.leg.kind()), |note| kind_name(note.kind));
        let mut row = vec![format!("{number}"), kind.into()];
        for (point, name) in [step.leg.from(), step.leg.to()].into_iter().zip(step.names) {
            let layer = text(&scene.layer_name(point.layer()));
            row.extend([text(name.unwrap_or_default()), point.x().to_string(), point.y().to_string(), layer]);
        }
        let targets = step.reached.iter().filter(|stop| matches!(stop.role, Role::Target(_)));
        row.extend([
            text(step.teleport.and_then(|note| note.name).unwrap_or_default()),
            step.leg.distance().to_string(),
            if step.leg.kind() == LegKind::Walk { direction(step.leg, scene.y_up()) } else { "" }.into(),
            step.leg.cost().to_string(),
            step.total.to_string(),
            targets.map(|stop| stop.place.row.to_string()).collect::<Vec<_>>().join(" "),
        ]);
        row.extend(
            has_stays.then(|| step.visited.map(|stop| stop.place.row.to_string()).unwrap_or_default()),
        );
        if has_unlocks {
            let labels: Vec<_> = step.unlocked.iter().map(|unlock| unlocked_label(unlock, scene)).collect();
            let is_detour = step.unlocked.iter().any(|unlock| unlock.is_detour);
            row.extend([text(&labels.join("; ")), if is_detour { "yes" } else { "" }.into()]);
        }
        row
    });
    let titles = "leg kind from_name from_x from_y from_layer to_name to_x to_y to_layer \
                  teleport distance direction cost total target_rows";
    let more = [(has_stays, " stay_row"), (has_unlocks, " unlocks detour")];
    let titles =
        more.iter().filter(|(is_there, _)| *is_there).fold(titles.to_owned(), |all, (_, title)| all + title);
    write_rows(out, header(&titles).chain(legs))
}

/// The answers to a batch. The layers' columns appear only if a query names a layer.
pub fn write_costs(
    out: &mut dyn Write,
    queries: &[(Point, Point)],
    costs: &[Option<f64>],
    scene: &Scene,
) -> io::Result<()> {
    let layered = queries.iter().any(|(from, to)| from.layer() != 0 || to.layer() != 0);
    let rows = queries.iter().zip(costs).map(|((from, to), &answer)| {
        let layers =
            [from, to].into_iter().filter(|_| layered).map(|point| text(&scene.layer_name(point.layer())));
        [from.x(), from.y(), to.x(), to.y()]
            .iter()
            .map(f64::to_string)
            .chain(layers)
            .chain([cost(answer)])
            .collect()
    });
    write_rows(
        out,
        header(if layered { "x1 y1 x2 y2 layer1 layer2 cost" } else { "x1 y1 x2 y2 cost" }).chain(rows),
    )
}
