//! Maps with one letter for each cell: plain text, and Moving AI's.

use gridhop::Map;

use super::canvas::{Canvas, Kind, PLAIN, WALL};
use super::legend::{Legend, Symbol};
use super::verdicts::{ByteVerdicts, Verdicts};
use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::names::quoted;
use crate::read::text::{Meter, Text};

pub(super) fn read_letters(text: Text, legend: &Legend) -> Result<Map> {
    let (file, meter) = (text.file().clone(), text.meter());
    let mut rows = Rows {
        legend,
        meter: &meter,
        verdicts: (ByteVerdicts::new(), Verdicts::new()),
        spare: Default::default(),
        canvas: legend.canvas(0),
        stated_height: None,
    };
    let (mut size, mut in_header, mut gap) = ([None::<usize>; 2], false, false);
    let keeps_blanks = legend.has_key(Symbol::Letter(' '));
    text.for_each_line(|_, whole_line| {
        let line = if keeps_blanks { whole_line } else { whole_line.trim_end() };
        if rows.canvas.height() == 0 {
            let words: Vec<_> = line.split_whitespace().take(3).map(str::to_ascii_lowercase).collect();
            match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                _ if line.is_empty() => return Ok(()),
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
                    (rows.canvas, rows.stated_height, in_header) =
                        (legend.canvas(width), Some(height), false);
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
            gap = rows.canvas.height() > 0;
            Ok(())
        } else if gap {
            Err(Error::invalid("the map goes on after an empty line"))
        } else {
            // Where `*` covers blanks, those that fill a row up are cells.
            let is_padded = legend.covers_all() && whole_line.chars().count() == rows.canvas.width();
            rows.add(if is_padded { whole_line } else { line })
        }
    })?;
    let rows = rows.canvas;
    match size[1] {
        Some(height) if height != rows.height() => {
            Err(Error::invalid(format!("the map has {} rows, but its header says {height}", rows.height())))
        }
        _ => rows.into_map(),
    }
    .map_err(|error| error.in_file(&file))
}

struct Rows<'a> {
    legend: &'a Legend,
    meter: &'a Meter,
    /// For rows of ASCII, and for others.
    verdicts: (ByteVerdicts, Verdicts),
    /// The last row, and its bytes.
    spare: (Vec<Kind>, Vec<u8>),
    canvas: Canvas<'a>,
    /// Only a Moving AI map has one, and only it may use that format's letters.
    stated_height: Option<usize>,
}

impl Rows<'_> {
    fn add(&mut self, line: &str) -> Result<()> {
        self.meter.check(line)?;
        let (cells, y) = (line.chars().count(), self.canvas.height());
        if self.canvas.width() == 0 {
            self.canvas = self.legend.canvas(cells);
        }
        if self.stated_height == Some(y) {
            return Err(Error::invalid(format!("the map has more rows than the {y} that its header says")));
        }
        let (width, is_moving_ai) = (self.canvas.width(), self.stated_height.is_some());
        Map::check_size(width, y + 1)?;
        let (legend, (kinds, bytes)) = (self.legend, &mut self.spare);
        let judge =
            |x, letter| meaning(letter, is_moving_ai, legend).ok_or_else(|| unknown(x, letter, is_moving_ai));
        if cells == line.len() {
            let row = &line.as_bytes()[..cells.min(width)];
            self.verdicts.0.translate(row, kinds, |x| judge(x, row[x].into()))?;
        } else {
            kinds.clear();
            for (x, letter) in line.chars().take(width).enumerate() {
                kinds.push(self.verdicts.1.kind(letter.into(), || judge(x, letter))?);
            }
        }
        if cells != width {
            let column = cells.min(width) + 1;
            return Err(Error::invalid(format!(
                "column {column}: this row has {cells} cells, but the map is {width} wide"
            )));
        }
        self.canvas.encode(kinds, bytes);
        self.canvas.push_row(bytes)
    }
}

/// The open letters, and those of walls.
fn own_letters(is_moving_ai: bool) -> [&'static str; 2] {
    if is_moving_ai { [".GS", "@OTW"] } else { [".", "#"] }
}

/// Moving AI's letters count in either case.
fn meaning(letter: char, is_moving_ai: bool, legend: &Legend) -> Option<Kind> {
    let cases = [letter, letter.to_ascii_uppercase(), letter.to_ascii_lowercase()].map(Symbol::Letter);
    let keyed = cases.into_iter().find(|&symbol| is_moving_ai && legend.has_key(symbol));
    let own =
        || own_letters(is_moving_ai).iter().position(|letters| letters.contains(letter.to_ascii_uppercase()));
    legend.says(keyed.unwrap_or(cases[0])).or_else(|| Some([PLAIN, WALL][own()?]))
}

#[cold]
fn unknown(x: usize, letter: char, is_moving_ai: bool) -> Error {
    let ([open, wall], key) = (own_letters(is_moving_ai), Symbol::Letter(letter));
    let words = format!(
        "column {}: unknown map letter {letter:?}; open cells are {open:?} and walls {wall:?}",
        x + 1
    );
    let message = Message::from(words)
        .text("; say what it is with ")
        .mention(Mention::set_to("cell", format_args!("{key}=wall")))
        .text(" or ")
        .mention(Mention::set_to("cell", format_args!("{key}=1")));
    Error::invalid(message)
}
