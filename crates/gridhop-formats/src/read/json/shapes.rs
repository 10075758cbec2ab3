//! An object's keys are its header. Most objects have the keys of the one before, so each set is bound once.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::geojson::is_feature;
use super::keys::follow;
use super::tape::Value;
use crate::error::Result;
use crate::read::columns::{Binding, Expected, Fit, Role, assign, likely_role};

pub(super) struct Shape {
    pub titles: Vec<String>,
    properties: Option<usize>,
    pub binding: Binding,
    pub fit: Fit,
    /// Whether a key is one that GeoJSON has, so that a closer look is needed.
    pub may_be_geojson: bool,
    /// If it is no row: the keys that a row would use or warn of, each with whether it bears on costs.
    pub notable: Vec<(usize, bool)>,
    /// Whether an object of this shape has been looked at for the choices' sources.
    pub is_surveyed: Cell<bool>,
    /// Whether a row that has this shape, or holds it, has been looked at for keys that are unused.
    pub is_examined: Cell<bool>,
}

pub(super) struct Shapes<'a> {
    expected: &'a Expected<'a>,
    /// For each of the expected choices, whether it holds for this file.
    holds: Vec<bool>,
    known: HashMap<String, Rc<Shape>>,
    /// The titles in `known`.
    size: usize,
    /// The last one at each depth, for objects and for features.
    last: Vec<[Option<Rc<Shape>>; 2]>,
}

/// A feature's columns are its properties, and then its own members, which only a choice can name.
pub(super) fn columns_of_feature(feature: Value<'_>) -> (usize, Vec<Value<'_>>) {
    let properties = feature.member("properties").filter(|properties| properties.is_object());
    let mut columns: Vec<_> = properties.into_iter().flat_map(Value::members).collect();
    let count = columns.len();
    // A few keys are compared sooner than hashed.
    let many: Option<HashSet<_>> = (count > 32).then(|| columns.iter().map(|column| column.key()).collect());
    let is_property = |key: &str| match &many {
        Some(keys) => keys.contains(key),
        None => properties.is_some_and(|properties| properties.member(key).is_some()),
    };
    columns.extend(feature.members().filter(|member| !is_property(member.key())));
    (count, columns)
}

#[inline]
fn has_keys<'t>(mut columns: impl Iterator<Item = Value<'t>>, titles: &[String]) -> bool {
    titles.iter().all(|title| columns.next().is_some_and(|column| column.has_key(title)))
        && columns.next().is_none()
}

impl<'a> Shapes<'a> {
    pub fn new(expected: &'a Expected) -> Self {
        let holds = expected.columns.iter().map(|hint| hint.is_binding()).collect();
        expected.columns.iter().filter(|hint| hint.value.source.is_empty()).for_each(|hint| hint.mark_used());
        Self { expected, holds, known: HashMap::new(), size: 0, last: Vec::new() }
    }

    /// Whether a choice holds only if the file turns out to have its source.
    pub fn is_undecided(&self) -> bool {
        self.holds.contains(&false)
    }

    pub fn has_chosen_coordinates(&self) -> bool {
        let mut choices = self.expected.columns.iter().zip(&self.holds);
        choices.any(|(hint, &holds)| {
            holds && !hint.value.source.is_empty() && hint.is_for_coordinate(self.expected.layout)
        })
    }

