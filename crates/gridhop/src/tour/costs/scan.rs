//! Finds light edges terminal by terminal, for any source that can list those at one site.

use crate::order::{Edge, EdgeFinder, Lightest, Spend, Terminals, Weighing, keep_lightest};

/// The signs of x and y, seen from a terminal.
pub(super) type Quadrant = [f64; 2];

/// Takes in the edges at one terminal.
pub(super) struct Offers<'a, F> {
    pub terminals: &'a Terminals,
    pub weighing: Weighing<'a>,
    pub from: u32,
    /// Only an edge that weighs less is of interest.
    pub limit: f64,
    /// If not, a departure may miss edges that are far away, as their arrivals will find them.
    pub needs_all: bool,
    /// Hears of such an edge and its weight, and returns the new limit.
    found: F,
}

pub(super) trait Found: FnMut(Edge, f64) -> f64 {}
impl<F: FnMut(Edge, f64) -> f64> Found for F {}

impl<F: Found> Offers<'_, F> {
    #[inline(always)]
    pub fn penalty(&self) -> f64 {
        self.weighing.penalties[self.from as usize]
    }

    #[inline(always)]
    pub fn group(&self) -> u32 {
        self.weighing.groups[self.from as usize]
    }

    /// Returns whether the edge was of interest.
    #[inline(always)]
    pub fn offer(&mut self, to: u32, cost: i64) -> bool {
        self.offer_if(to, cost, Terminals::is_useful)
    }

    /// The same with another test of what is useful. Edges that no tour needs can only lower a bound.
    #[inline(always)]
    pub fn offer_if(&mut self, to: u32, cost: i64, is_useful: impl Fn(&Terminals, Edge) -> bool) -> bool {
        let edge = Edge::new(self.from, to, cost);
        let weight = cost as f64 + self.penalty() + self.weighing.penalties[to as usize];
        let is_wanted = weight < self.limit
            && self.weighing.groups[to as usize] != self.group()
            && self.terminals.may_join(self.from, to)
            && is_useful(self.terminals, edge);
        if is_wanted {
            self.limit = (self.found)(edge, weight);
        }
        is_wanted
    }
}

pub(super) trait Scan {
    /// Comes before the scans with this weighing.
    fn prepare(&mut self, weighing: Weighing);

    /// Offers at least those edges from `site` to other sites that are of interest, and returns the work. With a
    /// `quadrant` it offers only edges that lead that way, if it can tell.
    fn scan(&mut self, site: usize, quadrant: Option<Quadrant>, offers: &mut Offers<impl Found>) -> u64;
}

pub(super) struct Scanner<'a, S> {
    terminals: &'a Terminals,
    /// The free start and end, which lie nowhere.
    nowhere: Vec<u32>,
    scan: S,
}

impl<'a, S: Scan + 'a> Scanner<'a, S> {
    pub fn boxed(terminals: &'a Terminals, scan: S) -> Box<dyn EdgeFinder + 'a> {
        let nowhere = terminals.all().filter(|&terminal| terminals.site(terminal).is_none()).collect();
        Box::new(Self { terminals, nowhere, scan })
    }

    /// Only a look for a bound has a `limit`.
    fn look(
        &mut self,
        weighing: Weighing,
        from: u32,
        quadrant: Option<Quadrant>,
        limit: Option<f64>,
        found: impl Found,
    ) -> u64 {
        let terminals = self.terminals;
        let (limit, needs_all) = (limit.unwrap_or(f64::INFINITY), limit.is_some());
        let mut offers = Offers { terminals, weighing, from, limit, needs_all, found };
        let Some(site) = terminals.site(from) else {
            terminals.partners(from, 0).for_each(|to| _ = offers.offer(to, 0));
            return terminals.len() as u64 / 3;
        };
        self.nowhere.iter().for_each(|&to| _ = offers.offer(to, 0));
        self.scan.scan(site, quadrant, &mut offers)
    }
}

impl<'a, S: Scan + 'a> EdgeFinder for Scanner<'a, S> {
    fn lightest(&mut self, weighing: Weighing, count: usize, all_round: bool, spend: Spend) -> Vec<Edge> {
        self.scan.prepare(weighing);
        let terminals = self.terminals;
        let quadrants =
            [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|quadrant| (Some(quadrant), 1));
        let looks =
            [&quadrants[..if all_round && !terminals.directed { 4 } else { 0 }], &[(None, count)]].concat();
        let (mut edges, mut list) = (Vec::new(), Vec::new());
        for from in terminals.all().filter(|&from| weighing.penalties[from as usize].is_finite()) {
            let mut work = 0;
            for &(quadrant, count) in &looks {
                work += self.look(weighing, from, quadrant, None, |edge, weight| {
                    keep_lightest(&mut list, count, edge, weight)
                });
                edges.extend(list.drain(..).map(|(_, edge)| edge));
            }
            if !spend(work) {
                break;
            }
        }
        edges
    }

    fn leave_groups(
        &mut self,
        weighing: Weighing,
        lightest: &mut [Lightest],
        floors: &mut [f64],
        spend: Spend,
    ) -> Option<()> {
        self.scan.prepare(weighing);
        for (terminal, floor) in floors.iter_mut().enumerate() {
            let best = &mut lightest[weighing.groups[terminal] as usize];
            if *floor < best.0 {
                let work = self.look(weighing, terminal as u32, None, Some(best.0), |edge, weight| {
                    *best = (weight, edge);
                    weight
                });
                *floor = best.0;
                spend(work).then_some(())?;
            }
        }
        Some(())
    }
}

/// The lightest few of some terminals that are all of different groups, so that the lightest outside any group is there.
#[derive(Clone)]
pub(super) struct Leaders(pub [(f64, u32); 3]);

impl Leaders {
    pub const NONE: Self = Self([(f64::INFINITY, 0); 3]);

    #[inline]
    pub fn consider(&mut self, weight: f64, terminal: u32, groups: &[u32]) {
        let last = self.0.len() - 1;
        if weight < self.0[last].0 {
            let is_rival = |&(known, other): &(f64, u32)| {
                known.is_finite() && groups[other as usize] == groups[terminal as usize]
            };
            let place = self.0.iter().position(is_rival).unwrap_or(last);
            if weight < self.0[place].0 {
                self.0[place] = (weight, terminal);
                self.0.sort_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
    }

    pub fn least_outside(&self, group: u32, groups: &[u32]) -> f64 {
        self.0
            .iter()
            .find(|&&(_, terminal)| groups[terminal as usize] != group)
            .map_or(f64::INFINITY, |first| first.0)
    }
}
