//! Builds a tour by taking edges one by one, as long as they leave a set of paths.

use super::model::{Edge, EdgeFinder, Instance, Lengths, NONE, Weighing};
use crate::union_find::UnionFind;

struct Paths {
    /// Each terminal's neighbours so far; the first place fills first.
    links: Vec<[u32; 2]>,
    paths: UnionFind,
}

impl Paths {
    fn is_end(&self, terminal: u32) -> bool {
        self.links[terminal as usize][1] == NONE
    }

    fn try_join(&mut self, [a, b]: [u32; 2]) -> bool {
        let joins = self.is_end(a) && self.is_end(b) && self.paths.join(a, b);
        for (from, to) in [(a, b), (b, a)].into_iter().filter(|_| joins) {
            let links = &mut self.links[from as usize];
            links[usize::from(links[0] != NONE)] = to;
        }
        joins
    }
}

/// Takes what it can of `preferred`, in order, and then joins the nearest ends of the paths.
/// `None` if that leads to a tour without a [cost](Instance::cost_of).
pub(super) fn greedy_tour(
    instance: &Instance<impl Lengths>,
    finder: &mut dyn EdgeFinder,
    preferred: impl Iterator<Item = Edge>,
) -> Option<Vec<u32>> {
    /// With masses of ties a round may join little; what is left then is joined in any order.
    const ROUNDS: usize = 40;
    let terminals = &instance.terminals;
    let mut paths = Paths { links: vec![[NONE; 2]; terminals.len()], paths: UnionFind::new(terminals.len()) };
    let mates = terminals
        .all()
        .zip(&terminals.mates)
        .filter(|&(_, &mate)| mate != NONE)
        .map(|(terminal, &mate)| [terminal, mate]);
    for ends in mates.chain(preferred.map(|edge| edge.ends)) {
        paths.try_join(ends);
    }
    for _ in 0..ROUNDS {
        let penalties: Vec<_> = terminals
            .all()
            .map(|terminal| if paths.is_end(terminal) { 0.0 } else { f64::INFINITY })
            .collect();
        let groups: Vec<_> = terminals.all().map(|terminal| paths.paths.find(terminal)).collect();
        let mut edges =
            finder.lightest(Weighing { penalties: &penalties, groups: &groups }, 1, false, &mut |_| true);
        edges.sort_by_key(|edge| edge.cost);
        if edges.into_iter().filter(|edge| paths.try_join(edge.ends)).count() == 0 {
            break;
        }
    }

    // A directed path has one end of each kind, and must be entered at its arrival.
    let (mut tour, mut taken) = (Vec::with_capacity(terminals.len()), vec![false; terminals.len()]);
    for end in terminals.all().filter(|&terminal| paths.is_end(terminal) && terminals.may_arrive(terminal)) {
        let mut next = Some(end).filter(|&end| !taken[end as usize]);
        while let Some(here) = next {
            tour.push(here);
            taken[here as usize] = true;
            next =
                paths.links[here as usize].into_iter().find(|&other| other != NONE && !taken[other as usize]);
        }
    }
    if instance.cost_of(&tour).is_none() {
        tour = terminals.starting(&tour);
        let last = tour.len() - 1;
        tour[1..last]
            .sort_by_key(|&terminal| instance.stages.get(terminals.sites[terminal as usize] as usize));
        instance.cost_of(&tour)?;
    }
    Some(tour)
}
