//! Words that users list, and the words of the rows to match them against.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::Result;
use crate::file_name::FileName;
use crate::host::{Listener, Opener};
use crate::message::{Mention, Message};
use crate::names::{key, quoted, suggestion};
use crate::read::read_names;

/// A sample of the words that rows had, to suggest from when a typed one matches none.
#[derive(Default)]
pub(super) struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    const MOST: usize = 20_000;

    pub fn note(&mut self, word: &str) {
        if self.0.len() < Self::MOST && !self.0.contains(word) {
            self.0.insert(word.into());
        }
    }

    pub fn suggestion(&self, word: &str) -> String {
        suggestion(word, self.0.iter().map(String::as_str))
    }
}

/// Names from files that list one a line, each with whether any row has had it.
pub(super) struct NameList {
    names: BTreeMap<String, (String, bool)>,
    seen: Vocabulary,
}

impl NameList {
    pub fn read(files: &[FileName], more: &[String], opener: &dyn Opener) -> Result<Self> {
        let mut names = more.to_vec();
        for file in files {
            names.extend(read_names(file, opener)?);
        }
        Ok(Self {
            names: names.into_iter().map(|name| (key(&name), (name, false))).collect(),
            seen: Vocabulary::default(),
        })
    }

    pub fn contains(&mut self, name: &str) -> bool {
        if self.names.is_empty() {
            return false;
        }
        self.seen.note(name);
        self.names.get_mut(&key(name)).map(|(_, matched)| *matched = true).is_some()
    }

    /// A line that begins with `#` and matches nothing is taken for a comment.
    pub fn warn_of_unmatched(&self, setting: &'static str, what: &str, listener: &dyn Listener) {
        const LISTED: usize = 10;
        let warn =
            |words: String| listener.warn(&Message::default().mention(Mention::of(setting)).text(words));
        let mut unmatched = self.names.values().filter(|(name, matched)| !matched && !name.starts_with('#'));
        for (name, _) in unmatched.by_ref().take(LISTED) {
            warn(format!(
                " lists {}, but no {what} has that name{}",
                quoted(name),
                self.seen.suggestion(name)
            ));
        }
        if let more @ 1.. = unmatched.count() {
            warn(format!(" lists {more} more names that no {what} has"));
        }
    }
}
