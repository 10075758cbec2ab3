//! Finds a table's separator, its header under any title, and the meaning of its columns.

use csv::ByteRecord;

use super::axes::Axes;
use super::columns::{Column, Layout, gives_way};
use super::number::{DecimalMark, NumberStyle, parse_number};
use super::row::Expected;
use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::names::quoted;

pub(super) struct Header {
    pub separator: u8,
    /// The bytes before it.
    pub offset: usize,
    pub line: u64,
    pub titles: Vec<String>,
    /// The places of each end's two coordinates in a row.
    pub coordinates: Vec<[usize; 2]>,
    pub optional: Vec<(Column, usize)>,
    pub signs: [f64; 2],
    pub numbers: NumberStyle,
}

pub(super) fn csv_reader<R: std::io::Read>(separator: u8, text: R) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).buffer_capacity(1 << 16).from_reader(text)
}

/// A field without the blanks around it, nor the quotes that a blank after the separator hid from the parser.
pub(super) fn trimmed(field: &str) -> &str {
    let bare = field.trim();
    let hidden = || bare.strip_prefix('"')?.strip_suffix('"').filter(|_| !field.starts_with('"'));
    hidden().map_or(bare, str::trim)
}

fn fields(record: &ByteRecord) -> Vec<String> {
    record.iter().map(|field| trimmed(&String::from_utf8_lossy(field)).to_owned()).collect()
}

fn split(line: &[u8], separator: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(line);
    reader
        .byte_records()
        .next()
        .and_then(|record| record.ok())
        .map_or_else(Vec::new, |record| fields(&record))
}

/// An error, with its line if it has one.
type Located = (Error, Option<u64>);

impl Header {
    pub fn find(head: &[u8], expected: Expected, warn: &dyn Fn(String)) -> Result<Self, Located> {
        let Some(mut header) = Self::likeliest(head, expected.layout) else {
            let found =
                if head.trim_ascii().is_empty() { "the file is empty" } else { "there is no header row" };
            let wanted = if expected.layout.ends() == 2 { "x1, y1, x2 and y2" } else { "x and y" };
            return Err((
                Error::invalid(format!(
                    "{found}; expected the columns {wanted}, separated by commas, semicolons or tabs"
                )),
                None,
            ));
        };
        header.assign_columns(expected, warn).map_err(|error| (error, Some(header.line)))?;
        for (number, line) in (1..).zip(head[..header.offset].split(|&byte| byte == b'\n')) {
            if !line.starts_with(b"#") && header.looks_like_data(&split(line, header.separator)) {
                return Err((
                    Error::invalid(format!(
                        "this row of data is above the header, which is on line {}",
                        header.line
                    )),
                    Some(number),
                ));
            }
        }
        header.numbers = match expected.decimal_mark {
            Some(mark) => NumberStyle::Stated(mark),
            None => NumberStyle::Seen(header.decimal_mark(&head[header.offset..])),
        };
        Ok(header)
    }

    /// The first line that names the most coordinates. One in a comment counts only if no other is as good.
    fn likeliest(head: &[u8], layout: Layout) -> Option<Self> {
        let first_line = head.split(|&byte| byte == b'\n').next()?.trim_ascii_start();
        let separators = match first_line.strip_prefix(b"\"").unwrap_or(first_line).split_at_checked(4) {
            Some((word, [separator, ..])) if word.eq_ignore_ascii_case(b"sep=") => vec![*separator],
            _ => b",;\t|".to_vec(),
        };
        let (mut best, mut best_score, mut offset) = (None, 0, 0);
        for (number, line) in (1..).zip(head.split_inclusive(|&byte| byte == b'\n')) {
            let may_name_coordinates =
                line.iter().any(|byte| matches!(byte.to_ascii_lowercase(), b'x' | b'y' | b'z'));
            for &separator in
                separators.iter().filter(|separator| may_name_coordinates && line.contains(separator))
            {
                let titles = split(line, separator);
                let named = titles
                    .iter()
                    .filter(|title| matches!(layout.column(title), Some(Column::Ordinate { .. })));
                let named = named.count().min(2 * layout.ends());
                let score = 2 * named + usize::from(named > 0 && !line.starts_with(b"#"));
                if score > best_score {
                    let (coordinates, optional, numbers) = (Vec::new(), Vec::new(), NumberStyle::Seen(None));
                    best_score = score;
                    best = Some(Self {
                        separator,
                        offset,
                        line: number,
                        titles,
                        coordinates,
                        optional,
                        signs: [1.0; 2],
                        numbers,
                    });
                }
            }
            if best_score > 4 * layout.ends() {
                break;
            }
            offset += line.len();
        }
        best
    }

