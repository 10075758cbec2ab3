//! What to try next when a file's columns are not the expected ones.

use super::expected::Expected;
use super::role::{Layout, Role, words};
use crate::message::{Mention, Message};
use crate::names::{listed, one_line, quoted};

pub(crate) const FORMATS: &str = "a table as CSV, .xlsx or .ods, or else JSON";

/// The setting that gives a role to a column.
pub(crate) fn choice(role: &str, title: &str) -> Mention {
    Mention::set_to("column", format_args!("{role}={}", one_line(title)))
}

pub(super) fn which_axes() -> Message {
    Message::from("there are x, y and z columns; say which two are the ground: ")
        .mention(Mention::set_to("axes", "x,z"))
        .text(" if y is the height, or ")
        .mention(Mention::set_to("axes", "x,y"))
        .text(" if z is; if z is a floor, pass ")
        .mention(choice("layer", "z"))
}

/// For a table whose own titles cannot tell its columns apart.
pub(super) fn name_all_columns(layout: Layout, ground: [usize; 2]) -> Message {
    let titles: Vec<_> = layout.coordinates(ground).map(|role| layout.name_of(role)).collect();
    Message::from("name all columns in order, after the file's stem, as in ")
        .mention(Mention::set_to("header", format_args!("STEM=name,{},other", titles.join(","))))
}

/// For a choice whose source is not among the file's `sources`, which are its "columns" or "keys".
pub(crate) fn source_is_absent(source: &str, noun: &str, sources: &[String]) -> Message {
    let words = format!(" asks for {}, but the {noun} are {}", quoted(source), listed(sources));
    Message::default().mention(Mention::of("column")).text(words)
}

/// Goes on from `problem`, if other axes would make up for the `missing` role.
pub(crate) fn advise_axes(problem: &Message, missing: Role, has_ordinate: [bool; 3]) -> Option<Message> {
    match (missing, has_ordinate) {
        (Role::Ordinate { ordinate: 1, .. }, [_, false, true]) => Some(
            problem.clone().text("; if the ground is x and z, pass ").mention(Mention::set_to("axes", "x,z")),
        ),
        (Role::Ordinate { ordinate: 2, .. }, [_, _, false]) => Some(
            (problem.clone().text("; ").mention(Mention::of("axes")))
                .text(" asks for it, and ")
                .mention(Mention::set_to("axes", "STEM=x,y"))
                .text(" makes an exception for one file"),
        ),
        _ => None,
    }
}

/// Goes on from `problem` with the file's `sources`, which are its "columns" or "keys", and the likeliest
/// choice for each coordinate that none of them names.
pub(crate) fn advise_columns(
    problem: Message,
    noun: &str,
    sources: &[String],
    expected: &Expected,
) -> Message {
    const SIGNS: [&[&str]; 3] = [
        &["x", "lng", "lon", "long", "longitude", "east", "easting", "col"],
        &["y", "lat", "latitude", "north", "northing", "row"],
        &["z"],
    ];
    let likely = |end: usize, ordinate: usize| {
        let has_sign =
            |source: &&String| words(source).iter().any(|word| SIGNS[ordinate].contains(&word.as_str()));
        let is_item = |source: &&String| source.ends_with([".0", ".1", ".2"][ordinate]);
        let is_short_for = |source: &&String| source.len() <= 4 && source.ends_with(SIGNS[ordinate][0]);
        let tests: [&dyn Fn(&&String) -> bool; 3] = [&has_sign, &is_item, &is_short_for];
        tests.into_iter().find_map(|test| sources.iter().filter(test).nth(end))
    };
    let (layout, ground) = (expected.layout, expected.axes.unwrap_or_default().ordinates);
    let mut message = problem.text(format!("; the {noun} are {}; ", listed(sources)));
    if likely(0, 0).is_some_and(|first| sources.iter().filter(|source| *source == first).count() > 1) {
        return message.text("as titles are repeated, ").then(&name_all_columns(layout, ground));
    }
    message = message.text("say which is which, as in ");
    let mut wanted: Vec<_> =
        (0..layout.ends()).flat_map(|end| ground.map(|ordinate| (end, ordinate))).collect();
    let is_named = |&(end, ordinate): &(usize, usize)| {
        sources.iter().any(|source| layout.role_of(source) == Some(Role::Ordinate { end, ordinate }))
    };
    // If all are named, a choice has taken one away.
    if !wanted.iter().all(is_named) {
        wanted.retain(|coordinate| !is_named(coordinate));
    }
    for &(end, ordinate) in &wanted {
        let source = likely(end, ordinate).map_or("COLUMN", String::as_str);
        message = message.mention(choice(&layout.name_of(Role::Ordinate { end, ordinate }), source));
    }
    let names_y = wanted.iter().any(|&(_, ordinate)| ordinate == 1);
    if names_y && ground == [0, 1] && likely(0, 2).is_some() {
        message = message.text("; if that y is the height, pass ");
        for end in 0..layout.ends() {
            let role = layout.name_of(Role::Ordinate { end, ordinate: 1 });
            message = message.mention(choice(&role, likely(end, 2).map_or("COLUMN", String::as_str)));
        }
        message = message.text(" in its place");
    }
    message
}
