//! PNG, with a pixel for each cell.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io::{Cursor, Read};

use gridhop::Map;
use png::InterlaceInfo;

use super::canvas::{Canvas, Kind, PLAIN, WALL};
use super::legend::{Legend, Symbol};
use super::pixels::{Palette, Pixel};
use super::verdicts::{ByteVerdicts, Verdicts};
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
    let mut decoder = png::Decoder::new(Cursor::new(content.clone()));
    let header = decoder.read_header_info().map_err(broken)?;
    let (width, height, has_palette) =
        (header.width as usize, header.height as usize, Palette::suits(header));
    Map::check_size(width, height)?;
    // No picture of this size needs more, even at 16 bits a channel and with its metadata.
    bytes.take((9 * width * height + (64 << 20)) as u64).read_to_end(&mut content)?;

    let mut decoder = png::Decoder::new(Cursor::new(content));
    if !has_palette {
        decoder.set_transformations(png::Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    if reader.info().frame_control().is_some_and(|frame| (frame.width, frame.height) != reader.info().size())
    {
        return Err(Error::invalid("not a readable PNG: its first frame does not fill it"));
    }
    let palette = has_palette.then(|| Palette::of(reader.info())).transpose()?;
    let (channels, mut rows) = (reader.output_color_type().0.samples(), Rows::new(legend, width));
    while let Some(row) = reader.next_interlaced_row().map_err(broken)? {
        let data = row.data();
        match &palette {
            Some(palette) => {
                rows.encode_indexes(data, palette);
                rows.census.sample(width, width * height, |x| palette.colour(palette.index_at(data, x)));
            }
            None => {
                rows.encode_pixels(data, channels);
                let pixel_at = |x| Pixel::of(&data[x * channels..][..channels]);
                rows.census.sample(data.len() / channels, width * height, pixel_at);
            }
        }
        let Rows { canvas, bytes, .. } = &mut rows;
        match row.interlace() {
            InterlaceInfo::Adam7(pass) => {
                let (stride, depth) = (canvas.stride(), canvas.depth());
                png::expand_interlaced_row(canvas.grow_to(height, PLAIN)?, stride, bytes, pass, depth);
            }
            InterlaceInfo::Null(_) => canvas.push_row(bytes)?,
        }
    }
    let Rows { canvas, census, .. } = rows;
    match (legend.speaks_of_colours(), census.has_colour) {
        (false, true) => warn(census.warning("the picture is coloured, but only its dark pixels are walls")),
        (false, false) if census.counts.len() > 1 && !census.has_wall => {
            warn(census.warning("laid on white, the picture has no pixel dark enough for a wall"))
        }
        _ => {}
    }
    canvas.into_map()
}

/// Turns the decoder's rows into the canvas's.
struct Rows<'a> {
    legend: &'a Legend,
    canvas: Canvas<'a>,
    census: Census,
    of_indexes: ByteVerdicts,
    of_pixels: Verdicts,
    /// The last row in its three stages.
    indexes: Vec<u8>,
    kinds: Vec<Kind>,
    bytes: Vec<u8>,
}

impl<'a> Rows<'a> {
    fn new(legend: &'a Legend, width: usize) -> Self {
        let (census, indexes, kinds, bytes) = Default::default();
        let (of_indexes, of_pixels) = (ByteVerdicts::new(), Verdicts::new());
        Self { legend, canvas: legend.canvas(width), census, of_indexes, of_pixels, indexes, kinds, bytes }
    }

    fn encode_indexes(&mut self, row: &[u8], palette: &Palette) {
        if palette.depth == 1 && self.canvas.depth() == 1 && self.knows_all_bits(row, palette) {
            let [zeros, ones] =
                [0, 1].map(|bit| if self.of_indexes.known(bit) == Some(WALL) { !0 } else { 0 });
            self.bytes.clear();
            return self.bytes.extend(row.iter().map(|bits| !bits & zeros | bits & ones));
        }
        let indexes = &palette.indexes(row, &mut self.indexes)[..self.canvas.width()];
        let judge = |x: usize| self.census.judge(palette.colour(indexes[x]), self.legend);
        let Ok(()) = self.of_indexes.translate(indexes, &mut self.kinds, judge);
        self.canvas.encode(&self.kinds, &mut self.bytes);
    }

    fn knows_all_bits(&self, row: &[u8], palette: &Palette) -> bool {
        let width = self.canvas.width();
        let lacks = |bit: u8| {
            row[..width / 8].iter().all(|&bits| bits == bit.wrapping_sub(1))
                && (width / 8 * 8..width).all(|x| palette.index_at(row, x) != bit)
        };
        (0..2).all(|bit| self.of_indexes.known(bit).is_some() || lacks(bit))
    }

    fn encode_pixels(&mut self, row: &[u8], channels: usize) {
        self.kinds.resize(row.len() / channels, PLAIN);
        match channels {
            1 => self.translate::<1>(row),
            2 => self.translate::<2>(row),
            3 => self.translate::<3>(row),
            _ => self.translate::<4>(row),
        }
        self.canvas.encode(&self.kinds, &mut self.bytes);
    }

    fn translate<const CHANNELS: usize>(&mut self, row: &[u8]) {
        for (kind, samples) in self.kinds.iter_mut().zip(row.as_chunks::<CHANNELS>().0) {
            let mut code = [0; 4];
            code[..CHANNELS].copy_from_slice(samples);
            let judge = || self.census.judge(Pixel::of(samples), self.legend);
            let Ok(verdict) = self.of_pixels.kind(u32::from_le_bytes(code), judge);
            *kind = verdict;
        }
    }
}

/// Which colours a picture has most of.
#[derive(Default)]
struct Census {
    has_colour: bool,
    has_wall: bool,
    counts: BTreeMap<Pixel, usize>,
    /// The pixels to pass over before the next is counted.
    skip: usize,
}

impl Census {
    /// Called at least once for each different pixel.
    #[cold]
    fn judge(&mut self, pixel: Pixel, legend: &Legend) -> Result<Kind, Infallible> {
        let kind = legend.says_or(Symbol::Colour(pixel.on_white()), pixel.is_dark());
        self.has_colour |= pixel.is_coloured();
        self.has_wall |= kind == WALL;
        Ok(kind)
    }

    /// Counts every pixel of a small picture, and an even spread of a large one.
    fn sample(&mut self, length: usize, pixels: usize, pixel_at: impl Fn(usize) -> Pixel) {
        const SAMPLE: usize = 1 << 16;
        let step = (pixels / SAMPLE) | 1;
        while self.skip < length {
            *self.counts.entry(pixel_at(self.skip)).or_default() += 1;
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