    /// Lets each choice hold whose source `object` has: one for a coordinate, or else, if the object is
    /// a row, one for any other role. Returns the sources that are new.
    pub fn survey(&mut self, object: Value, for_coordinates: bool) -> Vec<&'a str> {
        let mut found = Vec::new();
        for (number, hint) in self.expected.columns.iter().enumerate() {
            let source = hint.value.source.as_str();
            let has_source = || {
                let in_properties =
                    || follow(object.member("properties")?, source).filter(|_| is_feature(object));
                !source.is_empty() && follow(object, source).or_else(in_properties).is_some()
            };
            if (!self.holds[number] || !hint.is_used())
                && has_source()
                && hint.is_for_coordinate(self.expected.layout) == for_coordinates
                && (for_coordinates || is_feature(object) || self.is_row(object))
            {
                hint.mark_used();
                if !std::mem::replace(&mut self.holds[number], true) {
                    found.push(source);
                    self.forget();
                }
            }
        }
        found
    }

    /// One that has more coordinates than it should is a row too: a choice may be what puts that right.
    fn is_row(&mut self, object: Value) -> bool {
        self.of(object.depth(), object.members(), None).map_or(true, |shape| matches!(shape.fit, Fit::Whole))
    }

    /// For the objects within `row`: whether one may be a row or GeoJSON, and whether one has new keys.
    #[inline]
    pub fn look_into(&mut self, row: Value) -> (bool, bool) {
        let mut has_new_keys = false;
        for object in row.objects_within() {
            match self.of(object.depth(), object.members(), None) {
                Ok(shape) if matches!(shape.fit, Fit::Lacks { .. }) && !shape.may_be_geojson => {
                    has_new_keys |= !shape.is_examined.replace(true)
                }
                _ => return (true, has_new_keys),
            }
        }
        (false, has_new_keys)
    }

    fn forget(&mut self) {
        (self.known, self.size, self.last) = Default::default();
    }

    /// The shape of an object with these `columns`. A feature says how many of them are its `properties`.
    #[inline]
    pub fn of<'t>(
        &mut self,
        depth: usize,
        columns: impl Iterator<Item = Value<'t>> + Clone,
        properties: Option<usize>,
    ) -> Result<Rc<Shape>> {
        let (titles, side) = (columns.clone().map(Value::key), usize::from(properties.is_some()));
        if let Some(shape) = self.last.get(depth).and_then(|last| last[side].as_ref())
            && has_keys(columns.clone(), &shape.titles)
            && shape.properties == properties
        {
            return Ok(shape.clone());
        }
        let shape = self.look_up(titles, properties)?;
        self.last.resize(self.last.len().max(depth + 1), [None, None]);
        self.last[depth][side] = Some(shape.clone());
        Ok(shape)
    }

    #[inline(never)]
    fn look_up<'t>(
        &mut self,
        titles: impl Iterator<Item = &'t str> + Clone,
        properties: Option<usize>,
    ) -> Result<Rc<Shape>> {
        /// Past this many titles, a file is using its keys as data.
        const REMEMBERED: usize = 100_000;
        if self.size > REMEMBERED {
            self.forget();
        }
        let mut joined = properties.map(|count| count.to_string()).unwrap_or_default();
        titles.clone().for_each(|title| joined.extend(["\0", title]));
        let shape = match self.known.get(&joined).filter(|shape| titles.clone().eq(&shape.titles)) {
            Some(shape) => shape.clone(),
            None => {
                let shape = Rc::new(self.bind(titles.map(String::from).collect(), properties)?);
                self.size += shape.titles.len();
                self.known.insert(joined, shape.clone());
                shape
            }
        };
        Ok(shape)
    }

    fn bind(&self, titles: Vec<String>, properties: Option<usize>) -> Result<Shape> {
        /// An object with more keys is an index, not a record.
        const RECORD_KEYS: usize = 100;
        let layout = self.expected.layout;
        let choices = self.expected.columns.iter().zip(&self.holds).filter(|(_, holds)| **holds);
        let may_have =
            |column, role: Role| properties.is_none_or(|count| column < count && !role.is_ordinate());
        let slots = assign(&titles, layout, choices.map(|(hint, _)| &hint.value), may_have);
        let (binding, fit) = Binding::new(slots, self.expected)?;
        let note = |(column, title): (usize, &String)| {
            let own = || {
                binding
                    .optional
                    .iter()
                    .find(|slot| slot.column == column)
                    .map(|slot| layout.name_of(slot.role))
            };
            let is_open = |role| !matches!(role, Role::Name | Role::Tags) && !self.expected.waives(role);
            let role = own().or_else(|| likely_role(layout, title, is_open))?;
            Some((column, role != "name" && role != "tags"))
        };
        let may_be_record = matches!(fit, Fit::Lacks { .. }) && titles.len() <= RECORD_KEYS;
        let mut notable: Vec<_> =
            titles.iter().enumerate().filter(|_| may_be_record).filter_map(note).collect();
        notable.sort_by_key(|&(_, bears_on_costs)| !bears_on_costs);
        let may_be_geojson =
            titles.iter().any(|title| matches!(title.as_str(), "type" | "geometry" | "features"));
        let (is_surveyed, is_examined) = Default::default();
        Ok(Shape { titles, properties, binding, fit, may_be_geojson, notable, is_surveyed, is_examined })
    }
}
