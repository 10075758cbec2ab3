//! Cells to a row.

use std::borrow::Cow;
use std::rc::Rc;

use super::advice::choice;
use super::binding::{Binding, Slot};
use super::packed::Unpacker;
use super::role::{Layout, Role, normalise};
use super::row::{Row, Warn};
use super::visit::VisitRole;
use crate::error::{Error, Result};
use crate::message::{Location, Message};
use crate::names::{counted, key, quoted};
use crate::read::number::{Numbers, not_a_number, parse_flag};
use crate::read::text::Meter;

pub(crate) enum Cell<'a> {
    /// Trimmed. An absent value is empty.
    Text(&'a str),
    /// One that its format stores as a number, so that no decimal mark applies.
    Number(f64),
    /// One of the items of a packed text.
    Item(&'a str, usize),
    /// A JSON value that no cell could hold, as text. Its commas are never decimal marks.
    Spelled(String),
}

/// Such as `#N/A`, `#REF!` or `#NAME?` in any language, or the `###` of a column that is too narrow.
pub(crate) fn is_spreadsheet_error(text: &str) -> bool {
    const WITHOUT_A_MARK: [&str; 6] = ["NV", "BRAK", "YOK", "HIÁNYZIK", "NEDOSTUPNÝ", "NENÍ_K_DISPOZICI"];
    let Some(word) = text.strip_prefix('#') else {
        return text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    };
    let is_shouted =
        word.contains(char::is_alphabetic) && !word.contains(|c: char| c.is_lowercase() || c == ' ');
    let is_abbreviation = word.contains('/') && word.chars().count() <= 4;
    let is_marked = word.ends_with(['!', '?']) || is_abbreviation || WITHOUT_A_MARK.contains(&word);
    is_shouted && is_marked || !word.is_empty() && word.bytes().all(|byte| byte == b'#')
}

fn is_one_way_in_words(text: &str) -> Option<bool> {
    match normalise(text).as_str() {
        "oneway" => Some(true),
        "twoway" | "both" | "bothways" => Some(false),
        _ => None,
    }
}

/// Makes the rows of one file.
pub(crate) struct RowMaker<'w> {
    layout: Layout,
    numbers: Numbers,
    meter: Rc<Meter>,
    /// How a message speaks of a title.
    location: fn(String) -> Location,
    warn: Warn<'w>,
    unpacker: Unpacker<'w>,
    /// The rows that leave `two_way` empty.
    undirected: usize,
    /// The x, y and z of the other end of the visit that is being read.
    other_end: [Option<f64>; 3],
}

impl<'w> RowMaker<'w> {
    pub fn new(
        layout: Layout,
        numbers: Numbers,
        meter: Rc<Meter>,
        location: fn(String) -> Location,
        warn: Warn<'w>,
    ) -> Self {
        let unpacker = Unpacker::new(numbers.stated(), warn);
        Self { layout, numbers, meter, location, warn, unpacker, undirected: 0, other_end: [None; 3] }
    }

    /// Lets a cell that is read later show how the file writes its numbers.
    pub fn preview(&mut self, cell: &Cell) {
        if let Cell::Text(text) = cell {
            self.numbers.preview(text);
        }
    }

