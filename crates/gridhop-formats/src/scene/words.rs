//! Words that users pick rows by: a name, a tag or a stem, or else a place or a group.

use std::collections::{BTreeSet, HashMap};

use super::layers::{Layers, layer_key};
use super::places::{Places, parse_coordinates, parse_label};
use crate::host::Listener;
use crate::message::{Location, Mention, Message};
use crate::names::{bare_key, key, one_line, quoted, suggestion};
use crate::read::Row;

/// The most bytes of a JSON key that serves as a tag.
const LONGEST_KEY: usize = 1000;

pub(super) struct Word {
    pub typed: String,
    /// How many rows are called that.
    pub namesakes: usize,
    /// The first of them, and whether another lies elsewhere.
    pub first_namesake: String,
    pub is_spread: bool,
    /// Whether a row lies there, or is of that group.
    has_fallback: bool,
    /// Whether a row is of that group, but is not called that.
    has_unnamed_member: bool,
    /// A tag that would be this word but for punctuation or wide letters, or if tags were split at more
    /// than commas.
    near_tag: Option<String>,
}

impl Word {
    pub fn is_matched(&self) -> bool {
        self.namesakes > 0 || self.has_fallback
    }

    /// In a list of names, a line that begins with `#` and fits no row.
    pub fn is_comment(&self) -> bool {
        !self.is_matched() && self.typed.starts_with('#')
    }
}

/// A point that a word may stand for.
struct Spot {
    word: usize,
    /// As keys. A row with a name must have this one, if there is one.
    layer: String,
    name: Option<String>,
}

/// The words that fit one row, by their numbers.
#[derive(Default)]
pub(super) struct Hits {
    by_name: Vec<usize>,
    /// By its place or its group. These count only if no row, however late, is called that.
    by_fallback: Vec<usize>,
}

impl Hits {
    pub fn is_settled(&self) -> bool {
        self.by_fallback.is_empty()
    }
}

#[derive(Default)]
pub(super) struct Words {
    pub all: Vec<Word>,
    by_key: HashMap<String, Vec<usize>>,
    by_position: HashMap<[u64; 2], Vec<Spot>>,
    /// A sample of what rows were called, to suggest from.
    seen: BTreeSet<String>,
}

fn position([x, y]: [f64; 2]) -> [u64; 2] {
    // Adding zero turns -0 into 0.
    [x, y].map(|coordinate| (coordinate + 0.0).to_bits())
}

