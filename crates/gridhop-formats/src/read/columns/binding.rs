//! Gives the titles of a table, or the keys of an object, their roles.

use super::advice::{choice, name_all_columns, which_axes};
use super::axes::Axes;
use super::expected::{ColumnChoice, Expected};
use super::role::{Layout, Role, is_same_title};
use crate::error::{Error, Result};
use crate::message::Message;
use crate::names::quoted;

/// Where a role's value lies in a row.
#[derive(Clone)]
pub(crate) struct Slot {
    pub role: Role,
    pub column: usize,
    /// The way on from the column, such as the `0` of `Origin.0`. Usually empty.
    pub path: String,
    /// The column's title with the path, for messages.
    pub title: String,
    pub is_chosen: bool,
}

impl Slot {
    /// A `label` beside a `name` is just another column. Two of anything else are ambiguous.
    pub fn gives_way_to(&self, other: &Self) -> bool {
        is_same_title(&self.title, "label") && is_same_title(&other.title, "name")
    }

    pub fn rivalry_with(&self, other: &Self, layout: Layout) -> Error {
        let [a, b] = [self, other].map(|slot| format!("{} ({})", slot.column + 1, quoted(&slot.title)));
        let role = layout.name_of(self.role);
        let message = Message::from(format!("columns {a} and {b} could both be {role}; rename one"));
        Error::invalid(if self.title == other.title {
            message.text(", or ").then(&name_all_columns(layout, [0, 1]))
        } else {
            message.text(", or choose, as in ").mention(choice(&role, &self.title))
        })
    }
}

/// Each way to read `source` as a title and a path, the longest title first.
pub(crate) fn cuts(source: &str) -> impl Iterator<Item = (&str, &str)> {
    let at_dots = source.rmatch_indices('.').map(|(dot, _)| (&source[..dot], &source[dot + 1..]));
    std::iter::once((source, "")).chain(at_dots)
}

/// The columns that `source` may mean, and the path on from them. The very spelling beats a like one.
pub(crate) fn find_source<'s>(source: &'s str, titles: &[impl AsRef<str>]) -> Option<(Vec<usize>, &'s str)> {
    let columns = |is_it: &dyn Fn(&str) -> bool| {
        let columns: Vec<_> = (0..titles.len()).filter(|&column| is_it(titles[column].as_ref())).collect();
        (!columns.is_empty()).then_some(columns)
    };
    cuts(source).filter(|(wanted, _)| !wanted.is_empty()).find_map(|(wanted, path)| {
        let found =
            columns(&|title| title == wanted).or_else(|| columns(&|title| is_same_title(title, wanted)));
        found.map(|columns| (columns, path))
    })
}

/// The slots that `choices` ask for, and then those that titles have by themselves, as far as `may_have` lets
/// a column have such a role. A choice takes its role from every other column, even if its source is absent.
pub(crate) fn assign<'c>(
    titles: &[impl AsRef<str>],
    layout: Layout,
    choices: impl IntoIterator<Item = &'c ColumnChoice>,
    may_have: impl Fn(usize, Role) -> bool,
) -> Vec<Slot> {
    let (mut slots, mut settled) = (Vec::<Slot>::new(), Vec::new());
    for ColumnChoice { role, source } in choices {
        for role in layout.roles_called(role) {
            settled.push(role.fills());
            slots
                .retain(|slot| slot.role.fills() != role.fills() || role == Role::Tags && !source.is_empty());
            let (columns, path) = find_source(source, titles).unwrap_or_default();
            slots.extend(columns.into_iter().map(|column| {
                let title = [titles[column].as_ref(), if path.is_empty() { "" } else { "." }, path].concat();
                Slot { role, column, path: path.into(), title, is_chosen: true }
            }));
        }
    }
    // A choice such as `x2=x` is made for links, and must not take the targets' own `x` away.
    let taken: Vec<_> =
        slots.iter().filter(|slot| !slot.role.is_of_other_end()).map(|slot| slot.column).collect();
    for (column, title) in titles.iter().map(AsRef::as_ref).enumerate() {
        let role = layout.role_of(title).filter(|&role| !settled.contains(&role) && may_have(column, role));
        if let Some(role) = role.filter(|_| !taken.contains(&column)) {
            slots.push(Slot { role, column, path: String::new(), title: title.into(), is_chosen: false });
        }
    }
    // Two such choices only repeat the row's own place, and give it no other end.
    let own: Vec<_> =
        slots.iter().filter(|slot| slot.role.is_ordinate()).map(|slot| slot.title.clone()).collect();
    let is_own = |slot: &Slot| slot.role.is_of_other_end() && own.contains(&slot.title);
    if slots.iter().filter(|slot| is_own(slot)).count() >= 2 {
        slots.retain(|slot| !slot.role.is_of_other_end());
    }
    slots
}

/// All that is read of a row.
pub(crate) struct Binding {
    /// The two of each end, in order. Empty if the coordinates come from elsewhere.
    pub coordinates: Vec<Slot>,
    pub axes: Axes,
    /// Those of one role are neighbours.
    pub optional: Vec<Slot>,
}

pub(crate) enum Fit {
    Whole,
    Lacks { role: Role, has_ordinate: [bool; 3] },
}

impl Binding {
    /// Without all of its coordinates it has none. Fails if it is unclear which columns they are.
    pub fn new(slots: Vec<Slot>, &Expected { layout, axes, .. }: &Expected) -> Result<(Self, Fit)> {
        let (ordinates, mut optional): (Vec<_>, Vec<_>) =
            slots.into_iter().partition(|slot| slot.role.is_ordinate());
        optional.sort_by_key(|slot| slot.role);
        let any_of = |wanted: usize, must_be_chosen: bool| {
            let is_it =
                |slot: &Slot| matches!(slot.role, Role::Ordinate { ordinate, .. } if ordinate == wanted);
            ordinates.iter().any(|slot| is_it(slot) && (slot.is_chosen || !must_be_chosen))
        };
        let has_ordinate = [0, 1, 2].map(|ordinate| any_of(ordinate, false));
        // To choose a column for y, and none for z, is to say what the ground is.
        if axes.is_none() && has_ordinate == [true; 3] && (!any_of(1, true) || any_of(2, true)) {
            return Err(Error::invalid(which_axes()));
        }
        let mut binding = Self { coordinates: Vec::new(), axes: axes.unwrap_or_default(), optional };
        for role in layout.coordinates(binding.axes.ordinates) {
            let mut rivals = ordinates.iter().filter(|slot| slot.role == role);
            match (rivals.next(), rivals.next()) {
                (Some(a), Some(b)) => return Err(a.rivalry_with(b, layout)),
                (Some(slot), None) => binding.coordinates.push(slot.clone()),
                (None, _) => {
                    binding.coordinates.clear();
                    return Ok((binding, Fit::Lacks { role, has_ordinate }));
                }
            }
        }
        Ok((binding, Fit::Whole))
    }

    /// Whether an optional column gives the value of `role`.
    pub fn fills(&self, role: Role) -> bool {
        self.optional.iter().any(|slot| slot.role.fills() == role)
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.coordinates.iter().chain(&self.optional)
    }
}
