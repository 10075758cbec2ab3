//! World files: the settings of a world in TOML, under the flags' names.

use std::collections::BTreeMap;
use std::io::Read;

use toml::{Spanned, Value};

use super::axes::AxesByStem;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Opener;
use crate::names::{quoted, suggestion};
use crate::read::{DecimalMark, Text, parse_number};
use crate::settings::{Settings, split_map};

const KEYS: &str = "moves speed teleports waypoints stations link one-way-link teleport-cost places axes avoid penalty \
                    unlocked map map-origin open-layer cut-corners y-up decimal-mark \
                    targets nearest queries origins destinations";

/// The lists that a world file offers to commands which name none of their own.
#[derive(Clone, Debug, Default)]
pub struct QuestionFiles {
    pub targets: Option<FileName>,
    pub nearest: Option<FileName>,
    pub queries: Option<FileName>,
    pub origins: Option<FileName>,
    pub destinations: Option<FileName>,
}

pub(crate) struct WorldFile {
    pub settings: Settings,
    pub questions: QuestionFiles,
    /// Each value, as an error about it begins, and its line.
    pub lines: Vec<(String, u64)>,
}

pub(crate) fn read_world_file(path: &FileName, opener: &dyn Opener) -> Result<WorldFile> {
    let mut text = String::new();
    Text::open(path, opener)?.read_to_string(&mut text).map_err(|error| Error::from(error).in_file(path))?;
    let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64;
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        let typed = text.lines().nth(line as usize - 1).unwrap_or_default();
        Error::invalid(format!("{} is not valid TOML: {}", quoted(typed), error.message()))
            .at_line(path, line)
    })?;
    let (mut settings, mut questions, mut seen) = (Settings::default(), QuestionFiles::default(), Vec::new());
    let mut lines = Vec::new();
    for (key, value) in &table {
        let entry = Entry { key: key.get_ref().to_lowercase().replace('_', "-"), value, file: path, opener };
        let outcome = if seen.contains(&entry.key) {
            Err(Error::invalid(format!("{} is set twice", entry.key)))
        } else {
            entry.apply(&mut settings, &mut questions)
        };
        let line = line_at(key.span().start);
        outcome.map_err(|error| error.at_line(path, line))?;
        // The other checks come later, and name a flag and its value.
        let flags = entry
            .texts()
            .unwrap_or_default()
            .into_iter()
            .map(|text| format!("--{} {}", entry.key, quoted(&text)));
        lines.extend(flags.map(|flag| (flag, line)));
        seen.push(entry.key);
    }
    Ok(WorldFile { settings, questions, lines })
}

struct Entry<'a> {
    key: String,
    value: &'a Value,
    file: &'a FileName,
    opener: &'a dyn Opener,
}

impl Entry<'_> {
    fn apply(&self, settings: &mut Settings, questions: &mut QuestionFiles) -> Result<()> {
        match self.key.as_str() {
            "moves" => settings.moves = Some(self.text()?.parse::<gridhop::Moves>()?.to_string()),
            "speed" => {
                settings.speed = Some(self.number()?);
                gridhop::World::builder(gridhop::Moves::default()).speed(self.number()?)?;
            }
            "teleport-cost" => settings.teleport_cost = Some(gridhop::limits::check_cost(self.number()?)?),
            "teleports" => settings.teleports = self.paths()?,
            "waypoints" => settings.waypoints = self.paths()?,
            "stations" => settings.stations = self.paths()?,
            "places" => settings.places = self.paths()?,
            "unlocked" => settings.unlocked = self.paths()?,
            "link" => settings.link = self.texts()?,
            "one-way-link" => settings.one_way_link = self.texts()?,
            "axes" => {
                settings.axes = self.texts()?;
                AxesByStem::parse(&settings.axes)?;
            }
            "avoid" => settings.avoid = self.texts()?,
            "penalty" => settings.penalty = self.texts()?,
            "map-origin" => settings.map_origin = self.texts()?,
            "open-layer" => settings.open_layer = self.texts()?,
            "map" => {
                let anchored = |typed: &String| {
                    let (layer, file) = split_map(typed, |whole| {
                        self.opener.is_plain_file(&self.file.beside(whole)) == Ok(true)
                    });
                    Ok(format!("{layer}={}", self.existing(file)?))
                };
                settings.map = self.texts()?.iter().map(anchored).collect::<Result<_>>()?;
            }
            "cut-corners" => settings.cut_corners = self.flag()?,
            "y-up" => settings.y_up = self.flag()?,
            "decimal-mark" => {
                settings.decimal_mark = Some(match self.text()?.to_lowercase().as_str() {
                    "point" => DecimalMark::Point,
                    "comma" => DecimalMark::Comma,
                    _ => return Err(self.expected("\"point\" or \"comma\"")),
                });
            }
            "targets" => questions.targets = self.path()?,
            "nearest" => questions.nearest = self.path()?,
            "queries" => questions.queries = self.path()?,
            "origins" => questions.origins = self.path()?,
            "destinations" => questions.destinations = self.path()?,
            key => {
                let hint = Some(suggestion(key, KEYS.split(' '))).filter(|hint| !hint.is_empty());
                let hint = hint.unwrap_or_else(|| format!("; the keys are {}", KEYS.replace(' ', ", ")));
                return Err(Error::unknown(format!("unknown key {}{hint}", quoted(key))));
            }
        }
        Ok(())
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.value {
            Value::String(text) => quoted(text),
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            Value::Boolean(flag) => flag.to_string(),
            other => format!("this {}", other.type_str()),
        };
        Error::invalid(format!("{} must be {what}, not {found}", self.key))
    }

    fn number(&self) -> Result<f64> {
        match self.value {
            Value::Integer(number) => Ok(*number as f64),
            Value::Float(number) => Ok(*number),
            Value::String(text) => parse_number(text).map_err(|_| self.expected("a number")),
            _ => Err(self.expected("a number")),
        }
    }

    fn flag(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    fn texts(&self) -> Result<Vec<String>> {
        let values = self.value.as_array().map_or(std::slice::from_ref(self.value), Vec::as_slice);
        let texts: Option<_> = values.iter().map(|value| value.as_str().map(str::to_owned)).collect();
        texts.ok_or_else(|| self.expected("text in quotes, or an array of such"))
    }

    fn text(&self) -> Result<String> {
        self.texts()
            .ok()
            .filter(|texts| texts.len() == 1)
            .and_then(|mut texts| texts.pop())
            .ok_or_else(|| self.expected("one text in quotes"))
    }

    fn beside(&self, file: &str) -> Result<FileName> {
        if file.contains(char::is_control) {
            return Err(Error::invalid(format!(
                "in {}, TOML took a backslash for an escape; write paths with /",
                quoted(file)
            )));
        }
        Ok(self.file.beside(file))
    }

    fn existing(&self, file: &str) -> Result<FileName> {
        let path = self.beside(file)?;
        self.opener.is_plain_file(&path).map(|_| path)
    }

    fn paths(&self) -> Result<Vec<FileName>> {
        self.texts()?.iter().map(|file| self.existing(file)).collect()
    }

    fn path(&self) -> Result<Option<FileName>> {
        self.beside(&self.text()?).map(Some)
    }
}
