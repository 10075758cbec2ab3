//! A tour as a question about lengths alone.

use std::cell::OnceCell;

use super::lengths::Lengths;

/// Visit the sites `0..targets`, after the site `start` and before the site `end`, where those are given.
pub(crate) struct Problem<'a, C> {
    pub(in crate::order) source: &'a C,
    pub(in crate::order) targets: usize,
    pub(in crate::order) start: Option<usize>,
    pub(in crate::order) end: Option<usize>,
    /// See [`Lengths::stages`].
    pub(in crate::order) stages: Vec<usize>,
    /// Only a large problem needs it.
    layout: OnceCell<Vec<u32>>,
}

/// Two sites that every order would have to join, and whether both ways round are closed.
#[derive(Debug)]
pub(crate) struct NoWay {
    pub from: usize,
    pub to: usize,
    pub mutual: bool,
}

impl<'a, C: Lengths> Problem<'a, C> {
    pub fn new(source: &'a C, targets: usize, start: Option<usize>, end: Option<usize>) -> Self {
        Self { source, targets, start, end, stages: source.stages(targets), layout: OnceCell::new() }
    }

    /// What [`new`](Self::new) was given.
    #[cfg(test)]
    pub fn parts(&self) -> (&'a C, usize, [Option<usize>; 2]) {
        (self.source, self.targets, [self.start, self.end])
    }

    pub(super) fn layout(&self) -> &[u32] {
        self.layout.get_or_init(|| self.source.layout(self.targets))
    }

    /// An order that is found quickly, and is possible if any is.
    pub fn rough_order(&self) -> Vec<usize> {
        let mut order: Vec<_> = self.layout().iter().map(|&target| target as usize).collect();
        self.sort_by_stage(&mut order);
        let mut before = self.start;
        for stage in order.chunk_by_mut(|&a, &b| self.stages[a] == self.stages[b]) {
            self.source.shorten(before, stage);
            before = stage.last().copied();
        }
        order
    }

    /// Makes an order possible, if any is. Targets of one stage keep their order.
    pub fn sort_by_stage(&self, order: &mut [usize]) {
        order.sort_by_key(|&target| self.stages[target]);
    }

    /// The length between two sites; an end that is not given is no distance from anything.
    pub fn between(&self, from: Option<usize>, to: Option<usize>) -> f64 {
        from.zip(to).map_or(0.0, |(from, to)| self.source.length(from, to))
    }

    fn with_ends(&self, order: &[usize]) -> Vec<usize> {
        self.start.into_iter().chain(order.iter().copied()).chain(self.end).collect()
    }

    pub fn length_of(&self, order: &[usize]) -> f64 {
        self.with_ends(order).windows(2).fold(0.0, |sum, pair| sum + self.source.length(pair[0], pair[1]))
    }

    /// Why no order is possible, if none is.
    pub fn obstacle(&self) -> Option<NoWay> {
        let mut order: Vec<_> = (0..self.targets).collect();
        self.sort_by_stage(&mut order);
        let from_start =
            self.start.into_iter().flat_map(|start| (0..self.targets).map(move |target| [start, target]));
        let sites = self.with_ends(&order);
        let mut needed = from_start.chain(sites.windows(2).map(|pair| [pair[0], pair[1]]));
        let [from, to] = needed.find(|&[from, to]| self.source.length(from, to).is_infinite())?;
        Some(NoWay { from, to, mutual: from.max(to) < self.targets })
    }
}
