//! Offers one member all that it could take from another.

use super::census::{Census, Step};
use super::child::Nursery;
use super::cycles::Cycles;
use super::member::Member;
use super::shortcuts::{Prices, Shortcuts};
use crate::order::clock::Clock;
use crate::order::model::Lengths;
use crate::order::search::graph::Graph;
use crate::random::Random;

/// What came of some crosses.
#[derive(Clone, Copy, Default)]
pub(super) struct Yield {
    pub cycles: usize,
    pub children: usize,
}

/// One thread's room to cross members in.
pub(in crate::order::search) struct Crosser {
    cycles: Cycles,
    shortcuts: Shortcuts,
    shortcut: Vec<Step>,
    nursery: Nursery,
}

impl Crosser {
    pub fn new(nodes: usize) -> Self {
        let (cycles, shortcuts) = (Cycles::new(nodes), Shortcuts::new(nodes));
        Self { cycles, shortcuts, shortcut: Vec::new(), nursery: Nursery::new(nodes) }
    }

    pub(super) fn cross(
        &mut self,
        (graph, census): (&Graph<impl Lengths>, &Census),
        member: &mut Member,
        donor: &Member,
        prices: Prices,
        random: &mut Random,
        clock: &mut Clock,
    ) -> Yield {
        let (nursery, mut children) = (&mut self.nursery, 0);
        self.cycles.find([member, donor], census, random);
        for cycle in self.cycles.iter() {
            if nursery.try_cycle(graph, member, census, cycle, prices.entropy) {
                children += 1;
                continue;
            }
            for shortcut in self.shortcuts.find(cycle, [member, donor], census, &graph.candidates, prices) {
                let is_kept = shortcut.write(cycle, census, &mut self.shortcut).is_some()
                    && nursery.try_cycle(graph, member, census, &self.shortcut, prices.entropy);
                children += usize::from(is_kept);
                // Along a road, a cycle can have thousands of edges, and as many shortcuts.
                if !clock.spend(nursery.take_work()) {
                    break;
                }
            }
            if !clock.spend(nursery.take_work()) {
                break;
            }
        }
        clock.spend(self.cycles.work() + nursery.take_work());
        Yield { cycles: self.cycles.iter().count(), children }
    }
}
