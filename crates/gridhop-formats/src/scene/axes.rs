//! Which axes apply to which file.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::message::Mention;
use crate::names::key;
use crate::read::Axes;

struct Choice {
    typed: String,
    stem: Option<String>,
    axes: Axes,
    used: AtomicBool,
}

/// Every `--axes`. One for a stem beats one for all files, and a later one beats an earlier.
pub(super) struct AxesByStem(Vec<Choice>);

impl AxesByStem {
    pub fn parse(typed: &[String]) -> Result<Self> {
        let choice = |typed: &String| {
            let (stem, text) =
                typed.rsplit_once('=').map_or((None, typed.as_str()), |(stem, text)| (Some(key(stem)), text));
            let axes = Axes::parse(text).ok_or_else(|| {
                Error::invalid("expected two of x, y and z, such as x,z or x,-y")
                    .in_setting(Mention::typed("axes", typed))
            })?;
            Ok(Choice { typed: typed.clone(), stem, axes, used: AtomicBool::new(false) })
        };
        typed.iter().map(choice).collect::<Result<_>>().map(Self)
    }

    pub fn for_file(&self, file: &FileName) -> Option<Axes> {
        let stem = Some(key(&file.stem()));
        self.0
            .iter()
            .filter(|choice| choice.stem == stem)
            .for_each(|choice| choice.used.store(true, Relaxed));
        let last_for = |stem: &Option<String>| self.0.iter().rfind(|choice| choice.stem == *stem);
        last_for(&stem).or_else(|| last_for(&None)).map(|choice| choice.axes)
    }

    pub fn typed(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|choice| choice.typed.as_str())
    }

    /// The stems that no file has had so far, each only once.
    pub fn take_unused_stems(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(|choice| !choice.used.swap(true, Relaxed))
            .filter_map(|choice| choice.stem.as_deref())
    }
}
