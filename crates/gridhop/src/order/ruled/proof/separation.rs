//! Finds the cuts that a solution violates.
//!
//! Those for gates are the predecessor and successor inequalities of Balas, Fischetti and Pulleyblank (1995).

use std::mem::take;

use fixedbitset::FixedBitSet;
use rand::seq::SliceRandom;

use super::cut::{Cut, View, outside, set_of};
use super::flows::{Flows, LEAST_VIOLATION};
use super::network::{Arc, Network};
use crate::order::clock::Clock;
use crate::order::proof::combs_among;
use crate::random::Random;

pub(super) struct Separator<'a> {
    pub network: &'a Network<'a>,
    /// The arcs in use and their values, by head.
    pub arriving: &'a [Vec<(Arc, f64)>],
    pub found: Vec<Cut>,
}

impl Separator<'_> {
    fn edges(&self, view: View) -> impl Iterator<Item = ([usize; 2], f64)> {
        let ends = move |arc| [view.tail(self.network, arc), self.network.head(arc)];
        self.arriving.iter().flatten().map(move |&(arc, value)| (ends(arc), value))
    }

    /// Sets that the start does not lead into. If there is one, this finds one.
    pub fn find_unrooted(&mut self, clock: &mut Clock) {
        let (network, course) = (self.network, self.network.course);
        for view in [View::Parents, View::Walk].into_iter().take(1 + network.hubs().len()) {
            let mut flows = Flows::new(network.vertices(), self.edges(view));
            let mut is_source = set_of(network, [course.start()]);
            for sink in (0..course.required).chain([course.end()]) {
                match flows.bottleneck(sink, |vertex| is_source.contains(vertex), |_| false) {
                    Some(members) if view == View::Parents => self.found.push(self.entering(members)),
                    // Without a hub, its cut in the other view is stronger.
                    Some(members) if members.iter().any(|&member| member > course.end()) => {
                        let set = set_of(network, members);
                        self.found.push(Cut::at_least_one(view, [outside(&set), set]));
                    }
                    _ => {}
                }
                is_source.insert(sink);
            }
            clock.spend(flows.work);
        }
        // Circles of two are the most common, and the flows show only some in each round.
        for ([from, to], value) in
            self.edges(View::Parents).filter(|([from, to], _)| from < to).collect::<Vec<_>>()
        {
            let back = self.arriving[from].iter().filter(|(arc, _)| arc.parent as usize == to);
            if value + back.map(|&(_, value)| value).sum::<f64>() > 1.0 + LEAST_VIOLATION {
                self.found.push(Cut::without_circle(set_of(network, [from, to])));
            }
        }
    }

    /// The first visit in `members` has its parent outside, and neither waits for a member.
    fn entering(&self, members: Vec<usize>) -> Cut {
        /// Up to this size a set has fewer arcs inside than across its border.
        const SMALL: usize = 4;
        let (network, course) = (self.network, self.network.course);
        let (set, later) =
            (set_of(network, members.iter().copied()), self.tied(&members, &network.closure.later));
        let is_plain = members.len() <= SMALL && members.iter().all(|&member| member < course.required);
        if is_plain && later.is_clear() {
            return Cut::without_circle(set);
        }
        Cut::at_least_one(View::Parents, without([outside(&set), set], &later))
    }

    /// The union of the members' `rows` of the closure.
    fn tied(&self, members: &[usize], rows: &[FixedBitSet]) -> FixedBitSet {
        let mut union = set_of(self.network, []);
        members.iter().filter_map(|&member| rows.get(member)).for_each(|row| union.union_with(row));
        union
    }

    /// The ways to a visit, from it, and between two, which avoid all that cannot lie on them.
    pub fn find_out_of_turn(&mut self, random: &mut Random, clock: &mut Clock) {
        let (network, course, closure) = (self.network, self.network.course, self.network.closure);
        if course.precedence.is_empty() {
            return;
        }
        let mut down = Flows::new(network.vertices(), self.edges(View::Parents));
        let turned = self.edges(View::Walk).map(|([from, to], value)| ([to, from], value));
        let mut back = Flows::new(network.vertices(), turned);
        let mut pairs = Vec::new();
        for visit in 0..course.required {
            if !clock.spend(take(&mut down.work) + take(&mut back.work)) {
                return;
            }
            let (earlier, later) = (&closure.earlier[visit], &closure.later[visit]);
            if !later.is_clear() {
                down.reset();
                let set = down.bottleneck(
                    visit,
                    |vertex| vertex == course.start(),
                    |vertex| later.contains(vertex),
                );
                self.found.extend(set.map(|set| self.entering(set)));
            }
            back.reset();
            if !earlier.is_clear()
                && let Some(members) =
                    back.bottleneck(visit, |vertex| vertex == course.end(), |vertex| earlier.contains(vertex))
            {
                // Nothing that must come before a member is the last member, or follows that.
                let (set, earlier) =
                    (set_of(network, members.iter().copied()), self.tied(&members, &closure.earlier));
                self.found
                    .push(Cut::at_least_one(View::Walk, without([set.clone(), outside(&set)], &earlier)));
            }
            pairs.extend(
                later.ones().filter(|&next| closure.may_follow(visit, next)).map(|next| [visit, next]),
            );
        }
        for &[first, second] in pairs.partial_shuffle(random, 3 * course.required).0.iter() {
            if !clock.spend(take(&mut back.work)) {
                return;
            }
            let mut closed = set_of(network, [course.start(), course.end()]);
            closed.union_with(&closure.earlier[first]);
            closed.union_with(&closure.later[second]);
            back.reset();
            if let Some(members) =
                back.bottleneck(first, |vertex| vertex == second, |vertex| closed.contains(vertex))
            {
                let set = set_of(network, members);
                self.found
                    .push(Cut::at_least_one(View::Walk, without([set.clone(), outside(&set)], &closed)));
            }
        }
        clock.spend(down.work + back.work + pairs.len() as u64);
    }

    /// The combs of plain tours. They hold for any closed walk through the required visits.
    pub fn find_combs(&mut self, tries: usize, random: &mut Random, clock: &mut Clock) {
        let (network, course) = (self.network, self.network.course);
        let merged = self
            .edges(View::Walk)
            .map(|(ends, value)| (ends.map(|end| end.min(course.start()) as u32), value));
        let edges: Vec<_> = merged.collect();
        if !clock.spend((30 * tries * edges.len()) as u64) {
            return;
        }
        for sets in combs_among(course.start(), edges, tries, random) {
            let sets: Vec<_> =
                sets.iter().map(|set| set_of(network, set.iter().map(|&member| member as usize))).collect();
            let has_required = |first: Option<usize>| first.is_some_and(|first| first < course.required);
            let straddles = |tooth: &FixedBitSet| {
                has_required(tooth.intersection(&sets[0]).next())
                    && has_required(tooth.difference(&sets[0]).next())
            };
            if sets[1..].iter().all(straddles) {
                // Half of the crossings lead inwards.
                let least = (3 * sets.len() as u32 - 2) / 2;
                let terms = sets.into_iter().map(|set| [outside(&set), set]).collect();
                self.found.push(Cut { view: View::Walk, terms, least, most: None });
            }
        }
    }
}

fn without(mut term: [FixedBitSet; 2], closed: &FixedBitSet) -> [FixedBitSet; 2] {
    term.iter_mut().for_each(|set| set.difference_with(closed));
    term
}
