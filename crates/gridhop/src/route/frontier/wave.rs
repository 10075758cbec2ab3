/// The walks from one seed or port to everywhere in its tree, begun at the length `label`.
#[derive(Clone, Copy)]
pub(in crate::route) struct Wave {
    pub at: [f64; 2],
    pub label: f64,
    pub tree: u32,
    /// A port or a seed.
    pub(super) source: Via,
}

/// How a node got its label: a kind in the top two bits, and a number.
#[derive(Clone, Copy, Default)]
pub(super) struct Via(u32);

impl Via {
    pub const WAVE: u32 = 0;
    pub const PORT: u32 = 1;
    pub const HOP: u32 = 2;
    pub const SEED: u32 = 3;

    #[inline(always)]
    pub fn new(kind: u32, number: u32) -> Self {
        Self(kind << 30 | number)
    }

    #[inline(always)]
    pub fn kind(self) -> u32 {
        self.0 >> 30
    }

    pub fn number(self) -> u32 {
        self.0 & ((1 << 30) - 1)
    }
}
