//! One sheet of an `.xlsx` or `.ods` workbook.

use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use zip::ZipArchive;

use super::ods_extent::{Findings, survey_ods};
use super::sheet::{HOW_TO_CALCULATE, RecordSink, Sheet, Traits, UNCALCULATED, damaged};
use crate::error::{Error, Result};
use crate::read::columns::{FORMATS, Warn};
use crate::read::input::{Input, WHOLE_LIMIT, unpacks_too_far};

pub(crate) fn is_workbook(input: &Input) -> bool {
    input.starts_with(b"PK\x03\x04")
}

pub(super) fn read_sheet(input: Input, warn: Warn, sink: RecordSink) -> Result<Traits> {
    let (name, file, part) = (input.name.clone(), input.file.clone(), input.part.clone());
    let mut sheet = Sheet::new(&name, warn, sink);
    let read = || {
        let mut content = Vec::new();
        input.into_stream().bytes.take(WHOLE_LIMIT as u64).read_to_end(&mut content)?;
        if content.len() == WHOLE_LIMIT {
            return Err(unpacks_too_far());
        }
        let mut archive = ZipArchive::new(Cursor::new(&content[..]))
            .map_err(|error| Error::invalid(format!("this zip file or workbook is damaged: {error}")))?;
        let has = |part: &str| {
            archive.file_names().flatten().any(|name| name.replace('\\', "/").eq_ignore_ascii_case(part))
        };
        let (is_xlsx, is_ods) = (has("xl/workbook.xml"), has("content.xml"));
        if !is_xlsx && !is_ods {
            let found =
                if has("xl/workbook.bin") { "an .xlsb workbook" } else { "a zip file, so unpack it first" };
            return Err(Error::invalid(format!("this is {found}; expected {FORMATS}")));
        }
        check_unpacked_size(&mut archive)?;
        if is_xlsx {
            let mut book = Xlsx::new(Cursor::new(&content[..])).map_err(damaged)?;
            let title = sheet.choose(book.sheets_metadata(), part.as_deref(), &file)?.1;
            sheet.merge(book.merge_cells_by_sheet_name(&title).map_err(damaged)?);
            let mut cells = book.worksheet_cells_reader(&title).map_err(damaged)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                let value = match (Data::from(cell.value), cell.formula) {
                    (Data::Empty, Some(_)) => Data::String(UNCALCULATED.into()),
                    (value, _) => value,
                };
                sheet.take(cell.pos, &value)?;
            }
        } else {
            let mut findings =
                survey_ods(io::BufReader::new(archive.by_name("content.xml").map_err(damaged)?))?;
            let mut book = Ods::new(Cursor::new(&content[..])).map_err(damaged)?;
            let (number, title) = sheet.choose(book.sheets_metadata(), part.as_deref(), &file)?;
            let Findings { merged, uncalculated } = findings.remove(&number).unwrap_or_default();
            sheet.merge(merged);
            if let Some(line) = uncalculated {
                let words = format!("a formula on line {line} has no saved result, and counts as empty");
                warn(format!("{words}; {HOW_TO_CALCULATE}").into());
            }
            let range = book.worksheet_range(&title).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                sheet.take((top + row as u32, left + column as u32), value)?;
            }
        }
        sheet.finish()
    };
    read().map_err(|error: Error| error.or_in_file(&name))
}

/// Unpacks everything once, as the sizes that a zip file states may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut left = WHOLE_LIMIT as u64;
    for number in 0..archive.len() {
        let part = archive.by_index(number).map_err(damaged)?;
        // The strings and the styles are held in memory, where they take several times their size.
        let name = part.name().map_err(damaged)?.to_ascii_lowercase();
        let weight = if name.contains("sharedstrings") || name.contains("styles") { 4 } else { 1 };
        let size = if part.size() > left {
            part.size()
        } else {
            io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?
        };
        left = left.checked_sub(size.saturating_mul(weight)).ok_or_else(unpacks_too_far)?;
    }
    Ok(())
}
