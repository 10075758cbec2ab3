//! Places as users type them: coordinates, or a name from a file.

use std::collections::HashMap;

use gridhop::Point;

use super::layers::Layers;
use crate::error::{Error, Result};
use crate::message::{Location, Mention, Message};
use crate::names::{key, quoted, suggestion};
use crate::read::parse_number;

/// A point with its name, which may be empty, and its row in the list that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub point: Point,
    pub name: String,
    pub row: usize,
}

impl Place {
    pub fn points(places: &[Self]) -> Vec<Point> {
        places.iter().map(|place| place.point).collect()
    }

    pub(crate) fn given_name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }
}

#[derive(Default)]
pub(super) struct Places {
    /// Each with the label of its source.
    pub entries: Vec<(Place, std::sync::Arc<str>)>,
    by_name: HashMap<String, Vec<usize>>,
    by_point: HashMap<(u64, u64, u32), usize>,
}

fn identity(point: Point) -> (u64, u64, u32) {
    (point.x().to_bits(), point.y().to_bits(), point.layer())
}

impl Places {
    pub fn add(&mut self, place: Place, source: std::sync::Arc<str>) {
        if !place.name.is_empty() {
            self.by_name.entry(key(&place.name)).or_default().push(self.entries.len());
            self.by_point.entry(identity(place.point)).or_insert(self.entries.len());
            self.entries.push((place, source));
        }
    }

    pub fn name_at(&self, point: Point) -> Option<&str> {
        self.by_point.get(&identity(point)).map(|&entry| self.entries[entry].0.name.as_str())
    }

    /// Adds the origin of a named place to an error about it.
    pub fn blame(&self, place: &Place, error: Error) -> Error {
        match self.entries.iter().find(|(entry, _)| entry == place) {
            Some((_, source)) => {
                error.at(Location::Place { name: place.name.clone(), list: Some(source.to_string()) })
            }
            None => error,
        }
    }

    pub fn resolve(&self, typed: &str, layers: &Layers) -> Result<Place> {
        let (numbers, layer) = typed.split_once('@').unwrap_or((typed, ""));
        let coordinates = parse_pair(numbers);
        if let Ok(xy) = coordinates {
            let point = layers.point(xy, layer);
            return Ok(Place { point, name: self.name_at(point).unwrap_or_default().into(), row: 0 });
        }
        let Some(candidates) = self.by_name.get(&key(typed)) else {
            let hint = suggestion(typed, self.entries.iter().map(|(place, _)| place.name.as_str()));
            let meant_numbers =
                hint.is_empty() && typed.contains(',') && typed.contains(|c: char| c.is_ascii_digit());
            return Err(match coordinates {
                Err(error) if meant_numbers => error,
                _ if self.entries.is_empty() => Error::unknown(
                    Message::from(format!("{} is not x,y or x,y@layer, and no ", quoted(typed)))
                        .mention(Mention::of("places"))
                        .text(" file gives names"),
                ),
                _ => Error::unknown(format!("no place is called {}{hint}", quoted(typed))),
            });
        };
        let first = &self.entries[candidates[0]].0;
        if candidates.iter().all(|&entry| self.entries[entry].0.point == first.point) {
            return Ok(first.clone());
        }
        const LISTED: usize = 20;
        let mut listed: Vec<_> =
            candidates.iter().take(LISTED).map(|&entry| layers.typed(self.entries[entry].0.point)).collect();
        listed.extend((candidates.len() > LISTED).then(|| "...".into()));
        Err(Error::invalid(format!(
            "{} places are called {}; type the coordinates of one: {}",
            candidates.len(),
            quoted(typed),
            listed.join("  ")
        )))
    }
}

/// `x,y`, also in the brackets that games and Python print around it.
pub(super) fn parse_pair(typed: &str) -> Result<[f64; 2]> {
    let bare = typed.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    match bare.split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok([parse_number(x)?, parse_number(y)?]),
        _ => Err(Error::invalid(format!("{} is not two numbers, x,y", quoted(typed)))),
    }
}
