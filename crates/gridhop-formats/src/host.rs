//! What a front lends to the code that reads its files.

use std::io::Read;

use crate::error::Result;
use crate::file_name::FileName;
use crate::message::Message;

#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub opener: &'a dyn Opener,
    pub listener: &'a dyn Listener,
}

/// Where files come from. Its errors name the file.
pub trait Opener {
    fn open(&self, file: &FileName) -> Result<Stream>;

    /// False for a folder, a pipe or the like, and an error if nothing has that name. It reads nothing.
    fn is_plain_file(&self, file: &FileName) -> Result<bool>;
}

/// A file's content, which is read once from start to end.
pub struct Stream {
    pub bytes: Box<dyn Read>,
    /// For showing progress, if it is known.
    pub size: Option<u64>,
}

impl Stream {
    pub fn of(content: impl AsRef<[u8]> + 'static) -> Self {
        Self { size: Some(content.as_ref().len() as u64), bytes: Box::new(std::io::Cursor::new(content)) }
    }
}

/// Hears what happens while files are read.
pub trait Listener {
    fn warn(&self, warning: &Message);

    /// Called now and then during a long read, with the share that is done. An error ends the read.
    fn reading(&self, _file: &FileName, _share: Option<f64>) -> Result<()> {
        Ok(())
    }
}

/// For a question that has nothing to warn of.
pub struct Silent;

impl Listener for Silent {
    fn warn(&self, _: &Message) {}
}
