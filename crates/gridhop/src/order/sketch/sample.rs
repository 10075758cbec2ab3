//! Which targets a sketch has, and the small problem that they make.

use crate::lanes::lesser;
use crate::order::model::{Lengths, Problem, ROUNDING, Table};

/// A shorter list is solved as quickly as a sketch would be.
const FEWEST_TARGETS: usize = 900;

const FIRST_SIZE: usize = 250;

/// From one site to the next; a free end is none.
type Leg = [Option<usize>; 2];

pub(in crate::order) struct Sketch<'a, C> {
    whole: &'a Problem<'a, C>,
    /// In a possible order.
    pub targets: Vec<usize>,
}

impl<'a, C: Lengths> Sketch<'a, C> {
    /// `None` if the targets are few or evenly spread, or if `may_go_on` says no. `order` is some fair order of them.
    pub fn if_uneven(
        whole: &'a Problem<'a, C>,
        order: &[usize],
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Self> {
        if order.len() < FEWEST_TARGETS || !whole.source.is_exact() {
            return None;
        }
        // Of evenly spread targets, a share keeps about the root of that share of a tour's length.
        let step = (order.len() / FIRST_SIZE).max(6);
        let telling = (2.0 / (step as f64).sqrt()).max(0.3) * whole.length_of(order);
        let thinned: Vec<_> = order.iter().copied().step_by(step).collect();
        let sketch = (whole.length_of(&thinned) > telling)
            .then(|| Self::spread_out(whole, thinned.len(), may_go_on))??;
        (sketch.length() > telling).then_some(sketch)
    }

    /// Each next target is the farthest from those before. O(size × targets).
    pub fn spread_out(
        whole: &'a Problem<'a, C>,
        size: usize,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Self> {
        let (mut row, mut distances) = (vec![0.0; whole.targets], vec![f64::INFINITY; whole.targets]);
        let (mut targets, mut farthest) = (Vec::new(), 0);
        while targets.len() < size {
            may_go_on().then_some(())?;
            targets.push(farthest);
            whole.source.fill_row(farthest, &mut row);
            distances[farthest] = -1.0;
            let mut greatest = -1.0;
            for (target, (distance, &length)) in distances.iter_mut().zip(&row).enumerate() {
                *distance = lesser(length, *distance);
                if *distance > greatest {
                    (greatest, farthest) = (*distance, target);
                }
            }
        }
        let mut sketch = Self { whole, targets };
        let order = sketch.problem(&sketch.table()).rough_order();
        sketch.put_in_order(&order);
        Some(sketch)
    }

    pub fn length(&self) -> f64 {
        self.whole.length_of(&self.targets)
    }

    /// Between its targets, and then the start and the end. A length counts as a cost.
    pub fn table(&self) -> Table {
        let Problem { source, start, end, .. } = *self.whole;
        let sites: Vec<_> = self.targets.iter().copied().chain(start).chain(end).collect();
        let row =
            |from: usize| sites.iter().map(move |&to| if from == to { 0.0 } else { source.length(from, to) });
        let table = Table::new(sites.len(), sites.iter().copied().flat_map(row).collect(), 1.0);
        if source.loss_by_skipping() == Some(0.0) { table.of_shortest_ways() } else { table }
    }

    pub fn problem<'t>(&self, table: &'t Table) -> Problem<'t, Table> {
        let start = self.whole.start.map(|_| self.targets.len());
        let end =
            if self.whole.end == self.whole.start { start } else { self.whole.end.map(|_| table.size() - 1) };
        Problem::new(table, self.targets.len(), start, end)
    }

    /// `order` is one for its [`problem`](Self::problem).
    pub fn put_in_order(&mut self, order: &[usize]) {
        self.targets = order.iter().map(|&place| self.targets[place]).collect();
    }

    /// What a bound on its own length says of the length of the whole.
    pub fn bound_on_whole(&self, bound: f64) -> f64 {
        let Problem { source, targets, .. } = *self.whole;
        let rounding = if source.is_whole() { 0.0 } else { 10.0 * ROUNDING };
        let skipped = (targets - self.targets.len()) as f64;
        source.loss_by_skipping().map_or(0.0, |loss| (bound * (1.0 - rounding) - loss * skipped).max(0.0))
    }

    /// Takes in, one by one, the `count` targets that its tour passes by farthest. A tour of few targets cuts
    /// corners, and leaves a road wherever they have a gap.
    pub fn refine(&mut self, count: usize, may_go_on: &mut dyn FnMut() -> bool) {
        const MOST_LOOKED_AT: usize = 5000;
        let targets = self.whole.targets;
        self.take_in(count, (0..targets).step_by(targets.div_ceil(MOST_LOOKED_AT)), may_go_on);
    }

    /// The same, among some `others`.
    pub fn take_in(
        &mut self,
        count: usize,
        others: impl Iterator<Item = usize>,
        may_go_on: &mut dyn FnMut() -> bool,
    ) {
        let whole = self.whole;
        let stops: Vec<_> = [whole.start]
            .into_iter()
            .chain(self.targets.iter().copied().map(Some))
            .chain([whole.end])
            .collect();
        let mut legs: Vec<Leg> = stops.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let detour = |[from, to]: Leg, target: usize| {
            whole.between(from, Some(target)) + whole.between(Some(target), to) - whole.between(from, to)
        };
        let best_of = |legs: &[Leg], target: usize| {
            legs.iter()
                .map(|&leg| (detour(leg, target), leg))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .expect("there are legs")
        };
        let others = others.filter(|target| !self.targets.contains(target)).take_while(|_| may_go_on());
        let mut others: Vec<_> = others.map(|target| (target, best_of(&legs, target))).collect();
        for _ in (0..count.min(others.len())).take_while(|_| may_go_on()) {
            let worst = (0..others.len()).max_by(|&a, &b| others[a].1.0.total_cmp(&others[b].1.0));
            let (target, (_, leg)) = others.swap_remove(worst.expect("one is left"));
            let place = legs.iter().position(|&other| other == leg).expect("each has a leg of the tour");
            let halves = [[leg[0], Some(target)], [Some(target), leg[1]]];
            self.targets.insert(place, target);
            legs.splice(place..=place, halves);
            for (other, best) in &mut others {
                *best = if best.1 == leg {
                    best_of(&legs, *other)
                } else {
                    best_of(&[best.1, halves[0], halves[1]], *other)
                };
            }
        }
    }
}
