//! What a map's cells are: what the user says, and otherwise what their format does.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::error::{Error, Result};
use crate::host::Listener;
use crate::message::{Mention, Message};
use crate::names::{LISTED, quoted};
use crate::read::number::parse_number;

/// What a cell holds in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    Letter(char),
    Tile(i64),
    Colour([u8; 3]),
}

impl fmt::Display for Symbol {
    /// As a key of `--cell`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) if letter.is_control() => write!(f, "{}", letter.escape_debug()),
            Self::Letter(letter) => write!(f, "{letter}"),
            Self::Tile(number) => write!(f, "{number}"),
            Self::Colour([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}

/// Every `--cell`. A later one beats an earlier.
#[derive(Default)]
pub(crate) struct Legend {
    /// Whether each is a wall. A digit is both a letter and a tile.
    keys: BTreeMap<Symbol, bool>,
    rest: Option<bool>,
    /// Each key but `*`, as typed and as the symbols that it may be.
    typed: Vec<(String, Vec<Symbol>)>,
    /// The keys that some map has had.
    met: RefCell<BTreeSet<Symbol>>,
    /// The first few symbols that the maps have had.
    examples: RefCell<BTreeSet<Symbol>>,
}

impl Legend {
    pub fn parse(cells: &[String]) -> Result<Self> {
        let mut legend = Self::default();
        for typed in cells {
            legend.add(typed).map_err(|error| error.in_setting(Mention::typed("cell", typed)))?;
        }
        Ok(legend)
    }

    fn add(&mut self, typed: &str) -> Result<()> {
        let (key, value) =
            typed.rsplit_once('=').ok_or_else(|| Error::invalid("expected KEY=wall or KEY=1"))?;
        let is_wall = match parse_number(value) {
            _ if value.trim().eq_ignore_ascii_case("wall") => true,
            Ok(1.0) => false,
            Ok(..=0.0) => return Err(Error::invalid("a cell's cost must be above 0; 1 is plain ground")),
            Ok(_) => return Err(Error::invalid("all ground costs the same to cross, so a cost must be 1")),
            Err(_) => {
                return Err(Error::invalid(format!(
                    "{} is neither wall nor a cost such as 1",
                    quoted(value)
                )));
            }
        };
        let key = if key.chars().count() == 1 { key } else { key.trim() };
        if key == "*" {
            self.rest = Some(is_wall);
            return Ok(());
        }
        let digits = key.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes);
        let colour = colour.map(|[_, colour @ ..]| Symbol::Colour(colour));
        let symbols = [key.parse().ok().map(Symbol::Letter), key.parse().ok().map(Symbol::Tile), colour];
        let symbols: Vec<_> = symbols.into_iter().flatten().collect();
        if symbols.is_empty() {
            return Err(Error::invalid(format!(
                "{} is not one letter, a tile's number, #rrggbb or *",
                quoted(key)
            )));
        }
        self.keys.extend(symbols.iter().map(|&symbol| (symbol, is_wall)));
        self.typed.push((typed.into(), symbols));
        Ok(())
    }

    pub(super) fn has_key(&self, symbol: Symbol) -> bool {
        self.keys.contains_key(&symbol)
    }

    pub(super) fn covers_all(&self) -> bool {
        self.rest.is_some()
    }

    pub(super) fn speaks_of_colours(&self) -> bool {
        self.covers_all() || self.keys.keys().any(|symbol| matches!(symbol, Symbol::Colour(_)))
    }

    /// Whether a map's cell is a wall, if the user has said.
    pub(super) fn says(&self, symbol: Symbol) -> Option<bool> {
        let mut examples = self.examples.borrow_mut();
        if examples.len() <= LISTED {
            examples.insert(symbol);
        }
        let own = self.keys.get(&symbol).inspect(|_| _ = self.met.borrow_mut().insert(symbol));
        own.copied().or(self.rest)
    }

    fn listed_examples(&self) -> String {
        let examples = self.examples.borrow();
        let shown = examples.iter().take(LISTED).map(Symbol::to_string);
        shown.chain((examples.len() > LISTED).then(|| "and more".into())).collect::<Vec<_>>().join(" ")
    }

    /// For a map of tiles that has no open cell, as when it is the floor's layer.
    pub(super) fn all_walls(&self) -> Message {
        Message::from(format!("every cell is a wall; the tiles are {}; ", self.listed_examples()))
            .text("say which are walls, as in ")
            .mention(Mention::set_to("cell", "TILE=wall"))
            .mention(Mention::set_to("cell", "*=1"))
    }

    /// Call once every map is read: a mistyped key would otherwise leave walls open.
    pub fn warn_of_unmet(&self, listener: &dyn Listener) {
        let (met, had) = (self.met.borrow(), self.listed_examples());
        let had =
            if had.is_empty() { "no map is read from a file".into() } else { format!("the cells are {had}") };
        for (typed, _) in
            self.typed.iter().filter(|(_, symbols)| !symbols.iter().any(|symbol| met.contains(symbol)))
        {
            let message = Message::default().mention(Mention::typed("cell", typed));
            listener.warn(&message.text(format!(" fits no cell; {had}")));
        }
    }
}

/// Remembers the verdicts on a map's last few kinds of cell, as most maps have only a few.
pub(super) struct Verdicts(Box<[Option<(u32, bool)>; 256]>);

impl Verdicts {
    pub fn new() -> Self {
        Self(Box::new([None; 256]))
    }

    /// `judge` says whether the cell with this `code` is a wall.
    #[inline]
    pub fn is_wall<E>(&mut self, code: u32, judge: impl FnOnce() -> Result<bool, E>) -> Result<bool, E> {
        let entry = &mut self.0[(code.wrapping_mul(0x9e37_79b1) >> 24) as usize];
        match *entry {
            Some((known, is_wall)) if known == code => Ok(is_wall),
            _ => Ok(entry.insert((code, judge()?)).1),
        }
    }
}
