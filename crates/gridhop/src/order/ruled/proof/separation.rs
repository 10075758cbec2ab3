//! Finds the cuts that a solution violates.
//!
//! Those for gates are the predecessor and successor inequalities of Balas, Fischetti and Pulleyblank (1995).

use std::collections::BTreeMap;
use std::mem::take;

use fixedbitset::FixedBitSet;
use rand::seq::SliceRandom;

use super::cut::{ByHead, Cut, View, outside, set_of};
use super::flows::{Flows, LEAST_VIOLATION};
use super::network::Network;
use crate::order::clock::Clock;
use crate::order::proof::combs_among;
use crate::random::Random;

pub(super) struct Separator<'a> {
    pub network: &'a Network<'a>,
    pub solution: &'a ByHead<f64>,
    /// See [`surroundings`](super::surroundings).
    pub beside: &'a [Vec<u32>],
    pub found: Vec<Cut>,
}

impl Separator<'_> {
    pub fn edges(&self, view: View) -> impl Iterator<Item = ([usize; 2], f64)> {
        let ends = move |arc| [view.tail(self.network, arc), self.network.head(arc)];
        self.solution.arriving.iter().flatten().map(move |&(arc, value)| (ends(arc), value))
    }

    /// The edges that lead from the members of each group to a vertex of its own, after the network's.
    fn edges_to_groups(&self) -> impl Iterator<Item = ([usize; 2], f64)> {
        let groups = self.network.course.choice.iter().flat_map(|choice| &choice.groups);
        let edges = (self.network.vertices()..).zip(groups).flat_map(move |(vertex, group)| {
            group
                .iter()
                .map(move |&member| ([member as usize, vertex], self.solution.share_of(member as usize)))
        });
        edges.filter(|&(_, share)| share > 0.0)
    }

    /// The sinks to which the start must send flow, with how much, the most first.
    fn demands(&self) -> Vec<(usize, f64)> {
        let (course, share_of) = (self.network.course, |visit: usize| self.solution.share_of(visit));
        let mut demands: Vec<_> =
            (0..course.required).chain([course.end()]).map(|sink| (sink, 1.0)).collect();
        if let Some(choice) = &course.choice {
            let alone = (course.required..course.start()).filter(|&visit| choice.group_of(visit).is_none());
            let of_groups =
                choice.groups.iter().map(|group| group.iter().map(|&member| share_of(member as usize)).sum());
            demands.extend(
                alone.map(|visit| (visit, share_of(visit))).chain((self.network.vertices()..).zip(of_groups)),
            );
            demands.retain(|&(_, demand)| demand > LEAST_VIOLATION);
            demands.sort_by_key(|&(_, demand)| -(demand * 1e6).round() as i32);
        }
        demands
    }

    /// The visits of a sink, in order, unless it is sure to be made.
    fn rivals(&self, sink: usize) -> Vec<u32> {
        let (network, course) = (self.network, self.network.course);
        let group = course.choice.as_ref().and_then(|choice| {
            Some(&choice.groups[sink.checked_sub(network.vertices()).or_else(|| choice.group_of(sink))?])
        });
        group.cloned().unwrap_or_else(|| self.alone(sink))
    }

    pub fn alone(&self, visit: usize) -> Vec<u32> {
        if self.network.course.is_optional(visit) { vec![visit as u32] } else { Vec::new() }
    }

    /// With the `rivals`, as one more of those never weakens a cut, and with the unused visits around.
    fn widened(&self, mut members: Vec<usize>, rivals: &[u32]) -> Vec<usize> {
        members.retain(|&member| member < self.network.vertices());
        let around: Vec<_> = members.iter().flat_map(|&member| &self.beside[member]).chain(rivals).collect();
        members.extend(around.into_iter().map(|&other| other as usize));
        members.sort_unstable();
        members.dedup();
        members
    }

    /// Sets that the start does not lead into as much as their visits are made. If there is one, this finds one.
    pub fn find_unrooted(&mut self, clock: &mut Clock) {
        let (network, course) = (self.network, self.network.course);
        let demands = self.demands();
        let vertices = network.vertices() + course.choice.as_ref().map_or(0, |choice| choice.groups.len());
        for view in [View::Parents, View::Walk].into_iter().take(1 + network.hubs().len()) {
            let mut flows = Flows::new(vertices, self.edges(view).chain(self.edges_to_groups()));
            let mut is_source = vec![false; vertices];
            is_source[course.start()] = true;
            for &(sink, demand) in &demands {
                if let Some(members) = flows.bottleneck((sink, demand), |vertex| is_source[vertex], |_| false)
                {
                    let rivals = self.rivals(sink);
                    let members = self.widened(members, &rivals);
                    if view == View::Parents {
                        self.found.push(self.entering(members, rivals));
                    } else if members.iter().any(|&member| member > course.end()) {
                        // Without a hub, its cut in the other view is stronger.
                        let unused = (course.required..course.targets)
                            .filter(|&visit| self.solution.arriving[visit].is_empty());
                        let set = set_of(network, members.into_iter().chain(unused));
                        self.found.push(Cut::at_least_one_if(rivals, view, [outside(&set), set]));
                    }
                }
                is_source[sink] = true;
            }
            clock.spend(flows.work);
        }
        self.find_pairs();
    }

    /// Circles of two are the most common, and the flows show only some in each round. A group counts as one.
    fn find_pairs(&mut self) {
        let (network, course, mut sums) = (self.network, self.network.course, BTreeMap::<_, f64>::new());
        let group_of = |visit: usize| course.choice.as_ref()?.group_of(visit);
        for ([from, to], value) in
            self.edges(View::Parents).filter(|(ends, _)| ends[0].max(ends[1]) < course.start())
        {
            for [visit, other] in [[from, to], [to, from]] {
                *sums
                    .entry([visit, group_of(other).map_or(other, |group| network.vertices() + group)])
                    .or_default() += value;
            }
        }
        for ([visit, sink], sum) in sums {
            let share = if course.choice.is_some() { self.solution.share_of(visit) } else { 1.0 };
            if sum > share + LEAST_VIOLATION {
                let rivals = self.rivals(sink);
                let members = rivals.iter().map(|&rival| rival as usize).chain([visit, sink]);
                let set = set_of(network, members.filter(|&member| member < network.vertices()));
                self.found.push(Cut::rooted_if(network, &rivals, set));
            }
        }
    }

    /// The first visit in `members` has its parent outside, and neither waits for a member that is sure to be made.
    fn entering(&self, members: Vec<usize>, rivals: Vec<u32>) -> Cut {
        /// Up to this size a set has fewer arcs inside than across its border.
        const SMALL: usize = 4;
        let (network, course) = (self.network, self.network.course);
        let (set, later) =
            (set_of(network, members.iter().copied()), self.tied(&members, &rivals, &network.closure.later));
        let most = if course.choice.is_some() { course.start() } else { course.required };
        if members.len() <= SMALL && members.iter().all(|&member| member < most) && later.is_clear() {
            return Cut::rooted_if(network, &rivals, set);
        }
        Cut::at_least_one_if(rivals, View::Parents, without([outside(&set), set], &later))
    }

    /// The union of the `rows` of the closure, for the members that are required and for a single one of the `rivals`.
    fn tied(&self, members: &[usize], rivals: &[u32], rows: &[FixedBitSet]) -> FixedBitSet {
        let mut union = set_of(self.network, []);
        let is_made = |&&member: &&usize| member < self.network.course.required || rivals == [member as u32];
        members.iter().filter(is_made).for_each(|&member| union.union_with(&rows[member]));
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
        let solution = self.solution;
        let share_of = |visit: usize| if visit < course.required { 1.0 } else { solution.share_of(visit) };
        for sink @ (visit, _) in
            (0..course.targets).map(|visit| (visit, share_of(visit))).filter(|sink| sink.1 > LEAST_VIOLATION)
        {
            let rivals = self.alone(visit);
            if !clock.spend(take(&mut down.work) + take(&mut back.work)) {
                return;
            }
            let (earlier, later) = (&closure.earlier[visit], &closure.later[visit]);
            if !later.is_clear() {
                down.reset();
                let set =
                    down.bottleneck(sink, |vertex| vertex == course.start(), |vertex| later.contains(vertex));
                self.found.extend(set.map(|set| self.entering(set, rivals.clone())));
            }
            back.reset();
            if !earlier.is_clear()
                && let Some(members) =
                    back.bottleneck(sink, |vertex| vertex == course.end(), |vertex| earlier.contains(vertex))
            {
                // Nothing that must come before a member is the last member, or follows that.
                let (set, earlier) = (
                    set_of(network, members.iter().copied()),
                    self.tied(&members, &rivals, &closure.earlier),
                );
                self.found.push(Cut::at_least_one_if(
                    rivals,
                    View::Walk,
                    without([set.clone(), outside(&set)], &earlier),
                ));
            }
            pairs.extend(
                later
                    .ones()
                    .filter(|&next| visit.max(next) < course.required && closure.may_follow(visit, next))
                    .map(|next| [visit, next]),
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
                back.bottleneck((first, 1.0), |vertex| vertex == second, |vertex| closed.contains(vertex))
            {
                let set = set_of(network, members);
                self.found
                    .push(Cut::at_least_one(View::Walk, without([set.clone(), outside(&set)], &closed)));
            }
        }
        clock.spend(down.work + back.work + pairs.len() as u64);
    }

    /// The member, of some in order, that is surest to be made. Without a choice it must be required.
    fn witness(&self, mut members: impl Iterator<Item = usize>) -> Option<u32> {
        let (course, first) = (self.network.course, members.next()?);
        let share = |&visit: &usize| self.solution.share_of(visit).to_bits();
        let surest = || members.chain([first]).max_by_key(share).filter(|_| course.choice.is_some());
        Some(first).filter(|&first| first < course.required).or_else(surest).map(|witness| witness as u32)
    }

    /// The combs of plain tours. They hold for any closed walk that visits each tooth both inside and outside the handle.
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
            let parts = sets[1..].iter().flat_map(|tooth| {
                [self.witness(tooth.intersection(&sets[0])), self.witness(tooth.difference(&sets[0]))]
            });
            if let Some(mut less) = parts.collect::<Option<Vec<_>>>() {
                less.retain(|&witness| course.is_optional(witness as usize));
                // Half of the crossings lead inwards, and a witness that is not made saves one of those at most.
                let least = (3 * sets.len() as i32 - 2) / 2 - less.len() as i32;
                let terms = sets.into_iter().map(|set| [outside(&set), set]).collect();
                self.found.push(Cut { view: View::Walk, terms, less, least, most: None });
            }
        }
    }
}

fn without(mut term: [FixedBitSet; 2], closed: &FixedBitSet) -> [FixedBitSet; 2] {
    term.iter_mut().for_each(|set| set.difference_with(closed));
    term
}
