use std::collections::BTreeMap;
use std::rc::Rc;

use crate::error::{Error, ErrorKind, Result};
use crate::file_name::FileName;
use crate::host::{Opener, Stream};

/// Files that the caller holds in memory, for a front that has no disk.
#[derive(Default)]
pub struct Memory(BTreeMap<FileName, Rc<[u8]>>);

impl Memory {
    pub fn insert(&mut self, file: impl Into<FileName>, content: &[u8]) {
        self.0.insert(file.into().cleaned(), content.into());
    }

    fn content(&self, file: &FileName) -> Result<&Rc<[u8]>> {
        self.0
            .get(&file.cleaned())
            .ok_or_else(|| Error::new(ErrorKind::Io, "there is no such file").in_file(file))
    }
}

impl Opener for Memory {
    fn open(&self, file: &FileName) -> Result<Stream> {
        self.content(file).cloned().map(Stream::of)
    }

    fn is_plain_file(&self, file: &FileName) -> Result<bool> {
        self.content(file).map(|_| true)
    }
}
