//! What an `OP` adds: a score for each city, a limit on the cost, and a depot.

use std::collections::BTreeMap;

use gridhop::TourRules;
use gridhop::limits::check_cost;

use super::ids::{END, city_of};
use crate::error::{Error, Result};
use crate::names::quoted;
use crate::read::number::{check_score, parse_number};

#[derive(Default)]
pub(super) struct Scores {
    limit: Option<f64>,
    of_city: BTreeMap<usize, f64>,
    depot: Option<usize>,
}

impl Scores {
    pub fn take_limit(&mut self, value: &str) -> Result<()> {
        let limit = check_cost(parse_number(value)?)?;
        self.limit.replace(limit).map_or(Ok(()), |_| Err(Error::invalid("there is a second COST_LIMIT")))
    }

    pub fn take_score(&mut self, line: &str, size: usize) -> Result<()> {
        let [id, score] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(Error::invalid(format!("expected an id and a score, but found {}", quoted(line))));
        };
        let earlier = self.of_city.insert(city_of(id, size)?, check_score(parse_number(score)?)?);
        earlier.map_or(Ok(()), |_| Err(Error::invalid(format!("city {id} has a second score"))))
    }

    pub fn take_depots(&mut self, line: &str, size: usize) -> Result<()> {
        for id in line.split_whitespace().filter(|&id| id != END) {
            if self.depot.replace(city_of(id, size)?).is_some() {
                return Err(Error::invalid(format!("city {id} is a second depot, but an OP has only one")));
            }
        }
        Ok(())
    }

    /// With the depot.
    pub fn into_rules(self, size: usize) -> Result<(TourRules, usize)> {
        let limit = self.limit.ok_or_else(|| Error::invalid("there is no COST_LIMIT"))?;
        if let Some(city) = (0..size).find(|city| !self.of_city.contains_key(city)) {
            let city = city + 1;
            return Err(Error::invalid(format!(
                "city {city} of {size} has no score in a NODE_SCORE_SECTION"
            )));
        }
        let depot = self.depot.ok_or_else(|| Error::invalid("there is no depot in a DEPOT_SECTION"))?;
        let mut rules = TourRules::new();
        self.of_city.into_iter().for_each(|(city, score)| _ = rules.score(city, score));
        rules.budget(limit);
        Ok((rules, depot))
    }
}
