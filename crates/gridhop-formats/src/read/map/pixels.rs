//! How the rows of a PNG hold their pixels.

use png::{BitDepth, ColorType, Info};

use crate::error::{Error, Result};

/// Red, green, blue and alpha.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pixel(pub [u8; 4]);

impl Pixel {
    #[inline]
    pub fn of(samples: &[u8]) -> Self {
        Self(match *samples {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            _ => [samples[0], samples[1], samples[2], samples[3]],
        })
    }

    pub fn on_white(self) -> [u8; 3] {
        let [colour @ .., alpha] = self.0.map(u32::from);
        colour.map(|channel| ((channel * alpha + 255 * (255 - alpha) + 127) / 255) as u8)
    }

    /// Whether the luma (Rec. 601) is under 128 once the pixel is laid on white.
    pub fn is_dark(self) -> bool {
        let [red, green, blue, alpha] = self.0.map(u32::from);
        (299 * red + 587 * green + 114 * blue) * alpha + 255_000 * (255 - alpha) < 128_000 * 255
    }

    /// More than the tint of a scan.
    pub fn is_coloured(self) -> bool {
        let [red, green, blue] = self.on_white();
        red.max(green).max(blue) - red.min(green).min(blue) > 8
    }
}

/// The pixels of a picture that has at most a byte for each. Having the decoder spell those out would take
/// several times as long as the decoding.
pub(super) struct Palette {
    /// The bits of a pixel.
    pub depth: usize,
    colours: [Pixel; 256],
}

impl Palette {
    /// The decoder does not tell how many pixels an interlaced row has.
    pub fn suits(header: &Info) -> bool {
        matches!(header.color_type, ColorType::Grayscale | ColorType::Indexed)
            && header.bit_depth != BitDepth::Sixteen
            && !header.interlaced
    }

    /// Where a file is faulty, the colours are the decoder's: black past the palette's end.
    pub fn of(info: &Info) -> Result<Self> {
        let (depth, clear) = (info.bit_depth as usize, info.trns.as_deref().unwrap_or_default());
        let colours = if info.color_type == ColorType::Indexed {
            let missing = || Error::invalid("not a readable PNG: it lacks its palette");
            let (listed, _) = info.palette.as_deref().ok_or_else(missing)?.as_chunks();
            let alphas = if clear.len() <= listed.len() { clear } else { &[] };
            std::array::from_fn(|index| {
                let [red, green, blue] = listed.get(index).copied().unwrap_or_default();
                Pixel([red, green, blue, alphas.get(index).copied().unwrap_or(u8::MAX)])
            })
        } else {
            std::array::from_fn(|level| {
                let alpha = if clear.first() == Some(&(level as u8)) { 0 } else { u8::MAX };
                Pixel::of(&[(level * 255 / ((1 << depth) - 1)) as u8, alpha])
            })
        };
        Ok(Self { depth, colours })
    }

    pub fn colour(&self, index: u8) -> Pixel {
        self.colours[usize::from(index)]
    }

    pub fn index_at(&self, row: &[u8], x: usize) -> u8 {
        row[x * self.depth / 8] << (x * self.depth % 8) >> (8 - self.depth)
    }

    /// A byte for each pixel, and for the padding at the row's end.
    pub fn indexes<'r>(&self, row: &'r [u8], spare: &'r mut Vec<u8>) -> &'r [u8] {
        fn unpack<'r, const COUNT: usize>(row: &[u8], indexes: &'r mut Vec<u8>) -> &'r [u8] {
            indexes.resize(COUNT * row.len(), 0);
            for (indexes, byte) in indexes.as_chunks_mut::<COUNT>().0.iter_mut().zip(row) {
                *indexes = std::array::from_fn(|place| byte << (place * 8 / COUNT) >> (8 - 8 / COUNT));
            }
            indexes
        }
        match self.depth {
            1 => unpack::<8>(row, spare),
            2 => unpack::<4>(row, spare),
            4 => unpack::<2>(row, spare),
            _ => row,
        }
    }
}
