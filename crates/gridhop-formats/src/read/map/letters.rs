//! Maps with one letter for each cell: plain text, and Moving AI's.

use gridhop::Map;

use super::legend::{Legend, Symbol, Verdicts};
use super::walls::Walls;
use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::names::quoted;
use crate::read::text::{Meter, Text};

pub(super) fn read_letters(text: Text, legend: &Legend) -> Result<Map> {
    let (file, meter) = (text.file().clone(), text.meter());
    let mut rows =
        Rows { legend, meter: &meter, verdicts: Verdicts::new(), walls: Walls::new(0), stated_height: None };
    let (mut size, mut in_header, mut gap) = ([None::<usize>; 2], false, false);
    let keeps_blanks = legend.has_key(Symbol::Letter(' '));
    text.for_each_line(|_, whole_line| {
        let line = if keeps_blanks { whole_line } else { whole_line.trim_end() };
        if rows.walls.height() == 0 {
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
                    (rows.walls, rows.stated_height, in_header) = (Walls::new(width), Some(height), false);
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
            gap = rows.walls.height() > 0;
            Ok(())
        } else if gap {
            Err(Error::invalid("the map goes on after an empty line"))
        } else {
            // Where `*` covers blanks, those that fill a row up are cells.
            let is_padded = legend.covers_all() && whole_line.chars().count() == rows.walls.width();
            rows.add(if is_padded { whole_line } else { line })
        }
    })?;
    let rows = rows.walls;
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
    verdicts: Verdicts,
    walls: Walls,
    /// Only a Moving AI map has one, and only it may use that format's letters.
    stated_height: Option<usize>,
}

impl Rows<'_> {
    fn add(&mut self, line: &str) -> Result<()> {
        self.meter.check(line)?;
        let (cells, y) = (line.chars().count(), self.walls.height());
        if self.walls.width() == 0 {
            self.walls = Walls::new(cells);
        }
        if self.stated_height == Some(y) {
            return Err(Error::invalid(format!("the map has more rows than the {y} that its header says")));
        }
        self.walls.grow_to(y + 1, false)?;
        let (width, is_moving_ai) = (self.walls.width(), self.stated_height.is_some());
        for (x, letter) in line.chars().take(width).enumerate() {
            let judge =
                || meaning(letter, is_moving_ai, self.legend).ok_or_else(|| unknown(x, letter, is_moving_ai));
            self.walls.set(x, y, self.verdicts.is_wall(letter.into(), judge)?);
        }
        if cells != width {
            let column = cells.min(width) + 1;
            return Err(Error::invalid(format!(
                "column {column}: this row has {cells} cells, but the map is {width} wide"
            )));
        }
        Ok(())
    }
}

/// The open letters, and those of walls.
fn own_letters(is_moving_ai: bool) -> [&'static str; 2] {
    if is_moving_ai { [".GS", "@OTW"] } else { [".", "#"] }
}

/// Whether it is a wall. Moving AI's letters count in either case.
fn meaning(letter: char, is_moving_ai: bool, legend: &Legend) -> Option<bool> {
    let cases = [letter, letter.to_ascii_uppercase(), letter.to_ascii_lowercase()].map(Symbol::Letter);
    let keyed = cases.into_iter().find(|&symbol| is_moving_ai && legend.has_key(symbol));
    let own =
        || own_letters(is_moving_ai).iter().position(|letters| letters.contains(letter.to_ascii_uppercase()));
    legend.says(keyed.unwrap_or(cases[0])).or_else(|| Some(own()? == 1))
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
