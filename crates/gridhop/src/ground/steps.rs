//! The steps that lead from cell to cell on a map: a movement rule's, or the user's own.

use std::f64::consts::SQRT_2;

use crate::geometry::Moves;

/// How far a step goes along each axis.
pub(crate) type Offset = [i32; 2];

/// Row by row, so that neighbour `7 - k` lies opposite `k`.
pub(crate) const NEIGHBOURS: [Offset; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// A step with its turns and mirror images, each once.
pub(crate) fn images([dx, dy]: Offset) -> Vec<Offset> {
    let signs = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
    let mut images: Vec<_> = signs.iter().flat_map(|[a, b]| [[a * dx, b * dy], [a * dy, b * dx]]).collect();
    images.sort_unstable();
    images.dedup();
    images
}

/// Every step has an opposite of the same length, which is legal whenever it is.
pub(crate) struct Steps {
    /// With their distances. If all are short, these are the [`NEIGHBOURS`], with infinity for those left out.
    pub list: Vec<(Offset, f64)>,
    /// If all are short: for each 3 x 3 bits of open cells, the steps that are legal from the middle.
    pub legal: Option<Box<[u8; 512]>>,
    /// A slant step needs both cells beside it.
    guards_corners: bool,
}

impl Steps {
    /// `own` steps, if there are any, replace those of `moves`.
    pub fn new(moves: Moves, cuts_corners: bool, own: &[(Offset, f64)]) -> Self {
        let mut kinds = own.to_vec();
        if own.is_empty() {
            kinds.push((moves.main_steps()[0], 1.0));
            kinds.extend(moves.has_slant_steps().then(|| ([1, 1], moves.slant_distance())));
        }
        let list = kinds
            .iter()
            .flat_map(|&(step, distance)| images(step).into_iter().map(move |step| (step, distance)));
        let guards_corners = own.is_empty() && moves.has_slant_steps() && !cuts_corners;
        let mut steps = Self { list: list.collect(), legal: None, guards_corners };
        if steps.list.iter().all(|(step, _)| NEIGHBOURS.contains(step)) {
            steps.list = NEIGHBOURS.map(|step| (step, steps.distance(step))).into();
            let legal = std::array::from_fn(|bits| {
                let is_open = |[dx, dy]: Offset| bits >> (3 * dy + dx + 4) & 1 == 1;
                (0..8)
                    .map(|k| {
                        u8::from(steps.list[k].1.is_finite() && steps.allows(NEIGHBOURS[k], is_open)) << k
                    })
                    .sum()
            });
            steps.legal = Some(Box::new(legal));
        }
        steps
    }

    /// Whether one of the steps can be taken, given which cells around its start are open.
    #[inline(always)]
    pub fn allows(&self, [dx, dy]: Offset, is_open: impl Fn(Offset) -> bool) -> bool {
        is_open([dx, dy]) && (!self.guards_corners || dx * dy == 0 || is_open([dx, 0]) && is_open([0, dy]))
    }

    /// The distance of one of the steps.
    #[inline]
    pub fn distance(&self, step: Offset) -> f64 {
        self.list.iter().find(|known| known.0 == step).map_or(f64::INFINITY, |known| known.1)
    }

    pub fn least_distance(&self) -> f64 {
        self.list.iter().map(|step| step.1).fold(f64::INFINITY, f64::min)
    }

    /// Pairs `[a, b]` such that no walk is shorter than `a` times its longer side plus `b` times its shorter.
    /// That holds for each step, and with `a >= b` it is a norm. One of them is exact for each movement rule.
    pub fn lower_bounds(&self) -> [[f64; 2]; 4] {
        [0.0, SQRT_2 - 1.0, 0.5, 1.0].map(|ratio| {
            let rates = self.list.iter().map(|&(step, distance)| {
                let [dx, dy] = step.map(|side| f64::from(side.abs()));
                distance / (dx.max(dy) + ratio * dx.min(dy))
            });
            let rate = rates.fold(f64::INFINITY, f64::min);
            [rate, rate * ratio]
        })
    }
}
