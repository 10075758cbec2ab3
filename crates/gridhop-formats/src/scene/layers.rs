use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gridhop::Point;

use crate::names::{key, one_line};

/// Numbers for layers' names. The unnamed layer is 0, and a name keeps its first spelling.
/// A query may bring a new name, hence the lock.
#[derive(Default)]
pub(super) struct Layers(Mutex<Names>);

#[derive(Default)]
struct Names {
    /// Under each name's key, and under every spelling seen, which spares working the key out again.
    numbers: HashMap<String, u32>,
    spellings: Vec<String>,
    /// By their keys, those that a setting names, but on which nothing has been seen yet.
    unmet: BTreeMap<String, u32>,
}

/// What two spellings of a layer share. Spreadsheets and data frames turn floor 1 into `1.0`.
pub(super) fn layer_key(name: &str) -> String {
    name.trim()
        .strip_suffix(".0")
        .filter(|whole| whole.parse::<i64>().is_ok())
        .map_or_else(|| key(name), String::from)
}

impl Layers {
    fn names(&self) -> MutexGuard<'_, Names> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn number(&self, name: &str) -> u32 {
        let name = name.trim();
        if name.is_empty() {
            return 0;
        }
        let names = &mut *self.names();
        if let Some(&number) = names.numbers.get(name) {
            return number;
        }
        let number = *names.numbers.entry(layer_key(name)).or_insert_with_key(|key| {
            if let Some(number) = names.unmet.remove(key) {
                names.spellings[number as usize - 1] = name.into();
                return number;
            }
            names.spellings.push(name.into());
            names.spellings.len() as u32
        });
        names.numbers.insert(name.into(), number);
        number
    }

    /// For a name that may be a slip: it stays [unmet](Self::unmet) until a point or a map has it.
    pub fn reserve(&self, name: &str) -> u32 {
        let (key, names) = (layer_key(name), &mut *self.names());
        let known = if key.is_empty() { Some(0) } else { names.numbers.get(&key).copied() };
        known.unwrap_or_else(|| {
            *names.unmet.entry(key).or_insert_with(|| {
                names.spellings.push(name.trim().into());
                names.spellings.len() as u32
            })
        })
    }

    pub fn unmet(&self) -> Vec<u32> {
        self.names().unmet.values().copied().collect()
    }

    pub fn name(&self, layer: u32) -> String {
        layer.checked_sub(1).map_or_else(String::new, |place| self.names().spellings[place as usize].clone())
    }

    /// In the order of their numbers, from 1.
    pub fn spellings(&self) -> Vec<String> {
        self.names().spellings.clone()
    }

    pub fn point(&self, [x, y]: [f64; 2], layer: &str) -> Point {
        Point::new(x, y).on_layer(self.number(layer))
    }

    pub fn typed(&self, point: Point) -> String {
        match point.layer() {
            0 => point.to_string(),
            layer => format!("{}@{}", point.on_layer(0), one_line(&self.name(layer))),
        }
    }
}
