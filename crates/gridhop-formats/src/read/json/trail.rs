//! The containers that a walk is in, and what they say about the rows in them.

use super::notes::{Notes, Tally};
use super::tape::Value;
use crate::message::Message;
use crate::names::quoted;
use crate::read::columns::choice;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Container {
    #[default]
    List,
    /// One that is no row.
    Object,
    Row,
    /// Only its features count.
    Collection,
    Features,
    /// Nothing in it counts.
    Foreign,
}

/// Of an object that is no row.
#[derive(Default)]
pub(super) struct Traits {
    /// A key of its own that a row would use, and whether that bears on costs.
    pub notable: Option<(String, bool)>,
    pub seems_a_row: bool,
    /// Whether all of its members are objects, as those of a list of rows are.
    pub is_index: bool,
}

#[derive(Default)]
struct Level {
    container: Container,
    line: u64,
    /// Whether it has a key in the trail.
    is_named: bool,
    is_in_row: bool,
    /// What the walk had found before it.
    found_before: usize,
    traits: Traits,
    member_rows: usize,
    /// Its members that are objects with nothing found in them.
    barren: Tally,
}

impl Level {
    #[inline]
    fn leave(self, key: &str, parent: &mut Self, notes: &mut Notes) {
        // Beside rows, an object with none in it is probably one whose keys are spelled otherwise.
        if self.member_rows > 0 && (self.container == Container::List || self.traits.is_index) {
            notes.unplaced.merge(self.barren);
        }
        if self.container != Container::Object {
            return;
        }
        if notes.found() == self.found_before {
            if parent.container == Container::List || self.traits.seems_a_row {
                parent.barren.add(key, self.line);
            }
        } else if let (Some((key, true)), None) = (self.traits.notable, &notes.outer_key) {
            let (key, line) = (quoted(&key), self.line);
            let words = format!("the key {key} on line {line} is ignored, as it lies outside the rows");
            notes.outer_key = Some((0, words.into()));
        }
    }
}

/// A web map's marker has an x and a y for its place, and others for how its icon is drawn.
fn merit_as_position(key: &str) -> u8 {
    let has = |words: &[&str]| {
        let is_at = |word: &str, piece: &[u8]| piece.eq_ignore_ascii_case(word.as_bytes());
        words.iter().any(|word| key.as_bytes().windows(word.len()).any(|piece| is_at(word, piece)))
    };
    if has(&["size", "anchor", "offset", "scale", "rotation"]) {
        0
    } else {
        1 + u8::from(has(&["pos", "point", "loc", "coord"]))
    }
}

#[derive(Default)]
pub(super) struct Trail {
    /// The values of a file with several are like those of a list.
    file: Level,
    /// How many of them have begun.
    values: usize,
    levels: Vec<Level>,
    /// The keys on the way here.
    pub keys: Vec<String>,
}

impl Trail {
    pub fn container(&self) -> Container {
        self.levels.last().unwrap_or(&self.file).container
    }

    pub fn is_at_first_value(&self) -> bool {
        self.values == 1
    }

    pub fn is_in_row(&self) -> bool {
        self.levels.last().is_some_and(|level| level.is_in_row)
    }

    #[inline]
    pub fn enter(&mut self, value: Value, container: Container) {
        let is_named = matches!(self.container(), Container::Object | Container::Row);
        self.keys.extend(is_named.then(|| value.key().into()));
        self.levels.push(Level {
            container,
            line: value.line(),
            is_named,
            is_in_row: container == Container::Row || self.is_in_row(),
            ..Level::default()
        });
    }

    pub fn enter_object(&mut self, object: Value, found_before: usize, traits: Traits) {
        self.enter(object, Container::Object);
        if let Some(level) = self.levels.last_mut() {
            (level.found_before, level.traits) = (found_before, traits);
        }
    }

    /// Call before each value.
    #[inline]
    pub fn go_to(&mut self, depth: usize, notes: &mut Notes) {
        self.values += usize::from(depth == 0);
        while self.levels.len() > depth
            && let Some(level) = self.levels.pop()
        {
            let key = self.keys.pop_if(|_| level.is_named).unwrap_or_default();
            level.leave(&key, self.levels.last_mut().unwrap_or(&mut self.file), notes);
        }
    }

    pub fn finish(&mut self, notes: &mut Notes) {
        self.go_to(0, notes);
        std::mem::take(&mut self.file).leave("", &mut Level::default(), notes);
    }

    /// Notes what is doubtful about where a row lies. `coordinates` are its roles and their sources.
    #[inline]
    pub fn note_row<'s>(
        &mut self,
        row: Value,
        coordinates: impl Iterator<Item = (String, &'s str)>,
        notes: &mut Notes,
    ) {
        let is_in_list_item = match &self.levels[..] {
            [.., list, _] => list.container == Container::List,
            _ => self.values > 1,
        };
        let level = self.levels.last_mut().unwrap_or(&mut self.file);
        level.member_rows += 1;
        if level.is_in_row {
            let own = Some(row.key()).filter(|key| !key.is_empty());
            notes.nested.add(own.or(self.keys.last().map(String::as_str)).unwrap_or_default(), row.line());
        } else if level.container == Container::Object
            && (level.traits.notable.is_some() || is_in_list_item && level.member_rows > 1)
            && let merit = merit_as_position(row.key())
            && notes.outer_key.as_ref().is_none_or(|(best, _)| merit > *best)
        {
            let beside = level
                .traits
                .notable
                .as_ref()
                .map_or("each other".into(), |(key, _)| format!("the {} beside them", quoted(key)));
            let words = format!(
                "objects such as {} on line {} are taken for rows, apart from {beside}",
                quoted(row.key()),
                row.line()
            );
            let mut choices = coordinates
                .filter(|_| merit > 0)
                .map(|(role, title)| choice(&role, &format!("{}.{title}", row.key())))
                .peekable();
            let lead = if choices.peek().is_some() {
                "; if they are parts of rows, name the part, as in "
            } else {
                ""
            };
            notes.outer_key = Some((merit, choices.fold(Message::from(words + lead), Message::mention)));
        }
    }
}
