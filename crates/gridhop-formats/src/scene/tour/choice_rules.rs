//! The rules by which a tour chooses its targets: groups, a count, a budget with scores, and what is required.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::problem::TourProblem;
use super::roster::Roster;
use super::rule_maker::RuleMaker;
use crate::error::Result;
use crate::host::Listener;
use crate::message::{Mention, Message};
use crate::names::{bare_key, counted, key, listed, quoted};
use crate::read::{Row, check_score};
use crate::scene::places::Place;
use crate::settings::{Budget, Count, TourSettings};

const WORDS_FOR_NONE: [&str; 7] = ["none", "n/a", "na", "nan", "null", "no", "false"];
const LIST_MARKS: [char; 3] = [',', ';', '|'];

/// A member that is skipped has been visited, so its group needs no other. Returns the rows that this drops.
pub(super) fn drop_done_groups(
    targets: &mut Vec<Place>,
    roster: &Roster,
    listener: &dyn Listener,
) -> Vec<Place> {
    let group_of =
        |number: usize| roster.row(number).map(|row| key(&row.visit.group)).filter(|key| !key.is_empty());
    let done: HashSet<_> = roster.skipped.iter().filter_map(|&number| group_of(number)).collect();
    let mut members = Vec::new();
    let mut dropped = BTreeSet::new();
    targets.retain(|target| match group_of(target.row).filter(|group| done.contains(group)) {
        Some(group) => {
            dropped.insert(group);
            members.push(target.clone());
            false
        }
        None => true,
    });
    if !dropped.is_empty() {
        let (groups, names) = (counted(dropped.len(), "group"), listed(&dropped));
        let words = format!(" marks {groups} as done, so no other member is visited: {names}");
        listener.warn(&Message::default().mention(Mention::of("skip")).text(words));
    }
    members
}

/// A mere end is in none, as it is no visit.
pub(super) fn groups_of(problem: &TourProblem, roster: &Roster) -> BTreeMap<usize, String> {
    let group = |(target, place): (usize, &Place)| {
        let group = &roster.row(place.row)?.visit.group;
        (!group.trim().is_empty() && !problem.is_mere_end(target)).then(|| (target, group.to_string()))
    };
    problem.targets.iter().enumerate().filter_map(group).collect()
}

impl RuleMaker<'_> {
    pub fn add_choice_rules(&mut self, settings: &TourSettings) -> Result<()> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (&target, group) in &self.problem.groups {
            groups.entry(key(group)).or_default().push(target);
        }
        if let Some(doubt) =
            groups.iter().find_map(|(group, members)| self.doubt_about(group, members, &groups))
        {
            self.host.listener.warn(&doubt);
        }
        groups.into_values().for_each(|members| _ = self.rules.group(members));
        if let Some(Count(count)) = settings.any {
            self.rules.any(count.saturating_add(self.problem.count_of_mere_ends()));
        }
        self.warn_of_files_without("group", "none is in a group", |row| !row.visit.group.is_empty());
        self.warn_of_files_without("score", "each scores 1", |row| row.visit.score.is_some());
        self.add_scores(settings.budget)?;
        self.require(&settings.required)
    }

    /// A slip of the keys would otherwise change what is visited without a word.
    fn doubt_about(
        &self,
        group: &str,
        members: &[usize],
        all: &BTreeMap<String, Vec<usize>>,
    ) -> Option<Message> {
        let problem = match bare_key(group) {
            bare if bare.is_empty() || WORDS_FOR_NONE.contains(&group) => {
                "is a group like any other; for none, leave the cell empty".into()
            }
            bare if bare != group && all.contains_key(&bare) => {
                format!("is another group than {}", quoted(&bare))
            }
            _ if group.contains(LIST_MARKS)
                && group.split(LIST_MARKS).any(|part| all.contains_key(part.trim())) =>
            {
                "is a group of its own, as a target can be in only one".into()
            }
            _ => return None,
        };
        let location = self.roster.location_of(self.problem.targets[members[0]].row)?;
        Some(Message::from(format!("{} {problem}", quoted(group))).at(location))
    }

    /// One file of several may have the column under another title.
    fn warn_of_files_without(&self, role: &str, outcome: &str, has_it: impl Fn(&Row) -> bool) {
        let sources = self.roster.sources_without(has_it);
        for source in sources.iter().filter(|_| sources.len() < self.roster.sources.len()) {
            let words = format!(
                "no row of {} has a {role}, so {outcome}; if a column gives it, pass ",
                source.label()
            );
            let mention = Mention::set_to("column", format_args!("STEM:{role}=COLUMN"));
            self.host.listener.warn(&Message::from(words).mention(mention));
        }
    }

    fn add_scores(&mut self, budget: Option<Budget>) -> Result<()> {
        let mut scores = Vec::new();
        for &(target, number, row) in &self.visits {
            let Some(score) = row.visit.score else { continue };
            scores.push((target, check_score(score).map_err(|error| self.blame(number, "score", error))?));
        }
        if let Some(Budget(cost)) = budget {
            let mere_ends = (0..self.problem.targets.len()).filter(|&end| self.problem.is_mere_end(end));
            scores.extend(mere_ends.map(|end| (end, 0.0)));
            scores.into_iter().for_each(|(target, score)| _ = self.rules.score(target, score));
            self.rules.budget(cost);
        } else if !scores.is_empty() {
            let warning = Message::from("the targets' scores have no effect without ");
            self.host.listener.warn(&warning.mention(Mention::of("budget")));
        }
        Ok(())
    }

    fn require(&mut self, words: &[String]) -> Result<()> {
        let rows = self.rows_matching(words, "required")?;
        let is_lost = |row: &&usize| self.target_of(**row).is_none() && !self.roster.skipped.contains(row);
        let lost: BTreeSet<_> = rows.iter().filter(is_lost).collect();
        if let Some(location) = lost.first().and_then(|&&row| self.roster.location_of(row)) {
            let rows = counted(lost.len(), "row");
            let warning = Message::from(format!("a filter leaves out {rows} that "))
                .mention(Mention::of("required"))
                .text(" asks for, from this one on");
            self.host.listener.warn(&warning.at(location));
        }
        if self.problem.chooses {
            self.required = self.targets_of(&rows);
            self.rules.required(self.required.clone());
        } else if !words.is_empty() {
            let warning = Message::has_no_effect("required", "every target is visited; to choose, pass ");
            let warning = warning.mention(Mention::of("any")).text(" or ").mention(Mention::of("budget"));
            self.host.listener.warn(&warning);
        }
        Ok(())
    }
}
