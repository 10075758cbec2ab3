//! True bounds from the programme's duals, in whole numbers and over every arc.
//!
//! For any duals, a tour costs at least each row's bound times its dual, plus the reduced costs of its arcs.
//! So rounding in the simplex can weaken a bound, but never make it wrong.

use super::cut::View;
use super::network::{Arc, Network};
use super::relaxation::{Column, Relaxation};
use crate::order::clock::Clock;
use crate::order::model::{FixedPoint, bound_from, fixed, fixed_from_float, product, to_float};
use crate::order::ruled::course::SCORE;

pub(super) struct Prices {
    /// No tour within the variables' bounds costs less.
    total: FixedPoint,
    /// Each variable's reduced cost.
    reduced: Vec<FixedPoint>,
    /// The spare arcs that the bound would like to use: their reduced costs and places.
    wanted: Vec<(FixedPoint, usize)>,
    duals: Duals,
}

impl Prices {
    pub fn bound(&self) -> i64 {
        bound_from(self.total)
    }

    pub fn wants_arcs(&self) -> bool {
        !self.wanted.is_empty()
    }
}

/// The terms of the cuts that have a dual, as bits, so that an arc's terms are those that its ends share.
struct Duals {
    rows: Vec<FixedPoint>,
    terms: Vec<FixedPoint>,
    /// For each vertex, `words` words: the terms that have it as a tail in either view, and as a head.
    as_tail: [Vec<u64>; 2],
    as_head: Vec<u64>,
    words: usize,
    /// For each vertex, the most that the cuts can take off an arc into it.
    reach: Vec<FixedPoint>,
}

impl Duals {
    /// The reduced cost of an arc that is no pass, if it is below `limit`.
    #[inline]
    fn reduced_below(&self, network: &Network, arc: Arc, limit: FixedPoint) -> Option<FixedPoint> {
        let (head, words) = (network.head(arc), self.words);
        let mut reduced =
            fixed(arc.cost) - self.rows[2 * arc.from as usize] - self.rows[2 * arc.to as usize + 1];
        if reduced - self.reach[head] >= limit {
            return None;
        }
        let [walk, parents] = [View::Walk, View::Parents]
            .map(|view| &self.as_tail[view as usize][view.tail(network, arc) * words..][..words]);
        for (word, heads) in self.as_head[head * words..][..words].iter().enumerate() {
            let mut shared = heads & (walk[word] | parents[word]);
            while shared != 0 {
                reduced -= self.terms[64 * word + shared.trailing_zeros() as usize];
                shared &= shared - 1;
            }
        }
        (reduced < limit).then_some(reduced)
    }
}

