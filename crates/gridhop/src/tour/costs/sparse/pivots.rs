//! A few points, with the lengths between each of them and every site.

use crate::lanes::lesser;
use crate::order::{Scale, Terminals, Weighing};
use crate::tour::costs::plane_edges::PlaneEdges;
use crate::tour::costs::scan::{Found, Leaders, Offers, Quadrant, Scan};

/// The lengths from sites to pivots, and from pivots to sites.
pub(super) const TO: usize = 0;
pub(super) const FROM: usize = 1;

pub(super) struct Pivots {
    count: usize,
    /// Site by site.
    lengths: [Vec<f64>; 2],
    /// Each site's least.
    clearances: [Vec<f64>; 2],
}

impl Pivots {
    /// For each pivot, `columns` has the lengths of all sites.
    pub fn new(sites: usize, columns: &[[Vec<f64>; 2]]) -> Self {
        let of_site = |way: usize, site: usize| columns.iter().map(move |column| column[way][site]);
        Self {
            count: columns.len(),
            lengths: [TO, FROM].map(|way| (0..sites).flat_map(|site| of_site(way, site)).collect()),
            clearances: [TO, FROM]
                .map(|way| (0..sites).map(|site| of_site(way, site).fold(f64::INFINITY, lesser)).collect()),
        }
    }

    #[inline(always)]
    fn of(&self, way: usize, site: usize) -> &[f64] {
        &self.lengths[way][site * self.count..][..self.count]
    }

    /// The shorter of `known` and the best way by a pivot. O(1) unless both sites are near enough to pivots.
    #[inline(always)]
    pub fn shorten(&self, known: f64, from: usize, to: usize) -> f64 {
        if known <= self.clearances[TO][from] + self.clearances[FROM][to] {
            return known;
        }
        let ways = self.of(TO, from).iter().zip(self.of(FROM, to));
        // Lengths are not negative, so they sort as their bits do, and that vectorises.
        f64::from_bits(
            ways.fold(known.to_bits() as i64, |least, (to, from)| least.min((to + from).to_bits() as i64))
                as u64,
        )
    }
}

/// Finds light walks, and light ways by a pivot. Those cost the sum of their halves, each rounded down.
pub(super) struct PivotEdges<'a> {
    pivots: &'a Pivots,
    terminals: &'a Terminals,
    scale: Scale,
    walks: PlaneEdges<'a>,
    /// For each way and pivot, the terminals whose half weighs least.
    leaders: [Vec<Leaders>; 2],
    least: [f64; 2],
}

impl<'a> PivotEdges<'a> {
    pub fn new(pivots: &'a Pivots, walks: PlaneEdges<'a>, terminals: &'a Terminals, scale: Scale) -> Self {
        Self { pivots, terminals, scale, walks, leaders: Default::default(), least: [0.0; 2] }
    }

    /// Without directions a terminal is on both halves, as the two ways between sites may round differently.
    fn ways_of(&self, terminal: u32) -> impl Iterator<Item = usize> + use<> {
        let takes = [self.terminals.may_depart(terminal), self.terminals.may_arrive(terminal)];
        [TO, FROM].into_iter().filter(move |&way| takes[way])
    }
}

impl Scan for PivotEdges<'_> {
    fn prepare(&mut self, weighing @ Weighing { penalties, groups }: Weighing) {
        self.walks.prepare(weighing);
        self.leaders = [TO, FROM].map(|_| vec![Leaders::NONE; self.pivots.count]);
        for terminal in self.terminals.all().filter(|&terminal| penalties[terminal as usize].is_finite()) {
            let Some(site) = self.terminals.site(terminal) else { continue };
            for way in self.ways_of(terminal) {
                for (leaders, &length) in self.leaders[way].iter_mut().zip(self.pivots.of(way, site)) {
                    let cost = self.scale.cost(length);
                    if cost <= self.scale.ceiling {
                        leaders.consider(cost as f64 + penalties[terminal as usize], terminal, groups);
                    }
                }
            }
        }
        self.least = [TO, FROM]
            .map(|way| self.leaders[way].iter().map(|leaders| leaders.0[0].0).fold(f64::INFINITY, lesser));
    }

    fn scan(&mut self, site: usize, quadrant: Option<Quadrant>, offers: &mut Offers<impl Found>) -> u64 {
        let mut work = self.walks.scan(site, quadrant, offers) + self.pivots.count as u64 / 4;
        for way in self.ways_of(offers.from).filter(|_| quadrant.is_none()) {
            let weight = |length: f64| {
                self.scale.cost(length) as f64 + offers.weighing.penalties[offers.from as usize]
            };
            if weight(self.pivots.clearances[way][site]) + self.least[1 - way] >= offers.limit {
                continue;
            }
            work += self.pivots.count as u64;
            for (pivot, (leaders, &length)) in
                self.leaders[1 - way].iter().zip(self.pivots.of(way, site)).enumerate()
            {
                let own = self.scale.cost(length);
                for &(other_half, to) in leaders.0.iter().filter(|_| own <= self.scale.ceiling) {
                    if own as f64 + offers.penalty() + other_half < offers.limit {
                        let other =
                            self.pivots.of(1 - way, self.terminals.sites[to as usize] as usize)[pivot];
                        // A useless edge may hide a useful one, so it has to count.
                        offers
                            .offer_if(to, self.scale.ceiling.min(own + self.scale.cost(other)), |_, _| true);
                    }
                }
            }
        }
        work
    }
}
