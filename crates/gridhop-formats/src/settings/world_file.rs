//! Lays a world file beneath the flags, and remembers which line gave what.

use super::declarations::{QuestionFiles, ReachSettings, RouteSettings, Settings, TourSettings};
use super::files::Anchor;
use super::group::Group;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::{Opener, Stream};
use crate::message::{Location, Mention};
use crate::read::{Entry, read_world_file};

/// The one setting that a world file cannot have, as it names the world file.
const WORLD: &str = "world";

/// What a world file holds beside its settings.
pub(crate) struct WorldFile {
    name: FileName,
    pub questions: QuestionFiles,
    pub tour: TourSettings,
    pub route: RouteSettings,
    pub reach: ReachSettings,
    /// The entries that no flag overrides, each with its line.
    in_force: Vec<(Entry, u64)>,
}

impl WorldFile {
    /// Adds the file's settings beneath those that are given already.
    pub fn read(name: FileName, settings: &mut Settings, opener: &dyn Opener) -> Result<Self> {
        let (mut questions, mut in_force) = (QuestionFiles::default(), Vec::new());
        let (mut tour, mut route) = (TourSettings::default(), RouteSettings::default());
        let mut reach = ReachSettings::default();
        let anchor = Some(Anchor { world_file: &name, opener });
        read_world_file(&name, opener, |entry, line| {
            let as_setting = if entry.key == WORLD { None } else { settings.add_beneath(&entry, anchor)? };
            let counts = as_setting
                .or(questions.add_beneath(&entry, anchor)?)
                .or(tour.add_beneath(&entry, anchor)?)
                .or(route.add_beneath(&entry, anchor)?)
                .or(reach.add_beneath(&entry, anchor)?)
                .ok_or_else(|| unknown(&entry))?;
            in_force.extend(counts.then_some((entry, line)));
            Ok(())
        })?;
        Ok(Self { name, questions, tour, route, reach, in_force })
    }

    /// The line that gave a setting, or its value if that is mentioned.
    pub fn origin_of(&self, mention: &Mention) -> Option<Location> {
        let (entry, line) = self.in_force.iter().find(|(entry, _)| entry.key == mention.setting)?;
        let is_mentioned = |text: &String| Mention::typed(mention.setting, text) == *mention;
        let is_from_here =
            mention.values.is_empty() || entry.texts().is_ok_and(|texts| texts.iter().any(is_mentioned));
        is_from_here.then(|| Location::Line(self.name.clone(), *line))
    }

    /// Gives an error about a setting its line, if the value came from this file.
    pub fn locate(&self, error: Error) -> Error {
        let [Location::Setting(mention), ..] = error.locations() else { return error };
        match self.origin_of(mention) {
            // The line says all that the setting's name would.
            Some(line) if mention.values.is_empty() => error.without_widest_location().at(line),
            Some(line) => error.at(line),
            None => error,
        }
    }
}

/// For a front that takes a world file's settings over. They are checked, but the files that they name need not exist.
pub fn entries_of_world_file(name: &FileName, opener: &dyn Opener) -> Result<serde_json::Value> {
    struct Trusting<'a>(&'a dyn Opener);
    impl Opener for Trusting<'_> {
        fn open(&self, file: &FileName) -> Result<Stream> {
            self.0.open(file)
        }

        fn is_plain_file(&self, _: &FileName) -> Result<bool> {
            Ok(true)
        }
    }
    let file = WorldFile::read(name.clone(), &mut Settings::default(), &Trusting(opener))?;
    Ok(file.in_force.iter().map(|(entry, _)| (entry.key.replace('-', "_"), entry.to_json())).collect())
}

fn unknown(entry: &Entry) -> Error {
    let groups = [
        Settings::FIELDS,
        QuestionFiles::FIELDS,
        TourSettings::FIELDS,
        RouteSettings::FIELDS,
        ReachSettings::FIELDS,
    ];
    let fields = groups.into_iter().flatten().filter(|(field, _)| *field != WORLD);
    let keys: Vec<_> = fields.map(|(field, _)| field.replace('_', "-")).collect();
    entry.unknown(keys.iter().map(String::as_str))
}
