//! What a map's cells are: what the user says, and otherwise what their format does.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use gridhop::{Map, limits};

use super::canvas::{Canvas, Kind, PLAIN, WALL, WALLS_ONLY};
use super::verdicts::UNKNOWN;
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
    /// Of each kind.
    costs: Vec<f64>,
    /// A digit is both a letter and a tile.
    keys: BTreeMap<Symbol, Kind>,
    rest: Option<Kind>,
    /// Each key but `*`, as typed and as the symbols that it may be.
    typed: Vec<(String, Vec<Symbol>)>,
    /// The keys that some map has had.
    met: RefCell<BTreeSet<Symbol>>,
    /// The first few symbols that the maps have had.
    examples: RefCell<BTreeSet<Symbol>>,
}

impl Legend {
    pub fn parse(cells: &[String]) -> Result<Self> {
        let mut legend = Self { costs: WALLS_ONLY.into(), ..Self::default() };
        for typed in cells {
            legend.add(typed).map_err(|error| error.in_setting(Mention::typed("cell", typed)))?;
        }
        Ok(legend)
    }

    fn add(&mut self, typed: &str) -> Result<()> {
        let (key, value) =
            typed.rsplit_once('=').ok_or_else(|| Error::invalid("expected KEY=wall or KEY=COST"))?;
        let kind = self.kind_of(parse_cost(value)?)?;
        let key = if key.chars().count() == 1 { key } else { key.trim() };
        if key == "*" {
            self.rest = Some(kind);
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
        self.keys.extend(symbols.iter().map(|&symbol| (symbol, kind)));
        self.typed.push((typed.into(), symbols));
        Ok(())
    }

    fn kind_of(&mut self, cost: f64) -> Result<Kind> {
        let kind = self.costs.iter().position(|&known| known == cost).unwrap_or(self.costs.len());
        self.costs.extend((kind == self.costs.len()).then_some(cost));
        let kind = Kind::try_from(kind).ok().filter(|&kind| kind != UNKNOWN);
        kind.ok_or_else(|| Error::limit(format!("more than the limit of {UNKNOWN} different costs")))
    }

    pub(super) fn canvas(&self, width: usize) -> Canvas<'_> {
        Canvas::new(width, &self.costs)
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

    /// What the user says of a map's cell, or else whether its format takes it for a wall.
    pub(super) fn says_or(&self, symbol: Symbol, is_wall: bool) -> Kind {
        self.says(symbol).unwrap_or(if is_wall { WALL } else { PLAIN })
    }

    pub(super) fn says(&self, symbol: Symbol) -> Option<Kind> {
        let mut examples = self.examples.borrow_mut();
        if examples.len() <= LISTED {
            examples.insert(symbol);
        }
        let own = self.keys.get(&symbol).inspect(|_| _ = self.met.borrow_mut().insert(symbol));
        own.copied().or(self.rest)
    }

    /// The first few keys that would fit the maps read so far.
    pub fn examples(&self) -> Vec<String> {
        self.examples.borrow().iter().map(Symbol::to_string).collect()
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

fn parse_cost(value: &str) -> Result<f64> {
    if value.trim().eq_ignore_ascii_case("wall") {
        return Ok(Map::WALL);
    }
    match parse_number(value) {
        Ok(cost @ ..=0.0) => Err(Error::invalid(format!(
            "a cell's cost must be above 0, and {cost} is not; 1 is plain ground"
        ))),
        Ok(cost) => Ok(limits::check_cell_cost(cost).map(|()| cost)?),
        Err(_) => {
            Err(Error::invalid(format!("{} is neither wall nor a cost such as 1 or 2.5", quoted(value))))
        }
    }
}
