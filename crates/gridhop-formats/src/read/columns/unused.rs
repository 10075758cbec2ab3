//! Columns that have no role, although they look as if they should.

use super::advice::choice;
use super::expected::Expected;
use super::role::{Layout, Role, is_same_title, normalise, words};
use super::row::Warn;
use super::visit::VisitRole;
use crate::message::Message;
use crate::names::quoted;

/// Words that people use for a role, as a title or as one of its words.
fn signs(role: Role) -> &'static [&'static str] {
    match role {
        Role::Layer { .. } => &["layer", "dimension", "dim", "floor", "storey", "plane", "realm"],
        Role::Cost => &[
            "cost", "duration", "time", "seconds", "secs", "sec", "minutes", "ticks", "frames", "price",
            "fare", "weight", "wait", "delay",
        ],
        Role::OneWay => &["oneway", "directed", "unidirectional"],
        Role::TwoWay => &["twoway", "bidirectional", "bothways", "reversible", "undirected"],
        _ => &[],
    }
}

/// Words for a layer that mean something else beside others, as in "drop level" or "map icon".
const LAYER_TITLES: [&str; 4] = ["level", "map", "world", "zone"];

/// The first of the layout's roles that is `open`, and that `title` seems meant for. Where rows have two
/// ends and the title names neither, the role is called `layer`.
pub(crate) fn likely_role(layout: Layout, title: &str, is_open: impl Fn(Role) -> bool) -> Option<String> {
    let (whole, mut words) = (normalise(title), words(title));
    // Only the very name counts for these. Of the other end's ordinates, one may be a height, and x2 speaks for all.
    let is_worth_a_word =
        |role: &Role| !matches!(role, Role::Visit(VisitRole::EndOrdinate(1..))) && is_open(*role);
    if let Some(role) = layout.visit_roles().find(|&role| layout.name_of(role) == whole) {
        return Some(role).filter(is_worth_a_word).map(|_| whole);
    }
    let first_of_other_end = Role::Visit(VisitRole::EndOrdinate(0));
    if layout == Layout::Targets
        && Layout::Links.role_of(title) == Some(Role::Ordinate { end: 1, ordinate: 0 })
    {
        return is_open(first_of_other_end).then(|| layout.name_of(first_of_other_end));
    }
    let ends = [["1", "from", "start", "origin", "source"], ["2", "to", "end", "destination", "target"]];
    let is_end = |word: &String, end: usize| layout.ends() == 2 && ends[end].contains(&word.as_str());
    let named_end = (0..2).find(|&end| words.iter().any(|word| is_end(word, end)));
    words.retain(|word| !is_end(word, 0) && !is_end(word, 1) && word != "id");
    let is_meant_for = |role: Role| {
        let name = normalise(&layout.name_of(role));
        let nearly_spells = |name: &str| {
            let is_qualified =
                whole.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
            is_qualified || strsim::damerau_levenshtein(&whole, name) <= 1
        };
        let has_sign = |sign: &&str| match role {
            Role::OneWay | Role::TwoWay => whole.contains(sign) && !whole.contains(&format!("un{sign}")),
            _ => {
                words.iter().any(|word| word.strip_prefix(sign).is_some_and(|rest| matches!(rest, "" | "s")))
            }
        };
        match role {
            Role::Layer { end } if named_end.is_some_and(|named| named != end) => false,
            Role::Layer { .. } if LAYER_TITLES.contains(&words.concat().as_str()) => true,
            Role::OneWay if whole == "direction" => true,
            Role::Cost if nearly_spells("duration") => true,
            _ => nearly_spells(&name) || signs(role).iter().any(has_sign),
        }
    };
    match *layout.optional_roles().iter().find(|&&role| is_open(role.fills()) && is_meant_for(role))? {
        Role::Layer { .. } if named_end.is_none() => Some("layer".into()),
        role => Some(layout.name_of(role)),
    }
}

/// One warning for each of the unused `titles` that seems meant for a role which no column `fills`, and of
/// which the user has not said that there is none.
pub(crate) fn warn_of_unused<'t>(
    noun: &str,
    titles: impl IntoIterator<Item = &'t str>,
    fills: impl Fn(Role) -> bool,
    expected: &Expected,
    warn: Warn,
) {
    let is_open = |role: Role| !fills(role) && !expected.waives(role);
    // Where `y=z` says what the ground is, `y2` is as likely to be the height.
    let is_chosen = |role: &str, source: &str| {
        let mut choices = expected.columns.iter().map(|hint| &hint.value);
        choices.any(|choice| is_same_title(&choice.role, role) && is_same_title(&choice.source, source))
    };
    let is_ground = |title: &str| is_same_title(title, "z2") && is_chosen("y", "z") && is_chosen("y2", "y2");
    for title in titles {
        let role = likely_role(expected.layout, title, is_open);
        if let Some(role) = role.or_else(|| is_ground(title).then(|| "y2".into())) {
            let words = format!("the {noun} {} is ignored; if it means \"{role}\", pass ", quoted(title));
            warn(Message::from(words).mention(choice(&role, title)));
        }
    }
}
