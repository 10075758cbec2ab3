//! The file system and standard input. No other part of the crate touches them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, ErrorKind, Result};
use crate::file_name::FileName;
use crate::host::{Opener, Stream};

/// Opens files by their paths, and standard input for `-`. It remembers the files, so that no output
/// takes the place of one.
#[derive(Default)]
pub struct Disk {
    opened: RefCell<BTreeSet<PathBuf>>,
}

impl Opener for Disk {
    fn open(&self, file: &FileName) -> Result<Stream> {
        if file.is_standard_input() {
            return take_standard_input();
        }
        let content = File::open(file.as_path()).map_err(|error| Error::from(error).in_file(file))?;
        self.opened.borrow_mut().extend(file.as_path().canonicalize());
        // A pipe claims a size of 0.
        let size = content.metadata().ok().map(|metadata| metadata.len()).filter(|&size| size > 0);
        Ok(Stream { bytes: Box::new(content), size })
    }

    fn is_plain_file(&self, file: &FileName) -> Result<bool> {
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
    /// Finds the usual mistakes in an output's path. Call it once the input is read, and before a long search.
    pub fn check_destination(&self, path: &Path) -> Result<()> {
        let mistake = if path.is_dir() {
            "this is a folder, not a file".into()
        } else if path.is_file() && path.canonicalize().is_ok_and(|path| self.opened.borrow().contains(&path))
        {
            "this is one of the input files; save the output under another name".into()
        } else if !folder_of(path).is_dir() {
            format!("there is no folder {}", folder_of(path).display())
        } else {
            return Ok(());
        };
        Err(Error::invalid(mistake).in_file(&path.into()))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes the whole file, or leaves it as it was.
pub fn write_whole(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        let existing = std::fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            // A pipe or a device must not be replaced.
            return std::fs::write(path, content);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let create = |path: &Path| File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(folder_of(&target), create)?;
        draft.write_all(content)?;
        existing.map(|metadata| draft.as_file().set_permissions(metadata.permissions())).transpose()?;
        draft.persist(target).map(drop).map_err(|failure| failure.error)
    };
    write()
        .map_err(|error| Error::new(ErrorKind::Io, format!("cannot write it: {error}")).in_file(&path.into()))
}
