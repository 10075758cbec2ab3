//! PNG, with a pixel for each cell.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io::{Cursor, Read};

use gridhop::Map;
use png::InterlaceInfo;

use super::legend::{Legend, Symbol, Verdicts};
use super::walls::Walls;
use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::read::columns::Warn;

pub(super) const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(super) fn read_png(mut bytes: impl Read, legend: &Legend, warn: Warn) -> Result<Map> {
    /// The signature and the header chunk.
    const HEADER: u64 = 33;
    let broken = |error: png::DecodingError| Error::invalid(format!("not a readable PNG: {error}"));
    let mut content = Vec::new();
    bytes.by_ref().take(HEADER).read_to_end(&mut content)?;
    let (width, height) = png::Decoder::new(Cursor::new(&content)).read_header_info().map_err(broken)?.size();
    let (width, height) = (width as usize, height as usize);
    Map::check_size(width, height)?;
    // No picture of this size needs more, even at 16 bits a channel and with its metadata.
    bytes.take((9 * width * height + (64 << 20)) as u64).read_to_end(&mut content)?;

    let mut decoder = png::Decoder::new(Cursor::new(content));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(broken)?;
    let channels = reader.output_color_type().0.samples();
    let (mut walls, mut verdicts, mut census) = (Walls::new(width), Verdicts::new(), Census::default());
    let (stride, mut bits, mut rows) = (walls.stride(), Vec::new(), 0);
    let cells = walls.grow_to(height, false)?;
    while let Some(row) = reader.next_interlaced_row().map_err(broken)? {
        bits.clear();
        bits.resize(stride, 0);
        for (x, pixel) in row.data().chunks_exact(channels).map(Pixel::of).take(width).enumerate() {
            let Ok(is_wall) = verdicts.is_wall::<Infallible>(u32::from_le_bytes(pixel.0), || {
                census.has_colour |= pixel.is_coloured();
                Ok(legend.says(Symbol::Colour(pixel.on_white())).unwrap_or_else(|| pixel.is_dark()))
            });
            bits[x / 8] |= u8::from(is_wall) << (7 - x % 8);
        }
        census.sample(row.data(), channels, width * height);
        match row.interlace() {
            InterlaceInfo::Adam7(pass) => png::expand_interlaced_row(cells, stride, &bits, pass, 1),
            InterlaceInfo::Null(_) if rows < height => {
                cells[rows * stride..][..stride].copy_from_slice(&bits)
            }
            InterlaceInfo::Null(_) => {}
        }
        rows += 1;
    }
    let has_lost_walls = census.counts.len() > 1 && cells.iter().all(|&byte| byte == 0);
    match (legend.speaks_of_colours(), census.has_colour) {
        (false, true) => warn(census.warning("the picture is coloured, but only its dark pixels are walls")),
        (false, false) if has_lost_walls => {
            warn(census.warning("laid on white, the picture has no pixel dark enough for a wall"))
        }
        _ => {}
    }
    walls.into_map()
}

/// Red, green, blue and alpha.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pixel([u8; 4]);

impl Pixel {
    #[inline]
    fn of(samples: &[u8]) -> Self {
        Self(match *samples {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            _ => [samples[0], samples[1], samples[2], samples[3]],
        })
    }

    fn on_white(self) -> [u8; 3] {
        let [colour @ .., alpha] = self.0.map(u32::from);
        colour.map(|channel| ((channel * alpha + 255 * (255 - alpha) + 127) / 255) as u8)
    }

    /// Whether the luma (Rec. 601) is under 128 once the pixel is laid on white.
    fn is_dark(self) -> bool {
        let [red, green, blue, alpha] = self.0.map(u32::from);
        (299 * red + 587 * green + 114 * blue) * alpha + 255_000 * (255 - alpha) < 128_000 * 255
    }

    /// More than the tint of a scan.
    fn is_coloured(self) -> bool {
        let [red, green, blue] = self.on_white();
        red.max(green).max(blue) - red.min(green).min(blue) > 8
    }
}

/// Which colours a picture has most of.
#[derive(Default)]
struct Census {
    has_colour: bool,
    counts: BTreeMap<Pixel, usize>,
    /// The pixels to pass over before the next is counted.
    skip: usize,
}

impl Census {
    /// Counts every pixel of a small picture, and an even spread of a large one.
    fn sample(&mut self, row: &[u8], channels: usize, pixels: usize) {
        const SAMPLE: usize = 1 << 16;
        let (step, length) = ((pixels / SAMPLE) | 1, row.len() / channels);
        while self.skip < length {
            *self.counts.entry(Pixel::of(&row[self.skip * channels..][..channels])).or_default() += 1;
            self.skip += step;
        }
        self.skip -= length;
    }

    fn warning(self, problem: &str) -> Message {
        const SHOWN: usize = 12;
        let (total, mut colours) = (self.counts.values().sum::<usize>(), BTreeMap::<_, usize>::new());
        for (pixel, count) in self.counts {
            *colours.entry((Symbol::Colour(pixel.on_white()), pixel.is_dark())).or_default() += count;
        }
        let mut colours: Vec<_> = colours.into_iter().collect();
        colours.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let shown = colours.iter().take(SHOWN).map(|&((colour, is_dark), count)| {
            let share =
                if 100 * count < total { "under 1".into() } else { (100 * count / total).to_string() };
            format!("{colour} ({share}%, {})", if is_dark { "wall" } else { "open" })
        });
        let shown: Vec<_> = shown.chain((colours.len() > SHOWN).then(|| "and more".into())).collect();
        Message::from(format!("{problem}: {}; ", shown.join(", ")))
            .text("say what the colours are, as in ")
            .mention(Mention::set_to("cell", "#rrggbb=wall"))
            .mention(Mention::set_to("cell", "*=1"))
    }
}
