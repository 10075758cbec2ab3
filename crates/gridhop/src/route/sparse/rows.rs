//! Rows of a matrix on open ground, 16 at a time, by one search of the sparse graph.

use multiversion::multiversion;

use super::graph::SparseGraph;
use super::lane_search::LaneSearch;
use super::origins::Origins;
use super::sieve::Sieve;
use crate::batch::{BatchOptions, Meter};
use crate::error::Error;
use crate::geometry::{Forest, Item, Norm, Point, with_norm};
use crate::lanes::{LANES, lesser};
use crate::limits::room;
use crate::route::frontier::Frontier;
use crate::route::index::{BACKWARD, FORWARD, Graph, Index};

pub(in crate::route) struct LaneRows<'a> {
    index: Index<'a>,
    leaps: Graph,
    destinations: &'a [Point],
    /// For each destination, the walks to it that are worth it. Their heads are where they begin, among the leaps.
    last_walks: Graph,
}

impl<'a> LaneRows<'a> {
    /// For a world without maps. `None` if it is unlikely to beat a search that takes so many `steps` for each of its
    /// `rows`, if memory is short, or as soon as it turns out that too many walks matter.
    pub fn if_quicker(
        index: Index<'a>,
        destinations: &'a [Point],
        [rows, steps]: [u64; 2],
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        /// The sieve's work in the time of one step.
        const WORK_IN_A_STEP: u64 = 40;
        let (ports, columns) = (index.network.ports.len() as u64, destinations.len() as u64);
        let saved = rows
            .saturating_mul(steps.saturating_sub(ports / 4 + columns / 32))
            .saturating_mul(WORK_IN_A_STEP);
        let (points, bytes) = (ports + columns, (ports + columns) * (400 + 50 * ports).min(4000));
        if ports.max(columns / 2) > SparseGraph::MOST_PORTS as u64
            || saved <= points * (200 + 20 * ports).min(6000)
            || !room::is_there(bytes.min(250_000_000))
        {
            return Ok(None);
        }
        let share = ports as f64 / points as f64;
        let rough = SparseGraph::rough(&index, &mut meter.part(0.0, 0.1 * share))?;
        let Some(graph) = rough.sifted(&index, saved, &mut meter.part(0.1 * share, share))? else {
            return Ok(None);
        };
        let points: Vec<_> = (0..).zip(destinations.iter().copied()).collect();
        let mut sieve = Sieve::new(&index, rough.towards(BACKWARD), BACKWARD);
        let Some(mut last_walks) =
            sieve.walks_from(&points, points.len(), saved, &mut meter.part(share, 1.0))?
        else {
            return Ok(None);
        };
        last_walks.hops.iter_mut().for_each(|walk| walk.head = index.network.mirror(walk.head));
        Ok(Some(Self { index, leaps: graph.leaps(index.network), destinations, last_walks }))
    }

    /// A row of `lengths` for each of `origins`. Those that lie near each other share a search.
    pub fn fill(
        &self,
        origins: &[Point],
        lengths: &mut [f64],
        options: &mut BatchOptions,
    ) -> Result<(), Error> {
        let (network, moves, width) = (self.index.network, self.index.world.moves(), self.destinations.len());
        let items = (0..).zip(origins).map(|(id, &point)| Item { at: moves.project(point), id });
        let (_, slots) = Forest::new(items.collect(), |id| moves.zone(origins[id as usize]));
        let (full, partial): (Vec<_>, Vec<_>) =
            slots.chunks(LANES).partition(|leaf| !leaf.contains(&Forest::UNUSED));
        let mut rows = [full, partial].concat().concat();
        rows.retain(|&row| row != Forest::UNUSED);

        let new_state = || (LaneSearch::new(network.node_count()), Frontier::new(network, FORWARD));
        options.fill_turns(lengths, [width, LANES], new_state, |(search, frontier), first, lengths| {
            let rows = &rows[first..][..lengths.len() / width];
            let points = rows.iter().map(|&row| origins[row as usize]);
            self.fill_lanes(search, frontier, &Origins::new(self.index.world, points), lengths);
        })?;
        for place in 0..rows.len() {
            while rows[place] as usize != place {
                let home = rows[place] as usize;
                let (before, after) = lengths.split_at_mut(home * width);
                before[place * width..][..width].swap_with_slice(&mut after[..width]);
                rows.swap(place, home);
            }
        }
        Ok(())
    }

    fn fill_lanes(
        &self,
        search: &mut LaneSearch,
        frontier: &mut Frontier,
        origins: &Origins,
        lengths: &mut [f64],
    ) {
        let Index { world, network, .. } = self.index;
        search.reset();
        if let Some(hub) = network.anywhere {
            let to_fast_travel = |point: Point| match world.has_fast_travel_from(point) {
                true => 0.0,
                false => frontier
                    .find_way_out((world, network), point, f64::INFINITY)
                    .map_or(f64::INFINITY, |way| way.length),
            };
            search.seed(hub, origins.points.map(to_fast_travel));
        }
        origins.seed(&self.index, search, FORWARD);
        search.settle_all(&self.leaps);
        with_norm!(world.norm(), norm => walk_to_destinations(norm, self, search, origins, lengths));
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn walk_to_destinations(
    norm: impl Norm,
    this: &LaneRows,
    search: &LaneSearch,
    origins: &Origins,
    lengths: &mut [f64],
) {
    let moves = this.index.world.moves();
    for (column, &destination) in this.destinations.iter().enumerate() {
        let mut best = origins.walks(norm, moves.project(destination), moves.zone(destination));
        for walk in this.last_walks.from(column as u32) {
            for (best, label) in best.iter_mut().zip(search.labels(walk.head)) {
                *best = lesser(label + walk.length, *best);
            }
        }
        lengths[column..]
            .iter_mut()
            .step_by(this.destinations.len())
            .zip(best)
            .for_each(|(entry, best)| *entry = best);
    }
}

#[cfg(test)]
mod tests;
