//! A map while it is read.

use gridhop::Map;

use crate::error::Result;

/// A place in a list of costs that begins with [`WALLS_ONLY`].
pub(super) type Kind = u16;

pub(super) const PLAIN: Kind = 0;
pub(super) const WALL: Kind = 1;
pub(super) const WALLS_ONLY: [f64; 2] = [1.0, Map::WALL];

/// A cell takes as few bits as the number of costs allows. It grows as rows come, so a size that a file
/// only claims costs nothing.
pub(super) struct Canvas<'a> {
    width: usize,
    costs: &'a [f64],
    /// The bits of a cell: 1, 8 or 16.
    depth: u8,
    /// Each row begins a byte, with its first cell in the highest bits, as in a PNG.
    bytes: Vec<u8>,
}

impl<'a> Canvas<'a> {
    pub fn new(width: usize, costs: &'a [f64]) -> Self {
        let depth = match costs.len() {
            ..=2 => 1,
            3..=256 => 8,
            _ => 16,
        };
        Self { width, costs, depth, bytes: Vec::new() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.bytes.len().checked_div(self.stride()).unwrap_or(0)
    }

    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// The bytes of a row.
    pub fn stride(&self) -> usize {
        self.width.saturating_mul(self.depth.into()).div_ceil(8)
    }

    /// Adds rows of one kind until there are `height`, and gives all bytes.
    pub fn grow_to(&mut self, height: usize, kind: Kind) -> Result<&mut [u8]> {
        Map::check_size(self.width, height)?;
        if self.height() < height {
            let mut row = Vec::new();
            self.encode(&vec![kind; self.width], &mut row);
            self.bytes.reserve((height - self.height()) * row.len());
            (self.height()..height).for_each(|_| self.bytes.extend_from_slice(&row));
        }
        Ok(&mut self.bytes)
    }

    /// Takes what [`encode`](Self::encode) made of a whole row.
    pub fn push_row(&mut self, row: &[u8]) -> Result<()> {
        Map::check_size(self.width, self.height() + 1)?;
        self.bytes.extend_from_slice(row);
        Ok(())
    }

    /// Replaces `bytes` with a run of cells.
    pub fn encode(&self, kinds: &[Kind], bytes: &mut Vec<u8>) {
        bytes.clear();
        if self.depth == 16 {
            return bytes.extend(kinds.iter().flat_map(|kind| kind.to_be_bytes()));
        }
        bytes.extend(kinds.iter().map(|&kind| kind as u8));
        if self.depth == 1 {
            let length = kinds.len().div_ceil(8);
            bytes.resize(8 * length, 0);
            for byte in 0..length {
                // The product gathers the lowest bits of eight bytes in its highest.
                let eight = u64::from_le_bytes(bytes.as_chunks().0[byte]);
                bytes[byte] = (eight.wrapping_mul(0x8040_2010_0804_0201) >> 56) as u8;
            }
            bytes.truncate(length);
        }
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, kind: Kind) {
        let cell = y * self.width + x;
        match self.depth {
            1 => {
                let (byte, bit) = (&mut self.bytes[y * self.width.div_ceil(8) + x / 8], 0x80 >> (x % 8));
                *byte = *byte & !bit | if kind == WALL { bit } else { 0 };
            }
            8 => self.bytes[cell] = kind as u8,
            _ => self.bytes.as_chunks_mut().0[cell] = kind.to_be_bytes(),
        }
    }

    /// Adds the walls of a canvas of the same size that has [`WALLS_ONLY`].
    pub fn add_walls(&mut self, more: &Self) {
        for (y, row) in more.bytes.chunks_exact(more.stride()).enumerate() {
            (0..more.width).filter(|x| row[x / 8] & 0x80 >> (x % 8) != 0).for_each(|x| self.set(x, y, WALL));
        }
    }

    pub fn into_map(self) -> Result<Map> {
        let (width, height) = (self.width, self.height());
        Ok(match self.depth {
            1 => Map::from_bits(width, height, &self.bytes),
            8 => Map::from_kinds(width, height, self.bytes, self.costs),
            _ => Map::from_costs(width, height, |x, y| {
                self.costs[usize::from(Kind::from_be_bytes(self.bytes.as_chunks().0[y * width + x]))]
            }),
        }?)
    }
}
