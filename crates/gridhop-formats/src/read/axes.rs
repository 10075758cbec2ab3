use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::names::{key, quoted};
use crate::{Result, fault};

/// Which two of a file's x, y and z are the ground, and whether each is flipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axes {
    pub ordinates: [usize; 2],
    pub signs: [f64; 2],
}

impl Default for Axes {
    fn default() -> Self {
        Self { ordinates: [0, 1], signs: [1.0; 2] }
    }
}

impl Axes {
    fn parse(text: &str) -> Option<Self> {
        let axis = |text: &str| {
            let text = text.trim().to_lowercase();
            let (sign, letter) =
                text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |letter| (-1.0, letter));
            Some((["x", "y", "z"].iter().position(|&name| name == letter)?, sign))
        };
        let (first, second) = text.split_once(',')?;
        let (first, second) = (axis(first)?, axis(second)?);
        (first.0 != second.0).then_some(Self { ordinates: [first.0, second.0], signs: [first.1, second.1] })
    }
}

struct Rule {
    typed: String,
    stem: Option<String>,
    axes: Axes,
    used: AtomicBool,
}

/// Every `--axes`. One for a stem beats one for all files, and a later one beats an earlier.
pub(crate) struct AxesByStem(Vec<Rule>);

impl AxesByStem {
    pub fn parse(typed: &[String]) -> Result<Self> {
        let rule = |typed: &String| {
            let (stem, text) =
                typed.rsplit_once('=').map_or((None, typed.as_str()), |(stem, text)| (Some(key(stem)), text));
            let axes = Axes::parse(text).ok_or_else(|| {
                fault!("--axes {}: expected two of x, y and z, such as x,z or x,-y", quoted(typed))
            })?;
            Ok(Rule { typed: typed.clone(), stem, axes, used: AtomicBool::new(false) })
        };
        typed.iter().map(rule).collect::<Result<_>>().map(Self)
    }

    pub fn for_file(&self, path: &Path) -> Option<Axes> {
        let stem = Some(key(&super::stem(path)));
        self.0.iter().filter(|rule| rule.stem == stem).for_each(|rule| rule.used.store(true, Relaxed));
        let last_for = |stem: &Option<String>| self.0.iter().rfind(|rule| rule.stem == *stem);
        last_for(&stem).or_else(|| last_for(&None)).map(|rule| rule.axes)
    }

    pub fn typed(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|rule| rule.typed.as_str())
    }

    /// The stems that no file has had so far, each only once.
    pub fn take_unused_stems(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|rule| !rule.used.swap(true, Relaxed)).filter_map(|rule| rule.stem.as_deref())
    }
}
