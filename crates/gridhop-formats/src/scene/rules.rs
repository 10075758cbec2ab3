//! The user's own rules for teleports: `--avoid`, `--penalty`, `--one-way` and `--unlocked`.

use gridhop::limits::check_cost;

use super::layers::Layers;
use super::name_list::warn_of_doubtful_lines;
use super::places::Places;
use super::words::{Hits, Words};
use crate::error::{Error, Result};
use crate::host::Listener;
use crate::message::Mention;
use crate::read::{Layout, Row, parse_number};
use crate::settings::Settings;

pub(super) struct Rules {
    default_cost: f64,
    /// The words of `--avoid` and `--penalty`. For each, the setting that gave it and its penalty, if it has one.
    priced: Words,
    prices: Vec<(Mention, Option<f64>)>,
    one_way: Words,
    unlocked: Option<Words>,
}

/// What a row says of its teleport, and which rules fit it.
pub(super) struct Terms {
    cost: f64,
    is_one_way: bool,
    priced: Hits,
    /// Those of `--one-way` for a link, or else those of `--unlocked`.
    own: Hits,
    is_link: bool,
}

impl Terms {
    /// If not, it must wait until all rows are read.
    pub fn is_settled(&self) -> bool {
        self.priced.is_settled() && self.own.is_settled()
    }
}

impl Rules {
    pub fn new(
        settings: &Settings,
        unlocked: Option<Words>,
        places: &Places,
        layers: &Layers,
    ) -> Result<Self> {
        let mut words: Vec<_> = settings.avoid.iter().map(String::as_str).collect();
        let mut prices: Vec<_> = words.iter().map(|word| (Mention::typed("avoid", word), None)).collect();
        for typed in &settings.penalty {
            let origin = Mention::typed("penalty", typed);
            let parsed = typed.rsplit_once('=').ok_or_else(|| Error::invalid("expected WORD=COST"));
            let parsed = parsed.and_then(|(word, cost)| Ok((word, check_cost(parse_number(cost)?)?)));
            let (word, cost) = parsed.map_err(|error| error.in_setting(origin.clone()))?;
            words.push(word);
            prices.push((origin, Some(cost)));
        }
        Ok(Self {
            default_cost: check_cost(settings.teleport_cost.unwrap_or(10.0))
                .map_err(|error| Error::from(error).in_setting(Mention::of("teleport-cost")))?,
            priced: Words::new(words, places, layers),
            prices,
            one_way: Words::new(settings.one_way.iter().map(String::as_str), places, layers),
            unlocked,
        })
    }

    /// `stems` are keys.
    #[inline]
    pub fn terms(&mut self, row: &Row, layout: Layout, stems: &[String]) -> Result<Terms> {
        let is_link = layout == Layout::Links;
        let own = match &mut self.unlocked {
            _ if is_link => self.one_way.hit_by_any(row, 2, stems),
            Some(unlocked) => unlocked.hit_by_name(row, 1),
            None => Hits::default(),
        };
        let cost = check_cost(row.cost.unwrap_or(self.default_cost))?;
        Ok(Terms {
            cost,
            is_one_way: row.one_way,
            priced: self.priced.hit_by_any(row, layout.ends(), stems),
            own,
            is_link,
        })
    }

    /// What the teleport costs and whether it is one-way, or `None` if it is avoided.
    #[inline]
    pub fn apply(&self, terms: &Terms) -> Option<(f64, bool)> {
        let cost = self
            .priced
            .counting(&terms.priced)
            .try_fold(terms.cost, |cost, word| Some(cost + self.prices[word].1?))?;
        Some((cost, terms.is_link && (terms.is_one_way || self.one_way.any_counts(&terms.own))))
    }

    #[inline]
    pub fn is_locked(&self, terms: &Terms) -> bool {
        !terms.is_link && self.unlocked.as_ref().is_some_and(|unlocked| !unlocked.any_counts(&terms.own))
    }

    pub fn finish(self, listener: &dyn Listener) -> Result<()> {
        let of_price = |number: usize| self.prices[number].0.clone();
        let of_one_way = |number: usize| Mention::typed("one-way", &self.one_way.all[number].typed);
        let groups: [(_, &dyn Fn(usize) -> Mention, _); 2] =
            [(&self.priced, &of_price, "teleport"), (&self.one_way, &of_one_way, "link")];
        for (words, mention, what) in groups {
            words.warn_of_near_misses(mention, listener);
            if let Some((number, word)) = words.all.iter().enumerate().find(|(_, word)| !word.is_matched()) {
                let message = format!(
                    "no {what} has that name, tag or file stem, or an end there{}",
                    words.suggestion(word)
                );
                return Err(Error::unknown(message).in_setting(mention(number)));
            }
        }
        self.unlocked
            .inspect(|list| warn_of_doubtful_lines(list, "unlocked", "waypoint or station", listener));
        Ok(())
    }
}
