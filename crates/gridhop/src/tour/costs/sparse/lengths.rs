use std::sync::Mutex;

use super::balls::{BallEdges, Balls, Way};
use super::pivots::{PivotEdges, Pivots};
use crate::lanes::{greater, lesser};
use crate::order::{CostSource, EdgeFinder, Instance, Lengths};
use crate::tour::costs::plane::Plane;
use crate::tour::costs::plane_edges::PlaneEdges;
use crate::tour::costs::scan::Scanner;

/// What is known of the ways between sites that can all reach each other.
pub(super) struct Knowledge<'a> {
    /// The walks, as if there were no maps.
    pub plane: Plane,
    pub is_on_a_map: Vec<bool>,
    /// These and the balls take no waypoint.
    pub pivots: Pivots,
    /// `None` if every way is a walk or goes by a pivot.
    pub balls: Option<Mutex<Balls<'a>>>,
    /// For each site, the others to which it knows a still shorter way, in order.
    pub shortcuts: Vec<Vec<(u32, f64)>>,
    pub by_waypoint: Option<Vec<f64>>,
    /// For each site, a length that no way there exceeds.
    pub dearest: Vec<f64>,
    /// Whether all can reach each other without waypoints, and whether they do so alike both ways.
    pub is_connected: bool,
    pub is_two_way: bool,
    pub is_whole: bool,
}

impl Knowledge<'_> {
    #[inline(always)]
    fn without_waypoints(&self, from: usize, to: usize) -> f64 {
        let (from, to) = if self.is_two_way { (from.min(to), from.max(to)) } else { (from, to) };
        if self.balls.is_none() {
            return self.pivots.shorten(self.plane.length(from, to), from, to);
        }
        let known = &self.shortcuts[from];
        match known.binary_search_by_key(&(to as u32), |&(site, _)| site) {
            Ok(place) => known[place].1,
            Err(_) if from == to => 0.0,
            Err(_) if self.is_on_a_map[from] => self.pivots.shorten(f64::INFINITY, from, to),
            Err(_) => self.pivots.shorten(self.plane.length(from, to), from, to),
        }
    }

    /// Lengths must not change under a search, so what the balls have found comes in only here.
    pub fn learn(&mut self, ways: Vec<Way>) {
        let mut shortcuts = vec![Vec::new(); self.shortcuts.len()];
        self.shortcuts.fill(Vec::new());
        for (from, to, length) in ways {
            let (from, to) = if self.is_two_way { (from.min(to), from.max(to)) } else { (from, to) };
            if length
                < self.without_waypoints(from as usize, to as usize)
                    * if self.is_whole { 1.0 } else { 1.0 - 1e-13 }
            {
                shortcuts[from as usize].push((to, length));
            }
        }
        for known in &mut shortcuts {
            known.sort_unstable_by_key(|&(site, length)| (site, length.to_bits()));
            known.dedup_by_key(|&mut (site, _)| site);
        }
        self.shortcuts = shortcuts;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sparse<'k, 'a> {
    knowledge: &'k Knowledge<'a>,
    is_directed: bool,
}

impl<'k, 'a> Sparse<'k, 'a> {
    pub fn new(knowledge: &'k Knowledge<'a>) -> Self {
        Self { knowledge, is_directed: !knowledge.is_two_way || knowledge.by_waypoint.is_some() }
    }
}

impl Lengths for Sparse<'_, '_> {
    type Spot = u32;

    #[inline(always)]
    fn length(&self, from: usize, to: usize) -> f64 {
        let length = self.knowledge.without_waypoints(from, to);
        match &self.knowledge.by_waypoint {
            Some(by_waypoint) if self.is_directed => lesser(length, by_waypoint[to]),
            _ if self.is_directed || self.knowledge.is_two_way => length,
            _ => greater(length, self.knowledge.without_waypoints(to, from)),
        }
    }

    fn fill_row(&self, from: usize, row: &mut [f64]) {
        row.iter_mut().enumerate().for_each(|(to, length)| *length = self.length(from, to));
    }

    fn spot(&self, site: usize) -> u32 {
        site as u32
    }

    #[inline]
    fn between_spots(&self, a: u32, b: u32) -> f64 {
        self.length(a as usize, b as usize)
    }

    fn per_cost(&self) -> f64 {
        self.knowledge.plane.per_cost()
    }

    fn is_whole(&self) -> bool {
        self.knowledge.is_whole
    }

    fn is_exact(&self) -> bool {
        self.knowledge.balls.is_none()
    }

    fn loss_by_skipping(&self) -> Option<f64> {
        self.is_exact().then_some(0.0)
    }

    fn is_directed(&self) -> bool {
        self.is_directed
    }

    fn stages(&self, targets: usize) -> Vec<usize> {
        vec![0; targets]
    }

    fn layout(&self, targets: usize) -> Vec<u32> {
        self.knowledge.plane.layout(targets)
    }

    fn shorten(&self, _before: Option<usize>, _stage: &mut [usize]) {}

    fn dearest_arrivals(&self, _origins: impl Iterator<Item = usize>) -> Vec<f64> {
        self.knowledge.dearest.clone()
    }

    /// The longer of both ways, without waypoints.
    fn without_directions(&self) -> Option<Self> {
        self.knowledge.is_connected.then_some(Self { is_directed: false, ..*self })
    }
}

impl CostSource for Sparse<'_, '_> {
    fn edge_finder<'a>(instance: &'a Instance<'a, Self>) -> Box<dyn EdgeFinder + 'a> {
        let (knowledge, terminals, scale) = (instance.source.knowledge, &instance.terminals, instance.scale);
        match &knowledge.balls {
            Some(balls) => {
                Scanner::boxed(terminals, BallEdges::new(balls, terminals, scale, knowledge.is_whole))
            }
            None => {
                let walks = PlaneEdges::new(&knowledge.plane, terminals, scale);
                Scanner::boxed(terminals, PivotEdges::new(&knowledge.pivots, walks, terminals, scale))
            }
        }
    }
}
