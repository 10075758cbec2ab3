//! Which axes apply to which file.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::Result;
use crate::fault;
use crate::names::{key, quoted};
use crate::read::{Axes, stem_of};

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
                fault!("--axes {}: expected two of x, y and z, such as x,z or x,-y", quoted(typed))
            })?;
            Ok(Choice { typed: typed.clone(), stem, axes, used: AtomicBool::new(false) })
        };
        typed.iter().map(choice).collect::<Result<_>>().map(Self)
    }

    pub fn for_file(&self, path: &Path) -> Option<Axes> {
        let stem = Some(key(&stem_of(path)));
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
