//! Cells as the pixels of an image.

use std::cell::RefCell;
use std::io::Write;
use std::ops::Range;

use base64::Engine;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridhop::{Cell, Map, Point};

/// A rectangle of cells, as its origin and its size, with their image as a `data:` address.
pub(super) type Patch = ((i64, i64), [usize; 2], String);

/// The cells at two opposite corners.
pub(super) fn corners_of(&((x, y), [width, height], _): &Patch, layer: u32) -> [Point; 2] {
    [(x, y), (x + width as i64 - 1, y + height as i64 - 1)]
        .map(|cell| Cell::from(cell).on_layer(layer).into())
}

/// Some columns and rows of a map, at least one of each.
#[derive(Clone, PartialEq)]
pub(super) struct Window(pub [Range<usize>; 2]);

impl Window {
    pub fn whole(map: &Map) -> Self {
        Self([0..map.width(), 0..map.height()])
    }

    /// The cells between these least and greatest coordinates, or else the nearest.
    pub fn between(map: &Map, low: [f64; 2], high: [f64; 2]) -> Self {
        let axes = [(0, map.origin().0, map.width()), (1, map.origin().1, map.height())];
        Self(axes.map(|(axis, origin, side)| {
            let index = |at: f64| ((at - origin as f64).round() as usize).min(side - 1);
            index(low[axis])..index(high[axis]) + 1
        }))
    }

    pub fn size(&self) -> [usize; 2] {
        [self.0[0].len(), self.0[1].len()]
    }

    /// `pixel(columns, rows)` gives the place in `palette` of the cells that share a pixel.
    pub fn patch(
        &self,
        map: &Map,
        (longest_side, y_up): (usize, bool),
        palette: &[[u8; 4]],
        pixel: impl Fn(Range<usize>, Range<usize>) -> u8,
    ) -> Patch {
        let size @ [width, height] = self.size().map(|side| side.min(longest_side));
        let cells = |axis: usize, place: usize| {
            let edge = |place: usize| self.0[axis].start + place * self.0[axis].len() / size[axis];
            edge(place)..edge(place + 1)
        };
        let mut pixels = Vec::with_capacity(width * height);
        for line in 0..height {
            let rows = cells(1, if y_up { height - 1 - line } else { line });
            pixels.extend((0..width).map(|place| pixel(cells(0, place), rows.clone())));
        }
        let origin = (map.origin().0 + self.0[0].start as i64, map.origin().1 + self.0[1].start as i64);
        (origin, self.size(), png_address(size, palette, &pixels))
    }
}

/// Each pixel is a place in `palette`, whose colours end with their opacity. The file takes as few bits for it as will do.
pub(super) fn png_address([width, height]: [usize; 2], palette: &[[u8; 4]], pixels: &[u8]) -> String {
    let depth = match palette.len() {
        ..=2 => png::BitDepth::One,
        3..=4 => png::BitDepth::Two,
        5..=16 => png::BitDepth::Four,
        _ => png::BitDepth::Eight,
    };
    let bits = depth as usize;
    let byte = |pixels: &[u8]| (1..).zip(pixels).map(|(count, pixel)| pixel << (8 - count * bits)).sum();
    // A line begins with its filter, and a palette is best served by none.
    let lines = pixels.chunks(width).flat_map(|line| [0].into_iter().chain(line.chunks(8 / bits).map(byte)));
    let data = compressed(&Vec::from_iter(lines));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|&[colour @ .., _]| colour)));
    encoder.set_trns(Vec::from_iter(palette.iter().map(|&[.., opacity]| opacity)));
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_chunk(png::chunk::IDAT, &data))
        .expect("the header is valid");
    format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(file))
}

/// `png` would make a compressor for each image. That takes 300 KB, which glibc cannot use again for the next.
fn compressed(bytes: &[u8]) -> Vec<u8> {
    thread_local! {
        static COMPRESSOR: RefCell<ZlibEncoder<Vec<u8>>> = ZlibEncoder::new(Vec::new(), Compression::default()).into();
    }
    COMPRESSOR
        .with_borrow_mut(|compressor| compressor.write_all(bytes).and_then(|()| compressor.reset(Vec::new())))
        .expect("a list takes any bytes")
}
