use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::destination::Destination;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::{Opener, Stream};

/// Opens files by their paths, and standard input for `-`. It remembers each file that it opened or
/// was asked about, so that no output takes the place of one.
#[derive(Default)]
pub struct Disk {
    inputs: RefCell<BTreeSet<PathBuf>>,
}

impl Opener for Disk {
    fn open(&self, file: &FileName) -> Result<Stream> {
        if file.is_standard_input() {
            // The shell may have opened a file for it.
            self.protect(Path::new("/dev/stdin"));
            return take_standard_input();
        }
        let content = File::open(file.as_path()).map_err(|error| Error::from(error).in_file(file))?;
        self.protect(file.as_path());
        // A pipe claims a size of 0.
        let size = content.metadata().ok().map(|metadata| metadata.len()).filter(|&size| size > 0);
        Ok(Stream { bytes: Box::new(content), size })
    }

    fn is_plain_file(&self, file: &FileName) -> Result<bool> {
        self.protect(file.as_path());
        Ok(file.as_path().metadata().map_err(|error| Error::from(error).in_file(file))?.is_file())
    }
}

/// A process has only one, however many openers it makes.
fn take_standard_input() -> Result<Stream> {
    static IS_TAKEN: AtomicBool = AtomicBool::new(false);
    if IS_TAKEN.swap(true, Ordering::Relaxed) {
        return Err(Error::invalid("only one file can be \"-\", as standard input can be read only once"));
    }
    Ok(Stream { bytes: Box::new(io::stdin()), size: None })
}

impl Disk {
    /// Counts a file among the inputs, if there is one at `path`.
    pub fn protect(&self, path: &Path) {
        self.inputs.borrow_mut().extend(path.canonicalize());
    }

    /// Finds the usual mistakes in the outputs' paths. Call it once the input is read, and before a long search.
    pub fn check_destinations<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let mut taken = BTreeSet::new();
        for path in paths {
            let Destination::File(target) = Destination::of(path)? else { continue };
            let mistake = if self.inputs.borrow().contains(&target) {
                "this is one of the input files; save the output under another name"
            } else if !taken.insert(target) {
                "two outputs would both be saved as this file"
            } else {
                continue;
            };
            return Err(Error::invalid(mistake).in_file(&path.into()));
        }
        Ok(())
    }
}
