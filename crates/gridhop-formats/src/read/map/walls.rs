use gridhop::Map;

use crate::error::Result;

/// A map while it is read, at one bit for each cell. It grows as rows come, so a size that a file
/// only claims costs nothing.
pub(super) struct Walls {
    width: usize,
    /// Each row begins a byte, with its first cell in the highest bit, as in a PNG.
    bytes: Vec<u8>,
}

impl Walls {
    pub fn new(width: usize) -> Self {
        Self { width, bytes: Vec::new() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.bytes.len().checked_div(self.stride()).unwrap_or(0)
    }

    /// The bytes of a row.
    pub fn stride(&self) -> usize {
        self.width.div_ceil(8)
    }

    /// Adds rows until there are `height`, and gives all bytes.
    pub fn grow_to(&mut self, height: usize, is_wall: bool) -> Result<&mut [u8]> {
        Map::check_size(self.width, height)?;
        self.bytes.resize(self.bytes.len().max(height * self.stride()), if is_wall { u8::MAX } else { 0 });
        Ok(&mut self.bytes)
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, is_wall: bool) {
        let (place, bit) = (y * self.stride() + x / 8, 0x80 >> (x % 8));
        self.bytes[place] = self.bytes[place] & !bit | if is_wall { bit } else { 0 };
    }

    /// Adds the walls of a map of the same size.
    pub fn add(&mut self, more: &Self) {
        self.bytes.iter_mut().zip(&more.bytes).for_each(|(byte, more)| *byte |= more);
    }

    pub fn into_map(self) -> Result<Map> {
        let stride = self.stride();
        Ok(Map::from_fn(self.width, self.height(), |x, y| {
            self.bytes[y * stride + x / 8] & 0x80 >> (x % 8) != 0
        })?)
    }
}
