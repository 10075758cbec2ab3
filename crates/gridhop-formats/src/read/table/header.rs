//! Finds a table's header under any title, and the meaning of its columns.

use super::record::Record;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::read::columns::{
    Binding, ColumnChoice, Expected, Fit, Hint, Role, Slot, Warn, advise_axes, advise_columns, assign,
    find_source, items, source_is_absent, warn_of_unused,
};
use crate::read::number::is_number;

pub(super) struct Header {
    pub titles: Vec<String>,
    /// `None` if the titles are the user's, and the file has no such row.
    pub line: Option<u64>,
}

/// A table's path can only be an item's number.
fn has_source(titles: &[impl AsRef<str>], choice: &ColumnChoice) -> bool {
    find_source(&choice.source, titles)
        .is_some_and(|(_, path)| path.is_empty() || path.parse::<usize>().is_ok())
}

fn choices_for<'a>(
    titles: &[impl AsRef<str>],
    expected: &Expected<'a>,
) -> impl Iterator<Item = &'a Hint<ColumnChoice>> {
    expected.columns.iter().copied().filter(|hint| hint.is_binding() || has_source(titles, &hint.value))
}

fn slots_of(titles: &[impl AsRef<str>], expected: &Expected) -> Vec<Slot> {
    assign(titles, expected.layout, choices_for(titles, expected).map(|hint| &hint.value), |_, _| true)
}

impl Header {
    pub fn of(record: &Record) -> Self {
        Self { titles: record.fields().map(String::from).collect(), line: Some(record.line) }
    }

    /// The first of `candidates` that names the most coordinates, and whether it names all. One in a
    /// comment counts only if no other is as good. `T` is whatever the caller needs to know of it.
    pub fn likeliest<T>(
        candidates: impl Iterator<Item = (T, Record)>,
        expected: &Expected,
    ) -> Option<(T, Self, bool)> {
        let (needed, mut best, mut best_score) = (2 * expected.layout.ends(), None, 0);
        for (note, record) in candidates {
            let titles: Vec<_> = record.fields().collect();
            let mut named: Vec<_> = slots_of(&titles, expected).iter().map(|slot| slot.role).collect();
            named.sort();
            named.dedup();
            let named = named.iter().filter(|role| role.is_ordinate()).count().min(needed);
            let score = 2 * named + usize::from(!record.field(0).starts_with('#'));
            // A row of data may well have an "x" in it.
            if named > 0
                && score > best_score
                && (named == needed || !titles.iter().any(|title| is_number(title)))
            {
                (best, best_score) = (Some((note, Self::of(&record), named == needed)), score);
            }
            if best_score > 2 * needed {
                break;
            }
        }
        best
    }

    /// The user's titles, if they are for this very file, or if it has no header that names all coordinates.
    pub fn given(expected: &Expected, has_own: bool) -> Option<Self> {
        let hint = expected.header.filter(|hint| hint.stem.is_some() || !has_own)?;
        hint.mark_used();
        Some(Self { titles: hint.value.clone(), line: None })
    }

    /// Without a word, for trying a separator out.
    pub fn try_binding(&self, expected: &Expected) -> Option<Binding> {
        let bound = Binding::new(self.slots(expected), expected).ok();
        bound.filter(|(_, fit)| matches!(fit, Fit::Whole)).map(|(binding, _)| binding)
    }

    pub fn slots(&self, expected: &Expected) -> Vec<Slot> {
        slots_of(&self.titles, expected)
    }

    /// `sample` is the first rows below it.
    pub fn bind(
        &self,
        slots: Vec<Slot>,
        sample: &[Record],
        expected: &Expected,
        warn: Warn,
    ) -> Result<Binding> {
        let (titles, layout) = (&self.titles, expected.layout);
        for hint in choices_for(titles, expected) {
            if !hint.value.source.is_empty() && !has_source(titles, &hint.value) {
                return Err(Error::unknown(source_is_absent(
                    &hint.value.source,
                    "columns",
                    &self.sources(sample),
                )));
            }
            hint.mark_used();
        }
        expected.sources.replace(titles.iter().filter(|title| !title.is_empty()).cloned().collect());
        let has_role: Vec<_> = slots.iter().map(|slot| slot.column).collect();
        let (mut binding, fit) = Binding::new(slots, expected)?;
        if let Fit::Lacks { role, has_ordinate } = fit {
            let problem = Message::from(format!("the header has no column {}", layout.name_of(role)));
            let advice = advise_axes(&problem, role, has_ordinate);
            let advice =
                advice.unwrap_or_else(|| advise_columns(problem, "columns", &self.sources(sample), expected));
            return Err(Error::invalid(advice));
        }
        let all = binding.optional.clone();
        binding
            .optional
            .retain(|slot| !all.iter().any(|other| other.role == slot.role && slot.gives_way_to(other)));
        let are_rivals = |[a, b]: [&Slot; 2]| a.role == b.role && !(a.role == Role::Tags && a.is_chosen);
        if let Some(pair) = binding.optional.windows(2).find(|pair| are_rivals([&pair[0], &pair[1]])) {
            return Err(pair[0].rivalry_with(&pair[1], layout));
        }
        let fills = |role| binding.fills(role);
        let unused = (0..titles.len()).filter(|column| !has_role.contains(column));
        warn_of_unused("column", unused.map(|column| titles[column].as_str()), fills, expected, warn);
        if layout.ends() == 2 && fills(Role::Layer { end: 0 }) != fills(Role::Layer { end: 1 }) {
            return Err(Error::invalid("the header has only one of layer1 and layer2; give both or neither"));
        }
        Ok(binding)
    }

    /// What a choice could name: each title, or its items if its cells hold several numbers.
    pub fn sources(&self, sample: &[Record]) -> Vec<String> {
        let of_column = |(column, title): (usize, &String)| {
            let count =
                sample.iter().map(|record| packed_numbers(record.field(column))).find(|&count| count > 0);
            count.map_or_else(
                || vec![title.clone()],
                |count| {
                    let title = title.trim_start_matches(['#', ' ']);
                    (0..count.min(4)).map(|item| format!("{title}.{item}")).collect()
                },
            )
        };
        self.titles.iter().enumerate().filter(|(_, title)| !title.is_empty()).flat_map(of_column).collect()
    }
}

/// How many numbers a field such as `3 64 0` holds, or 0 if it is not several numbers.
pub(super) fn packed_numbers(field: &str) -> usize {
    let is_packed = !is_number(field) && items(field, true).all(is_number) && items(field, true).count() > 1;
    if is_packed { items(field, true).count() } else { 0 }
}
