//! The nearest of some sites, from a point or to it, by a search that goes no farther than it must.

use multiversion::multiversion;

use super::frontier::{Frontier, Watcher};
use super::index::{BACKWARD, FORWARD, Network};
use super::planner::Planner;
use super::worker::Worker;
use crate::geometry::{Norm, Point, with_norm};

const NO_SITE: u32 = u32::MAX;

/// All sites that are nearer than some radius.
#[derive(Clone, Default)]
pub(crate) struct Ball {
    /// Each with its length, nearest first.
    pub sites: Vec<(f64, u32)>,
    /// Infinite if there is no way to any other.
    pub radius: f64,
}

impl Ball {
    /// Leaves out all that are not nearer than `radius`.
    pub fn shrink_to(&mut self, radius: f64) {
        self.sites.truncate(self.sites.partition_point(|&(length, _)| length < radius));
        self.radius = radius;
    }
}

/// The world has no waypoints.
pub(crate) struct Explorer<'a> {
    worker: Worker<'a>,
    sites: &'a [Point],
    /// `None` where the cells are searched.
    points: Option<SitesAsNodes>,
    /// How far a search of the cells goes at first.
    reach: f64,
    /// In units of about ten nanoseconds.
    pub work: u64,
}

struct SitesAsNodes {
    network: Network,
    frontiers: [Frontier; 2],
    /// For each node its first site, and for each site the next one there.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
}

struct Collector<'a> {
    firsts: &'a [u32],
    settled: Vec<u32>,
}

impl Watcher for Collector<'_> {
    const LOOKAHEAD: f64 = 1.0;

    #[inline(always)]
    fn settled(&mut self, node: u32) {
        if self.firsts.get(node as usize).is_some_and(|&site| site != NO_SITE) {
            self.settled.push(node);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn collect(
    norm: impl Norm,
    frontier: &mut Frontier,
    network: &Network,
    (count, farthest): (usize, f64),
    collector: &mut Collector,
) {
    while collector.settled.len() < count && frontier.radius() < farthest {
        frontier.step(norm, network, collector);
    }
}

impl<'a> Explorer<'a> {
    pub fn new(planner: &'a Planner, sites: &'a [Point]) -> Self {
        let (world, mut worker) = (planner.world(), planner.worker().uncounted());
        let points = planner.methods.points(world).map(|_| {
            let (mut network, nodes) = Network::new(world, sites);
            network.switch_off(world);
            let mut firsts = vec![NO_SITE; network.node_count()];
            let nexts =
                (0..).zip(nodes).map(|(site, node)| std::mem::replace(&mut firsts[node as usize], site));
            let nexts = nexts.collect();
            let frontiers = [FORWARD, BACKWARD].map(|direction| Frontier::new(&network, direction));
            SitesAsNodes { network, frontiers, firsts, nexts }
        });
        if points.is_none() {
            worker.with_cells(|cells| cells.look_out_for(sites));
        }
        Self { worker, sites, points, reach: 8.0 * world.units.pace, work: 0 }
    }

    /// The sites nearest to `centre`, by the ways from it or, if `is_inward`, to it. It looks for `count`, but
    /// need not go past the length `farthest`. Ties may leave it with fewer.
    pub fn ball(&mut self, centre: Point, is_inward: bool, count: usize, farthest: f64) -> Ball {
        let mut ball = match self.points.is_some() {
            true => self.among_points(centre, is_inward, count, farthest),
            false => self.among_cells(centre, is_inward, count, farthest),
        };
        ball.sites.sort_unstable_by_key(|&(length, site)| (length.to_bits(), site));
        ball.shrink_to(ball.radius);
        ball
    }

    fn among_points(&mut self, centre: Point, is_inward: bool, count: usize, farthest: f64) -> Ball {
        let SitesAsNodes { network, frontiers, firsts, nexts } =
            self.points.as_mut().expect("there are points");
        let (world, frontier) =
            (self.worker.world, &mut frontiers[if is_inward { BACKWARD } else { FORWARD }]);
        let mut collector = Collector { firsts, settled: Vec::new() };
        frontier.reset();
        frontier.seed((world, network), 0, centre, &mut collector);
        with_norm!(world.norm(), norm => collect(norm, frontier, network, (count, farthest), &mut collector));
        self.work += 8 * frontier.work as u64;
        let mut sites = Vec::with_capacity(collector.settled.len());
        for node in collector.settled {
            let next = |&site: &u32| Some(nexts[site as usize]).filter(|&next| next != NO_SITE);
            let length = frontier.label(network, node);
            sites.extend(std::iter::successors(Some(firsts[node as usize]), next).map(|site| (length, site)));
        }
        Ball { sites, radius: frontier.radius() }
    }

    /// Cells are searched up to a length, which grows until it takes in enough.
    fn among_cells(&mut self, centre: Point, is_inward: bool, count: usize, farthest: f64) -> Ball {
        let mut radius = if count >= self.sites.len() { farthest } else { self.reach.min(farthest) };
        let mut work_before = None;
        loop {
            let (sites, work): (Vec<_>, _) = self.worker.with_cells(|cells| {
                let (lengths, work) = cells.lengths_within(centre, is_inward, radius);
                (lengths.iter().copied().zip(0..).filter(|&(length, _)| length < radius).collect(), work)
            });
            self.work += (2 * work + self.sites.len() / 8) as u64;
            if sites.len() >= count || radius == farthest {
                let mut lengths: Vec<_> = sites.iter().map(|&(length, _)| length).collect();
                if lengths.len() >= count && count <= 64 {
                    let needed = *lengths.select_nth_unstable_by(count - 1, f64::total_cmp).1;
                    self.reach = if needed > 0.0 { (self.reach * 1.2 * needed).sqrt() } else { self.reach };
                }
                return Ball { sites, radius };
            }
            // A search that has stopped growing waits for a dear step, or has no way on: it gets there in a few more.
            radius *= if work_before.replace(work) == Some(work) { radius.max(16.0) } else { 1.5 };
            radius = radius.min(farthest);
        }
    }
}