    fn assign_columns(
        &mut self,
        Expected { layout, axes, .. }: Expected,
        warn: &dyn Fn(String),
    ) -> Result<()> {
        let titles = &self.titles;
        let meanings: Vec<_> = titles.iter().map(|title| layout.column(title)).collect();
        let has = |column: Column| meanings.contains(&Some(column));
        let place_of = |column: Column| {
            let places: Vec<_> = (0..titles.len()).filter(|&place| meanings[place] == Some(column)).collect();
            let mut kept = places
                .iter()
                .filter(|&&place| !places.iter().any(|&other| gives_way(&titles[place], &titles[other])));
            match (kept.next(), kept.next()) {
                (Some(&a), Some(&b)) => Err(Error::invalid(format!(
                    "columns {} ({}) and {} ({}) could both be {}; rename one",
                    a + 1,
                    quoted(&titles[a]),
                    b + 1,
                    quoted(&titles[b]),
                    layout.title(column)
                ))),
                (place, _) => Ok(place.copied()),
            }
        };
        let has_ordinate = |ordinate: usize| (0..2).any(|end| has(Column::Ordinate { end, ordinate }));
        if axes.is_none() && (0..3).all(has_ordinate) {
            let message = Message::from("there are x, y and z columns; say which two are the ground: ")
                .mention(Mention::set_to("axes", "x,z"))
                .text(" if y is the height, or ")
                .mention(Mention::set_to("axes", "x,y"))
                .text(" if z is");
            return Err(Error::invalid(message));
        }
        let Axes { ordinates, signs } = axes.unwrap_or_default();
        for end in 0..layout.ends() {
            let [first, second] = ordinates.map(|ordinate| {
                let column = Column::Ordinate { end, ordinate };
                place_of(column)?.ok_or_else(|| {
                    let missing = Message::from(format!("the header has no column {}", layout.title(column)));
                    Error::invalid(match ordinate {
                        1 if has_ordinate(2) && !has_ordinate(1) => missing
                            .text("; if the ground is x and z, pass ")
                            .mention(Mention::set_to("axes", "x,z")),
                        2 if !has_ordinate(2) => missing
                            .text("; ")
                            .mention(Mention::of("axes"))
                            .text(" asks for it, and ")
                            .mention(Mention::set_to("axes", "STEM=x,y"))
                            .text(" makes an exception for one file"),
                        _ => missing,
                    })
                })
            });
            self.coordinates.push([first?, second?]);
        }
        for &column in layout.optional_columns() {
            self.optional.extend(place_of(column)?.map(|place| (column, place)));
        }
        let unknown = titles.iter().zip(&meanings).filter(|(_, meaning)| meaning.is_none());
        unknown
            .filter_map(|(title, _)| layout.near_miss(title, has))
            .for_each(|hint| warn(format!("the column {hint}")));
        if layout.ends() == 2 && has(Column::Layer { end: 0 }) != has(Column::Layer { end: 1 }) {
            return Err(Error::invalid("the header has only one of layer1 and layer2; give both or neither"));
        }
        self.signs = signs;
        Ok(())
    }

    pub fn is_number(field: &str) -> bool {
        parse_number(&field.replace(',', ".")).is_ok()
    }

    /// Whether every coordinate's place holds a number.
    pub fn looks_like_data(&self, fields: &[impl AsRef<str>]) -> bool {
        self.coordinates
            .iter()
            .flatten()
            .all(|&place| fields.get(place).is_some_and(|field| Self::is_number(field.as_ref())))
    }

    /// The one mark that the first rows prove. Semicolons are a sign of commas, so points need proof there.
    fn decimal_mark(&self, head: &[u8]) -> Option<DecimalMark> {
        let costs =
            self.optional.iter().filter(|(column, _)| *column == Column::Cost).map(|&(_, place)| place);
        let places: Vec<_> = self.coordinates.iter().flatten().copied().chain(costs).collect();
        let mut seen = [false; 2];
        for record in csv_reader(self.separator, head).byte_records().flatten() {
            let texts = places.iter().filter_map(|&place| std::str::from_utf8(record.get(place)?).ok());
            texts
                .filter_map(|text| DecimalMark::shown_by(trimmed(text)))
                .for_each(|mark| seen[mark as usize] = true);
        }
        match seen {
            [true, true] => None,
            [false, true] => Some(DecimalMark::Comma),
            [false, false] if self.separator == b';' => None,
            _ => Some(DecimalMark::Point),
        }
    }
}
