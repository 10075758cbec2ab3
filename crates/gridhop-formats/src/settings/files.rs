//! Settings that name files.

use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Opener;
use crate::names::quoted;
use crate::read::{file_and_part, names_plain_file};

/// A map's file and its layer.
#[derive(Clone, Debug)]
pub enum MapFile {
    /// `[LAYER=]FILE`. A file's name may hold a `=`, so it takes an opener to split this.
    Typed(String),
    Split {
        typed: String,
        layer: String,
        file: FileName,
    },
}

impl From<String> for MapFile {
    fn from(typed: String) -> Self {
        Self::Typed(typed)
    }
}

impl MapFile {
    pub(crate) fn typed(&self) -> &str {
        let (Self::Typed(typed) | Self::Split { typed, .. }) = self;
        typed
    }

    pub(crate) fn layer_and_file(&self, opener: &dyn Opener) -> (&str, FileName) {
        match self {
            Self::Typed(typed) => {
                let (layer, name) = split_map(typed, &typed.into(), opener);
                (layer, name.into())
            }
            Self::Split { layer, file, .. } => (layer, file.clone()),
        }
    }
}

/// Splits `[LAYER=]FILE`, unless there is a file `whole`, which all of the text would name.
fn split_map<'a>(typed: &'a str, whole: &FileName, opener: &dyn Opener) -> (&'a str, &'a str) {
    typed.split_once('=').filter(|_| !names_plain_file(whole, opener)).unwrap_or(("", typed))
}

/// The world file to which the names in it are relative.
#[derive(Clone, Copy)]
pub(super) struct Anchor<'a> {
    pub world_file: &'a FileName,
    pub opener: &'a dyn Opener,
}

impl Anchor<'_> {
    fn look_for(self, name: &str) -> Result<(FileName, Result<()>)> {
        if name.contains(char::is_control) {
            return Err(Error::invalid(format!(
                "in {}, TOML took a backslash for an escape; put the path in single quotes",
                quoted(name)
            )));
        }
        let file = self.world_file.beside(name);
        let presence = file_and_part(&file, self.opener).map(drop);
        Ok((file, presence))
    }

    /// One that a flag may replace, or a command pass over, need not exist. The opener still hears of it.
    pub fn offered_file(self, name: &str) -> Result<FileName> {
        self.look_for(name).map(|(file, _)| file)
    }

    /// Fails now, while an error can still be given the world file's line.
    pub fn existing_file(self, name: &str) -> Result<FileName> {
        self.look_for(name).and_then(|(file, presence)| presence.map(|()| file))
    }

    pub fn existing_map(self, typed: &str) -> Result<MapFile> {
        let (layer, name) = split_map(typed, &self.world_file.beside(typed), self.opener);
        Ok(MapFile::Split { typed: typed.into(), layer: layer.into(), file: self.existing_file(name)? })
    }
}
