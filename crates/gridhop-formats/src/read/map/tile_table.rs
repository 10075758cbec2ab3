//! A CSV of tile numbers, as level editors export.

use gridhop::Map;

use super::canvas::{Canvas, PLAIN, WALL, WALLS_ONLY};
use super::legend::{Legend, Symbol};
use super::tile_data::without_flips;
use super::verdicts::Verdicts;
use crate::error::{Error, Result};
use crate::names::quoted;
use crate::read::columns::{Separator, Warn};
use crate::read::number::is_number;
use crate::read::table::{Record, Splitter, USUAL_SEPARATORS};
use crate::read::text::Text;

const FILL_THEM: &str = "write 0 in each cell of open ground";

/// Editors write a flipped tile as a signed or an unsigned 32-bit number.
fn tile(field: &str) -> Option<i64> {
    let as_whole = || field.replace(',', ".").parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    match field.parse::<i64>().ok().or_else(|| as_whole().map(|number| number as i64))? {
        small @ -0xffff..0 => Some(small),
        stored @ -0x8000_0000..=0xffff_ffff => Some(without_flips(stored as u32).into()),
        _ => None,
    }
}

/// Without the empty ones at its end, as some editors end each row with a separator.
fn filled(record: &Record) -> impl ExactSizeIterator<Item = &str> {
    let count = record.fields().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    record.fields().take(count)
}

/// The separator, if the text is a table of tiles and not a map of letters.
pub(super) fn tile_separator(text: &Text) -> Option<Separator> {
    let lines: Vec<_> =
        text.head().split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).take(8).collect();
    let first = lines.first()?.to_ascii_lowercase();
    if first.bytes().all(|byte| b".#".contains(&byte))
        || ["type", "width", "height"].iter().any(|word| first.starts_with(word))
    {
        return None;
    }
    let mut record = Record::default();
    let fits = |&separator: &Separator| {
        let mut splitter = Splitter::new(separator);
        lines.iter().any(|line| {
            splitter.split(0, line, &mut record);
            filled(&record).len() > 1
                && filled(&record).all(|field| field.is_empty() || tile(field).is_some())
        })
    };
    let is_table = ["csv", "tsv"].iter().any(|ending| text.file().has_ending(ending));
    USUAL_SEPARATORS
        .into_iter()
        .chain([Separator::Blanks])
        .find(fits)
        .or(is_table.then_some(USUAL_SEPARATORS[0]))
}

pub(super) fn read_tile_table(text: Text, separator: Separator, legend: &Legend, warn: Warn) -> Result<Map> {
    let (file, mut splitter, mut record) = (text.file().clone(), Splitter::new(separator), Record::default());
    // Whether 0 is a wall is known only once a -1 turns up, so its cells are kept apart.
    let (mut canvas, mut zeros, mut has_minus_one) = (legend.canvas(0), Canvas::new(0, &WALLS_ONLY), false);
    let (mut verdicts, mut title, mut gap) = (Verdicts::new(), None, None);
    let zero_is_open_by_format = !legend.covers_all() && !legend.has_key(Symbol::Tile(0));
    text.for_each_line(|number, line| {
        splitter.split(number, line, &mut record);
        let (cells, y) = (filled(&record).len(), canvas.height());
        if cells == 0 && y > 0 && record.fields().len() >= canvas.width().max(2) {
            gap.get_or_insert(number);
        }
        if cells == 0 || record.fields().next().is_some_and(|first| first.starts_with("# ")) {
            return Ok(());
        } else if y == 0 && !filled(&record).any(is_number) {
            title = Some((quoted(line), cells));
            return Ok(());
        } else if let Some(gap) = gap {
            return Err(Error::invalid(format!("the cells on line {gap} are all empty; {FILL_THEM}")));
        } else if y == 0 {
            if let Some((title, _)) = title.as_ref().filter(|&&(_, width)| width == cells && width > 1) {
                warn(format!("{title} is taken for a title, so the map's row 0 is line {number}").into());
            }
            (canvas, zeros) = (legend.canvas(cells), Canvas::new(cells, &WALLS_ONLY));
        } else if cells != canvas.width() {
            return Err(Error::invalid(format!(
                "this row has {cells} cells, but the map is {} wide",
                canvas.width()
            )));
        }
        canvas.grow_to(y + 1, PLAIN).and(zeros.grow_to(y + 1, PLAIN))?;
        for (x, field) in filled(&record).enumerate() {
            let tile = tile(field).ok_or_else(|| {
                let advice = if field.is_empty() { format!("; {FILL_THEM}") } else { String::new() };
                Error::invalid(format!("column {}: {} is not a tile's number{advice}", x + 1, quoted(field)))
            })?;
            let judge = || Ok::<_, Error>(legend.says_or(Symbol::Tile(tile), !matches!(tile, -1 | 0)));
            canvas.set(x, y, verdicts.kind(tile as u32, judge)?);
            zeros.set(x, y, if tile == 0 { WALL } else { PLAIN });
            has_minus_one |= tile == -1;
        }
        Ok(())
    })?;
    if has_minus_one && zero_is_open_by_format {
        canvas.add_walls(&zeros);
    }
    match title.filter(|_| canvas.height() == 0) {
        Some((title, _)) => {
            Err(Error::invalid(format!("a map in a table holds tiles' numbers, but this begins {title}")))
        }
        None => canvas.into_map(),
    }
    .map_err(|error| error.in_file(&file))
}
