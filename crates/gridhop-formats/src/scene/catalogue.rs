use gridhop::TeleportKind;

use super::stored::StoredCatalogue;
use crate::error::{Error, Result};

/// Where a teleport came from, and what it is called.
#[derive(Clone, Copy, Debug)]
pub struct TeleportNote<'a> {
    pub kind: TeleportKind,
    pub file: Option<&'a str>,
    pub row: Option<u32>,
    pub name: Option<&'a str>,
}

/// The notes of all teleports. One without a name, in the row after the last one's, takes no memory.
#[derive(Clone, Default)]
pub(super) struct Catalogue {
    len: u32,
    /// The first teleport of each source, and its file.
    sources: Vec<(u32, Option<String>)>,
    /// The first teleport of each run of consecutive rows, and its row.
    runs: Vec<(u32, u32)>,
    /// Each teleport that has a name, and where that ends in `names`.
    named: Vec<(u32, u32)>,
    names: String,
}

impl Catalogue {
    /// The row of a teleport that was typed.
    pub const NO_ROW: u32 = u32::MAX;

    pub fn begin_source(&mut self, file: Option<String>) {
        self.sources.push((self.len, file));
    }

    pub fn add(&mut self, row: u32, name: &str) -> Result<()> {
        if self.runs.last().is_none_or(|&(first, its_row)| its_row.checked_add(self.len - first) != Some(row))
        {
            self.runs.push((self.len, row));
        }
        if !name.is_empty() {
            self.names.push_str(name);
            let end = u32::try_from(self.names.len())
                .map_err(|_| Error::limit("the names are past the limit of 4 GiB in all"))?;
            self.named.push((self.len, end));
        }
        self.len += 1;
        Ok(())
    }

    pub fn store(&self) -> StoredCatalogue {
        let Self { len, sources, runs, named, names } = self.clone();
        StoredCatalogue { teleports: len, sources, runs, named, names }
    }

    pub fn restore(StoredCatalogue { teleports, sources, runs, named, names }: StoredCatalogue) -> Self {
        Self { len: teleports, sources, runs, named, names }
    }

    pub fn note(&self, number: usize, kind: TeleportKind) -> TeleportNote<'_> {
        let (first, row) = *last_up_to(&self.runs, number);
        TeleportNote {
            kind,
            file: last_up_to(&self.sources, number).1.as_deref(),
            row: Some(row + (number as u32 - first)).filter(|&row| row != Self::NO_ROW),
            name: self
                .named
                .binary_search_by_key(&number, |named| named.0 as usize)
                .ok()
                .map(|place| self.name(place)),
        }
    }

    fn name(&self, place: usize) -> &str {
        let start = place.checked_sub(1).map_or(0, |before| self.named[before].1);
        &self.names[start as usize..self.named[place].1 as usize]
    }

    /// With their teleports' numbers.
    pub fn names(&self) -> impl Iterator<Item = (usize, &str)> {
        self.named.iter().enumerate().map(|(place, named)| (named.0 as usize, self.name(place)))
    }

    /// The teleports whose name fits, or whose file does, in order.
    pub fn numbers_where(
        &self,
        name_fits: impl Fn(&str) -> bool,
        file_fits: impl Fn(&str) -> bool,
    ) -> Vec<usize> {
        let mut numbers: Vec<_> =
            self.names().filter(|(_, name)| name_fits(name)).map(|named| named.0).collect();
        let ends = self.sources.iter().skip(1).map(|source| source.0).chain([self.len]);
        for ((first, file), end) in self.sources.iter().zip(ends) {
            if file.as_deref().is_some_and(&file_fits) {
                numbers.extend(*first as usize..end as usize);
            }
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

fn last_up_to<T>(starts: &[(u32, T)], number: usize) -> &(u32, T) {
    &starts[starts.partition_point(|start| start.0 as usize <= number) - 1]
}
