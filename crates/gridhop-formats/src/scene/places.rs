//! Places as users type them: coordinates, or a name from a file.

use std::collections::HashMap;
use std::sync::Arc;

use gridhop::Point;

use super::layers::Layers;
use crate::error::{Error, Result};
use crate::message::Location;
use crate::names::{key, quoted};
use crate::read::{Row, parse_number};

/// The most rows of a list of points or queries.
pub(super) const ROW_LIMIT: usize = 5_000_000;

#[inline]
pub(super) fn check_count(count: usize, limit: usize, noun: &str) -> Result<()> {
    if count > limit { Err(Error::limit(format!("more than the limit of {limit} {noun}"))) } else { Ok(()) }
}

/// A point with its name, which may be empty, and its row in the list that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub point: Point,
    pub name: String,
    pub row: usize,
}

impl Place {
    #[inline]
    pub(super) fn of(row: &Row, number: usize, layers: &Layers) -> Self {
        Self { point: layers.point(row.ends[0], &row.layers[0]), name: row.name.as_ref().into(), row: number }
    }

    pub fn points(places: &[Self]) -> Vec<Point> {
        places.iter().map(|place| place.point).collect()
    }

    pub(crate) fn given_name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }
}

pub enum PlaceForm {
    /// `x,y`, `x,y@layer` or a name.
    Typed(String),
    /// With its layer's name.
    At([f64; 2], String),
}

/// A place that a question names, before it is looked up.
pub struct GivenPlace {
    pub form: PlaceForm,
    /// How an error speaks of it.
    pub role: Option<Location>,
}

impl GivenPlace {
    /// Its name, if that must be looked for elsewhere than in `places`.
    pub(super) fn name_not_in(&self, places: &Places) -> Option<&str> {
        let PlaceForm::Typed(typed) = &self.form else { return None };
        (parse_coordinates(typed).is_err() && places.called(typed).next().is_none()).then_some(typed)
    }
}

#[derive(Default)]
pub(super) struct Places {
    /// Each with the label of its source.
    pub entries: Vec<(Place, Arc<str>)>,
    by_name: HashMap<String, Vec<usize>>,
    by_point: HashMap<(u64, u64, u32), usize>,
}

pub(super) fn identity(point: Point) -> (u64, u64, u32) {
    (point.x().to_bits(), point.y().to_bits(), point.layer())
}

impl Places {
    pub fn add(&mut self, place: Place, source: &Arc<str>) {
        if !place.name.is_empty() {
            self.by_name.entry(key(&place.name)).or_default().push(self.entries.len());
            self.by_point.entry(identity(place.point)).or_insert(self.entries.len());
            self.entries.push((place, source.clone()));
        }
    }

    pub fn name_at(&self, point: Point) -> Option<&str> {
        self.by_point.get(&identity(point)).map(|&entry| self.entries[entry].0.name.as_str())
    }

    /// With the name that it has here, if any.
    pub fn at(&self, point: Point) -> Place {
        Place { point, name: self.name_at(point).unwrap_or_default().into(), row: 0 }
    }

    fn entries_called(&self, name: &str) -> impl Iterator<Item = &(Place, Arc<str>)> + Clone + use<'_> {
        self.by_name.get(&key(name)).into_iter().flatten().map(|&entry| &self.entries[entry])
    }

    pub fn called(&self, name: &str) -> impl Iterator<Item = &Place> + use<'_> {
        self.entries_called(name).map(|(place, _)| place)
    }

    /// The place of that name and where it is from, or an error if there are several.
    pub fn find(&self, name: &str, layers: &Layers) -> Option<Result<(Place, Location)>> {
        const LISTED: usize = 20;
        let candidates = self.entries_called(name);
        let (first, source) = candidates.clone().next()?;
        if candidates.clone().all(|(place, _)| place.point == first.point) {
            let location = Location::Place { name: first.name.clone(), list: Some(source.to_string()) };
            return Some(Ok((first.clone(), location)));
        }
        let count = candidates.clone().count();
        let mut listed: Vec<_> =
            candidates.take(LISTED).map(|(place, _)| layers.typed(place.point)).collect();
        listed.extend((count > LISTED).then(|| "...".into()));
        let (name, listed) = (quoted(name), listed.join("  "));
        Some(Err(Error::invalid(format!(
            "{count} places are called {name}; type the coordinates of one: {listed}"
        ))))
    }
}

/// `x,y` or `x,y@layer`.
pub(super) fn parse_coordinates(typed: &str) -> Result<([f64; 2], &str)> {
    let (numbers, layer) = typed.split_once('@').unwrap_or((typed, ""));
    Ok((parse_pair(numbers)?, layer))
}

/// A name and a place, as the directions print them: `Chest (12,40@cave)`.
pub(super) fn parse_label(typed: &str) -> Option<(&str, [f64; 2], &str)> {
    let open = typed.trim_end().strip_suffix(')')?;
    open.rmatch_indices('(').find_map(|(at, _)| {
        parse_coordinates(&open[at + 1..]).ok().map(|(xy, layer)| (&open[..at], xy, layer))
    })
}

/// `x,y`, also in the brackets that games and Python print around it.
pub(super) fn parse_pair(typed: &str) -> Result<[f64; 2]> {
    let bare = typed.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    match bare.split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok([parse_number(x)?, parse_number(y)?]),
        _ => Err(Error::invalid(format!("{} is not two numbers, x,y", quoted(typed)))),
    }
}
