use std::io::Write;
use std::path::Path;

use crate::error::{Error, Result};
use crate::fault;

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Finds the usual mistakes in an output's path. Call it once the input is read, and before a long search.
pub fn check_destination(path: &Path) -> Result<()> {
    if path.is_dir() {
        Err(fault!("this is a folder, not a file").in_file(path))
    } else if crate::read::was_read(path) {
        Err(fault!("this is one of the input files; save the output under another name").in_file(path))
    } else if !folder_of(path).is_dir() {
        Err(fault!("there is no folder {}", folder_of(path).display()).in_file(path))
    } else {
        Ok(())
    }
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
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(folder_of(&target), create)?;
        draft.write_all(content)?;
        existing.map(|metadata| draft.as_file().set_permissions(metadata.permissions())).transpose()?;
        draft.persist(target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| Error::from(error).within("cannot write it").in_file(path))
}
