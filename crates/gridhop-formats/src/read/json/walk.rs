//! Finds the rows among a file's values.

use std::rc::Rc;

use super::geojson::{for_each_part, is_collection, is_feature};
use super::keys::{cell, follow, holds_objects};
use super::notes::Notes;
use super::shapes::{Shape, Shapes, columns_of_feature};
use super::tape::{Kind, Tape, Value};
use super::trail::{Container, Trail, Traits};
use crate::error::Result;
use crate::file_name::FileName;
use crate::message::{Location, Mention, Message};
use crate::names::quoted;
use crate::read::columns::{Expected, Fit, Row, RowMaker, RowSink, Slot, Warn};
use crate::read::text::{RECORD_LIMIT, record_too_long};

pub(super) struct Walk<'a> {
    file: &'a FileName,
    expected: &'a Expected<'a>,
    warn: Warn<'a>,
    sink: RowSink<'a>,
    maker: RowMaker<'a>,
    shapes: Shapes<'a>,
    notes: Notes,
    trail: Trail,
    /// Whether it waits to see which of the choices' sources the file has.
    is_surveying: bool,
    /// Where on the tape the values lie that rows took for their visits' ends. What holds one is no row itself.
    other_ends: Vec<usize>,
}

impl<'a> Walk<'a> {
    pub fn new(
        file: &'a FileName,
        expected: &'a Expected,
        maker: RowMaker<'a>,
        warn: Warn<'a>,
        sink: RowSink<'a>,
    ) -> Self {
        let shapes = Shapes::new(expected);
        let (is_surveying, (notes, trail)) = (shapes.is_undecided(), Default::default());
        Self { file, expected, warn, sink, maker, shapes, notes, trail, is_surveying, other_ends: Vec::new() }
    }

    /// Whether it must wait at `value`, with the parser at `offset`. An object past the limit is no row,
    /// so the walk goes into it.
    #[inline]
    fn waits_at(value: Value, offset: usize) -> bool {
        value.is_object() && value.open_since().is_some_and(|start| offset - start <= RECORD_LIMIT)
    }

    /// Goes as far as it can, and drops what it has passed. At the file's end, `offset` is `usize::MAX`.
    #[inline]
    pub fn advance(&mut self, tape: &mut Tape, offset: usize) -> Result<()> {
        let must_wait = self.is_surveying && offset <= RECORD_LIMIT;
        if must_wait || tape.get(0).is_none_or(|first| Self::waits_at(first, offset)) {
            return Ok(());
        }
        self.take_all(tape, offset)
    }

    fn take_all(&mut self, tape: &mut Tape, offset: usize) -> Result<()> {
        for for_coordinates in [true, false].into_iter().filter(|_| self.is_surveying) {
            for object in tape.values().filter(|value| value.is_object()) {
                if self.shapes.is_undecided() {
                    self.shapes.survey(object, for_coordinates);
                }
            }
        }
        self.is_surveying = false;
        let (mut place, mut columns) = (0, Vec::new());
        while let Some(value) = tape.get(place).filter(|&value| !Self::waits_at(value, offset)) {
            self.trail.go_to(value.depth(), &mut self.notes);
            place = self.take(value, &mut columns).map_err(|error| error.at_line(self.file, value.line()))?;
        }
        tape.drop_first(place);
        self.other_ends.clear();
        Ok(())
    }

