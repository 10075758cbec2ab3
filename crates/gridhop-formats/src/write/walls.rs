use std::ops::Range;

use gridhop::Map;

use super::raster::{Patch, Window};

pub(super) const LONGEST_SIDE: usize = 4096;

fn slate(opacity: u8) -> [u8; 4] {
    [0x94, 0xa0, 0xb2, opacity]
}

/// Slate where there is wall, and clear elsewhere. A large window is scaled down, and a pixel then shows how
/// much of it is wall.
pub(super) fn wall_patch(map: &Map, window: &Window, longest_side: usize, y_up: bool) -> Patch {
    window.patch(map, (longest_side, y_up), &Vec::from_iter((0..=255).map(slate)), |columns, rows| {
        let walls_in = |row| columns.clone().filter(|&column| map.is_wall(column, row)).count();
        (255 * rows.clone().map(walls_in).sum::<usize>() / (rows.len() * columns.len())) as u8
    })
}

/// The parts of a map that is longer than [`LONGEST_SIDE`], cell for cell. Those without a wall are left out.
/// A browser then decodes only what is in sight.
pub(super) fn wall_tiles(map: &Map, y_up: bool) -> Vec<Patch> {
    const SIDE: usize = 1024;
    if map.width().max(map.height()) <= LONGEST_SIDE {
        return Vec::new();
    }
    let is_wall =
        |columns: Range<usize>, rows: Range<usize>| u8::from(map.is_wall(columns.start, rows.start));
    let has_wall = |[columns, rows]: &[Range<usize>; 2]| {
        rows.clone().any(|row| columns.clone().any(|column| map.is_wall(column, row)))
    };
    let spans = |side: usize| (0..side).step_by(SIDE).map(move |first| first..side.min(first + SIDE));
    spans(map.height())
        .flat_map(|rows| spans(map.width()).map(move |columns| [columns, rows.clone()]))
        .filter(has_wall)
        .map(|cells| Window(cells).patch(map, (SIDE, y_up), &[slate(0), slate(255)], is_wall))
        .collect()
}
