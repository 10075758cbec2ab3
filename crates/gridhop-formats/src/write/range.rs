//! A range as the picture and the page show it.

use std::collections::BTreeMap;

use gridhop::{Cell, Point};

use super::raster::{Patch, corners_of, png_address};
use super::shading::{Shade, Shading};
use crate::figures::cost_in_words;
use crate::names::counted;
use crate::scene::{Place, Plan, Reach, Reached, Role, Scene, Stop};

pub(super) struct Range {
    /// It has only the start.
    pub plan: Plan,
    pub title: String,
    pub verdict: String,
    pub shading: Shading,
    /// The cells, with their layers.
    pub patches: Vec<(u32, Patch)>,
    /// Cheapest first.
    pub targets: Vec<(Place, f64)>,
}

impl Range {
    pub fn new(&Reach { ref start, within, ref reached }: &Reach, scene: &Scene) -> Self {
        let spell = |cost: f64| cost_in_words(cost, scene.has_clock());
        let (cells, targets, count) = match reached {
            Reached::Cells(cells) => (&cells[..], &[][..], counted(cells.len(), "cell")),
            Reached::Targets(targets) => (&[][..], &targets[..], counted(targets.len(), "target")),
        };
        let dearest = cells.last().map(|cell| cell.1).or(targets.last().map(|target| target.1));
        let limit = if within.is_finite() { format!("a cost of {}", spell(within)) } else { "reach".into() };
        let farthest =
            dearest.map_or_else(String::new, |cost| format!(" The farthest costs {}.", spell(cost)));
        // A limit that nothing comes near would leave one shade for all.
        let most = dearest.map_or(0.0, |cost| if cost < within / 2.0 { cost } else { within });
        let shading = Shading::of_range(most, scene.has_clock());
        let stop = Stop {
            place: start.clone(),
            role: Role::Start,
            after_legs: 0,
            exit: start.point,
            is_backwards: false,
        };
        Self {
            plan: Plan { stops: vec![stop], ..Plan::default() },
            title: format!("Range from {}", scene.label_of(start)),
            verdict: format!("{count} within {limit}.{farthest}"),
            patches: patches(cells, start.point.into(), &shading, scene.y_up()),
            shading,
            targets: targets.to_vec(),
        }
    }

    /// A range with nothing in it has none.
    pub fn key(&self) -> Vec<Shade> {
        if self.patches.is_empty() && self.targets.is_empty() { Vec::new() } else { self.shading.key() }
    }

    /// Enough to frame it.
    pub fn points(&self) -> impl Iterator<Item = Point> + Clone {
        let corners = self.patches.iter().flat_map(|(layer, patch)| corners_of(patch, *layer));
        corners.chain(self.targets.iter().map(|(place, _)| place.point))
    }
}

/// The least and the greatest x and y of some cells.
type Extent = [[i64; 2]; 2];

/// Teleports may scatter a range over a huge map, so each square of the map gets a patch around its own cells.
/// If those are large together, cells share pixels, which show the cheapest.
fn patches(cells: &[(Cell, f64)], centre: Cell, shading: &Shading, y_up: bool) -> Vec<(u32, Patch)> {
    const SQUARE: i64 = 1024;
    const MOST_PIXELS: usize = 1 << 21;
    let square_of = |cell: Cell| {
        let offsets = [cell.x() - centre.x(), cell.y() - centre.y()];
        (cell.layer(), offsets.map(|offset| (offset + SQUARE / 2).div_euclid(SQUARE)))
    };
    let mut extents = BTreeMap::<_, Extent>::new();
    for &(cell, _) in cells {
        let at = [cell.x(), cell.y()];
        let [low, high] = extents.entry(square_of(cell)).or_insert([at; 2]);
        (*low, *high) =
            ([0, 1].map(|axis| low[axis].min(at[axis])), [0, 1].map(|axis| high[axis].max(at[axis])));
    }
    let size_of = |[low, high]: &Extent| [0, 1].map(|axis| (high[axis] - low[axis] + 1) as usize);
    let area: usize = extents
        .values()
        .map(|extent| size_of(extent).iter().product::<usize>())
        .fold(0, usize::saturating_add);
    let cells_per_pixel = (area as f64 / MOST_PIXELS as f64).sqrt().ceil() as usize;
    let blank = |(square, extent): (_, Extent)| {
        let (size, sides) = (size_of(&extent), size_of(&extent).map(|side| side.div_ceil(cells_per_pixel)));
        (square, (extent[0], size, sides, vec![0; sides[0] * sides[1]]))
    };
    let mut images: BTreeMap<_, _> = extents.into_iter().map(blank).collect();
    for &(cell, cost) in cells.iter().rev() {
        let (low, size, sides, pixels) = images.get_mut(&square_of(cell)).expect("it has an extent");
        let at = [cell.x(), cell.y()];
        let [column, row] = [0, 1].map(|axis| (at[axis] - low[axis]) as usize * sides[axis] / size[axis]);
        pixels[if y_up { sides[1] - 1 - row } else { row } * sides[0] + column] = shading.pixel(cost);
    }
    let palette = shading.palette();
    (images.into_iter())
        .map(|((layer, _), ([x, y], size, sides, pixels))| {
            (layer, ((x, y), size, png_address(sides, &palette, &pixels)))
        })
        .collect()
}