    /// False if all of the coordinates are empty.
    #[inline]
    pub fn place<'a>(
        &mut self,
        row: &mut Row,
        binding: &Binding,
        cell: impl Fn(&Slot) -> Cell<'a>,
    ) -> Result<bool> {
        let (mut empty, mut is_placed) = (None, false);
        for (number, slot) in binding.coordinates.iter().enumerate() {
            let cell = cell(slot);
            if let Cell::Item(text, _) = cell {
                self.unpacker.compare(number, text);
            }
            match self.number(cell).map_err(|error| self.blame(slot, error))? {
                Some(value) => {
                    (row.ends[number / 2][number % 2], is_placed) =
                        (binding.axes.signs[number % 2] * value, true)
                }
                None => empty = empty.or(Some(slot)),
            }
        }
        empty.filter(|_| is_placed).map_or(Ok(is_placed), |slot| Err(self.missing(slot)))
    }

    /// Fills in all but the coordinates.
    #[inline]
    pub fn describe<'a>(
        &mut self,
        row: &mut Row<'a>,
        binding: &Binding,
        cell: impl Fn(&Slot) -> Cell<'a>,
    ) -> Result<()> {
        let mut earlier: Option<&Slot> = None;
        for slot in &binding.optional {
            if let Some(rival) = earlier.filter(|rival| rival.role == slot.role && slot.role != Role::Tags)
                && !self.prevails(slot, rival, &cell)?
            {
                continue;
            }
            self.fill(row, slot.role, cell(slot)).map_err(|error| self.blame(slot, error))?;
            earlier = Some(slot);
        }
        if self.layout == Layout::Targets { self.place_other_end(row, binding) } else { Ok(()) }
    }

    fn place_other_end(&mut self, row: &mut Row, binding: &Binding) -> Result<()> {
        let (values, axes) = (std::mem::take(&mut self.other_end), binding.axes);
        let (roles, has) =
            (axes.ordinates.map(VisitRole::EndOrdinate), |role| binding.fills(Role::Visit(role)));
        let (given, absent) = match axes.ordinates.map(|ordinate| values[ordinate]) {
            [Some(x), Some(y)] => {
                (row.ends[1], row.visit.has_other_end) = ([axes.signs[0] * x, axes.signs[1] * y], true);
                if !has(VisitRole::EndLayer) {
                    row.layers[1] = row.layers[0].clone();
                }
                return Ok(());
            }
            [Some(_), None] => (roles[0], roles[1]),
            [None, Some(_)] => (roles[1], roles[0]),
            _ if has(roles[0]) && !row.layers[1].is_empty() && key(&row.layers[1]) != key(&row.layers[0]) => {
                (VisitRole::EndLayer, roles[0])
            }
            _ => return Ok(()),
        };
        let problem = Message::from(format!("the row has {}, but no {}", given.name(), absent.name()));
        Err(Error::invalid(if has(absent) {
            problem.text("; for a visit that ends where it began, leave both empty")
        } else {
            problem.text("; it is read only with ").mention(choice(absent.name(), "COLUMN"))
        }))
    }

    /// An object's keys, unlike a table's columns, may vie for a role as long as their values do not.
    #[cold]
    fn prevails<'a>(&mut self, slot: &Slot, rival: &Slot, cell: impl Fn(&Slot) -> Cell<'a>) -> Result<bool> {
        let (own, other) = (self.text(cell(slot))?, self.text(cell(rival))?);
        if slot.title == rival.title {
            // Of a key that is repeated, every JSON reader takes the last.
            Ok(true)
        } else if own.is_empty() || other.is_empty() || own == other {
            Ok(other.is_empty())
        } else if slot.gives_way_to(rival) || rival.gives_way_to(slot) {
            Ok(rival.gives_way_to(slot))
        } else {
            Err(rival.rivalry_with(slot, self.layout))
        }
    }

    #[inline]
    fn fill<'a>(&mut self, row: &mut Row<'a>, role: Role, cell: Cell<'a>) -> Result<()> {
        if role.takes_numbers() {
            let number = self.number(cell)?;
            match role {
                Role::Visit(VisitRole::Stay) => row.visit.stay = number.unwrap_or(0.0),
                Role::Visit(VisitRole::Score) => row.visit.score = number,
                Role::Visit(VisitRole::EndOrdinate(ordinate)) => self.other_end[ordinate] = number,
                _ => row.cost = number,
            }
            return Ok(());
        }
        let text = self.text(cell)?;
        match role {
            _ if text.is_empty() => self.undirected += usize::from(role == Role::TwoWay),
            Role::OneWay | Role::TwoWay => {
                row.one_way = match parse_flag(&text) {
                    Ok(flag) => flag == (role == Role::OneWay),
                    Err(error) => is_one_way_in_words(&text).ok_or(error)?,
                }
            }
            Role::Layer { .. } | Role::Visit(_) if is_spreadsheet_error(&text) => {
                let noun = match role {
                    Role::Visit(VisitRole::After) => "name",
                    Role::Visit(VisitRole::Group) => "group",
                    _ => "layer",
                };
                return Err(Error::invalid(format!(
                    "{} is a spreadsheet's error, not a {noun}",
                    quoted(&text)
                )));
            }
            Role::Layer { end } => row.layers[end] = text,
            Role::Name => row.name = text,
            Role::Tags if row.tags.is_empty() => row.tags = text,
            Role::Tags => row.tags.to_mut().extend([",", &text]),
            Role::Visit(VisitRole::EndLayer) => row.layers[1] = text,
            Role::Visit(VisitRole::After) => row.visit.after = text,
            Role::Visit(VisitRole::Group) => row.visit.group = text,
            Role::Cost | Role::Ordinate { .. } | Role::Visit(_) => unreachable!("these are numbers"),
        }
        Ok(())
    }

    #[inline]
    fn text<'a>(&mut self, cell: Cell<'a>) -> Result<Cow<'a, str>> {
        let text = match cell {
            Cell::Text(text) => text.into(),
            Cell::Number(number) => Cow::Owned(number.to_string()),
            Cell::Item(text, index) => self.unpacker.item(text, index).into(),
            Cell::Spelled(text) => text.into(),
        };
        self.meter.check(&text).map(|()| text)
    }

    #[inline]
    fn number(&mut self, cell: Cell) -> Result<Option<f64>> {
        let text = match cell {
            Cell::Text(text) => text,
            Cell::Number(number) => return Ok(Some(number)),
            Cell::Item(text, index) => self.unpacker.item(text, index),
            Cell::Spelled(text) if text.contains(',') => return Err(not_a_number(&text)),
            Cell::Spelled(ref text) => text,
        };
        if text.is_empty() {
            return Ok(None);
        }
        self.numbers.parse(text).map(Some).or_else(|error| self.meter.check(text).and(Err(error)))
    }

    #[cold]
    pub fn missing(&self, slot: &Slot) -> Error {
        self.blame(slot, Error::invalid("the value is missing"))
    }

    #[cold]
    fn blame(&self, slot: &Slot, error: Error) -> Error {
        error.at((self.location)(slot.title.clone()))
    }

    pub fn finish(&self) {
        if self.undirected > 0 {
            let rows = counted(self.undirected, "link");
            (self.warn)(format!("two_way is empty for {rows}, which means that both ways are open").into());
        }
    }
}
