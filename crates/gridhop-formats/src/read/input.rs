//! An open file whose format is not known yet.

use std::io::{Cursor, Read};

use encoding_rs::Encoding;

use super::text::Text;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::{Opener, Stream};
use crate::names::quoted;

/// The most bytes of a file that must be held whole, and of what it unpacks to.
pub(super) const WHOLE_LIMIT: usize = 256 << 20;

pub(super) fn unpacks_too_far() -> Error {
    Error::limit(format!("it unpacks to more than the limit of {} MiB", WHOLE_LIMIT >> 20))
}

/// Splits `FILE#PART`, unless a file has the whole name. If no file fits, the error is that of the likeliest.
pub(crate) fn file_and_part(name: &FileName, opener: &dyn Opener) -> Result<(FileName, Option<String>)> {
    let exists =
        |file: &FileName| if file.is_standard_input() { Ok(true) } else { opener.is_plain_file(file) };
    let Err(mut failure) = exists(name) else { return Ok((name.clone(), None)) };
    for (file, part) in name.splits_at_hash() {
        match exists(&file) {
            Ok(true) => return Ok((file, Some(part))),
            Err(error) if file.has_some_ending() => failure = error,
            _ => {}
        }
    }
    Err(failure)
}

/// With or without a `#PART`.
pub(crate) fn names_plain_file(name: &FileName, opener: &dyn Opener) -> bool {
    file_and_part(name, opener).and_then(|(file, _)| opener.is_plain_file(&file)) == Ok(true)
}

pub(crate) struct Input {
    /// As the user gave it, for messages.
    pub(super) name: FileName,
    /// Without the part.
    pub file: FileName,
    /// A workbook's sheet, or a level's layer.
    pub part: Option<String>,
    pub encoding: Option<&'static Encoding>,
    signature: Vec<u8>,
    rest: Stream,
}

impl Input {
    pub fn open(name: &FileName, opener: &dyn Opener) -> Result<Self> {
        let (file, part) = file_and_part(name, opener)?;
        let (mut rest, mut signature) = (opener.open(&file)?, Vec::new());
        let read = rest.bytes.by_ref().take(8).read_to_end(&mut signature);
        read.map_err(|error| Error::from(error).in_file(name))?;
        Ok(Self { name: name.clone(), file, part, encoding: None, signature, rest })
    }

    /// Of at most eight bytes.
    pub(super) fn starts_with(&self, signature: &[u8]) -> bool {
        self.signature.starts_with(signature)
    }

    pub(super) fn into_stream(self) -> Stream {
        Stream { bytes: Box::new(Cursor::new(self.signature).chain(self.rest.bytes)), size: self.rest.size }
    }

    /// `wanted` lists the formats that would do, in case it is not text.
    pub(super) fn into_text(self, wanted: &str) -> Result<Text> {
        let (file, encoding) = (self.file.clone(), self.encoding);
        Text::decode(&file, self.into_stream(), encoding, wanted)
    }
}

/// For a format that has no parts.
pub(super) fn check_has_no_part(file: &FileName, part: Option<&str>) -> Result<()> {
    let Some(part) = part else { return Ok(()) };
    let words = format!("this format has no sheets or layers, so {} names nothing", quoted(part));
    Err(Error::invalid(words).in_file(file))
}
