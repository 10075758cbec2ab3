//! Every row of the targets, before any filter. A rule may name a row that comes later, or is left out.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::error::Result;
use crate::host::Host;
use crate::message::Location;
use crate::read::Row;
use crate::scene::lists::stems_as_tags;
use crate::scene::places::{ROW_LIMIT, check_count};
use crate::scene::source::Source;
use crate::scene::words::Words;

struct Entry {
    row: Row<'static>,
    /// The JSON keys on the way to it, which it shares with its neighbours.
    keys: Vec<Rc<str>>,
    source: usize,
}

pub(super) struct Roster<'a> {
    pub sources: &'a [Source],
    stems: Vec<Vec<String>>,
    entries: Vec<Entry>,
    /// The rows that are listed to be skipped, and so are done; later also the others of their groups.
    pub skipped: BTreeSet<usize>,
}

impl<'a> Roster<'a> {
    pub fn new(sources: &'a [Source], host: Host) -> Result<Self> {
        Ok(Self {
            sources,
            stems: stems_as_tags(sources, host)?,
            entries: Vec::new(),
            skipped: BTreeSet::new(),
        })
    }

    pub fn add(&mut self, row: &Row, source: usize) -> Result<()> {
        let earlier = self.entries.last().map_or(&[][..], |entry| &entry.keys);
        let shared = |(depth, key): (usize, &String)| {
            earlier
                .get(depth)
                .filter(|earlier| ***earlier == **key)
                .cloned()
                .unwrap_or_else(|| key.as_str().into())
        };
        let keys = row.keys.iter().enumerate().map(shared).collect();
        self.entries.push(Entry {
            row: Row { tags: row.tags.to_string().into(), ..row.without_tags() },
            keys,
            source,
        });
        check_count(self.entries.len(), ROW_LIMIT, "rows")
    }

    /// There are none if no rule needs them.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &Row<'static>> + Clone {
        self.entries.iter().map(|entry| &entry.row)
    }

    pub fn row(&self, number: usize) -> Option<&Row<'static>> {
        self.entries.get(number).map(|entry| &entry.row)
    }

    /// Those in which no row `has_it`.
    pub fn sources_without(&self, has_it: impl Fn(&Row) -> bool) -> Vec<&Source> {
        let with: BTreeSet<_> =
            self.entries.iter().filter(|entry| has_it(&entry.row)).map(|entry| entry.source).collect();
        self.sources
            .iter()
            .enumerate()
            .filter(|(number, _)| !with.contains(number))
            .map(|(_, source)| source)
            .collect()
    }

    pub fn location_of(&self, number: usize) -> Option<Location> {
        self.entries.get(number).map(|entry| self.sources[entry.source].location_of(entry.row.line))
    }

    /// For each word, the rows that it matches.
    pub fn matches(&self, words: &mut Words) -> Vec<Vec<usize>> {
        let mut matches = vec![Vec::new(); words.all.len()];
        if words.all.is_empty() {
            return matches;
        }
        let present = self.entries.iter().enumerate().filter(|(_, entry)| !entry.row.is_missing);
        let hits = present.map(|(number, Entry { row, keys, source })| {
            let keys: Vec<_> = keys.iter().map(|key| key.to_string()).collect();
            (
                number,
                words.hit_by_any(
                    &Row { keys: &keys, ..row.clone() },
                    row.ends_of_visit(),
                    &self.stems[*source],
                ),
            )
        });
        for (number, hits) in hits.collect::<Vec<_>>() {
            words.counting(&hits).for_each(|word| matches[word].push(number));
        }
        matches
    }
}
