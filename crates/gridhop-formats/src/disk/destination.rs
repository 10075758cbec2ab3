//! What an output's path leads to, and how to write there without losing anything.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};

pub(super) enum Destination {
    /// To be made or replaced. The path holds no symbolic link.
    File(PathBuf),
    /// A pipe, a device, or a descriptor that the shell opened. It is added to, and never replaced.
    Stream,
    StandardOutput,
    StandardError,
}

impl Destination {
    pub fn of(path: &Path) -> Result<Self> {
        Self::behind_links(path).map_err(|mistake| Error::invalid(mistake).in_file(&path.into()))
    }

    /// Follows one link at a time, as the last may dangle or be one of this process's descriptors.
    fn behind_links(path: &Path) -> Result<Self, String> {
        const MOST_LINKS: usize = 40;
        let (mut path, descriptors) = (path.to_owned(), Path::new("/dev/fd").canonicalize().ok());
        for _ in 0..MOST_LINKS {
            let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
            let name = path.file_name().filter(|_| !path.is_dir() && !ends_in_slash);
            let name = name.ok_or("this is a folder, not a file")?;
            let folder = folder_of(&path).canonicalize().ok().filter(|folder| folder.is_dir());
            let folder =
                folder.ok_or_else(|| format!("there is no folder {}", folder_of(&path).display()))?;
            if descriptors.as_ref() == Some(&folder) {
                return Ok(match name.to_str() {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Stream,
                });
            }
            match path.read_link() {
                Ok(target) => path = folder.join(target),
                Err(_) => return Self::at(folder.join(name)),
            }
        }
        Err("its symbolic links go round in a circle".into())
    }

    fn at(path: PathBuf) -> Result<Self, String> {
        match path.metadata() {
            Err(_) => Ok(Self::File(path)),
            Ok(existing) if !existing.is_file() => Ok(Self::Stream),
            // Replacing a file takes only the folder's permission, so the file's own is asked for here.
            Ok(existing) if existing.permissions().readonly() || for_appending(&path).is_err() => {
                Err("this file is read-only; save the output under another name".into())
            }
            Ok(_) => Ok(Self::File(path.canonicalize().unwrap_or(path))),
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn for_appending(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

/// Writes the whole file, or leaves it as it was. What `write` writes is not held in memory.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let written = match Destination::of(path)? {
        Destination::File(target) => replace(&target, write),
        Destination::Stream => for_appending(path).and_then(|stream| send(stream, write)),
        Destination::StandardOutput => send(io::stdout(), write),
        Destination::StandardError => send(io::stderr(), write),
    };
    written
        .map_err(|error| Error::new(ErrorKind::Io, format!("cannot write it: {error}")).in_file(&path.into()))
}

fn send(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out).and_then(|()| out.flush())
}

fn replace(target: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut draft = tempfile::Builder::new().make_in(folder_of(target), |path| File::create_new(path))?;
    send(&mut draft, write)?;
    if let Ok(existing) = target.metadata() {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}
