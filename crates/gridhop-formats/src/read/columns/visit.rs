//! What a target's row may say about its visit. These columns are read only if the user asks for them.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum VisitRole {
    Stay,
    After,
    /// Of the other end: x, y or z.
    EndOrdinate(usize),
    EndLayer,
    Group,
    Score,
}

const NAMES: [(VisitRole, &str); 8] = [
    (VisitRole::Stay, "stay"),
    (VisitRole::After, "after"),
    (VisitRole::EndOrdinate(0), "x2"),
    (VisitRole::EndOrdinate(1), "y2"),
    (VisitRole::EndOrdinate(2), "z2"),
    (VisitRole::EndLayer, "layer2"),
    (VisitRole::Group, "group"),
    (VisitRole::Score, "score"),
];

impl VisitRole {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(role, _)| role)
    }

    pub fn name(self) -> &'static str {
        NAMES.into_iter().find(|&(role, _)| role == self).expect("every role is listed").1
    }

    pub fn takes_numbers(self) -> bool {
        matches!(self, Self::Stay | Self::EndOrdinate(_) | Self::Score)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Visit<'a> {
    pub stay: f64,
    /// Words, separated by commas.
    pub after: Cow<'a, str>,
    /// Whether the row's second end counts.
    pub has_other_end: bool,
    /// Empty for none.
    pub group: Cow<'a, str>,
    pub score: Option<f64>,
}

impl Visit<'_> {
    pub(crate) fn to_static(&self) -> Visit<'static> {
        Visit { after: self.after.to_string().into(), group: self.group.to_string().into(), ..*self }
    }

    /// Commas within brackets belong to a place, as in `Chest (12,40)`.
    pub(crate) fn words_after(&self) -> impl Iterator<Item = &str> {
        let mut is_in_brackets = false;
        let words = self.after.split(move |letter| {
            is_in_brackets = letter == '(' || is_in_brackets && letter != ')';
            letter == ',' && !is_in_brackets
        });
        words.map(str::trim).filter(|word| !word.is_empty())
    }
}
