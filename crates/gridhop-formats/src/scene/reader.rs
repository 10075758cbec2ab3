//! Reads any source as the settings say, and finds the settings that no file had a use for.

use std::sync::{Mutex, MutexGuard, PoisonError};

use encoding_rs::Encoding;

use super::hints::{Given, Hints};
use super::source::{Source, stems_of};
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::{Host, Listener, Opener};
use crate::message::{Location, Mention, Message};
use crate::names::{counted, key, listed, quoted};
use crate::read::{
    Axes, ColumnChoice, DecimalMark, Expected, Input, Layout, RowSink, Separator, read_frame, read_rows,
};
use crate::settings::{Settings, WorldFile};

/// How many more files may come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The world's own files are read.
    Loaded,
    /// A question's files are read too, and other questions may follow.
    Asked,
    /// No more will be read.
    Done,
}

/// The settings that bear on every file.
pub(super) struct Reader {
    axes: Hints<Axes>,
    columns: Hints<ColumnChoice>,
    headers: Hints<Vec<String>>,
    separators: Hints<Separator>,
    encodings: Hints<&'static Encoding>,
    decimal_mark: Option<DecimalMark>,
    /// The width and the height of the unnamed layer's map.
    pub map_size: Option<[usize; 2]>,
    /// A question may read files, hence the lock.
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    /// The lists that the world file offers to questions, while they are not read.
    unread: Vec<(FileName, Layout)>,
    /// The first few tables that were read: the label, the layout and the columns.
    tables: Vec<(String, Layout, Vec<String>)>,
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
            history: Mutex::new(History { unread, tables: Vec::new() }),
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

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn open(&self, name: &FileName, opener: &dyn Opener) -> Result<Input> {
        let mut input = Input::open(name, opener)?;
        let hint = self.encodings.strongest(&stems_of(name, opener)?).inspect(|hint| hint.mark_used());
        input.encoding = hint.map(|hint| hint.value);
        Ok(input)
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

    pub fn read(&self, source: &Source, layout: Layout, host: Host, sink: RowSink) -> Result<()> {
        const REMEMBERED: usize = 8;
        let sources = match source {
            Source::File(file) => {
                let expected = self.expected(layout, &source.stems(host.opener)?);
                self.history().unread.retain(|(unread, _)| unread != file);
                read_rows(self.open(file, host.opener)?, &expected, host.listener, sink)?;
                expected.sources.into_inner()
            }
            Source::Frame(frame) => {
                let stem = key(&FileName::from(&frame.label).stem());
                let mut expected =
                    Expected { decimal_mark: Some(DecimalMark::Point), ..self.expected(layout, &[stem]) };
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
        if tables.len() < REMEMBERED
            && !tables.iter().any(|(label, own, _)| *own == layout && *label == source.label())
        {
            tables.push((source.label(), layout, sources));
        }
        Ok(())
    }

    /// A mistyped stem or source would otherwise leave a file as it is. What a world file says for the
    /// sake of other commands is passed over.
    pub fn check_all_used(&self, stage: Stage, listener: &dyn Listener) -> Result<()> {
        self.columns.given.iter().try_for_each(|given| self.check_column(given, stage, listener))?;
        if stage != Stage::Loaded {
            self.warn_of_unused(&self.axes, None, stage, listener);
            self.warn_of_unused(&self.encodings, None, stage, listener);
            self.warn_of_unused(
                &self.headers,
                Some("no table lacks a header; to replace one, give its file's stem"),
                stage,
                listener,
            );
            self.warn_of_unused(&self.separators, Some("no table has that separator"), stage, listener);
        }
        Ok(())
    }

    fn is_for_unread_list(&self, stem: &str) -> bool {
        let has_stem = |file: &FileName| {
            let parts = file.splits_at_hash().flat_map(|(file, part)| [file.stem(), part]);
            parts.chain([file.stem()]).any(|own| key(&own) == stem)
        };
        self.history().unread.iter().any(|(file, _)| has_stem(file))
    }

    /// `without_stem` is what to say of one for all files, if anything.
    fn warn_of_unused<T>(
        &self,
        hints: &Hints<T>,
        without_stem: Option<&str>,
        stage: Stage,
        listener: &dyn Listener,
    ) {
        for Given { typed, hint, origin } in hints.given.iter().filter(|given| !given.hint.is_used()) {
            let warning = match (&hint.stem, without_stem) {
                (Some(stem), _) if !self.is_for_unread_list(stem) => Message::default()
                    .mention(Mention::of(hints.setting))
                    .text(format!(" names the stem {}, but no table that was read has it", quoted(stem))),
                (None, Some(words)) if stage == Stage::Done && origin.is_none() => {
                    Message::from(words).at(Location::Setting(Mention::typed(hints.setting, typed)))
                }
                _ => continue,
            };
            hint.mark_used();
            listener.warn(&warning);
        }
    }

    fn check_column(&self, given: &Given<ColumnChoice>, stage: Stage, listener: &dyn Listener) -> Result<()> {
        let Given { typed, hint, origin } = given;
        let (ColumnChoice { role, source }, is_last_chance) =
            (&hint.value, stage == Stage::Done && origin.is_none());
        let is_for_lists = [Layout::Points, Layout::Queries].iter().any(|layout| layout.has_role(role));
        if hint.is_used()
            || stage == Stage::Loaded && is_for_lists
            || hint.stem.is_none() && source.is_empty()
        {
            return Ok(());
        }
        let located = |message: Message| {
            let message = message.at(Location::Setting(Mention::typed("column", typed)));
            origin.iter().cloned().fold(message, Message::at)
        };
        if let Some(stem) = &hint.stem {
            let message = located(
                format!("no file with the stem {} has a place for {role} and that source", quoted(stem))
                    .into(),
            );
            if is_last_chance || !is_for_lists {
                return Err(Error::unknown(message));
            } else if !self.is_for_unread_list(stem) {
                hint.mark_used();
                listener.warn(&message);
            }
            return Ok(());
        }
        let history = self.history();
        let could_have = history.tables.iter().filter(|(_, layout, _)| layout.has_role(role));
        let columns: String =
            could_have.map(|(label, _, sources)| format!("; {label} has {}", listed(sources))).collect();
        let may_come = columns.is_empty() || history.unread.iter().any(|(_, layout)| layout.has_role(role));
        if is_for_lists && !is_last_chance && may_come {
            return Ok(());
        }
        Err(Error::unknown(located(
            format!("no file with a place for {role} has {}{columns}", quoted(source)).into(),
        )))
    }
}
