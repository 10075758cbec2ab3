//! How long a step between two sites is, given which waypoints and stations are unlocked.

use crate::order::model::Lengths;

/// The lengths between sites that need no unlocking. It hides the source's type, so the solver is compiled once.
pub(crate) trait Ways: Sync {
    fn way(&self, from: usize, to: usize) -> f64;

    /// To the sites `0..row.len()`.
    fn ways_from(&self, from: usize, row: &mut [f64]);

    fn differ_by_direction(&self) -> bool;
}

impl<C: Lengths> Ways for C {
    fn way(&self, from: usize, to: usize) -> f64 {
        self.length(from, to)
    }

    fn ways_from(&self, from: usize, row: &mut [f64]) {
        self.fill_row(from, row);
    }

    fn differ_by_direction(&self) -> bool {
        self.is_directed()
    }
}

/// A waypoint or a station. A *ride* boards its hub, pays its fee, and goes on from its site.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub site: u32,
    pub hub: usize,
    pub fee: f64,
    /// From the start.
    pub is_open: bool,
}

/// The length from a hub to somewhere, and the stop through which it leads.
type Landing = (f64, u32);

/// Where so many of a hub's best stops are all locked, every stop is tried.
const LANDINGS_KEPT: usize = 8;

pub(crate) struct Travel<'a> {
    pub ways: &'a dyn Ways,
    /// The number of sites. As a site, it is a free start or end, which is no distance from anything.
    pub nowhere: u32,
    pub stops: Vec<Stop>,
    /// For each hub, the numbers of its stops.
    stops_of: Vec<Vec<u32>>,
    /// For each hub, the way from each site to where it can be boarded.
    pub boarding: Vec<Vec<f64>>,
    /// For each site, the least of those, and the shortest landing there.
    pub least_boarding: Vec<f64>,
    least_landing: Vec<f64>,
    /// For each hub and each *goal*, which is a site or, after those, a hub: the shortest, in order.
    landings: Vec<Vec<Vec<Landing>>>,
}

impl<'a> Travel<'a> {
    /// O(stops × sites).
    pub fn new(ways: &'a dyn Ways, sites: usize, stops: Vec<Stop>, boarding: Vec<Vec<f64>>) -> Self {
        let goals = sites + boarding.len();
        let mut landings = vec![vec![Vec::<Landing>::new(); goals]; boarding.len()];
        let (mut limits, mut row) = (vec![vec![f64::INFINITY; goals]; boarding.len()], vec![0.0; goals]);
        let mut stops_of = vec![Vec::new(); boarding.len()];
        for (number, stop) in (0..).zip(&stops) {
            stops_of[stop.hub].push(number);
            ways.ways_from(stop.site as usize, &mut row[..sites]);
            boarding.iter().zip(&mut row[sites..]).for_each(|(hub, way)| *way = hub[stop.site as usize]);
            for ((way, limit), list) in row.iter().zip(&mut limits[stop.hub]).zip(&mut landings[stop.hub]) {
                let length = stop.fee + way;
                if length < *limit {
                    list.insert(list.partition_point(|known| known.0 <= length), (length, number));
                    list.truncate(LANDINGS_KEPT);
                    *limit = list.get(LANDINGS_KEPT - 1).map_or(f64::INFINITY, |last| last.0);
                }
            }
        }
        let least = |length: &dyn Fn(usize, usize) -> Option<f64>| -> Vec<f64> {
            let of_site =
                |site| (0..boarding.len()).filter_map(|hub| length(hub, site)).fold(f64::INFINITY, f64::min);
            (0..sites).map(of_site).chain([f64::INFINITY]).collect()
        };
        let least_boarding = least(&|hub, site| Some(boarding[hub][site]));
        let least_landing = least(&|hub, site| Some(landings[hub][site].first()?.0));
        let nowhere = sites as u32;
        Self { ways, nowhere, stops, stops_of, boarding, least_boarding, least_landing, landings }
    }

    pub fn has_locks(&self) -> bool {
        self.stops.iter().any(|stop| !stop.is_open)
    }

    /// About how many units of work a [`step`](Self::step) takes, while most stops are locked.
    pub fn work_per_step(&self) -> u64 {
        let hubs = self.boarding.len();
        (1 + hubs * hubs / 4 + hubs * self.stops.len() / 200) as u64
    }

    /// Without a ride.
    #[inline]
    pub fn way(&self, from: u32, to: u32) -> f64 {
        if from.max(to) == self.nowhere { 0.0 } else { self.ways.way(from as usize, to as usize) }
    }

