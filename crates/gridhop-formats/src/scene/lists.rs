//! The lists that a question is about: targets, goals, origins and queries.

use std::path::PathBuf;

use gridhop::{Point, limits};

use super::model::Scene;
use super::places::Place;
use super::source::Source;
use super::vocabulary::{NameList, Vocabulary};
use crate::error::Result;
use crate::fault;
use crate::host::Listener;
use crate::names::{key, quoted, words_of};
use crate::read::Layout;

/// The most rows of a list of points or queries.
pub(super) const ROW_LIMIT: usize = 5_000_000;

/// Which rows of a list count. Neither filter changes a row's number.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Filter {
    /// Keep only the rows with this name or tag
    #[cfg_attr(feature = "clap", arg(long, value_name = "WORD"))]
    pub only: Vec<String>,
    /// Leave out the rows named in this file, one a line
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub skip: Vec<PathBuf>,
    #[cfg_attr(feature = "clap", arg(skip))]
    pub skip_names: Vec<String>,
}

impl Scene {
    /// The checked points of a list.
    pub fn read_places(
        &self,
        source: &Source,
        filter: &Filter,
        listener: &dyn Listener,
    ) -> Result<Vec<Place>> {
        self.read_at_most((ROW_LIMIT, "rows"), source, filter, listener)
    }

    /// Likewise, but gives up as soon as there are more than any tour can have.
    pub fn read_targets(
        &self,
        source: &Source,
        filter: &Filter,
        listener: &dyn Listener,
    ) -> Result<Vec<Place>> {
        self.read_at_most((limits::OPEN_TARGETS, "targets"), source, filter, listener)
    }

    fn read_at_most(
        &self,
        (limit, noun): (usize, &str),
        source: &Source,
        filter: &Filter,
        listener: &dyn Listener,
    ) -> Result<Vec<Place>> {
        let mut skipped = NameList::read(&filter.skip, &filter.skip_names)?;
        let mut only: Vec<_> = filter.only.iter().map(|word| (key(word), word, false)).collect();
        let (mut places, mut seen, mut rows) = (Vec::new(), Vocabulary::default(), 0);
        self.reader.read(source, Layout::Points, listener, &mut |row| {
            let mut wanted = only.is_empty();
            for word in words_of(row.name, row.tags).take(if wanted { 0 } else { usize::MAX }) {
                seen.note(&word);
                for (.., matched) in only.iter_mut().filter(|(key, ..)| *key == word) {
                    (wanted, *matched) = (true, true);
                }
            }
            if !skipped.contains(row.name) && wanted {
                if places.len() == limit {
                    return Err(fault!("more than the limit of {limit} {noun}"));
                }
                let point = self.layers.point(row.ends[0], row.layers[0]);
                self.check(point).map_err(|error| {
                    if row.name.is_empty() { error } else { error.within(quoted(row.name)) }
                })?;
                places.push(Place { point, name: row.name.into(), row: rows });
            }
            rows += 1;
            Ok(())
        })?;
        if let Some((_, word, _)) = only.iter().find(|(.., matched)| !matched) {
            return Err(fault!(
                "--only {}: no row of {} has that name or tag{}",
                quoted(word),
                source.label(),
                seen.suggestion(word)
            ));
        }
        skipped.warn_of_unmatched("--skip", "row", listener);
        Ok(places)
    }

    /// Checked pairs of a start and a goal.
    pub fn read_queries(&self, source: &Source, listener: &dyn Listener) -> Result<Vec<(Point, Point)>> {
        let mut queries = Vec::new();
        self.reader.read(source, Layout::Queries, listener, &mut |row| {
            if queries.len() == ROW_LIMIT {
                return Err(fault!("more than the limit of {ROW_LIMIT} queries"));
            }
            let [from, to] = [0, 1].map(|end| self.layers.point(row.ends[end], row.layers[end]));
            self.check(from).and_then(|()| self.check(to))?;
            queries.push((from, to));
            Ok(())
        })?;
        Ok(queries)
    }
}
