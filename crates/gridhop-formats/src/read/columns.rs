//! What the columns of a table, and the properties of a feature, are called and mean.

use std::fmt;

use crate::names::quoted;

/// What a file's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Links,
    Queries,
    /// Waypoints or stations.
    PricedPoints,
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    /// Of end 0 or 1: x, y or z.
    Ordinate {
        end: usize,
        ordinate: usize,
    },
    Layer {
        end: usize,
    },
    Cost,
    OneWay,
    Name,
    Tags,
}

/// Case, spaces, `_` and `-` do not count in a header, nor does a `#` before it.
fn normalise(title: &str) -> String {
    let counts = |c: &char| !c.is_whitespace() && !matches!(c, '_' | '-' | '\u{feff}');
    title.trim().trim_start_matches('#').chars().filter(counts).flat_map(char::to_lowercase).collect()
}

impl Layout {
    pub fn ends(self) -> usize {
        if matches!(self, Self::Links | Self::Queries) { 2 } else { 1 }
    }

    /// The columns that may be left out.
    pub(super) fn optional_columns(self) -> &'static [Column] {
        use Column::{Cost, Layer, Name, OneWay, Tags};
        match self {
            Self::Links => &[Layer { end: 0 }, Layer { end: 1 }, Cost, OneWay, Name, Tags],
            Self::Queries => &[Layer { end: 0 }, Layer { end: 1 }],
            Self::PricedPoints => &[Layer { end: 0 }, Cost, Name, Tags],
            Self::Points => &[Layer { end: 0 }, Name, Tags],
        }
    }

    /// What a title means in this kind of file.
    pub(super) fn column(self, title: &str) -> Option<Column> {
        let title = normalise(title);
        let of_an_end = || {
            if self.ends() == 1 {
                return Some((0, title.as_str()));
            }
            [(0, '1', ["from", "start"]), (1, '2', ["to", "end"])].into_iter().find_map(
                |(end, digit, words)| {
                    let after_word = || words.iter().find_map(|word| title.strip_prefix(word));
                    title.strip_suffix(digit).or_else(after_word).map(|rest| (end, rest))
                },
            )
        };
        let column = match title.as_str() {
            "cost" | "duration" => Column::Cost,
            "oneway" => Column::OneWay,
            "name" | "label" => Column::Name,
            "tags" | "tag" => Column::Tags,
            _ => match of_an_end()? {
                (end, "layer") => Column::Layer { end },
                (end, letter) => {
                    return Some(Column::Ordinate {
                        end,
                        ordinate: ["x", "y", "z"].iter().position(|&name| name == letter)?,
                    });
                }
            },
        };
        self.optional_columns().contains(&column).then_some(column)
    }

    pub(super) fn title(self, column: Column) -> impl fmt::Display {
        let digit = |end: usize| if self.ends() == 1 { "" } else { ["1", "2"][end] };
        match column {
            Column::Ordinate { end, ordinate } => [["x", "y", "z"][ordinate], digit(end)].concat(),
            Column::Layer { end } => ["layer", digit(end)].concat(),
            Column::Cost => "cost".into(),
            Column::OneWay => "one_way".into(),
            Column::Name => "name".into(),
            Column::Tags => "tags".into(),
        }
    }

    /// A warning if the unknown `title` looks like an optional column that the file lacks.
    pub(super) fn near_miss(self, title: &str, is_present: impl Fn(Column) -> bool) -> Option<String> {
        let typed = normalise(title);
        let resembles = |name: &str| {
            let qualified =
                typed.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
            let is_a_word =
                title.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(name));
            let bears_on_costs =
                name == "oneway" && typed.contains(name) || matches!(name, "cost" | "duration") && is_a_word;
            qualified || bears_on_costs || strsim::damerau_levenshtein(&typed, name) <= 1
        };
        let &meant = self.optional_columns().iter().find(|&&column| {
            !is_present(column)
                && (resembles(&normalise(&self.title(column).to_string()))
                    || column == Column::Cost && resembles("duration"))
        })?;
        Some(format!("{} is ignored; did you mean \"{}\"?", quoted(title), self.title(meant)))
    }
}

/// Whether `title` gives way to `other` where both are present: a `label` beside a `name` is just
/// another column. Two of anything that bears on a cost are ambiguous instead.
pub(super) fn gives_way(title: &str, other: &str) -> bool {
    normalise(title) == "label" && normalise(other) == "name"
}
