//! Reads any source as the settings say.

use std::sync::{Mutex, MutexGuard, PoisonError};

use encoding_rs::Encoding;

use super::hints::{Hints, Titles};
use super::source::{Source, stems_of};
use crate::error::Result;
use crate::file_name::FileName;
use crate::host::{Host, Opener};
use crate::message::{Location, Message};
use crate::names::counted;
use crate::read::{
    Axes, ColumnChoice, CostSink, DecimalMark, Expected, ExpectedCosts, Input, Layout, Preview, RowSink,
    Separator, preview_rows, read_cost_table, read_frame, read_rows,
};
use crate::settings::{Settings, WorldFile};

/// The settings that bear on every file.
pub(super) struct Reader {
    pub axes: Hints<Axes>,
    pub columns: Hints<ColumnChoice>,
    pub headers: Hints<Titles>,
    pub separators: Hints<Separator>,
    pub encodings: Hints<&'static Encoding>,
    decimal_mark: Option<DecimalMark>,
    /// The width and the height of the unnamed layer's map.
    pub map_size: Option<[usize; 2]>,
    /// A question may read files, hence the lock.
    history: Mutex<History>,
}

#[derive(Default)]
pub(super) struct History {
    /// The lists that the world file offers to questions, while they are not read.
    pub unread: Vec<(FileName, Layout)>,
    /// The first few tables that were read, and the first of each layout: the label, the layout and the columns.
    pub tables: Vec<(String, Layout, Vec<String>)>,
    pub link_files: Vec<FileName>,
}

/// A list of titles is an easy slip for one header with commas in it.
fn headers_of(typed: &[String]) -> Vec<String> {
    let are_titles = typed.len() > 1 && !typed.iter().any(|title| title.contains([',', '=']));
    if are_titles { vec![typed.join(",")] } else { typed.into() }
}

impl Reader {
    pub fn new(settings: &Settings, world_file: Option<&WorldFile>) -> Result<Self> {
        let unread = world_file.map(|file| file.questions.with_layouts()).unwrap_or_default();
        Ok(Self {
            axes: Hints::parse(&settings.axes, world_file)?,
            columns: Hints::parse(&settings.column, world_file)?,
            headers: Hints::parse(&headers_of(&settings.header), world_file)?,
            separators: Hints::parse(&settings.separator, world_file)?,
            encodings: Hints::parse(&settings.encoding, world_file)?,
            decimal_mark: settings.decimal_mark,
            map_size: None,
            history: Mutex::new(History { unread, ..History::default() }),
        })
    }

    /// Those from which it was made.
    pub fn settings(&self) -> Settings {
        Settings {
            axes: self.axes.typed(),
            column: self.columns.typed(),
            header: self.headers.typed(),
            separator: self.separators.typed(),
            encoding: self.encodings.typed(),
            decimal_mark: self.decimal_mark,
            ..Settings::default()
        }
    }

    /// For a world whose files were read long ago.
    pub fn mark_all_used(&self) {
        self.axes.mark_all_used();
        self.columns.mark_all_used();
        self.headers.mark_all_used();
        self.separators.mark_all_used();
        self.encodings.mark_all_used();
    }

    pub fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn open(&self, name: &FileName, opener: &dyn Opener) -> Result<Input> {
        let mut input = Input::open(name, opener)?;
        let stems = stems_of(&input.file, input.part.as_deref());
        let hint = self.encodings.strongest(&stems).inspect(|hint| hint.mark_used());
        input.encoding = hint.map(|hint| hint.value);
        Ok(input)
    }

    /// Whether a column that describes a visit is asked for.
    pub fn asks_for_visits(&self) -> bool {
        self.columns.given.iter().any(|given| Layout::is_visit_role(&given.hint.value.role))
    }

    /// Returns its labels.
    pub fn read_costs(
        &self,
        file: &FileName,
        size: usize,
        host: Host,
        sink: CostSink,
    ) -> Result<[Vec<String>; 2]> {
        let input = self.open(file, host.opener)?;
        let separator = self.separators.strongest(&stems_of(&input.file, input.part.as_deref()));
        read_cost_table(
            input,
            &ExpectedCosts { size, separator, decimal_mark: self.decimal_mark },
            host.listener,
            sink,
        )
    }

    fn expected(&self, layout: Layout, stems: &[String]) -> Expected<'_> {
        let mut columns = self.columns.for_file(stems);
        columns.retain(|hint| layout.has_role(&hint.value.role));
        Expected {
            layout,
            axes: self.axes.strongest(stems).inspect(|hint| hint.mark_used()).map(|hint| hint.value),
            decimal_mark: self.decimal_mark,
            columns,
            header: self.headers.strongest(stems),
            separator: self.separators.strongest(stems),
            map_size: self.map_size,
            sources: Default::default(),
        }
    }

    pub fn preview(&self, file: &FileName, layout: Layout, opener: &dyn Opener) -> Result<Preview> {
        let input = self.open(file, opener)?;
        let expected = self.expected(layout, &stems_of(&input.file, input.part.as_deref()));
        preview_rows(input, &expected)
    }

    pub fn read(&self, source: &Source, layout: Layout, host: Host, sink: RowSink) -> Result<()> {
        const REMEMBERED: usize = 8;
        let sources = match source {
            Source::File(file) => {
                let input = self.open(file, host.opener)?;
                let mut expected = self.expected(layout, &stems_of(&input.file, input.part.as_deref()));
                // A tour of the links' own entrances does not go through each for free.
                if layout == Layout::Targets && self.history().link_files.contains(file) {
                    expected.columns.retain(|hint| !hint.renames_second_ends());
                }
                self.history().link_files.extend((layout == Layout::Links).then(|| file.clone()));
                self.history().unread.retain(|(unread, _)| unread != file);
                read_rows(input, &expected, host.listener, sink)?;
                expected.sources.into_inner()
            }
            Source::Frame(frame) => {
                let stems = stems_of(&FileName::from(&frame.label), None);
                let mut expected =
                    Expected { decimal_mark: Some(DecimalMark::Point), ..self.expected(layout, &stems) };
                let warn =
                    |warning: Message| host.listener.warn(&warning.at(Location::File((&frame.label).into())));
                let mut missing = None;
                read_frame(frame, &mut expected, &warn, &mut |row| {
                    if row.is_missing {
                        missing.get_or_insert((row.line, 0)).1 += 1;
                    }
                    sink(row)
                })?;
                if let Some((first, count)) = missing {
                    let words =
                        format!("left out {} without coordinates, from this one on", counted(count, "row"));
                    host.listener.warn(&Message::from(words).at(source.location_of(first)));
                }
                expected.sources.into_inner()
            }
            Source::Rows { rows, .. } => {
                return rows.iter().enumerate().try_for_each(|(index, row)| {
                    sink(&row.as_row(index)).map_err(|error| error.at(source.location_of(index as u64)))
                });
            }
        };
        let tables = &mut self.history().tables;
        if (tables.len() < REMEMBERED || tables.iter().all(|(_, own, _)| *own != layout))
            && !tables.iter().any(|(label, own, _)| *own == layout && *label == source.label())
        {
            tables.push((source.label(), layout, sources));
        }
        Ok(())
    }
}
