//! Finds the settings that no file had a use for.

use super::hints::{Given, Hints};
use super::reader::Reader;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Listener;
use crate::message::{Location, Mention, Message};
use crate::names::{key, listed, quoted};
use crate::read::{ColumnChoice, Layout};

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

impl Reader {
    /// A mistyped stem or source would otherwise leave a file as it is. What a world file says for the
    /// sake of other commands is passed over.
    pub(super) fn check_all_used(&self, stage: Stage, listener: &dyn Listener) -> Result<()> {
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

    fn has_read(&self, layout: Layout) -> bool {
        self.history().tables.iter().any(|(_, own, _)| *own == layout)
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
        let is_for_lists = [Layout::Targets, Layout::Queries].iter().any(|layout| layout.has_role(role));
        if hint.is_used()
            || stage == Stage::Loaded && is_for_lists
            || hint.stem.is_none() && source.is_empty()
            || !is_last_chance && Layout::is_visit_role(role) && !self.has_read(Layout::Targets)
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
        let message =
            located(format!("no file with a place for {role} has {}{columns}", quoted(source)).into());
        let mut unread =
            history.unread.iter().map(|&(_, layout)| layout).filter(|layout| layout.has_role(role));
        if !is_for_lists || is_last_chance || !columns.is_empty() && unread.clone().next().is_none() {
            return Err(Error::unknown(message));
        }
        // Other targets than the world file's were read, and a rule of theirs is missing.
        if Layout::is_visit_role(role) && unread.all(|layout| layout == Layout::Targets) {
            hint.mark_used();
            listener.warn(&message);
        }
        Ok(())
    }
}
