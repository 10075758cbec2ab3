//! Finds the separator of a text table, together with its header.

use super::body::looks_like_data;
use super::header::Header;
use super::headless::no_header;
use super::record::Record;
use super::splitter::{Splitter, USUAL_SEPARATORS};
use crate::message::{Mention, Message};
use crate::read::columns::{Expected, FORMATS, Hint, Separator};
use crate::read::number::is_number;

/// The most lines that a header with line breaks in its titles may span.
const HEADER_LINES: usize = 64;

/// The separators to try, the likeliest first. One that the user gave for all files need not fit each.
pub(super) fn separators(head: &[&str], given: Option<&Hint<Separator>>) -> Vec<Separator> {
    let first_line = head.first().map_or("", |line| line.trim_ascii_start());
    let declared = match first_line.strip_prefix('"').unwrap_or(first_line).split_at_checked(4) {
        Some((word, rest)) if word.eq_ignore_ascii_case("sep=") => rest.chars().next().filter(|&c| c != '"'),
        _ => None,
    };
    let own = declared.map_or(USUAL_SEPARATORS.into(), |character| vec![Separator::Character(character)]);
    match given {
        Some(hint) if hint.stem.is_some() => vec![hint.value],
        hint => hint.map(|hint| hint.value).into_iter().chain(own).collect(),
    }
}

fn own_header(
    head: &[&str],
    separators: &[Separator],
    expected: &Expected,
) -> Option<(Separator, Header, bool)> {
    let mut splitters: Vec<_> = separators.iter().map(|&separator| Splitter::new(separator)).collect();
    let may_name_coordinates =
        |line: &str| !expected.columns.is_empty() || line.contains(['x', 'y', 'z', 'X', 'Y', 'Z', '"']);
    let starts = (0..head.len()).filter(|&start| may_name_coordinates(head[start]));
    let candidates = starts.flat_map(|start| (0..separators.len()).map(move |tried| (start, tried)));
    let candidates = candidates.map(|(start, tried)| {
        (
            separators[tried],
            splitters[tried]
                .first_record(start as u64 + 1, &head[start..head.len().min(start + HEADER_LINES)]),
        )
    });
    Header::likeliest(candidates, expected)
}

pub(super) fn find_dialect(head: &[&str], expected: &Expected) -> Option<(Separator, Header)> {
    let separators = separators(head, expected.separator);
    let own = own_header(head, &separators, expected);
    let found = match Header::given(expected, own.as_ref().is_some_and(|own| own.2)) {
        None => own.map(|(separator, header, _)| (separator, header))?,
        Some(header) => {
            let binding = header.try_binding(expected);
            let rows = |&separator: &Separator| {
                let is_row = |record: &Record| {
                    binding.as_ref().is_some_and(|binding| looks_like_data(record, binding))
                };
                Splitter::new(separator).records(1, head).filter(is_row).count()
            };
            // The last of equals wins, which is not the comma: that may be a decimal mark.
            let (chosen, usual) = separators.split_at(usize::from(expected.separator.is_some()));
            let fitting = chosen.iter().copied().find(|separator| rows(separator) > 0);
            (
                fitting
                    .or_else(|| {
                        usual.iter().copied().filter(|separator| rows(separator) > 0).max_by_key(rows)
                    })
                    .unwrap_or(separators[0]),
                header,
            )
        }
    };
    expected.separator.filter(|hint| hint.value == found.0).inspect(|hint| hint.mark_used());
    Some(found)
}

fn first_records(head: &[&str], separator: Separator) -> Vec<Record> {
    Splitter::new(separator).records(1, head).take(100).collect()
}

fn split_lines(head: &[&str], separator: Separator) -> usize {
    first_records(head, separator).iter().filter(|record| record.len() > 1).count()
}

/// For a table in which no header is found.
pub(super) fn likeliest_separator(head: &[&str], expected: &Expected) -> Separator {
    let tried = separators(head, expected.separator);
    tried.iter().copied().rev().max_by_key(|&separator| split_lines(head, separator)).unwrap_or(tried[0])
}

/// Why there is no header, and which settings would help.
pub(super) fn explain(head: &[&str], expected: &Expected) -> Message {
    if head.iter().find(|line| !line.trim().is_empty()).is_some_and(|line| line.trim_start().starts_with('<'))
    {
        return format!("this is XML or HTML; expected {FORMATS}").into();
    }
    let declares =
        |line: &&str| ["var ", "let ", "const ", "export "].iter().any(|word| line.starts_with(word));
    if head.iter().any(declares) {
        return "this is JavaScript; keep only the JSON after the \"=\", without comments".into();
    }
    let is_pair = |field: &str| field.trim().strip_prefix("x:").is_some_and(is_number);
    if head.iter().flat_map(|line| line.split(',')).any(is_pair) {
        return format!("its cells are key:value pairs; expected {FORMATS}").into();
    }
    let records = |separator: Separator| first_records(head, separator);
    let lines = head.iter().take(100).filter(|line| !line.trim().is_empty()).count();
    let splits_most = |separator: &Separator| 2 * split_lines(head, *separator) > lines;
    let usual = likeliest_separator(head, expected);
    let unusual = [(Separator::Character(':'), ":"), (Separator::Blanks, "space")];
    let has_header = |separator: Separator| own_header(head, &[separator], expected).is_some_and(|own| own.2);
    if let Some((_, typed)) = unusual.into_iter().find(|&(separator, _)| has_header(separator)) {
        return Message::from("there is no header with the usual separators; pass ")
            .mention(Mention::set_to("separator", typed));
    }
    let first_line = head.iter().map(|line| line.trim_matches(['#', ' '])).find(|line| !line.is_empty());
    let has_one_title = first_line.is_some_and(|line| line.chars().all(char::is_alphabetic));
    let may_be_unusual = !splits_most(&usual) && !has_one_title;
    match unusual.into_iter().find(|(separator, _)| may_be_unusual && splits_most(separator)) {
        Some((separator, typed)) => no_header(&records(separator), expected)
            .text(", with ")
            .mention(Mention::set_to("separator", typed)),
        None => no_header(&records(usual), expected),
    }
}
