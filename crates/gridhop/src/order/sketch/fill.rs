//! From the order of a few targets to a tour of all, by cheapest insertion.

use rand::seq::SliceRandom;

use crate::order::model::{EdgeFinder, Instance, Lengths, NONE, Weighing};

/// A target is tried beside so many of the terminals that were there before its wave.
const NEAREST: usize = 5;

/// And beside up to so many of its own wave that lie next to one of those.
const SPLITS: usize = 16;

/// A tour of some terminals, as a list that is linked both ways.
struct Chain {
    next: Vec<u32>,
    before: Vec<u32>,
}

impl Chain {
    fn link(&mut self, tail: u32, head: u32) {
        (self.next[tail as usize], self.before[head as usize]) = (head, tail);
    }

    /// The tails of the edges on both sides of a terminal, up to the next that is not new.
    fn tails_beside(&self, terminal: u32, is_new: impl Fn(&u32) -> bool + Copy) -> impl Iterator<Item = u32> {
        let onward =
            std::iter::successors(Some(terminal), move |&tail| Some(self.next[tail as usize]).filter(is_new));
        let back = std::iter::successors(Some(self.before[terminal as usize]), move |tail| {
            is_new(tail).then(|| self.before[*tail as usize])
        });
        onward.take(SPLITS).chain(back.take(SPLITS))
    }
}

/// A tour that keeps the order of the `sketched` targets. The others come in random waves, each of which doubles
/// the tour. `None` if that leads to no tour with a cost, or `may_go_on` says no. About O(n log n).
pub(in crate::order) fn filled_in(
    instance: &Instance<impl Lengths>,
    sketched: &[usize],
    finder: &mut dyn EdgeFinder,
    may_go_on: &mut dyn FnMut() -> bool,
) -> Option<Vec<u32>> {
    let (terminals, begun) = (&instance.terminals, instance.terminals.tour_through(sketched));
    let mut chain = Chain { next: vec![NONE; terminals.len()], before: vec![NONE; terminals.len()] };
    begun.iter().zip(begun.iter().cycle().skip(1)).for_each(|(&tail, &head)| chain.link(tail, head));
    let last_of = |first: u32| if terminals.directed { terminals.mates[first as usize] } else { first };
    let mut waiting: Vec<_> = terminals
        .all()
        .filter(|&first| terminals.may_arrive(first) && chain.next[first as usize] == NONE)
        .collect();
    waiting.shuffle(&mut crate::random::seeded(0));
    let mut placed = sketched.len();
    while !waiting.is_empty() {
        let mut wave = waiting.split_off(waiting.len().saturating_sub(placed));
        wave.sort_unstable();
        placed += wave.len();
        let groups: Vec<_> = chain.next.iter().map(|&next| u32::from(next == NONE)).collect();
        let is_new = |terminal: &u32| groups[*terminal as usize] == 1;
        let mut penalties: Vec<_> =
            terminals.all().map(|other| if is_new(&other) { f64::INFINITY } else { 0.0 }).collect();
        wave.iter().flat_map(|&first| [first, last_of(first)]).for_each(|new| penalties[new as usize] = 0.0);
        let weighing = Weighing { penalties: &penalties, groups: &groups };
        let edges = finder.lightest(weighing, NEAREST, false, &mut |_| may_go_on());
        let mut beside: Vec<_> = edges.into_iter().map(|edge| edge.ends).collect();
        beside.iter_mut().filter(|ends| is_new(&ends[1])).for_each(|ends| ends.reverse());
        beside.sort_unstable();
        beside.dedup();
        let mut beside = &beside[..];
        for first in wave {
            may_go_on().then_some(())?;
            let last = last_of(first);
            let own = beside.split_off(..beside.partition_point(|ends| ends[0] <= last))?;
            let tails =
                own.iter().flat_map(|ends| chain.tails_beside(ends[1], is_new)).chain([chain.before[0]]);
            let edges = tails.map(|tail| [tail, chain.next[tail as usize]]);
            let [tail, head] = edges
                .filter(|&[tail, head]| terminals.mates[tail as usize] != head)
                .min_by_key(|&[tail, head]| {
                    instance.cost(tail, first) + instance.cost(last, head) - instance.cost(tail, head)
                })?;
            [[first, last], [tail, first], [last, head]]
                .into_iter()
                .for_each(|[tail, head]| chain.link(tail, head));
        }
    }
    let tour = std::iter::successors(Some(0), |&here| Some(chain.next[here as usize]));
    Some(tour.take(terminals.len()).collect::<Vec<_>>()).filter(|tour| instance.cost_of(tour).is_some())
}