    /// Returns the place of the next value to take.
    #[inline]
    fn take<'t>(&mut self, value: Value<'t>, columns: &mut Vec<Value<'t>>) -> Result<usize> {
        let parent = self.trail.container();
        let container = match (parent, value.kind()) {
            (Container::Features, _) => return self.take_feature(value, parent),
            (_, Kind::Null | Kind::Flag(_) | Kind::Number(_) | Kind::Text) => {
                self.notes.has_values |= !matches!(parent, Container::Collection | Container::Foreign);
                return Ok(value.place + 1);
            }
            (Container::Collection, Kind::Array) if value.key() == "features" => Container::Features,
            (Container::Collection, _) if value.key() == "features" => {
                return self.take_feature(value, parent);
            }
            (Container::Collection | Container::Foreign, _) => Container::Foreign,
            (_, Kind::Array) => Container::List,
            (_, Kind::Object) => return self.take_object(value, parent, columns),
        };
        self.trail.enter(value, container);
        Ok(value.place + 1)
    }

    fn take_object<'t>(
        &mut self,
        object: Value<'t>,
        parent: Container,
        columns: &mut Vec<Value<'t>>,
    ) -> Result<usize> {
        columns.clear();
        columns.extend(object.members());
        self.other_ends.retain(|&place| place > object.place);
        if self.other_ends.iter().any(|&place| columns.iter().any(|column| column.place == place)) {
            return object.end().ok_or_else(record_too_long);
        }
        let shape = self.shape_of(object, columns, None);
        if shape.as_ref().is_ok_and(|shape| !shape.may_be_geojson) {
            // The usual case needs no closer look.
        } else if is_collection(object) {
            self.notes.is_geojson = true;
            self.trail.enter(object, Container::Collection);
            return Ok(object.place + 1);
        } else if is_feature(object) {
            return self.take_feature(object, parent);
        }
        let shape = shape?;
        let found = |slot: &Slot| follow(columns[slot.column], &slot.path);
        let (mut row, binding) = (Row { line: object.line(), ..Row::default() }, &shape.binding);
        let has_container = std::cell::Cell::new(false);
        let coordinate = |slot: &Slot| match found(slot) {
            Some((value, _)) if value.is_object() || value.is_array() => {
                has_container.set(true);
                cell(None)
            }
            found => cell(found),
        };
        let placed = self.maker.place(&mut row, binding, coordinate);
        let is_row = !has_container.get() && placed?;
        if !is_row {
            self.pass_over(object, &shape, parent, columns);
            return Ok(object.place + 1);
        }
        let end = object.end().ok_or_else(record_too_long)?;
        self.maker.describe(&mut row, binding, |slot| cell(found(slot)))?;
        let layout = self.expected.layout;
        let coordinates =
            binding.coordinates.iter().map(|slot| (layout.name_of(slot.role), slot.title.as_str()));
        self.trail.note_row(object, coordinates, &mut self.notes);
        let (goes_in, has_new_keys) = self.shapes.look_into(object);
        shape.is_examined.update(|is_examined| is_examined && !has_new_keys);
        self.notes.add_row(&shape, Some(object), self.expected);
        if goes_in {
            let slots = binding.optional.iter().filter(|slot| slot.role.is_of_other_end());
            self.other_ends.extend(slots.filter_map(|slot| Some(found(slot)?.0.place)));
        }
        if goes_in || parent != Container::List {
            self.trail.enter(object, Container::Row);
        }
        row.keys = &self.trail.keys;
        (self.sink)(&row)?;
        Ok(if goes_in { object.place + 1 } else { end })
    }

    #[inline]
    fn shape_of(&mut self, object: Value, columns: &[Value], properties: Option<usize>) -> Result<Rc<Shape>> {
        let shape = self.shapes.of(object.depth(), columns.iter().copied(), properties);
        if !shape.as_ref().is_ok_and(|shape| shape.is_surveyed.replace(true)) && self.survey_late(object) {
            return self.shapes.of(object.depth(), columns.iter().copied(), properties);
        }
        shape
    }

    /// For a source that first appears after the walk has begun. True if there is one.
    #[cold]
    fn survey_late(&mut self, object: Value) -> bool {
        let sources =
            [true, false].map(|for_coordinates| self.shapes.survey(object, for_coordinates)).concat();
        for source in sources.iter().filter(|_| self.notes.rows > 0) {
            let words = format!(
                "{} first appears on line {}, so earlier rows were read without it; ",
                quoted(source),
                object.line()
            );
            (self.warn)(
                Message::from(words)
                    .text("name the file's stem in ")
                    .mention(Mention::set_to("column", "STEM:ROLE=SOURCE")),
            );
        }
        !sources.is_empty()
    }

    fn pass_over(&mut self, object: Value, shape: &Shape, parent: Container, columns: &[Value]) {
        let found_before = self.notes.found();
        if !self.trail.is_in_row() && !matches!(shape.fit, Fit::Lacks { has_ordinate: [false, false, _], .. })
        {
            self.notes.unplaced.add(object.key(), object.line());
        }
        self.notes.add_candidate(object, shape, parent == Container::List);
        // A name at the top of a file is the file's, unless that is just one record or one of many.
        let objects = columns.iter().filter(|column| column.is_object()).count();
        let is_whole_file = object.depth() == 0 && objects != 1 && self.trail.is_at_first_value();
        let notable = (shape.notable.iter()).find(|&&(column, bears_on_costs)| {
            (bears_on_costs || !is_whole_file) && !holds_objects(columns[column])
        });
        let notable = notable.map(|&(column, bears_on_costs)| (columns[column].key().into(), bears_on_costs));
        let numbers = columns.iter().filter(|column| matches!(column.kind(), Kind::Number(_))).count();
        let traits = Traits {
            seems_a_row: numbers > 1 || notable.is_some(),
            is_index: objects == columns.len(),
            notable,
        };
        self.trail.enter_object(object, found_before, traits);
    }

    fn take_feature(&mut self, feature: Value, parent: Container) -> Result<usize> {
        let end = feature.end().ok_or_else(record_too_long)?;
        // The geometry of a row whose coordinates were chosen is where they were chosen from.
        if self.trail.is_in_row() && self.shapes.has_chosen_coordinates() {
            return Ok(end);
        }
        self.notes.features += 1;
        let is_named = parent == Container::Object || parent == Container::Row;
        self.trail.keys.extend(is_named.then(|| feature.key().into()));
        self.rows_of_feature(feature).map_err(|error| error.at(Location::Feature(self.notes.features)))?;
        self.trail.keys.truncate(self.trail.keys.len() - usize::from(is_named));
        Ok(end)
    }

    fn rows_of_feature(&mut self, feature: Value) -> Result<()> {
        let (properties, columns) = columns_of_feature(feature);
        let shape = self.shape_of(feature, &columns, Some(properties))?;
        let (mut row, binding) = (Row { line: feature.line(), ..Row::default() }, &shape.binding);
        let cell_of = |slot: &Slot| cell(follow(columns[slot.column], &slot.path));
        self.maker.describe(&mut row, binding, cell_of)?;
        let is_placed = self.maker.place(&mut row, binding, cell_of)?;
        let (mut row, mut parts) = (Row { keys: &self.trail.keys, ..row }, 0);
        if is_placed {
            parts += 1;
            (self.sink)(&row)?;
        } else {
            for_each_part(feature, self.expected, &mut |ends| {
                let Some(ends) = ends else {
                    self.notes.skipped_features += 1;
                    return Ok(());
                };
                // A visit's other end comes from the properties.
                let count = self.expected.layout.ends();
                row.ends[..count].copy_from_slice(&ends[..count]);
                parts += 1;
                (self.sink)(&row)
            })?;
        }
        if parts > 0 {
            self.notes.add_row(&shape, feature.member("properties"), self.expected);
            let is_bare = feature.member("coordinates").is_some() && self.expected.layout.ends() == 1;
            let coordinates =
                [("x", "coordinates.0"), ("y", "coordinates.1")].into_iter().filter(|_| is_bare);
            self.trail.note_row(
                feature,
                coordinates.map(|(role, title)| (role.into(), title)),
                &mut self.notes,
            );
        }
        Ok(())
    }

    pub fn finish(mut self, tape: &mut Tape) -> Result<()> {
        self.advance(tape, usize::MAX)?;
        self.trail.finish(&mut self.notes);
        self.maker.finish();
        self.notes.finish(self.expected, self.warn).map_err(|error| error.in_file(self.file))
    }
}
