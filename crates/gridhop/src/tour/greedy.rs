//! Builds a tour by taking edges one by one, as long as they leave a set of paths.

use super::NONE;
use super::instance::{Edge, FORBIDDEN, Instance};
use super::neighbours::Neighbours;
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
pub(super) fn greedy_tour(
    instance: &Instance,
    neighbours: &mut Neighbours,
    stages: &[usize],
    preferred: impl Iterator<Item = Edge>,
) -> Vec<u32> {
    /// With masses of ties a round may join little; what is left then is joined in any order.
    const ROUNDS: usize = 40;
    let terminals = 0..instance.len() as u32;
    let mut paths = Paths { links: vec![[NONE; 2]; instance.len()], paths: UnionFind::new(instance.len()) };
    let mates = terminals
        .clone()
        .zip(&instance.mates)
        .filter(|&(_, &mate)| mate != NONE)
        .map(|(terminal, &mate)| [terminal, mate]);
    for ends in mates.chain(preferred.map(|edge| edge.ends)) {
        paths.try_join(ends);
    }
    for _ in 0..ROUNDS {
        let penalties: Vec<_> = terminals
            .clone()
            .map(|terminal| if paths.is_end(terminal) { 0.0 } else { f64::INFINITY })
            .collect();
        neighbours.prepare(&penalties, terminals.clone().map(|terminal| paths.paths.find(terminal)));
        let mut edges = neighbours.lightest(1, false, |_| true);
        edges.sort_by_key(|edge| edge.cost);
        if edges.into_iter().filter(|edge| paths.try_join(edge.ends)).count() == 0 {
            break;
        }
    }

    // A directed path has one end of each kind, and must be entered at the one for arriving.
    let (mut tour, mut taken) = (Vec::with_capacity(instance.len()), vec![false; instance.len()]);
    for end in
        terminals.filter(|&terminal| paths.is_end(terminal) && (!instance.directed || terminal % 2 == 0))
    {
        let mut next = Some(end).filter(|&end| !taken[end as usize]);
        while let Some(here) = next {
            tour.push(here);
            taken[here as usize] = true;
            next =
                paths.links[here as usize].into_iter().find(|&other| other != NONE && !taken[other as usize]);
        }
    }
    if instance.edges_of(&tour).any(|edge| edge.cost == FORBIDDEN) {
        tour = instance.starting(&tour);
        let last = tour.len() - 1;
        tour[1..last].sort_by_key(|&terminal| stages.get(instance.sites[terminal as usize] as usize));
    }
    tour
}