impl Words {
    pub fn new<'t>(typed: impl IntoIterator<Item = &'t str>, places: &Places, layers: &Layers) -> Self {
        let mut words = Self::default();
        for (word, typed) in typed.into_iter().enumerate() {
            let mut add = |xy, layer: &str, name| {
                words.by_position.entry(position(xy)).or_default().push(Spot {
                    word,
                    layer: layer_key(layer),
                    name,
                });
            };
            match (parse_label(typed), parse_coordinates(typed)) {
                (Some((name, xy, layer)), _) => {
                    add(xy, layer, Some(key(name)).filter(|name| !name.is_empty()))
                }
                (_, Ok((xy, layer))) => add(xy, layer, None),
                _ => {}
            }
            for place in places.called(typed) {
                add([place.point.x(), place.point.y()], &layers.name(place.point.layer()), None);
            }
            words.by_key.entry(key(typed)).or_default().push(word);
            let (typed, first_namesake) = (typed.into(), String::new());
            words.all.push(Word {
                typed,
                namesakes: 0,
                first_namesake,
                is_spread: false,
                has_fallback: false,
                has_unnamed_member: false,
                near_tag: None,
            });
        }
        words
    }

    /// For a row with so many `ends`, by its name alone or its places.
    #[inline]
    pub fn hit_by_name(&mut self, row: &Row, ends: usize) -> Hits {
        if self.all.is_empty() {
            return Hits::default();
        }
        let hits = self.hit(std::iter::once(key(&row.name)), row, ends);
        for &word in &hits.by_name {
            let (word, [x, y], layer) =
                (&mut self.all[word], row.ends[0].map(|number| number + 0.0), one_line(&row.layers[0]));
            let at = format!("{x},{y}{}{layer}", if layer.is_empty() { "" } else { "@" });
            if word.namesakes == 1 {
                word.first_namesake = at;
            } else {
                word.is_spread |= word.first_namesake != at;
            }
        }
        hits
    }

    /// For a row with so many `ends`, by its name, its tags, its file's `stems`, its places or its group.
    #[inline]
    pub fn hit_by_any(&mut self, row: &Row, ends: usize, stems: &[String]) -> Hits {
        if self.all.is_empty() {
            return Hits::default();
        }
        // A key counts for every row below it, so a huge one would cost its length each time.
        let keys = row.keys.iter().map(String::as_str).filter(|key| key.len() <= LONGEST_KEY);
        let names = [&*row.name].into_iter().chain(row.tags.split(',')).chain(keys);
        let mut hits =
            self.hit(names.filter(|name| !name.is_empty()).map(key).chain(stems.iter().cloned()), row, ends);
        if !row.visit.group.is_empty() {
            self.hit_by_group(key(&row.visit.group), &mut hits);
        }
        for tag in
            row.tags.split(',').filter(|tag| !tag.trim().bytes().all(|byte| byte.is_ascii_alphanumeric()))
        {
            let spellings = tag.split([';', '|']).flat_map(|part| [key(part), bare_key(part)]);
            let words = spellings.filter_map(|spelling| self.by_key.get(&spelling)).flatten();
            for &word in words.filter(|word| !hits.by_name.contains(word)) {
                self.all[word].near_tag.get_or_insert_with(|| tag.trim().into());
            }
        }
        hits
    }

    fn hit_by_group(&mut self, group: String, hits: &mut Hits) {
        for &word in self.by_key.get(&group).into_iter().flatten() {
            self.all[word].has_unnamed_member |= !hits.by_name.contains(&word);
            if self.all[word].namesakes == 0 && !hits.by_fallback.contains(&word) {
                self.all[word].has_fallback = true;
                hits.by_fallback.push(word);
            }
        }
        self.remember(group);
    }

    fn remember(&mut self, key: String) {
        const SAMPLE: usize = 20_000;
        if self.seen.len() < SAMPLE {
            self.seen.insert(key);
        }
    }

    fn hit(&mut self, keys: impl Iterator<Item = String>, row: &Row, ends: usize) -> Hits {
        let mut hits = Hits::default();
        for key in keys.filter(|key| !key.is_empty()) {
            hits.by_name.extend(self.by_key.get(&key).into_iter().flatten());
            self.remember(key);
        }
        hits.by_name.sort_unstable();
        hits.by_name.dedup();
        hits.by_name.iter().for_each(|&word| self.all[word].namesakes += 1);
        for end in (0..ends).filter(|_| !self.by_position.is_empty()) {
            for spot in self.by_position.get(&position(row.ends[end])).into_iter().flatten() {
                let has_name = spot
                    .name
                    .as_ref()
                    .is_none_or(|name| row.name.is_empty() || *name == key(&one_line(&row.name)));
                let word = &mut self.all[spot.word];
                if has_name
                    && spot.layer == layer_key(&row.layers[end])
                    && word.namesakes == 0
                    && !hits.by_fallback.contains(&spot.word)
                {
                    word.has_fallback = true;
                    hits.by_fallback.push(spot.word);
                }
            }
        }
        hits
    }

    /// The words that count. Unless `hits` is settled, call this once all rows are read.
    pub fn counting(&self, hits: &Hits) -> impl Iterator<Item = usize> {
        hits.by_name
            .iter()
            .chain(hits.by_fallback.iter().filter(|&&word| self.all[word].namesakes == 0))
            .copied()
    }

    pub fn any_counts(&self, hits: &Hits) -> bool {
        self.counting(hits).next().is_some()
    }

    pub fn suggestion(&self, word: &Word) -> String {
        suggestion(&word.typed, self.seen.iter().map(String::as_str))
    }

    /// `mention` gives the setting of a word by its number.
    pub fn warn_of_near_misses(&self, mention: impl Fn(usize) -> Mention, listener: &dyn Listener) {
        for (number, word) in self.all.iter().enumerate() {
            if word.has_unnamed_member && word.namesakes > 0 {
                let words = format!(
                    "{} means the rows that are called that, and not the whole group; for that, pass ",
                    quoted(&word.typed)
                );
                let message = Message::from(words).mention(Mention::set_to("column", "tags=COLUMN"));
                listener.warn(&message.at(Location::Setting(mention(number))));
            }
            let Some(tag) = &word.near_tag else { continue };
            let is_one = format!("{} is one tag, as only commas separate tags; ", quoted(tag));
            let item = |index| Mention::set_to("column", format_args!("tags=tags.{index}"));
            let message = if tag.contains(';') {
                Message::from(is_one + "name it whole, or split its column at semicolons and blanks, as in ")
                    .mention(item(0))
                    .mention(item(1))
                    .text(" and so on")
            } else if tag.contains('|') {
                Message::from(is_one + "name it whole to pick its rows")
            } else {
                Message::from(format!("{} is another tag; name it too to pick its rows", quoted(tag)))
            };
            listener.warn(&message.at(Location::Setting(mention(number))));
        }
    }
}
