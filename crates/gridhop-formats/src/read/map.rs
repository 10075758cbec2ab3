//! Walls: Moving AI maps, text and PNG.

use std::io::{Cursor, Read};

use gridhop::Map;

use super::text::Text;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::{Opener, Stream};
use crate::names::quoted;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The format is told from the content. A map past the limit is refused before its cells are read.
pub(crate) fn read_map(file: &FileName, opener: &dyn Opener) -> Result<Map> {
    let Stream { bytes: mut rest, size } = opener.open(file)?;
    let mut head = Vec::new();
    rest.by_ref()
        .take(PNG_SIGNATURE.len() as u64)
        .read_to_end(&mut head)
        .map_err(|error| Error::from(error).in_file(file))?;
    let is_png = head == PNG_SIGNATURE;
    let bytes = Box::new(Cursor::new(head).chain(rest));
    if is_png {
        read_png(bytes).map_err(|error| error.in_file(file))
    } else {
        read_text(Text::new(file, Stream { bytes, size })?)
    }
}

/// Rows of cells, one bit each.
#[derive(Default)]
struct WallBits {
    width: usize,
    count: usize,
    bits: Vec<u64>,
}

impl WallBits {
    fn push(&mut self, is_wall: bool) {
        if self.count.is_multiple_of(64) {
            self.bits.push(0);
        }
        self.bits[self.count / 64] |= u64::from(is_wall) << (self.count % 64);
        self.count += 1;
    }

    fn height(&self) -> usize {
        self.count.checked_div(self.width).unwrap_or(0)
    }

    fn into_map(self) -> Result<Map> {
        let is_wall =
            |x: usize, y: usize| self.bits[(y * self.width + x) / 64] >> ((y * self.width + x) % 64) & 1 == 1;
        Ok(Map::from_fn(self.width, self.height(), is_wall)?)
    }
}

fn read_text(text: Text) -> Result<Map> {
    let file = text.file().clone();
    let (mut walls, mut size, mut in_header, mut gap) =
        (WallBits::default(), [None::<usize>; 2], false, false);
    text.for_each_line(|_, line| {
        let line = line.trim_end();
        if walls.count == 0 {
            let words: Vec<_> = line.split_whitespace().map(str::to_ascii_lowercase).collect();
            match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                [] => return Ok(()),
                ["type", _] => in_header = true,
                [side @ ("width" | "height"), cells] => {
                    let cells = cells.parse().map_err(|_| {
                        Error::invalid(format!("the {side} {} is not a whole number", quoted(cells)))
                    })?;
                    (size[usize::from(side == "height")], in_header) = (Some(cells), true);
                }
                ["map"] if in_header => {
                    let [Some(width), Some(height)] = size else {
                        return Err(Error::invalid("the header lacks a width or a height"));
                    };
                    (walls.width, in_header) = (width, false);
                    return Ok(Map::check_size(width, height)?);
                }
                _ if in_header => {
                    return Err(Error::invalid(format!(
                        "expected \"map\" after the header, but found {}",
                        quoted(line)
                    )));
                }
                _ => {}
            }
        }
        if in_header || line.is_empty() {
            gap = walls.count > 0;
            Ok(())
        } else if gap {
            Err(Error::invalid("the map goes on after an empty line"))
        } else {
            add_row(&mut walls, line, size[1])
        }
    })?;
    match size[1] {
        Some(height) if height != walls.height() => {
            Err(Error::invalid(format!("the map has {} rows, but its header says {height}", walls.height())))
        }
        _ => walls.into_map(),
    }
    .map_err(|error| error.in_file(&file))
}

/// Only a Moving AI map has a `stated_height`, and only it may use that format's letters.
fn add_row(walls: &mut WallBits, line: &str, stated_height: Option<usize>) -> Result<()> {
    if walls.width == 0 {
        walls.width = line.chars().count();
    }
    Map::check_size(walls.width, walls.height() + 1)?;
    if stated_height == Some(walls.height()) {
        return Err(Error::invalid(format!(
            "the map has more rows than the {} that its header says",
            walls.height()
        )));
    }
    let (open, wall) = if stated_height.is_some() { (".GS", "@OTW") } else { (".", "#") };
    let mut columns = 0;
    for letter in line.chars() {
        columns += 1;
        match (letter.to_ascii_uppercase(), stated_height) {
            ('.', _) | ('G' | 'S', Some(_)) => walls.push(false),
            ('#', None) | ('@' | 'O' | 'T' | 'W', Some(_)) => walls.push(true),
            _ => {
                return Err(Error::invalid(format!(
                    "column {columns}: unknown map letter {letter:?}; open cells are {open:?} and walls {wall:?}"
                )));
            }
        }
    }
    if columns != walls.width {
        let column = columns.min(walls.width) + 1;
        return Err(Error::invalid(format!(
            "column {column}: this row has {columns} cells, but the map is {} wide",
            walls.width
        )));
    }
    Ok(())
}

fn read_png(mut bytes: Box<dyn Read>) -> Result<Map> {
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
    let mut walls = WallBits { width, ..WallBits::default() };
    let mut add_pixels =
        |pixels: &[u8]| pixels.chunks_exact(channels).for_each(|pixel| walls.push(is_dark(pixel)));
    if reader.info().interlaced {
        let mut pixels = vec![0; width * height * channels];
        reader.next_frame(&mut pixels).map_err(broken)?;
        add_pixels(&pixels);
    } else {
        while let Some(row) = reader.next_row().map_err(broken)? {
            add_pixels(row.data());
        }
    }
    walls.into_map()
}

/// Whether the luma (Rec. 601) is under 128 once the pixel is laid on white.
fn is_dark(pixel: &[u8]) -> bool {
    let channel = |place: usize| u32::from(pixel[place]);
    let thousandths = if pixel.len() < 3 {
        1000 * channel(0)
    } else {
        299 * channel(0) + 587 * channel(1) + 114 * channel(2)
    };
    let alpha = if pixel.len().is_multiple_of(2) { channel(pixel.len() - 1) } else { 255 };
    thousandths * alpha + 255_000 * (255 - alpha) < 128_000 * 255
}
