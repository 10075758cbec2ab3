//! An output as one string, which may be too long for memory.

use std::io::{self, Write};

use crate::error::{Error, Result};

pub fn text_of(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<String> {
    let mut text = Text { bytes: Some(Vec::new()), length: 0 };
    write(&mut text)?;
    let bytes = text.bytes.ok_or_else(|| Error::lack_of_memory("the text", text.length))?;
    Ok(String::from_utf8(bytes).expect("the writers write text"))
}

/// Once it runs out of room it only counts, so that the refusal can tell the size.
struct Text {
    bytes: Option<Vec<u8>>,
    length: u64,
}

impl Write for Text {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.length += more.len() as u64;
        self.bytes.take_if(|bytes| bytes.try_reserve(more.len()).is_err());
        self.bytes.iter_mut().for_each(|bytes| bytes.extend_from_slice(more));
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