    /// The ways to all sites, and to [`nowhere`](Self::nowhere).
    pub fn ways_from(&self, from: u32, row: &mut Vec<f64>) {
        row.resize(self.nowhere as usize + 1, 0.0);
        row[self.nowhere as usize] = 0.0;
        if from == self.nowhere {
            row.fill(0.0);
        } else {
            self.ways.ways_from(from as usize, &mut row[..self.nowhere as usize]);
        }
    }

    /// For each two hubs, the least length from boarding one to boarding the other, with all unlocked. O(hubs³).
    pub fn transfers(&self) -> Vec<Vec<f64>> {
        let hubs = 0..self.boarding.len();
        let direct = |from: usize, to: usize| match self.landings[from][self.nowhere as usize + to].first() {
            _ if from == to => 0.0,
            landing => landing.map_or(f64::INFINITY, |landing| landing.0),
        };
        let mut lengths: Vec<Vec<_>> =
            hubs.clone().map(|from| hubs.clone().map(|to| direct(from, to)).collect()).collect();
        for via in hubs {
            let onward = lengths[via].clone();
            for row in &mut lengths {
                let there = row[via];
                row.iter_mut().zip(&onward).for_each(|(length, onward)| *length = length.min(there + onward));
            }
        }
        lengths
    }

    /// No step with a ride is shorter, whatever is unlocked.
    #[inline]
    pub fn least_ride(&self, from: u32, to: u32) -> f64 {
        self.least_boarding[from as usize] + self.least_landing[to as usize]
    }

    /// The shortest step, once the tour has stood on the sites that `has_stood` accepts.
    #[inline]
    pub fn step(&self, from: u32, to: u32, has_stood: impl Fn(u32) -> bool) -> f64 {
        let way = self.way(from, to);
        if self.least_ride(from, to) >= way {
            way
        } else if let [boarding] = &self.boarding[..] {
            let boarding = boarding[from as usize];
            let landing = self.landing(0, to as usize, |length| boarding + length < way, &has_stood);
            landing.map_or(way, |(length, _)| boarding + length)
        } else {
            self.rides(from, to, has_stood).0
        }
    }

    /// That step's length, and the stops at which it lands in turn. Dijkstra's algorithm on the hubs.
    pub fn rides(&self, from: u32, to: u32, has_stood: impl Fn(u32) -> bool) -> (f64, Vec<u32>) {
        let (way, hubs) = (self.way(from, to), self.boarding.len());
        if self.least_ride(from, to) >= way {
            return (way, Vec::new());
        }
        // For each hub and then the goal: its length, the last stop on the way there, and whether that is final.
        let first_lengths = self.boarding.iter().map(|hub| hub[from as usize]).chain([way]);
        let mut labels: Vec<_> = first_lengths.map(|length| (length, None, false)).collect();
        while let Some(hub) = (0..hubs)
            .filter(|&hub| !labels[hub].2 && labels[hub].0 < labels[hubs].0)
            .min_by(|&a, &b| labels[a].0.total_cmp(&labels[b].0))
        {
            labels[hub].2 = true;
            for next in (0..=hubs).rev() {
                let goal = if next == hubs { to as usize } else { self.nowhere as usize + next };
                let (so_far, limit) = (labels[hub].0, labels[next].0.min(labels[hubs].0));
                if let Some((length, stop)) =
                    self.landing(hub, goal, |length| so_far + length < limit, &has_stood)
                {
                    labels[next] = (so_far + length, Some(stop), false);
                }
            }
        }
        let backwards =
            std::iter::successors(labels[hubs].1, |&stop| labels[self.stops[stop as usize].hub].1);
        let mut stops: Vec<_> = backwards.collect();
        stops.reverse();
        (labels[hubs].0, stops)
    }

    /// The shortest landing through an unlocked stop, if its length `helps`.
    #[inline]
    fn landing(
        &self,
        hub: usize,
        goal: usize,
        helps: impl Fn(f64) -> bool,
        has_stood: &impl Fn(u32) -> bool,
    ) -> Option<Landing> {
        let (list, is_usable) =
            (&self.landings[hub][goal], |stop: &Stop| stop.is_open || has_stood(stop.site));
        let found = list
            .iter()
            .copied()
            .find(|&(length, stop)| !helps(length) || is_usable(&self.stops[stop as usize]));
        let among_all = || {
            let stops = self.stops_of[hub].iter().map(|&number| (number, &self.stops[number as usize]));
            let usable = stops.filter(|(_, stop)| is_usable(stop));
            let onward = |site: u32| match goal.checked_sub(self.nowhere as usize) {
                Some(next) => self.boarding[next][site as usize],
                None => self.way(site, goal as u32),
            };
            usable
                .map(|(number, stop)| (stop.fee + onward(stop.site), number))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        found.or_else(|| (list.len() == LANDINGS_KEPT).then(among_all)?).filter(|landing| helps(landing.0))
    }
}
