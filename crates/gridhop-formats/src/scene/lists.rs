//! The lists that a question is about: targets, goals, origins and queries.

use gridhop::{Point, limits};

use super::model::Scene;
use super::places::Place;
use super::source::Source;
use super::vocabulary::{NameList, Vocabulary};
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::{Location, Mention};
use crate::names::{key, words_of};
use crate::read::Layout;
use crate::settings::Filter;

/// The most rows of a list of points or queries.
pub(super) const ROW_LIMIT: usize = 5_000_000;

impl Scene {
    /// The checked points of a list.
    pub fn read_places(&self, source: &Source, filter: &Filter, host: Host) -> Result<Vec<Place>> {
        self.read_at_most((ROW_LIMIT, "rows"), source, filter, host)
    }

    /// Likewise, but gives up as soon as there are more than any tour can have.
    pub fn read_targets(&self, source: &Source, filter: &Filter, host: Host) -> Result<Vec<Place>> {
        self.read_at_most((limits::OPEN_TARGETS, "targets"), source, filter, host)
    }

    fn read_at_most(
        &self,
        (limit, noun): (usize, &str),
        source: &Source,
        filter: &Filter,
        host: Host,
    ) -> Result<Vec<Place>> {
        let mut skipped = NameList::read(&filter.skip, &filter.skip_names, host.opener)?;
        let mut only: Vec<_> = filter.only.iter().map(|word| (key(word), word, false)).collect();
        let (mut places, mut seen, mut rows) = (Vec::new(), Vocabulary::default(), 0);
        self.reader.read(source, Layout::Points, host, &mut |row| {
            let mut wanted = only.is_empty();
            for word in words_of(row.name, row.tags).take(if wanted { 0 } else { usize::MAX }) {
                seen.note(&word);
                for (.., matched) in only.iter_mut().filter(|(key, ..)| *key == word) {
                    (wanted, *matched) = (true, true);
                }
            }
            if !skipped.contains(row.name) && wanted {
                if places.len() == limit {
                    return Err(Error::limit(format!("more than the limit of {limit} {noun}")));
                }
                let point = self.layers.point(row.ends[0], row.layers[0]);
                self.check(point).map_err(|error| {
                    if row.name.is_empty() {
                        error
                    } else {
                        error.at(Location::Place { name: row.name.into(), list: None })
                    }
                })?;
                places.push(Place { point, name: row.name.into(), row: rows });
            }
            rows += 1;
            Ok(())
        })?;
        if let Some((_, word, _)) = only.iter().find(|(.., matched)| !matched) {
            let message =
                format!("no row of {} has that name or tag{}", source.label(), seen.suggestion(word));
            return Err(Error::unknown(message).in_setting(Mention::typed("only", word)));
        }
        skipped.warn_of_unmatched("skip", "row", host.listener);
        Ok(places)
    }

    /// Checked pairs of a start and a goal.
    pub fn read_queries(&self, source: &Source, host: Host) -> Result<Vec<(Point, Point)>> {
        let mut queries = Vec::new();
        self.reader.read(source, Layout::Queries, host, &mut |row| {
            if queries.len() == ROW_LIMIT {
                return Err(Error::limit(format!("more than the limit of {ROW_LIMIT} queries")));
            }
            let [from, to] = [0, 1].map(|end| self.layers.point(row.ends[end], row.layers[end]));
            self.check(from).and_then(|()| self.check(to))?;
            queries.push((from, to));
            Ok(())
        })?;
        Ok(queries)
    }
}
