//! The rules about single targets: what a visit costs, where it ends, and what must come before it.

use std::collections::{BTreeMap, HashMap, HashSet};

use gridhop::limits::check_cost;

use super::comma_names::CommaNames;
use super::rule_maker::RuleMaker;
use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::names::{key, quoted};
use crate::read::is_number;
use crate::settings::TourSettings;

impl RuleMaker<'_> {
    pub fn add_visit_rules(&mut self, settings: &TourSettings) -> Result<()> {
        self.describe_visits()?;
        self.order_by_column()?;
        let first = self.targets_of(&self.rows_matching(&settings.first, "first")?);
        if !first.is_empty() {
            // A start is ahead of everything, even where it has to be a target.
            self.rules.first(first).first(self.problem.given_ends[0]);
        }
        if settings.in_order {
            self.rules.in_order();
        }
        if settings.either_way && self.roster.rows().any(|row| row.visit.has_other_end) {
            self.rules.either_way();
        } else if settings.either_way {
            let warning = Message::has_no_effect("either-way", "no visit ends elsewhere; that takes ");
            self.host.listener.warn(
                &warning.mention(Mention::set_to("column", "x2")).mention(Mention::set_to("column", "y2")),
            );
        }
        Ok(())
    }

    fn describe_visits(&mut self) -> Result<()> {
        for &(target, number, row) in &self.visits {
            let stay =
                check_cost(row.visit.stay).map_err(|error| self.blame(number, "stay", error.into()))?;
            if stay > 0.0 {
                self.rules.stay(target, stay);
            }
            let point = |end: usize| self.scene.layers.point(row.ends[end], &row.layers[end]);
            if row.visit.has_other_end && point(1) != point(0) {
                self.scene.check(point(1)).map_err(|error| self.blame(number, "its other end", error))?;
                self.rules.ends_at(target, point(1));
            }
        }
        Ok(())
    }

    /// One rule for each word, however many rows wait for it and however many it matches.
    fn order_by_column(&mut self) -> Result<()> {
        // Each word, the first row that has it, and the targets that wait for it.
        let (mut gates, mut gate_of_key) = (Vec::<(&str, usize, Vec<usize>)>::new(), HashMap::new());
        let comma_names = CommaNames::new(self.roster.rows().map(|row| &*row.name));
        let mut lists = Vec::new();
        for &(target, number, row) in &self.visits {
            let mut list = Vec::new();
            for word in comma_names.rejoin(row.visit.words_after().collect()) {
                let gate = *gate_of_key.entry(key(word)).or_insert_with(|| {
                    gates.push((word, number, Vec::new()));
                    gates.len() - 1
                });
                if gates[gate].2.last() != Some(&target) {
                    gates[gate].2.push(target);
                    list.push(gate);
                }
            }
            lists.extend((list.len() > 1 && !self.problem.groups.is_empty()).then_some((target, list)));
        }
        let (words, matches) = self.look_up(gates.iter().map(|gate| gate.0));
        words.warn_of_near_misses(|_| Mention::set_to("column", "after"), self.host.listener);
        for (word, &(typed, number, _)) in words.all.iter().zip(&gates) {
            if !word.is_matched() {
                let hint = match words.suggestion(word) {
                    _ if is_number(typed) => {
                        Message::from("; a place goes in brackets, as in (12,40), and a column of ids needs ")
                            .mention(Mention::set_to("column", "tags=COLUMN"))
                    }
                    hint if hint.is_empty() && typed.contains([';', '|', '\n']) => {
                        "; words are separated by commas".into()
                    }
                    hint => hint.into(),
                };
                let problem = format!("no target has the name or tag {}, or lies there", quoted(typed));
                return Err(self.blame(number, "after", Error::unknown(Message::from(problem).then(&hint))));
            }
        }
        let earlier: Vec<_> = matches.iter().map(|rows| self.targets_of(rows)).collect();
        let served = self.order_by_whole_lists(lists, &earlier);
        for ((_, _, mut later), earlier) in gates.into_iter().zip(earlier) {
            later.retain(|target| !served.contains(target));
            self.rules.after(later, earlier);
        }
        Ok(())
    }

    /// Where two words of a target's list match members of one group, one member is enough for both, so the list is
    /// one rule. `earlier` has the targets of each word. Returns the targets that have got their rule.
    fn order_by_whole_lists(
        &mut self,
        lists: Vec<(usize, Vec<usize>)>,
        earlier: &[Vec<usize>],
    ) -> HashSet<usize> {
        let mut targets_of_list = BTreeMap::<_, Vec<_>>::new();
        lists.into_iter().for_each(|(target, list)| targets_of_list.entry(list).or_default().push(target));
        let groups_of = |targets: &Vec<usize>| -> HashSet<_> {
            targets
                .iter()
                .filter_map(|target| self.problem.groups.get(target))
                .map(|group| key(group))
                .collect()
        };
        let groups: Vec<_> = earlier.iter().map(groups_of).collect();
        targets_of_list.retain(|list, _| {
            let mut seen = HashSet::new();
            !list.iter().flat_map(|&word| &groups[word]).all(|group| seen.insert(group))
        });
        for (list, later) in &targets_of_list {
            self.rules.after(later.clone(), list.iter().flat_map(|&word| earlier[word].iter().copied()));
        }
        targets_of_list.into_values().flatten().collect()
    }
}
