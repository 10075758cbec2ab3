//! The user's own rules for teleports: `--avoid`, `--penalty` and `--unlocked`.

use gridhop::limits::check_cost;

use super::vocabulary::{NameList, Vocabulary};
use crate::error::{Error, Result};
use crate::host::{Listener, Opener};
use crate::message::Mention;
use crate::names::{key, words_of};
use crate::read::{Row, parse_number};
use crate::settings::Settings;

struct Rule {
    /// The setting that gave it.
    origin: Mention,
    typed_word: String,
    word: String,
    /// `None` drops the teleport.
    penalty: Option<f64>,
    matched: bool,
}

pub(super) struct Rules {
    default_cost: f64,
    rules: Vec<Rule>,
    seen: Vocabulary,
    unlocked: Option<NameList>,
}

impl Rules {
    pub fn new(settings: &Settings, unlocked: Option<&[String]>, opener: &dyn Opener) -> Result<Self> {
        let rule = |origin, word: &str, penalty| Rule {
            origin,
            typed_word: word.into(),
            word: key(word),
            penalty,
            matched: false,
        };
        let mut rules: Vec<_> =
            settings.avoid.iter().map(|word| rule(Mention::typed("avoid", word), word, None)).collect();
        for typed in &settings.penalty {
            let origin = Mention::typed("penalty", typed);
            let parsed = typed.rsplit_once('=').ok_or_else(|| Error::invalid("expected WORD=COST"));
            let parsed = parsed.and_then(|(word, cost)| Ok((word, check_cost(parse_number(cost)?)?)));
            let (word, cost) = parsed.map_err(|error| error.in_setting(origin.clone()))?;
            rules.push(rule(origin, word, Some(cost)));
        }
        let restricted = unlocked.is_some() || !settings.unlocked.is_empty();
        Ok(Self {
            default_cost: check_cost(settings.teleport_cost.unwrap_or(10.0))
                .map_err(|error| Error::from(error).in_setting(Mention::of("teleport-cost")))?,
            rules,
            seen: Vocabulary::default(),
            unlocked: restricted
                .then(|| NameList::read(&settings.unlocked, unlocked.unwrap_or_default(), opener))
                .transpose()?,
        })
    }

    /// What a row's teleport costs, or `None` if it is dropped. `stem` is a key.
    pub fn price(&mut self, row: &Row, stem: &str, needs_unlocking: bool) -> Result<Option<f64>> {
        let mut cost = Some(check_cost(row.cost.unwrap_or(self.default_cost))?);
        if !self.rules.is_empty() {
            let words: Vec<_> =
                words_of(row.name, row.tags).chain((!stem.is_empty()).then(|| stem.into())).collect();
            words.iter().for_each(|word| self.seen.note(word));
            for rule in self.rules.iter_mut().filter(|rule| words.contains(&rule.word)) {
                rule.matched = true;
                cost = cost.zip(rule.penalty).map(|(cost, penalty)| cost + penalty);
            }
        }
        let locked = needs_unlocking && self.unlocked.as_mut().is_some_and(|list| !list.contains(row.name));
        Ok(cost.filter(|_| !locked))
    }

    pub fn finish(self, listener: &dyn Listener) -> Result<()> {
        if let Some(Rule { origin, typed_word, .. }) = self.rules.iter().find(|rule| !rule.matched) {
            let message =
                format!("no teleport has that name, tag or file stem{}", self.seen.suggestion(typed_word));
            return Err(Error::unknown(message).in_setting(origin.clone()));
        }
        self.unlocked.inspect(|list| list.warn_of_unmatched("unlocked", "waypoint or station", listener));
        Ok(())
    }
}