impl Relaxation<'_> {
    fn duals(&self) -> Duals {
        /// Far more than any cost, and little enough that no sum overflows.
        const MOST: FixedPoint = 1 << 90;
        let mut rows: Vec<_> = self
            .lp
            .duals()
            .iter()
            .map(|dual| fixed_from_float(dual * self.unit).clamp(-MOST, MOST))
            .collect();
        let (own, of_cuts) = rows.split_at_mut(self.centre.len());
        own.iter_mut().zip(&self.centre).for_each(|(dual, &centre)| *dual += fixed(centre));
        let mut active = Vec::new();
        for (place, (row, dual)) in self.cuts.iter().zip(of_cuts).enumerate() {
            if self.lp.is_basic(self.slack_of_cut(place)) && dual.abs() < fixed_from_float(1e-9 * self.unit) {
                *dual = 0;
            }
            let terms = row.cut.terms.iter().filter(|_| *dual != 0 && !self.spare_arcs.is_empty());
            active.extend(terms.map(|term| (row.cut.view, term, *dual)));
        }
        let (vertices, words) = (self.network.vertices(), active.len().div_ceil(64));
        let (mut as_head, mut reach) = (vec![0; vertices * words], vec![0; vertices]);
        let mut as_tail = [as_head.clone(), as_head.clone()];
        // Most terms have few heads and nearly all tails, whose bits are quicker to clear than to set.
        let mut mostly_tails = [vec![0; words], vec![0; words]];
        for (number, &(view, [tails, heads], dual)) in active.iter().enumerate() {
            let (word, bit) = (number / 64, 1 << (number % 64));
            for head in heads.ones() {
                as_head[head * words + word] |= bit;
                reach[head] += dual.max(0);
            }
            let flip = |tail: usize| as_tail[view as usize][tail * words + word] |= bit;
            if 2 * tails.count_ones(..) > vertices {
                mostly_tails[view as usize][word] |= bit;
                tails.zeroes().for_each(flip);
            } else {
                tails.ones().for_each(flip);
            }
        }
        for (bits, flips) in as_tail.iter_mut().zip(mostly_tails) {
            bits.iter_mut().zip(flips.iter().cycle()).for_each(|(word, flip)| *word ^= flip);
        }
        Duals { terms: active.iter().map(|term| term.2).collect(), rows, as_tail, as_head, words, reach }
    }

    /// Needs a solve since the last change to the programme. A slack is priced like any other variable.
    pub fn price(&self, clock: &mut Clock) -> Prices {
        // Only the products of a quota's row are rounded.
        let rounded = self.network.quotas.iter().flatten().count() * (self.network.nodes.len() + 1);
        let (duals, mut total) = (self.duals(), -(rounded as FixedPoint));
        let price = |(variable, column): (usize, &Option<Column>)| {
            let entries = self.lp.column(variable).iter();
            let taken: FixedPoint =
                entries.map(|&(row, times)| product(duals.rows[row as usize], times)).sum();
            let cost = column.as_ref().map_or(0, |column| column.arc.cost);
            let reduced = fixed(cost) - taken;
            total += product(reduced, self.lp.bounds(variable)[usize::from(reduced < 0)]);
            reduced
        };
        let reduced = self.columns.iter().enumerate().map(price).collect();
        let spare = self.spare_arcs.iter().enumerate();
        let wanted: Vec<_> = spare
            .filter_map(|(place, &arc)| Some((duals.reduced_below(self.network, arc, 0)?, place)))
            .collect();
        total += wanted.iter().map(|&(reduced, _)| reduced).sum::<FixedPoint>();
        clock.spend((2 * self.spare_arcs.len() + 4 * self.columns.len() + duals.as_head.len()) as u64);
        Prices { total, reduced, wanted, duals }
    }

    /// A score that no tour below `cutoff` within the present bounds beats, as each point past the quota has its price.
    pub fn most_score(&self, prices: &Prices, cutoff: i64) -> f64 {
        let Some(row) = self.network.quotas[SCORE] else { return f64::INFINITY };
        let (price, room) =
            (prices.reduced[self.lp.slack_of(row.row as usize)], fixed(cutoff - 1) - prices.total);
        let more = if price > 0 { to_float(room.max(0)) / to_float(price) * row.unit } else { f64::INFINITY };
        (self.quota[SCORE].max(row.given) as f64 + more) * (1.0 + 8.0 * f64::EPSILON)
    }

    /// Moves the most wanted spare arcs into the programme.
    pub fn add_wanted(&mut self, Prices { mut wanted, .. }: Prices) {
        wanted.sort_unstable();
        // A few at each node, since the duals there will have moved after the first.
        let mut counts = vec![[0; 2]; self.network.nodes.len()];
        wanted.retain(|&(_, place)| {
            let arc = self.spare_arcs[place];
            let (from, to) = (arc.from as usize, arc.to as usize);
            let has_room = counts[to][1] < 2 && (counts[from][0] < 2 || self.network.is_ride(arc));
            counts[from][0] += usize::from(has_room);
            counts[to][1] += usize::from(has_room);
            has_room
        });
        wanted.sort_unstable_by_key(|&(_, place)| std::cmp::Reverse(place));
        let arcs: Vec<_> = wanted.iter().map(|&(_, place)| self.spare_arcs.swap_remove(place)).collect();
        self.add_arcs(&arcs);
    }

    /// The arcs that every tour below `cutoff` within the present bounds must have, or must lack.
    pub fn implied(&self, prices: &Prices, cutoff: i64) -> Vec<(usize, Arc, bool)> {
        let decided = self.arcs().filter(|&(variable, _)| {
            self.lp.bounds(variable) == [0.0, 1.0]
                && bound_from(prices.total + prices.reduced[variable].abs()) >= cutoff
        });
        decided.map(|(variable, column)| (variable, column.arc, prices.reduced[variable] < 0)).collect()
    }

    /// Rules out for good whatever no tour below `cutoff` can do. No decision may be in force.
    pub fn eliminate(&mut self, prices: &Prices, cutoff: i64) {
        let (network, limit) = (self.network, fixed(cutoff - 1) - prices.total + 1);
        self.spare_arcs.retain(|&arc| prices.duals.reduced_below(network, arc, limit).is_some());
        self.spare_arcs.shrink_to_fit();
        for (variable, _, used) in self.implied(prices, cutoff) {
            let bounds = [f64::from(u8::from(used)); 2];
            self.lp.set_bounds(variable, bounds);
            self.columns[variable].as_mut().expect("it is an arc").bounds = bounds;
        }
        let is_dead = |column: &Option<Column>| column.as_ref().is_some_and(|column| column.bounds[1] == 0.0);
        let columns = self.columns.iter().enumerate();
        let keep: Vec<_> =
            columns.map(|(variable, column)| !is_dead(column) || self.lp.is_basic(variable)).collect();
        self.retain(&keep);
    }
}
