//! What comes before what, as rules between whole sets, so that "all of these before all of those" stays small.

use std::ops::Range;

/// Every member of `earlier` comes before every member of `later`. Both are in order, and share nothing. An item that
/// is left out of an order is bound by no gate, and ties no two others together.
#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub earlier: Vec<u32>,
    pub later: Vec<u32>,
}

/// Gates between the items `0..count`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Precedence {
    pub gates: Vec<Gate>,
    /// For each item, the gates that it comes after, and those that it comes before.
    pub behind: Vec<Vec<u32>>,
    pub ahead_of: Vec<Vec<u32>>,
}

impl Precedence {
    pub fn new(count: usize) -> Self {
        Self { gates: Vec::new(), behind: vec![Vec::new(); count], ahead_of: vec![Vec::new(); count] }
    }

    /// Puts each of `earlier` before each *other* of `later`.
    pub fn add(&mut self, mut earlier: Vec<u32>, mut later: Vec<u32>) {
        for list in [&mut earlier, &mut later] {
            list.sort_unstable();
            list.dedup();
        }
        let (both, only_earlier): (Vec<_>, Vec<_>) =
            earlier.into_iter().partition(|item| later.binary_search(item).is_ok());
        // Two that are in both lists wait for each other, and more would add nothing to that circle.
        for &item in both.iter().take(2) {
            self.add_gate(vec![item], later.iter().copied().filter(|&other| other != item).collect());
        }
        self.add_gate(only_earlier, later);
    }

    /// Puts the items in order, whichever are left out. That takes gates of O(n log n) items in all.
    pub fn add_each_pair(&mut self, items: Range<u32>) {
        if items.len() > 1 {
            let middle = items.start.midpoint(items.end);
            let halves = [items.start..middle, middle..items.end];
            self.add_gate(halves[0].clone().collect(), halves[1].clone().collect());
            halves.into_iter().for_each(|half| self.add_each_pair(half));
        }
    }

    fn add_gate(&mut self, earlier: Vec<u32>, later: Vec<u32>) {
        if !earlier.is_empty() && !later.is_empty() {
            let gate = self.gates.len() as u32;
            earlier.iter().for_each(|&item| self.ahead_of[item as usize].push(gate));
            later.iter().for_each(|&item| self.behind[item as usize].push(gate));
            self.gates.push(Gate { earlier, later });
        }
    }

    /// The same gates between `count` other items. No two gated items share a name, and one without a name is left out.
    pub fn renamed(&self, count: usize, name: impl Fn(u32) -> Option<u32>) -> Self {
        let mut renamed = Self::new(count);
        let names = |items: &[u32]| items.iter().filter_map(|&item| name(item)).collect();
        self.gates.iter().for_each(|gate| renamed.add(names(&gate.earlier), names(&gate.later)));
        renamed
    }

    pub fn is_empty(&self) -> bool {
        self.gates.is_empty()
    }

    /// Whether no gate names the item.
    pub fn is_free(&self, item: usize) -> bool {
        self.behind[item].is_empty() && self.ahead_of[item].is_empty()
    }

    /// The items in an order that obeys the gates. Those on or behind a circle are missing. O(size of the gates).
    pub fn sorted(&self) -> Vec<u32> {
        let (mut countdown, mut order) = Countdown::new(self);
        let mut done = 0;
        while let Some(&item) = order.get(done) {
            countdown.pass(item, |ready| order.push(ready));
            done += 1;
        }
        order
    }

    /// Items that must each come before the next, and the last before the first, if there are such.
    pub fn circle(&self) -> Option<Vec<usize>> {
        let mut is_stuck = vec![true; self.behind.len()];
        self.sorted().into_iter().for_each(|item| is_stuck[item as usize] = false);
        let holder_of =
            |gate: &Gate| gate.earlier.iter().map(|&item| item as usize).find(|&item| is_stuck[item]);
        let holders: Vec<_> = self.gates.iter().map(holder_of).collect();
        let (mut item, mut trail) = (is_stuck.iter().position(|&stuck| stuck)?, Vec::new());
        let mut place_of = vec![None; is_stuck.len()];
        while place_of[item].is_none() {
            place_of[item] = Some(trail.len());
            trail.push(item);
            item = self.behind[item].iter().find_map(|&gate| holders[gate as usize])?;
        }
        let mut circle = trail.split_off(place_of[item]?);
        circle.reverse();
        let least = (0..circle.len()).min_by_key(|&place| circle[place])?;
        circle.rotate_left(least);
        Some(circle)
    }
}

/// Tells which items may come next, while an order is built from the front.
pub(crate) struct Countdown<'a> {
    precedence: &'a Precedence,
    /// For each gate the items that it still waits for, and for each item the gates.
    awaited_items: Vec<usize>,
    awaited_gates: Vec<usize>,
}

impl<'a> Countdown<'a> {
    /// Also returns the items that may come first.
    pub fn new(precedence: &'a Precedence) -> (Self, Vec<u32>) {
        Self::awaiting(precedence, |_| true)
    }

    /// The same, where nothing waits for the other items. Those may still become ready, but must not be passed.
    pub fn awaiting(precedence: &'a Precedence, is_awaited: impl Fn(usize) -> bool) -> (Self, Vec<u32>) {
        let awaited_in = |gate: &Gate| gate.earlier.iter().filter(|&&item| is_awaited(item as usize)).count();
        let awaited_items: Vec<_> = precedence.gates.iter().map(awaited_in).collect();
        let shut = |gates: &Vec<u32>| gates.iter().filter(|&&gate| awaited_items[gate as usize] > 0).count();
        let awaited_gates: Vec<_> = precedence.behind.iter().map(shut).collect();
        let ready =
            (0..).zip(&awaited_gates).filter(|&(_, &gates)| gates == 0).map(|(item, _)| item).collect();
        (Self { precedence, awaited_items, awaited_gates }, ready)
    }

    /// Puts `item` next, and calls `ready` for those that waited only for it.
    pub fn pass(&mut self, item: u32, mut ready: impl FnMut(u32)) {
        for &gate in &self.precedence.ahead_of[item as usize] {
            self.awaited_items[gate as usize] -= 1;
            if self.awaited_items[gate as usize] == 0 {
                for &later in &self.precedence.gates[gate as usize].later {
                    self.awaited_gates[later as usize] -= 1;
                    if self.awaited_gates[later as usize] == 0 {
                        ready(later);
                    }
                }
            }
        }
    }
}
