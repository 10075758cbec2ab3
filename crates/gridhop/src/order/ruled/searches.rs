//! One thread's local search: on the tree where that holds the rules that matter, and otherwise on the order.

use std::sync::OnceLock;

use rand::RngExt;

use super::best::Best;
use super::course::{Closure, Course, Passage};
use super::neighbours::Neighbours;
use super::sequence::{Annealer, Chooser};
use super::tree::TreeSearch;
use crate::order::clock::Clock;
use crate::random::{Random, seeded};

/// What all threads share.
#[derive(Clone, Copy)]
pub(super) struct Commons<'a> {
    pub course: &'a Course<'a>,
    pub best: &'a Best<'a>,
    /// Its course is the same question, but may have a [hub](super::course::Walks) made plain.
    pub closure: &'a Closure<'a>,
    /// Found when first needed, which on the largest courses may be never.
    pub neighbours: &'a OnceLock<Neighbours>,
}

impl<'a> Commons<'a> {
    pub fn neighbours(self, clock: &mut Clock) -> &'a Neighbours {
        self.neighbours.get_or_init(|| {
            let neighbours = Neighbours::new(self.closure.course, self.closure, clock);
            if self.best.is_playable() {
                self.best.raise_bound(neighbours.bound(self.course).min(self.best.length()));
            }
            neighbours
        })
    }
}

pub(super) struct Searches<'a, 't> {
    commons: Commons<'a>,
    tree: &'t OnceLock<TreeSearch<'a>>,
    annealer: Option<Annealer<'a>>,
    chooser: Option<Chooser<'a>>,
    random: Random,
    /// The work that has gone into them.
    pub work: u64,
    /// That work when they last found a best order.
    work_at_best: u64,
}

impl<'a, 't> Searches<'a, 't> {
    pub fn new(commons: Commons<'a>, tree: &'t OnceLock<TreeSearch<'a>>, seed: u64) -> Self {
        Self { commons, tree, annealer: None, chooser: None, random: seeded(seed), work: 0, work_at_best: 0 }
    }

    fn annealer(&mut self, clock: &mut Clock) -> &mut Annealer<'a> {
        let Commons { course, best, closure, .. } = self.commons;
        let neighbours = self.commons.neighbours(clock);
        self.annealer
            .get_or_insert_with(|| Annealer::new(course, best, (closure, neighbours), self.random.random()))
    }

    /// It takes the place of the others, if there is a choice.
    fn chooser(&mut self, clock: &mut Clock) -> Option<&mut Chooser<'a>> {
        let Commons { course, best, closure, .. } = self.commons;
        let (choice, neighbours) = (course.choice.as_ref()?, self.commons.neighbours(clock));
        let new = || Chooser::new((course, choice), best, (closure, neighbours), self.random.random());
        Some(self.chooser.get_or_insert_with(new))
    }

    /// Until about so much work has gone into them in all.
    pub fn search_until(&mut self, work: u64, clock: &mut Clock) {
        let course = self.commons.course;
        // An order has to be written out and replayed after each stint.
        let longest = 500_000 + 500 * course.visits.len() as u64;
        // Where most detours are left out, the tree alone is slow to find the right ones.
        let has_many_detours = course.start() > 3 * course.required;
        while self.work < work && clock.is_running() {
            let known = self.commons.best.length();
            let (before, stint) = (clock.work, longest.min(work - self.work));
            match self.tree.get().filter(|tree| tree.is_faithful()) {
                Some(tree) => {
                    let order = tree.search(stint.max(longest / 4), &mut self.random, clock);
                    if !tree.is_faithful() {
                        self.annealer(clock).polish(order, clock);
                    } else if has_many_detours {
                        self.annealer(clock).search(stint / 8, clock);
                    }
                }
                None => match self.chooser(clock) {
                    Some(chooser) => chooser.search(stint, clock),
                    None => self.annealer(clock).search(stint, clock),
                },
            }
            self.work += clock.work - before;
            if self.commons.best.length() != known {
                self.work_at_best = self.work;
            }
        }
    }

    /// A choice is slow to prove, so its search comes first while that finds better orders or has hardly begun. With
    /// locks it does not, as there the proof's hints find more.
    pub fn deserve_more(&self) -> bool {
        let course = self.commons.course;
        course.choice.is_some()
            && !course.travel.has_locks()
            && self.work < 2 * self.work_at_best + 30_000 * course.visits.len() as u64
    }

    /// Descends from `order`, and offers the result.
    pub fn polish(&mut self, order: Vec<Passage>, clock: &mut Clock) {
        let before = clock.work;
        match self.tree.get().filter(|tree| tree.is_faithful()) {
            Some(tree) => tree.polish(&order, clock),
            None => match self.chooser(clock) {
                Some(chooser) => chooser.polish(order, clock),
                None => self.annealer(clock).polish(order, clock),
            },
        }
        self.work += clock.work - before;
    }
}
