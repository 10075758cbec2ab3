//! What the open cells of a map cost, in as little memory as their variety allows.

/// Cells are numbered row by row. What is stored for a wall means nothing.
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

impl CellCosts {
    pub(super) fn of_kinds(kinds: Vec<u8>, costs: &[f64]) -> Self {
        let mut palette = Box::new([1.0; 256]);
        palette[..costs.len()].copy_from_slice(costs);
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

    /// What each kind costs, unless each cell has a cost of its own. Plain cells are of kind 0.
    #[inline(always)]
    pub fn palette(&self) -> Option<&[f64; 256]> {
        match self {
            Self::Plain => Some(&[1.0; 256]),
            Self::Kinds { palette, .. } => Some(palette),
            Self::Each(_) => None,
        }
    }

    /// O(kinds), but O(cells) for the first cost that is not 1, and for the 257th kind.
    #[inline]
    pub(super) fn set(&mut self, cells: usize, cell: usize, cost: f64) {
        match self {
            Self::Plain if cost == 1.0 => return,
            Self::Plain => *self = Self::of_kinds(vec![0; cells], &[1.0]),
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
        self.set(cells, cell, cost);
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
