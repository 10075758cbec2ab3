//! The containers that a walk is in, and what they say about the rows in them.

use super::notes::{Notes, Tally};
use super::tape::Value;
use crate::message::Message;
use crate::names::quoted;
use crate::read::columns::choice;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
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

struct Frame {
    container: Container,
    line: u64,
    /// Whether it has a key in the trail.
    is_named: bool,
    is_in_row: bool,
    /// What the walk had found before it.
    found_before: usize,
    /// A key of its own that a row would use, and whether that bears on costs.
    notable: Option<(String, bool)>,
    member_rows: usize,
    /// Its members that are objects with nothing found in them.
    barren: Tally,
}

#[derive(Default)]
pub(super) struct Trail {
    frames: Vec<Frame>,
    /// The keys on the way here.
    pub keys: Vec<String>,
}

impl Trail {
    /// The values of a file with several are like those of a list.
    pub fn container(&self) -> Container {
        self.frames.last().map_or(Container::List, |frame| frame.container)
    }

    pub fn is_in_row(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.is_in_row)
    }

    #[inline]
    pub fn enter(&mut self, value: Value, container: Container) {
        let is_named = matches!(self.container(), Container::Object | Container::Row);
        self.keys.extend(is_named.then(|| value.key().into()));
        self.frames.push(Frame {
            container,
            line: value.line(),
            is_named,
            is_in_row: container == Container::Row || self.is_in_row(),
            found_before: 0,
            notable: None,
            member_rows: 0,
            barren: Tally::default(),
        });
    }

    pub fn enter_object(&mut self, object: Value, found_before: usize, notable: Option<(String, bool)>) {
        self.enter(object, Container::Object);
        if let Some(frame) = self.frames.last_mut() {
            (frame.found_before, frame.notable) = (found_before, notable);
        }
    }

    #[inline]
    pub fn leave_to(&mut self, depth: usize, notes: &mut Notes) {
        while self.frames.len() > depth
            && let Some(frame) = self.frames.pop()
        {
            self.keys.truncate(self.keys.len() - usize::from(frame.is_named));
            let has_found = notes.found() > frame.found_before;
            match (frame.container, self.frames.last_mut(), frame.notable) {
                // Beside rows, an object with none in it is probably one whose keys are spelled otherwise.
                (Container::List, ..) if frame.member_rows > 0 => notes.unplaced.merge(frame.barren),
                (Container::Object, Some(parent), _) if !has_found => parent.barren.add(1, frame.line),
                (Container::Object, Some(_), Some((key, true))) if notes.outer_key.is_none() => {
                    let (key, line) = (quoted(&key), frame.line);
                    let words =
                        format!("the key {key} on line {line} is ignored, as it lies outside the rows");
                    notes.outer_key = Some(words.into());
                }
                _ => {}
            }
        }
    }

    /// Notes what is doubtful about where a row lies. `coordinates` are its roles and their sources.
    #[inline]
    pub fn note_row<'s>(
        &mut self,
        row: Value,
        coordinates: impl Iterator<Item = (String, &'s str)>,
        notes: &mut Notes,
    ) {
        let is_in_list_item = matches!(&self.frames[..], [.., list, _] if list.container == Container::List);
        let Some(frame) = self.frames.last_mut() else { return };
        frame.member_rows += 1;
        if frame.is_in_row {
            if notes.nested.0.count == 0 {
                let own = Some(row.key()).filter(|key| !key.is_empty());
                notes.nested.1 = own.or(self.keys.last().map(String::as_str)).unwrap_or_default().into();
            }
            notes.nested.0.add(1, row.line());
        } else if frame.container == Container::Object
            && notes.outer_key.is_none()
            && (frame.notable.is_some() || is_in_list_item && frame.member_rows > 1)
        {
            let beside = frame
                .notable
                .as_ref()
                .map_or("each other".into(), |(key, _)| format!("the {} beside them", quoted(key)));
            let words = format!(
                "objects such as {} on line {} are taken for rows, apart from {beside}",
                quoted(row.key()),
                row.line()
            );
            let mut choices =
                coordinates.map(|(role, title)| choice(&role, &format!("{}.{title}", row.key()))).peekable();
            let lead = if choices.peek().is_some() {
                "; if they are parts of rows, name the part, as in "
            } else {
                ""
            };
            notes.outer_key = Some(choices.fold(Message::from(words + lead), Message::mention));
        }
    }
}
