//! What an `.ods` file will grow to. One attribute can repeat a cell a million times, and the library
//! lays every sheet out in full as it opens the file.

use std::collections::BTreeMap;
use std::io::BufRead;

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

use super::sheet::damaged;
use crate::error::Result;
use crate::read::input::{WHOLE_LIMIT, unpacks_too_far};

/// The library's memory for a cell and its formula, before their texts.
const CELL_BYTES: u64 = 64;

/// What the library does not tell of a sheet.
#[derive(Default)]
pub(super) struct Findings {
    pub merged: Vec<Dimensions>,
    /// The line of the first formula that was saved without its result.
    pub uncalculated: Option<u64>,
}

#[derive(Default)]
struct Survey {
    /// Of the sheets before this one, and of all texts.
    bytes: u64,
    sheet: usize,
    /// The rows and columns up to the last cell that holds something.
    extent: (u64, u64),
    /// Where the current cell is, and how often its row and it are repeated.
    at: (u64, u64),
    repeats: (u64, u64),
    /// Whether the current cell holds something.
    is_filled: bool,
    /// Whether it is a formula that has shown no result so far.
    lacks_result: bool,
    findings: BTreeMap<usize, Findings>,
}

/// Fails if the sheets would take too much memory. Otherwise gives the findings by their sheet's number.
pub(super) fn survey_ods(content: impl BufRead) -> Result<BTreeMap<usize, Findings>> {
    let (mut reader, mut buffer, mut survey) =
        (quick_xml::Reader::from_reader(content), Vec::new(), Survey::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) => survey.open(&element),
            Event::End(element) => survey.close(element.name().as_ref()),
            Event::Text(text) => survey.add_text(text.len() as u64),
            Event::GeneralRef(_) => survey.add_text(4),
            Event::Eof => return Ok(survey.findings),
            _ => {}
        }
        if survey.bytes.saturating_add(survey.cell_bytes()) > WHOLE_LIMIT as u64 {
            return Err(unpacks_too_far());
        }
    }
}

impl Survey {
    fn cell_bytes(&self) -> u64 {
        self.extent.0.saturating_mul(self.extent.1).saturating_mul(CELL_BYTES)
    }

    fn add_text(&mut self, length: u64) {
        let copies = if self.is_filled { self.repeats.0 * self.repeats.1 } else { 0 };
        self.bytes = self.bytes.saturating_add(length.saturating_mul(copies));
    }

    fn open(&mut self, element: &BytesStart) {
        let attribute = |name: &str| element.try_get_attribute(name).ok().flatten().map(|found| found.value);
        // The formats allow no more rows, and the library cuts every count down to that or less.
        let count = |name: &str| {
            attribute(name).and_then(|value| value.parse().ok()).unwrap_or(1_u64).clamp(1, 1 << 20)
        };
        match element.name().as_ref() {
            "table:table-row" => (self.repeats.0, self.at.1) = (count("table:number-rows-repeated"), 0),
            "table:table-cell" | "table:covered-table-cell" => {
                self.repeats.1 = count("table:number-columns-repeated");
                let has_value = |name: &str| {
                    name.starts_with("office:") || name.ends_with(":value-type") || name == "table:formula"
                };
                self.is_filled = element
                    .attributes()
                    .with_checks(false)
                    .flatten()
                    .any(|found| has_value(found.key.as_ref()));
                if self.is_filled {
                    self.extent = (self.at.0 + self.repeats.0, self.extent.1.max(self.at.1 + self.repeats.1));
                    let texts =
                        ["table:formula", "office:string-value", "office:date-value", "office:time-value"];
                    self.add_text(
                        texts.into_iter().filter_map(attribute).map(|text| text.len() as u64).sum(),
                    );
                    self.lacks_result =
                        attribute("table:formula").is_some() && attribute("office:value-type").is_none();
                    let spans = ["table:number-rows-spanned", "table:number-columns-spanned"];
                    let [down, across] = spans.map(|name| count(name) as u32 - 1);
                    if down + across > 0 {
                        let start = (self.at.0 as u32, self.at.1 as u32);
                        let end = (start.0.saturating_add(down), start.1.saturating_add(across));
                        self.findings.entry(self.sheet).or_default().merged.push(Dimensions { start, end });
                    }
                }
            }
            "text:s" => self.add_text(count("text:c")),
            _ => self.add_text(1),
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "text:p" => self.lacks_result = false,
            "table:table-cell" | "table:covered-table-cell" => {
                if std::mem::take(&mut self.lacks_result) {
                    self.findings.entry(self.sheet).or_default().uncalculated.get_or_insert(self.at.0 + 1);
                }
                (self.at.1, self.is_filled) = (self.at.1 + self.repeats.1, false)
            }
            "table:table-row" => self.at.0 += self.repeats.0,
            "table:table" => {
                self.bytes = self.bytes.saturating_add(self.cell_bytes());
                (self.sheet, self.extent, self.at) = (self.sheet + 1, (0, 0), (0, 0));
            }
            _ => {}
        }
    }
}
