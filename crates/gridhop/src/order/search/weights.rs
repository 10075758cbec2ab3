use super::advice::Advice;
use crate::order::model::{Instance, Lengths};

/// What is kept at hand of one terminal.
#[derive(Clone, Copy)]
struct Member<Spot> {
    spot: Spot,
    penalty: i64,
    terminal: u32,
    has_spot: bool,
}

/// What edges weigh within one region: their costs, plus the penalties of their ends.
pub(super) struct Weights<'a, C: Lengths> {
    instance: &'a Instance<'a, C>,
    members: Vec<Member<C::Spot>>,
    /// More than the best tour costs.
    total: i64,
    /// Small costs are multiplied up, so that whole penalties are fine enough.
    shift: u32,
}

impl<'a, C: Lengths> Weights<'a, C> {
    pub fn new(
        instance: &'a Instance<'a, C>,
        advice: &Advice,
        best_cost: i64,
        terminals: impl Iterator<Item = u32>,
    ) -> Self {
        let total = best_cost + 1;
        let shift = total.leading_zeros().saturating_sub(12).min(8);
        let members = terminals.map(|terminal| {
            let site = instance.terminals.site(terminal).filter(|_| !instance.terminals.directed);
            let spot = site.map(|site| instance.source.spot(site));
            let penalty = (advice.penalties[terminal as usize] * f64::from(1 << shift)) as i64;
            Member { spot: spot.unwrap_or_default(), penalty, terminal, has_spot: spot.is_some() }
        });
        Self { instance, members: members.collect(), total, shift }
    }

    /// A cost in the unit of weights.
    #[inline(always)]
    pub fn scaled(&self, cost: i64) -> i64 {
        cost.min(2 * self.total) << self.shift
    }

    /// A cycle's gain in the unit of costs.
    pub fn unscaled(&self, gain: i64) -> i64 {
        gain >> self.shift
    }

    /// More than any edge of a sensible tour weighs.
    pub fn ceiling(&self) -> i64 {
        self.scaled(self.total)
    }

    #[inline(always)]
    pub fn between(&self, a: u32, b: u32) -> i64 {
        let (a, b) = (&self.members[a as usize], &self.members[b as usize]);
        let cost = if a.has_spot & b.has_spot {
            self.instance.scale.cost(self.instance.source.between_spots(a.spot, b.spot))
        } else {
            self.instance.cost(a.terminal, b.terminal)
        };
        self.scaled(cost) + a.penalty + b.penalty
    }
}

/// A cost that a third of these edges exceed, which a few long ones cannot sway.
pub(super) fn typical_cost(costs: impl Iterator<Item = i64>) -> i64 {
    let mut costs: Vec<_> = costs.collect();
    let rank = costs.len() * 2 / 3;
    if costs.is_empty() { 0 } else { *costs.select_nth_unstable(rank).1 }
}
