//! What a walk has seen beside its rows, to be spoken of once it ends.

use std::collections::BTreeSet;

use super::keys::{is_number_at, sources};
use super::shapes::Shape;
use super::tape::Value;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::names::{counted, quoted};
use crate::read::columns::{
    Expected, Fit, Role, Warn, advise_axes, advise_columns, choice, is_same_title, source_is_absent,
    warn_of_unused,
};
use crate::read::number::is_number;

/// How many objects there are of some kind, and where the first is.
#[derive(Default)]
pub(super) struct Tally {
    count: usize,
    key: String,
    line: u64,
}

impl Tally {
    pub fn add(&mut self, key: &str, line: u64) {
        if self.count == 0 {
            (self.key, self.line) = (key.into(), line);
        }
        self.count += 1;
    }

    pub fn merge(&mut self, other: Self) {
        if self.count == 0 {
            *self = other;
        } else {
            self.count += other.count;
        }
    }

    fn first(&self) -> String {
        let under = if self.key.is_empty() { String::new() } else { format!("under {} ", quoted(&self.key)) };
        format!("the first is {under}on line {}", self.line)
    }
}

#[derive(Default)]
pub(super) struct Notes {
    pub rows: usize,
    pub features: usize,
    pub is_geojson: bool,
    /// Features, or parts of them, that are empty or of another kind.
    pub skipped_features: usize,
    /// Objects that seem meant as rows, but lack coordinates.
    pub unplaced: Tally,
    /// Rows that lie inside other rows.
    pub nested: Tally,
    /// About keys that no row can see, after the merit of its advice.
    pub outer_key: Option<(u8, Message)>,
    pub has_values: bool,
    /// The roles that some row fills, and the keys of rows that have none.
    filled: BTreeSet<Role>,
    unused: BTreeSet<String>,
    /// The first key that has a role's name but not the role, in a row where no other key has it.
    displaced: Option<(String, Role)>,
    /// While there is no row: how much the likeliest object looks like one, its keys, and what it lacks.
    likeliest: Option<(usize, Vec<String>, Role, [bool; 3])>,
    candidates: usize,
}

impl Notes {
    /// Past this many, a file is using its keys as data.
    const MOST_KEYS: usize = 1000;

    /// Grows with everything that is a row, or seems meant as one.
    pub fn found(&self) -> usize {
        self.rows + self.features + self.unplaced.count
    }

    fn fills(&self, role: Role) -> bool {
        self.filled.contains(&role)
    }

    /// `columns` is the row, or a feature's properties. Only the first of each shape is looked at.
    #[inline]
    pub fn add_row(&mut self, shape: &Shape, columns: Option<Value>, expected: &Expected) {
        self.rows += 1;
        if !shape.is_examined.replace(true) {
            self.examine(shape, columns, expected);
        }
    }

    #[cold]
    fn examine(&mut self, shape: &Shape, columns: Option<Value>, expected: &Expected) {
        self.filled.extend(shape.binding.optional.iter().map(|slot| slot.role.fills()));
        let has_role = |source: &String| {
            shape.binding.slots().any(|slot| {
                is_same_title(&slot.title, source) || slot.title.starts_with(&format!("{source}."))
            }) || expected.layout.role_of(source).is_some()
        };
        // As in Dynmap's "dim": "16x16".
        let is_size = |source: &String| {
            let sides = columns.and_then(|columns| columns.member(source)?.text().split_once('x'));
            sides.is_some_and(|(across, down)| is_number(across) && is_number(down))
        };
        let keys = columns.map(|columns| sources(columns, 1, false)).unwrap_or_default();
        if self.rows == 1 {
            expected.sources.replace(keys.clone());
        }
        let is_open = |role: Role| {
            !shape.binding.fills(role)
                && !expected.waives(role)
                && !matches!(role, Role::Ordinate { .. } | Role::Name | Role::Tags)
        };
        let free =
            shape.titles.iter().filter(|title| shape.binding.slots().all(|slot| slot.title != **title));
        let mut roles = free.filter_map(|title| Some((title.clone(), expected.layout.role_of(title)?)));
        self.displaced = self.displaced.take().or_else(|| roles.find(|&(_, role)| is_open(role)));
        let room = Self::MOST_KEYS.saturating_sub(self.unused.len());
        self.unused
            .extend(keys.into_iter().filter(|source| !has_role(source) && !is_size(source)).take(room));
    }

