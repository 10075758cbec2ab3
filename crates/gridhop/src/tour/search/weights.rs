use super::Guide;
use crate::tour::instance::Instance;
use crate::tour::plane::Measure;

#[derive(Clone, Copy)]
struct Node {
    /// NaN unless the cost of an edge follows from its two points alone.
    at: [f64; 2],
    penalty: i64,
    terminal: u32,
}

/// What edges weigh within one region: their costs, plus the penalties of their ends.
pub(super) struct Weights<'a> {
    instance: &'a Instance<'a>,
    measure: Option<Measure>,
    nodes: Vec<Node>,
    /// More than the best tour costs.
    total: i64,
    /// Small costs are multiplied up, so that whole penalties are fine enough.
    shift: u32,
}

impl<'a> Weights<'a> {
    pub fn new(
        instance: &'a Instance<'a>,
        guide: &Guide,
        best_cost: i64,
        terminals: impl Iterator<Item = u32>,
    ) -> Self {
        let (total, plane) = (best_cost + 1, instance.source.plane().filter(|_| !instance.directed));
        let shift = total.leading_zeros().saturating_sub(12).min(8);
        let nodes = terminals.map(|terminal| {
            let at = plane.and_then(|plane| plane.points.get(instance.sites[terminal as usize] as usize));
            let penalty = (guide.penalties[terminal as usize] * f64::from(1 << shift)) as i64;
            Node { at: at.copied().unwrap_or([f64::NAN; 2]), penalty, terminal }
        });
        Self { instance, measure: plane.map(|plane| plane.measure), nodes: nodes.collect(), total, shift }
    }

    /// A cost in the unit of weights.
    #[inline(always)]
    pub fn scaled(&self, cost: i64) -> i64 {
        cost.min(2 * self.total) << self.shift
    }

    /// More than any edge of a sensible tour weighs.
    pub fn ceiling(&self) -> i64 {
        self.scaled(self.total)
    }

    #[inline(always)]
    pub fn between(&self, a: u32, b: u32) -> i64 {
        let (a, b) = (&self.nodes[a as usize], &self.nodes[b as usize]);
        let cost = match self.measure {
            Some(measure) if !(a.at[0] - b.at[0]).is_nan() => {
                self.instance.scaled(measure.between(a.at, b.at))
            }
            _ => self.instance.cost(a.terminal, b.terminal),
        };
        self.scaled(cost) + a.penalty + b.penalty
    }
}
