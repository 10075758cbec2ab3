//! One pass over all edges of a table. Its columns are slow to read, so each entry of a row serves
//! both of its ends.

use super::instance::{Edge, Instance};
use crate::lanes::greater;

/// Calls `found(end, edge, weight)` for each useful edge between two groups that weighs less than the
/// limit of its end `end`; `found` returns the new limit. Terminals with an infinite penalty are passed
/// over. `spend` gets the work of each row, and ends the pass, with `None`, by returning false.
pub(super) fn scan_rows(
    instance: &Instance,
    (penalties, groups): (&[f64], &[u32]),
    mut limits: Vec<f64>,
    mut spend: impl FnMut(u64) -> bool,
    mut found: impl FnMut(usize, Edge, f64) -> f64,
) -> Option<()> {
    let active = (0..instance.len()).filter(|&terminal| penalties[terminal].is_finite());
    let arriving: Vec<_> =
        active.clone().filter(|terminal| !instance.directed || terminal % 2 == 0).collect();
    for (place, from) in active.filter(|terminal| !instance.directed || terminal % 2 == 1).enumerate() {
        let (row, others) = (
            instance.source.row(instance.sites[from] as usize),
            &arriving[if instance.directed { 0 } else { place + 1 }..],
        );
        spend(others.len() as u64 / 6).then_some(())?;
        for &to in others {
            // No more than the cost, whichever half of a symmetric table that comes from.
            let least = row
                .get(instance.sites[to] as usize)
                .map_or(0.0, |length| length * instance.scale * (1.0 - 1e-12) - 1.0);
            let may_be_light = least + penalties[from] + penalties[to] < greater(limits[from], limits[to]);
            if may_be_light & (groups[from] != groups[to]) && instance.may_join(from as u32, to as u32) {
                let edge = instance.edge(from as u32, to as u32);
                let weight = edge.weight(penalties);
                for end in [from, to] {
                    if weight < limits[end] && instance.is_useful(edge) {
                        limits[end] = found(end, edge, weight);
                    }
                }
            }
        }
    }
    Some(())
}
