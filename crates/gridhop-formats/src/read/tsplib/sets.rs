//! What a `GTSP` or an `AGTSP` adds: sets, of which a tour visits one city each.

use std::collections::BTreeMap;

use gridhop::TourRules;

use super::ids::{END, city_of, index_of};
use crate::error::{Error, Result};
use crate::names::quoted;

#[derive(Default)]
pub(super) struct Sets {
    /// As `GTSP_SETS` states it.
    count: Option<usize>,
    /// Each set's cities.
    members: BTreeMap<usize, Vec<usize>>,
    set_of_city: BTreeMap<usize, usize>,
    /// The set whose -1 is still to come.
    open: Option<usize>,
}

impl Sets {
    pub fn take_count(&mut self, value: &str) -> Result<()> {
        let count = value.parse().ok().filter(|&count| count > 0);
        let count = count
            .ok_or_else(|| Error::invalid(format!("GTSP_SETS {} is not a number of sets", quoted(value))))?;
        self.count.replace(count).map_or(Ok(()), |_| Err(Error::invalid("there is a second GTSP_SETS")))
    }

    /// A set is its id, its cities and a -1, on any number of lines.
    pub fn take_line(&mut self, line: &str, size: usize) -> Result<()> {
        let count = self.count.ok_or_else(|| Error::invalid("the sets need a GTSP_SETS before them"))?;
        for word in line.split_whitespace() {
            let Some(set) = self.open else {
                let set = index_of(word, "GTSP_SETS", count)?;
                if self.members.insert(set, Vec::new()).is_some() {
                    return Err(Error::invalid(format!("there is a second set {}", set + 1)));
                }
                self.open = Some(set);
                continue;
            };
            let members = self.members.entry(set).or_default();
            if word == END && members.is_empty() {
                return Err(Error::invalid(format!("set {} has no cities", set + 1)));
            } else if word == END {
                self.open = None;
                continue;
            }
            let city = city_of(word, size)?;
            if let Some(earlier) = self.set_of_city.insert(city, set) {
                let [city, set, earlier] = [city, set, earlier].map(|index| index + 1);
                return Err(Error::invalid(format!("city {city} of set {set} is in set {earlier} already")));
            }
            members.push(city);
        }
        Ok(())
    }

    pub fn into_rules(self, size: usize) -> Result<TourRules> {
        let count = self.count.ok_or_else(|| Error::invalid("there is no GTSP_SETS"))?;
        if let Some(set) = self.open {
            return Err(Error::invalid(format!("set {} does not end with -1", set + 1)));
        }
        if self.members.len() != count {
            let listed = self.members.len();
            return Err(Error::invalid(format!(
                "GTSP_SETS is {count}, but the GTSP_SET_SECTION has {listed}"
            )));
        }
        if let Some(city) = (0..size).find(|city| !self.set_of_city.contains_key(city)) {
            return Err(Error::invalid(format!("city {} of {size} is in no set", city + 1)));
        }
        let mut rules = TourRules::new();
        self.members.into_values().for_each(|members| _ = rules.group(members));
        Ok(rules)
    }
}