    /// An object that is no row. One with several numbers, in a list, is the best example of the file's keys.
    pub fn add_candidate(&mut self, object: Value, shape: &Shape, is_in_list: bool) {
        let Fit::Lacks { role, has_ordinate } = shape.fit else { return };
        self.candidates += 1;
        if self.rows > 0 || self.candidates > Self::MOST_KEYS {
            return;
        }
        let keys = sources(object, if is_in_list { 2 } else { 1 }, true);
        let is_number = |key: &&String| is_number_at(object, key);
        let numbers = keys.iter().filter(is_number).take(2).count();
        let ordinates = has_ordinate.iter().filter(|&&has| has).count();
        let is_record = is_in_list || object.members().filter(|member| member.is_object()).count() < 2;
        let score = 16 * ordinates + 4 * numbers + 2 * usize::from(is_record) + usize::from(is_in_list);
        if !keys.is_empty() && self.likeliest.as_ref().is_none_or(|likeliest| score > likeliest.0) {
            self.likeliest = Some((score, keys, role, has_ordinate));
        }
    }

    pub fn finish(self, expected: &Expected, warn: Warn) -> Result<()> {
        let layout = expected.layout;
        if self.rows == 0 && self.features == 0 && !self.is_geojson && self.has_values {
            return Err(Error::invalid(self.no_rows(expected)));
        }
        if self.skipped_features > 0 {
            let wanted = if layout.ends() == 2 { "a line" } else { "a point" };
            let features = counted(self.skipped_features, "feature");
            warn(format!("skipped {features} whose geometry is empty or not {wanted}").into());
        }
        if self.unplaced.count > 0 {
            let objects = counted(self.unplaced.count, "object");
            warn(format!("skipped {objects} without coordinates; {}", self.unplaced.first()).into());
        }
        if self.nested.count > 0 {
            let objects = counted(self.nested.count, "object");
            warn(format!("took {objects} inside other rows for rows too; {}", self.nested.first()).into());
        }
        self.outer_key.iter().for_each(|(_, warning)| warn(warning.clone()));
        if let Some((key, role)) = &self.displaced {
            let role = layout.name_of(*role);
            let words = format!(
                "the key {} is ignored, even in rows with no other {role}; to use it, pass ",
                quoted(key)
            );
            warn(Message::from(words).mention(choice(&role, key)));
        }
        let noun = if self.features > 0 { "property" } else { "key" };
        warn_of_unused(noun, self.unused.iter().map(String::as_str), |role| self.fills(role), expected, warn);
        let has_layer = [0, 1].map(|end| self.fills(Role::Layer { end }));
        if layout.ends() == 2 && has_layer[0] != has_layer[1] {
            let [has, lacks] = if has_layer[0] { ["layer1", "layer2"] } else { ["layer2", "layer1"] };
            let words =
                format!("rows have {has}, but none has {lacks}, so that end is on the unnamed layer; ");
            warn(Message::from(words).text("to put both on one, pass ").mention(choice("layer", has)));
        }
        Ok(())
    }

    fn no_rows(&self, expected: &Expected) -> Message {
        let Some((_, keys, role, has_ordinate)) = &self.likeliest else {
            let wanted = expected.layout.coordinates_in_words();
            return format!("no object has a number each for {wanted}; a row must be an object, not a list")
                .into();
        };
        let problem = Message::from(format!("no object has the key {}", expected.layout.name_of(*role)));
        match expected.columns.iter().find(|hint| hint.stem.is_some() && !hint.is_used()) {
            Some(hint) => source_is_absent(&hint.value.source, "keys", keys),
            None => advise_axes(&problem, *role, *has_ordinate)
                .unwrap_or_else(|| advise_columns(problem, "keys", keys, expected)),
        }
    }
}
