//! Names that have commas, in lists that commas separate.

use std::collections::{BTreeSet, HashMap};

use crate::names::key;

pub(super) struct CommaNames<'a> {
    /// Under the keys of their parts.
    names: HashMap<Vec<String>, &'a str>,
    /// How many parts they have.
    counts: BTreeSet<usize>,
}

impl<'a> CommaNames<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        /// A name with more is a sentence, and looking for it would be slow.
        const MOST_PARTS: usize = 8;
        let parts = |name: &str| name.split(',').map(|part| key(part.trim())).collect::<Vec<_>>();
        let names = names.filter(|name| (2..=MOST_PARTS).contains(&name.split(',').count()));
        let names: HashMap<_, _> = names.map(|name| (parts(name), name)).collect();
        Self { counts: names.keys().map(Vec::len).collect(), names }
    }

    /// Each run of `words` that spells a name becomes that name. The longest wins.
    pub fn rejoin(&self, words: Vec<&'a str>) -> Vec<&'a str> {
        if self.names.is_empty() {
            return words;
        }
        let keys: Vec<_> = words.iter().map(|word| key(word)).collect();
        let (mut joined, mut place) = (Vec::new(), 0);
        while place < words.len() {
            let name = |&count: &usize| Some((*self.names.get(keys.get(place..place + count)?)?, count));
            let (word, count) = self.counts.iter().rev().find_map(name).unwrap_or((words[place], 1));
            joined.push(word);
            place += count;
        }
        joined
    }
}
