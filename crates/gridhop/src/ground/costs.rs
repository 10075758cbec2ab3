//! What the open cells of a map cost, in as little memory as their variety allows.

/// Cells are numbered row by row. What is stored for a wall means nothing. Both lists go on for more than a
/// row past the last cell, so that a search can read below and beside any cell before it knows of walls.
#[derive(Clone)]
pub(crate) enum CellCosts {
    /// Every cell costs 1.
    Plain,
    /// A byte for each cell. The first `used` entries of the palette have a meaning.
    Kinds {
        kinds: Vec<u8>,
        palette: Box<[f64; 256]>,
        used: usize,
    },
    Each(Vec<f64>),
}

fn padded(width: usize, height: usize) -> usize {
    width * (height + 1) + 2
}

impl CellCosts {
    pub(super) fn of_kinds([width, height]: [usize; 2], mut kinds: Vec<u8>, costs: &[f64]) -> Self {
        let mut palette = Box::new([1.0; 256]);
        palette[..costs.len()].copy_from_slice(costs);
        kinds.reserve_exact(padded(width, height) - kinds.len());
        kinds.resize(padded(width, height), 0);
        Self::Kinds { kinds, palette, used: costs.len() }
    }

    #[inline(always)]
    pub fn of(&self, cell: usize) -> f64 {
        match self {
            Self::Plain => 1.0,
            Self::Kinds { kinds, palette, .. } => palette[usize::from(kinds[cell])],
            Self::Each(costs) => costs[cell],
        }
    }

    /// The costs of the eight neighbours of a cell outside the first row and column, row by row.
    #[inline(always)]
    pub fn around(&self, cell: usize, width: usize) -> [f64; 8] {
        #[inline(always)]
        fn gather<T: Copy>(all: &[T], cell: usize, width: usize) -> [T; 8] {
            let row = |middle: usize| *all[middle - 1..].first_chunk().expect("the list is padded");
            let [[a, b, c], [d, _, e], [f, g, h]] = [row(cell - width), row(cell), row(cell + width)];
            [a, b, c, d, e, f, g, h]
        }
        match self {
            Self::Plain => [1.0; 8],
            Self::Kinds { kinds, palette, .. } => {
                let mut costs = [0.0; 8];
                for (cost, kind) in costs.iter_mut().zip(gather(kinds, cell, width)) {
                    *cost = palette[usize::from(kind)];
                }
                costs
            }
            Self::Each(costs) => gather(costs, cell, width),
        }
    }

    /// O(kinds), but O(cells) for the first cost that is not 1, and for the 257th kind.
    #[inline]
    pub(super) fn set(&mut self, size: [usize; 2], cell: usize, cost: f64) {
        match self {
            Self::Plain if cost == 1.0 => return,
            Self::Plain => *self = Self::of_kinds(size, vec![0; size[0] * size[1]], &[1.0]),
            Self::Kinds { kinds, palette, used } => {
                let kind = palette[..*used].iter().position(|&known| known == cost).unwrap_or(*used);
                if kind < palette.len() {
                    (kinds[cell], palette[kind], *used) = (kind as u8, cost, (*used).max(kind + 1));
                    return;
                }
                *self = Self::Each(kinds.iter().map(|&kind| palette[usize::from(kind)]).collect());
            }
            Self::Each(costs) => return costs[cell] = cost,
        }
        self.set(size, cell, cost);
    }

    /// False if any open cell's cost is a fraction, and perhaps if an earlier cost was.
    pub(super) fn are_whole(&self) -> bool {
        let are_whole = |costs: &[f64]| costs.iter().all(|&cost| cost.trunc() == cost);
        match self {
            Self::Plain => true,
            Self::Kinds { palette, .. } => are_whole(&palette[..]),
            Self::Each(costs) => are_whole(costs),
        }
    }
}
