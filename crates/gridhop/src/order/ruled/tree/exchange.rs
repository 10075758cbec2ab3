//! The descent: exchanges along paths that take out an edge and add one in turn, as Lin and Kernighan's do.
//!
//! A path may close on its first vertex, which keeps all degrees. It may also stay open, so that one end
//! loses an edge and the other gains one: a ride comes, goes or moves.

use std::collections::VecDeque;

use super::region::{MOST_EXCHANGED, Region};

/// How many edges are tried at each depth.
const BREADTHS: [usize; 5] = [8, 5, 3, 2, 1];

#[derive(Default)]
pub(super) struct Descent {
    removed: [[u32; 2]; MOST_EXCHANGED],
    added: [[u32; 2]; MOST_EXCHANGED],
    /// What the path's first vertex is worth while it is not known how that will get by.
    credit: i64,
    /// A vertex with room that the first could be joined to, and all that this costs.
    opening: Option<(u32, i64)>,
    restless: VecDeque<u32>,
    is_restless: Vec<bool>,
}

impl Descent {
    pub fn wake(&mut self, vertex: u32) {
        self.is_restless.resize(self.is_restless.len().max(vertex as usize + 1), false);
        if !std::mem::replace(&mut self.is_restless[vertex as usize], true) {
            self.restless.push_back(vertex);
        }
    }

    /// Until no vertex that was woken or has changed begins a gainful exchange.
    pub fn run(&mut self, region: &mut Region) {
        let mut seen = 0;
        loop {
            region.touched(seen).for_each(|vertex| self.wake(vertex));
            seen = region.change_count();
            let Some(first) = self.restless.pop_front() else { return };
            self.is_restless[first as usize] = false;
            let _ = drop_detour(region, first) || self.begin(region, first);
        }
    }

    fn begin(&mut self, region: &mut Region, first: u32) -> bool {
        self.credit = region.advice.penalties[first as usize].max(region.saving_of_fewer(first));
        let openings = region.advice.candidates[first as usize]
            .iter()
            .filter(|&&(other, _)| region.has_room(other) && !is_joined(region, first, other))
            .map(|&(other, cost)| (other, cost + region.price_of_more(other)));
        self.opening = openings.min_by_key(|opening| opening.1);
        region.work += 4;
        (0..region.spokes[first as usize].len()).any(|place| {
            let (second, cost) = region.spokes[first as usize][place];
            self.removed[0] = [first, second];
            self.extend(region, 0, cost)
        })
    }

    /// `gain` is that of the edges alone, up to `removed[depth]`. Says whether it made an exchange.
    fn extend(&mut self, region: &mut Region, depth: usize, gain: i64) -> bool {
        let (first, last) = (self.removed[0][0], self.removed[depth][1]);
        region.work += 6;
        if last != first {
            if depth > 0
                && gain > 0
                && gain > region.cost_between(last, first)
                && self.close(region, depth, [last, first])
            {
                return true;
            }
            if let Some((other, cost)) = self.opening
                && other != last
                && gain + region.saving_of_fewer(last) > cost
                && self.close(region, depth, [first, other])
            {
                return true;
            }
        }
        let mut breadth = BREADTHS.get(depth).copied().unwrap_or(0);
        for place in 0..region.advice.candidates[last as usize].len() {
            let (next, cost) = region.advice.candidates[last as usize][place];
            if gain - cost + self.credit <= region.advice.penalties[next as usize] {
                break;
            }
            if next == first || is_joined(region, last, next) || region.is_absent(next) {
                continue;
            }
            let is_gainful = gain - cost + region.saving_of_fewer(first) > region.price_of_more(next);
            if is_gainful && self.close(region, depth, [last, next]) {
                return true;
            }
            if breadth == 0 {
                continue;
            }
            breadth -= 1;
            for place in 0..region.spokes[next as usize].len().min(4) {
                let (beyond, saved) = region.spokes[next as usize][place];
                if !self.removed[..=depth]
                    .iter()
                    .any(|&ends| ends == [next, beyond] || ends == [beyond, next])
                {
                    (self.added[depth], self.removed[depth + 1]) = ([last, next], [next, beyond]);
                    if self.extend(region, depth + 1, gain - cost + saved) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn close(&mut self, region: &mut Region, depth: usize, ends: [u32; 2]) -> bool {
        self.added[depth] = ends;
        let (removed, added) = (&self.removed[..=depth], &self.added[..=depth]);
        let is_tree = region.stays_tree(removed, added);
        if is_tree {
            region.exchange(removed, added);
        }
        is_tree
    }
}

#[inline]
fn is_joined(region: &Region, a: u32, b: u32) -> bool {
    region.spokes[a as usize].iter().any(|spoke| spoke.0 == b)
}

/// Takes an optional vertex out of the tree if that saves something, and says whether it did.
fn drop_detour(region: &mut Region, vertex: u32) -> bool {
    let own = region.vertices[vertex as usize];
    let degree = own.slots + region.surpluses[vertex as usize];
    match region.spokes[vertex as usize][..] {
        [(a, cost)]
            if own.is_optional && degree == 1 && cost + own.boarding + region.saving_of_fewer(a) > 0 =>
        {
            region.exchange(&[[vertex, a]], &[]);
        }
        [(a, first), (b, second)]
            if own.is_optional && degree == 2 && first + second > region.cost_between(a, b) =>
        {
            region.exchange(&[[vertex, a], [vertex, b]], &[[a, b]]);
        }
        _ => return false,
    }
    true
}
