use super::lengths::Lengths;
use super::problem::Problem;
use super::scale::{FORBIDDEN, Scale};
use super::terminals::{Edge, Terminals};

/// A problem as the solver sees it: [`Terminals`], and whole costs on the edges between them.
pub(crate) struct Instance<'a, C> {
    pub source: &'a C,
    pub stages: &'a [usize],
    pub terminals: Terminals,
    pub scale: Scale,
}

impl<'a, C: Lengths> Instance<'a, C> {
    /// `known` is some order of finite length. It sets the scale.
    pub fn new(problem: &'a Problem<'a, C>, known: &[usize]) -> Self {
        let source = problem.source;
        let scale = Scale::new(source.is_whole(), problem.targets + 1, problem.length_of(known));
        let mut terminals =
            Terminals::new(problem.layout(), [problem.start, problem.end], source.is_directed());
        if terminals.directed {
            let dearest = source.dearest_arrivals((0..problem.targets).chain(problem.start));
            terminals.set_hub_costs(|site| scale.cost(dearest[site]));
        }
        Self { source, stages: &problem.stages, terminals, scale }
    }

    /// The same with a start and an end that differ: if terminal 0 is both, it gets a twin, last.
    pub fn opened(&self) -> Self {
        Self { terminals: self.terminals.opened(), ..*self }
    }

    /// The cost of an edge between two terminals that [may be joined](Terminals::may_join).
    #[inline(always)]
    pub fn cost(&self, a: u32, b: u32) -> i64 {
        let (from, to) = if self.terminals.may_depart(a) { (a, b) } else { (b, a) };
        match (self.terminals.site(from), self.terminals.site(to)) {
            (Some(from), Some(to)) => self.scale.cost(self.source.length(from, to)),
            _ => 0,
        }
    }

    #[inline]
    pub fn edge(&self, a: u32, b: u32) -> Edge {
        Edge::new(a, b, self.cost(a, b))
    }

    /// A tour's edges, without those between mates.
    pub fn edges_of<'t>(&'t self, tour: &'t [u32]) -> impl Iterator<Item = Edge> + 't {
        let pairs = tour.iter().zip(tour.iter().cycle().skip(1));
        pairs.filter(|&(&a, &b)| self.terminals.mates[a as usize] != b).map(|(&a, &b)| self.edge(a, b))
    }

    /// `None` if the tour has a forbidden edge, or is so dear that sums of its costs could overflow.
    pub fn cost_of(&self, tour: &[u32]) -> Option<i64> {
        self.edges_of(tour).try_fold(0, |sum, edge| Some(sum + edge.cost).filter(|&sum| sum < FORBIDDEN / 2))
    }
}
