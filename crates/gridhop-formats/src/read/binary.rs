//! Files that are not text, and what to do about each.

use infer::MatcherType;

use crate::error::Error;
use crate::message::{Mention, Message};

/// The error for a file that begins with `head`, where one of the formats in `wanted` would do.
pub(super) fn not_text(head: &[u8], wanted: &str) -> Error {
    let Some(kind) = infer::get(head).filter(|kind| kind.matcher_type() != MatcherType::Text) else {
        let message = Message::from(format!("this is not a text file; expected {wanted}"));
        return Error::invalid(match head {
            [1..=255, 0, 1..=255, 0, ..] => message.text("; for UTF-16, pass ").mention(utf_16("le")),
            [0, 1..=255, 0, 1..=255, ..] => message.text("; for UTF-16, pass ").mention(utf_16("be")),
            _ => message,
        });
    };
    let found = match (kind.extension(), kind.matcher_type()) {
        ("jpg", _) => "a JPEG picture".into(),
        (ending, MatcherType::Image) => format!("a {} picture", ending.to_uppercase()),
        ("gz", _) => "a gzip file, so unpack it first".into(),
        (ending @ ("zip" | "7z" | "bz2" | "rar" | "tar" | "xz" | "zst"), _) => {
            format!("a {ending} file, so unpack it first")
        }
        ("xlsx" | "ods", _) => "a workbook".into(),
        // Without a look inside, every old Office file is taken for the first kind.
        ("doc" | "xls" | "msi", _) => "an old or encrypted Office file, such as .xls".into(),
        (ending, _) => format!("a file of the kind .{ending}"),
    };
    Error::invalid(format!("this is {found}; expected {wanted}"))
}

fn utf_16(order: &str) -> Mention {
    Mention::set_to("encoding", format_args!("utf-16{order}"))
}
