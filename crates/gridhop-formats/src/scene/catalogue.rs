use gridhop::{TeleportKind, World};
use serde::{Deserialize, Serialize};

/// Where a teleport came from, and what it is called.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TeleportNote<'a> {
    pub kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
}

/// The notes of all teleports, in 8 bytes each and one string for every name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Catalogue {
    /// The first teleport of each source, and its file.
    sources: Vec<(usize, Option<String>)>,
    /// Each teleport's row, and where its name ends in `names`.
    entries: Vec<(u32, u32)>,
    names: String,
}

impl Catalogue {
    /// The row of a teleport that was typed.
    pub const NO_ROW: u32 = u32::MAX;

    pub fn begin_source(&mut self, file: Option<String>) {
        self.sources.push((self.entries.len(), file));
    }

    pub fn add(&mut self, row: u32, name: &str) -> crate::Result<()> {
        self.names.push_str(name);
        let end = u32::try_from(self.names.len())
            .map_err(|_| crate::fault!("the names are past the limit of 4 GiB in all"))?;
        self.entries.push((row, end));
        Ok(())
    }

    pub fn note(&self, number: usize, world: &World) -> TeleportNote<'_> {
        let (row, name_end) = self.entries[number];
        let name_start = number.checked_sub(1).map_or(0, |before| self.entries[before].1);
        TeleportNote {
            kind: match world.teleport(number).map(|teleport| teleport.kind()) {
                Some(TeleportKind::Waypoint) => "waypoint",
                Some(TeleportKind::Station) => "station",
                _ => "link",
            },
            file: self.sources[self.sources.partition_point(|source| source.0 <= number) - 1].1.as_deref(),
            row: Some(row).filter(|&row| row != Self::NO_ROW),
            name: Some(&self.names[name_start as usize..name_end as usize]).filter(|name| !name.is_empty()),
        }
    }
}
