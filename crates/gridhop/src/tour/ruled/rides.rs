//! Waypoints and stations as the stops of a course, and rides as legs again.

use std::collections::BTreeMap;

use super::locks::Locks;
use super::sites::Sites;
use crate::error::Error;
use crate::geometry::Point;
use crate::limits;
use crate::order::ruled::{Stop, Travel, Ways};
use crate::route::Planner;
use crate::tour::legs::Follower;
use crate::world::World;

/// All waypoints, or one network.
#[derive(Default)]
struct Hub {
    is_for_waypoints: bool,
    /// Where one can board it: its stations, or the exits of links on layers with fast travel.
    doors: Vec<Point>,
    sites: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Rides {
    stops: Vec<Stop>,
    /// Each stop's teleport.
    numbers: Vec<usize>,
    hubs: Vec<Hub>,
}

impl Rides {
    pub fn new(world: &World, locks: &Locks, start: Option<Point>, sites: &mut Sites) -> Result<Self, Error> {
        let (mut rides, mut hub_of) = (Self::default(), BTreeMap::new());
        for (number, teleport) in
            world.usable_teleports().filter(|(_, teleport)| teleport.entrance().is_none())
        {
            let hub = *hub_of.entry(teleport.network()).or_insert_with(|| {
                rides.hubs.push(Hub { is_for_waypoints: teleport.network().is_none(), ..Hub::default() });
                rides.hubs.len() - 1
            });
            let (site, is_open) = (sites.at(teleport.exit()), !locks.holds(number, teleport.exit(), start));
            if !is_open {
                sites.allow_detour_to(site);
            }
            if teleport.network().is_some() {
                rides.hubs[hub].doors.push(teleport.exit());
                rides.hubs[hub].sites.push(site);
            }
            rides.stops.push(Stop { site, hub, fee: world.length_of(&teleport), is_open });
            rides.numbers.push(number);
        }
        if let Some(&hub) = hub_of.get(&None).filter(|_| world.layers_without_fast_travel().len() > 0) {
            let links = world.teleports().filter(|link| link.is_on() && link.entrance().is_some());
            let exits = links.flat_map(|link| {
                link.entrance().filter(|_| link.is_two_way()).into_iter().chain([link.exit()])
            });
            rides.hubs[hub].doors = exits.filter(|&exit| world.has_fast_travel_from(exit)).collect();
        }
        let (networks, limit) = (hub_of.keys().flatten().count(), limits::NETWORKS_TO_UNLOCK);
        if networks > limit {
            return Err(Error::limit(format_args!(
                "{networks} networks are past the limit of {limit} for unlocking"
            )));
        }
        Ok(rides)
    }

    /// `ways` are those of `links`, which is `world` with its links alone.
    pub fn travel<'a>(
        &self,
        world: &World,
        links: &Planner,
        ways: &'a dyn Ways,
        points: &[Point],
    ) -> Travel<'a> {
        let mut worker = links.worker();
        let boarding = self.hubs.iter().map(|hub| {
            let way = |(site, &point): (usize, &Point)| match hub.is_for_waypoints {
                true if world.has_fast_travel_from(point) => 0.0,
                true if hub.doors.is_empty() => f64::INFINITY,
                true => worker.length_to_any(point, &hub.doors),
                false => {
                    hub.sites.iter().map(|&door| ways.way(site, door as usize)).fold(f64::INFINITY, f64::min)
                }
            };
            points.iter().enumerate().map(way).collect()
        });
        Travel::new(ways, points.len(), self.stops.clone(), boarding.collect())
    }

    /// Boards the stop's hub, and rides there.
    pub fn take(&self, world: &World, stop: u32, follower: &mut Follower) {
        let (hub, number) = (&self.hubs[self.stops[stop as usize].hub], self.numbers[stop as usize]);
        if !(hub.is_for_waypoints && world.has_fast_travel_from(follower.here())) {
            follower.go_to(&hub.doors);
        }
        follower.ride(number, world.teleport_list()[number]);
    }
}
