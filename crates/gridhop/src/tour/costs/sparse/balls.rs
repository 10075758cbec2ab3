//! The sites around each site, as far as anyone has had to look.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::geometry::Point;
use crate::order::{NONE, Scale, Terminals, Weighing};
use crate::route::{Ball, Explorer};
use crate::tour::costs::scan::{Found, Leaders, Offers, Quadrant, Scan};

/// A larger ball is searched again each time, so that memory grows in step with the sites.
const MOST_KEPT: usize = 1000;

/// The local search is told of so many at each site, and of a sample of the rest.
pub(super) const ALL_TOLD: usize = 32;

/// From one site to another, and the length.
pub(super) type Way = (u32, u32, f64);

pub(super) struct Balls<'a> {
    explorer: Explorer<'a>,
    sites: &'a [Point],
    /// Each site's outward ball and, if directions matter, its inward one.
    balls: Vec<Vec<Ball>>,
    /// The ways that were light under some weighing.
    noted: Vec<Way>,
}

impl<'a> Balls<'a> {
    pub fn new(explorer: Explorer<'a>, sites: &'a [Point], are_directed: bool) -> Self {
        let balls = vec![vec![Ball::default(); sites.len()]; 1 + usize::from(are_directed)];
        Self { explorer, sites, balls, noted: Vec::new() }
    }

    /// Makes a site's balls hold about `count` others.
    pub fn grow(&mut self, site: usize, count: usize) {
        for (is_inward, balls) in [false, true].into_iter().zip(&mut self.balls) {
            balls[site] = self.explorer.ball(self.sites[site], is_inward, count + 1, f64::INFINITY);
        }
    }

    /// The ways that the local search should know.
    pub fn ways(&self) -> impl Iterator<Item = Way> {
        let centres = [false, true].into_iter().zip(&self.balls).flat_map(|(is_inward, balls)| {
            (0..).zip(balls).map(move |(centre, ball)| (is_inward, centre, ball))
        });
        let told = centres.flat_map(|(is_inward, centre, ball)| {
            let (near, far) = ball.sites.split_at(ALL_TOLD.min(ball.sites.len()));
            near.iter().chain(far.iter().step_by(8)).map(move |&entry| way(centre, entry, is_inward))
        });
        told.chain(self.noted.iter().copied())
    }
}

fn way(centre: u32, (length, other): (f64, u32), is_inward: bool) -> Way {
    if is_inward { (other, centre, length) } else { (centre, other, length) }
}

pub(super) fn lock<'m, 'a>(balls: &'m Mutex<Balls<'a>>) -> MutexGuard<'m, Balls<'a>> {
    balls.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Finds light edges in the balls. No edge beyond a ball can be light once the radius and the least penalty pass the limit.
pub(super) struct BallEdges<'m, 'a> {
    balls: &'m Mutex<Balls<'a>>,
    terminals: &'m Terminals,
    scale: Scale,
    are_whole: bool,
    terminals_at: Vec<[u32; 2]>,
    /// For each side, the terminals with the least penalties.
    leaders: [Leaders; 2],
}

impl<'m, 'a> BallEdges<'m, 'a> {
    pub fn new(balls: &'m Mutex<Balls<'a>>, terminals: &'m Terminals, scale: Scale, are_whole: bool) -> Self {
        let mut terminals_at = vec![[NONE; 2]; lock(balls).sites.len()];
        for (terminal, site) in
            terminals.all().filter_map(|terminal| Some((terminal, terminals.site(terminal)?)))
        {
            terminals_at[site] = [terminal, terminals_at[site][0]];
        }
        Self { balls, terminals, scale, are_whole, terminals_at, leaders: [Leaders::NONE; 2] }
    }

    /// Searches from the two ends of a way add up its length in different orders. This is below both, and nearly
    /// always the same for both.
    fn cost(&self, length: f64) -> i64 {
        let below = || f64::from_bits((length * (1.0 - 2e-13)).to_bits() & !0xffff);
        self.scale.cost(if self.are_whole { length } else { below() })
    }
}

impl Scan for BallEdges<'_, '_> {
    fn prepare(&mut self, Weighing { penalties, groups }: Weighing) {
        self.leaders = [Leaders::NONE; 2];
        for terminal in self.terminals.all().filter(|&terminal| self.terminals.site(terminal).is_some()) {
            self.leaders[self.terminals.side(terminal)].consider(
                penalties[terminal as usize],
                terminal,
                groups,
            );
        }
    }

    fn scan(&mut self, site: usize, quadrant: Option<Quadrant>, offers: &mut Offers<impl Found>) -> u64 {
        if quadrant.is_some() {
            return 0;
        }
        let (from, mut guard) = (offers.from, lock(self.balls));
        let Balls { explorer, sites, balls, noted } = &mut *guard;
        let is_inward = !self.terminals.may_depart(from) && balls.len() > 1;
        let leaders = &self.leaders[self.terminals.opposite_side(from)];
        let least = offers.penalty() + leaders.least_outside(offers.group(), offers.weighing.groups);
        let useless_cost = self.terminals.useless_cost(from);
        let is_too_dear = |cost: i64, limit: f64| cost >= useless_cost || cost as f64 + least >= limit;
        let (ball, work_before) = (&mut balls[usize::from(is_inward)][site], explorer.work);
        let (mut seen, mut count) = (0, ball.sites.len().max(2));
        'balls: loop {
            while let Some(&entry @ (length, other)) = ball.sites.get(seen) {
                let cost = self.cost(length);
                if is_too_dear(cost, offers.limit) {
                    break 'balls;
                }
                for to in self.terminals_at[other as usize].into_iter().filter(|&to| to != NONE) {
                    if offers.offer(to, cost) && seen >= ALL_TOLD && noted.len() < 64 * sites.len() {
                        noted.push(way(site as u32, entry, is_inward));
                    }
                }
                seen += 1;
            }
            let may_rest = !offers.needs_all && !self.terminals.may_arrive(from);
            if may_rest || is_too_dear(self.cost(ball.radius), offers.limit) {
                break;
            }
            // A little more than it needs, as the penalties will move.
            let needed = (offers.limit - least).min(useless_cost as f64);
            let farthest = (1.05 * self.scale.length(needed as i64 + 2)).max(1.1 * ball.radius);
            count = count.saturating_mul(3);
            let larger = explorer.ball(sites[site], is_inward, count, farthest);
            if larger.radius > ball.radius {
                // Equal lengths may have come in another order, or been rounded otherwise.
                seen = larger.sites.iter().zip(&ball.sites).take_while(|(new, old)| new.1 == old.1).count();
                *ball = larger;
            }
        }
        if let Some(&(radius, _)) = ball.sites.get(MOST_KEPT) {
            ball.shrink_to(radius);
            ball.sites.shrink_to_fit();
        }
        explorer.work - work_before + 3 + seen as u64 / 2
    }
}
