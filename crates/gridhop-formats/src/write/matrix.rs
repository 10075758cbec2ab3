//! A matrix as CSV, a row at a time.

use std::io::{self, Write};

use super::decimal::push_decimal;
use super::tables::{text, write_rows};
use crate::scene::Place;

pub struct MatrixWriter<'a> {
    out: &'a mut dyn Write,
    /// Until the header is written. It waits for the first row, so that a refusal leaves no output.
    destinations: Option<&'a [Place]>,
    line: Vec<u8>,
}

fn label(place: &Place) -> String {
    place.given_name().map_or_else(|| place.row.to_string(), text)
}

impl<'a> MatrixWriter<'a> {
    pub fn new(out: &'a mut dyn Write, destinations: &'a [Place]) -> Self {
        Self { out, destinations: Some(destinations), line: Vec::new() }
    }

    /// Does nothing the second time.
    pub fn write_header(&mut self) -> io::Result<()> {
        let Some(destinations) = self.destinations.take() else { return Ok(()) };
        let titles = std::iter::once(String::new()).chain(destinations.iter().map(label));
        write_rows(self.out, std::iter::once(titles))
    }

    /// Infinity is no way. The line is put together here, as `csv` would look through each number for a reason to
    /// quote it.
    pub fn write_row(&mut self, origin: &Place, costs: &[f64]) -> io::Result<()> {
        self.write_header()?;
        let (line, label) = (&mut self.line, label(origin));
        line.clear();
        match label.contains([',', '"']) {
            true => write!(line, "\"{}\"", label.replace('"', "\"\""))?,
            false => line.extend_from_slice(label.as_bytes()),
        }
        for &cost in costs {
            line.push(b',');
            if cost.is_finite() {
                push_decimal(line, cost);
            }
        }
        line.push(b'\n');
        self.out.write_all(line)
    }
}
