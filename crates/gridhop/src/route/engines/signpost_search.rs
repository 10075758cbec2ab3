//! Both ends of a trip climb to the core, and the signposts there name a beacon between them.

use multiversion::multiversion;

use super::climb::{Climb, Top, climb};
use super::engine::{Found, Trip};
use super::map_landmarks::MapLandmarks;
use super::workspace::Loan;
use crate::lanes::{least_of, lesser};
use crate::route::index::{BACKWARD, FORWARD, Index, Trail, WALK};
use crate::route::signposts::{Sign, Signposts};

/// `None` if another engine is quicker.
pub(super) fn follow_signposts(
    signposts: &Signposts,
    landmarks: &MapLandmarks,
    index: &Index,
    trip: Trip,
    loan: &mut Loan,
) -> Option<Found> {
    let Trip { start, goals: &[goal], wants_trail } = trip else { return None };
    let (search, trail) = loan.workspace().search(|| SignpostSearch::new(index.network.node_count()));
    let (Index { world, .. }, (walk, _)) = (index, index.plain_walk(start, trip.goals));
    trail.clear();
    if walk.is_finite() && world.teleport_list().is_empty() {
        return Some(Found { length: walk, goal: 0, work: 1 });
    }
    climb(&mut search.climbs[FORWARD], index, signposts, start, walk)?;
    climb(&mut search.climbs[BACKWARD], index, signposts, goal, walk)?;
    let (length, meeting) = meet(search, signposts, landmarks, walk);
    if let Some(meeting) = meeting.filter(|_| wants_trail) {
        search.retrace(signposts, meeting, trail);
        if !world.teleport_list().is_empty() {
            search.cut_loops(trail);
        }
    }
    let signs = search.forget_signposts(signposts);
    let reached: usize =
        search.climbs.iter().map(|climb| climb.reached.len() + climb.first_walks.len()).sum();
    Some(Found { length, goal: 0, work: 8 + reached / 4 + signs / 16 })
}

/// The shortest route and where its halves meet, unless none is shorter than `limit`. The most promising top of
/// each end gives a first route, and most of the others cannot beat that.
#[multiversion(targets("x86_64+avx2"))]
fn meet(
    this: &mut SignpostSearch,
    signposts: &Signposts,
    landmarks: &MapLandmarks,
    limit: f64,
) -> (f64, Option<Meeting>) {
    let SignpostSearch { climbs: [forward, backward], to_beacons, .. } = this;
    forward.rate_tops(signposts, landmarks, backward);
    backward.rate_tops(signposts, landmarks, forward);
    let mut best = (limit, None);
    for &node in &backward.reached {
        if forward.length(node) + backward.length(node) < best.0 {
            best = (forward.length(node) + backward.length(node), Some(Meeting::Node(node)));
        }
    }
    let mut arrive = |to_beacons: &[f64], tops: &[Top]| {
        for top in tops {
            if top.promise < best.0 {
                let length = least_of(signposts.posts(BACKWARD).signs(top.place), |sign| {
                    to_beacons[sign.beacon as usize] + sign.length
                }) + top.length;
                best = if length < best.0 { (length, Some(Meeting::Signpost(top.place))) } else { best };
            }
        }
        best.0
    };
    let leave = |to_beacons: &mut [f64], top: &Top| {
        for sign in signposts.posts(FORWARD).signs(top.place) {
            let known = &mut to_beacons[sign.beacon as usize];
            *known = lesser(top.length + sign.length, *known);
        }
    };
    if let ([first, ..], [last, ..]) = (&forward.tops[..], &backward.tops[..]) {
        leave(to_beacons, first);
        let (place, length) = (first.place, arrive(to_beacons, &[*last]));
        forward.tops.retain(|top| top.promise < length || top.place == place);
        // Reading ahead lets the misses in the cache overlap.
        for (direction, tops) in [(FORWARD, &forward.tops), (BACKWARD, &backward.tops)] {
            for top in tops.iter().filter(|top| top.promise < length) {
                let signs = signposts.posts(direction).signs(top.place);
                std::hint::black_box(
                    [signs.first(), signs.get(signs.len() / 2), signs.last()]
                        .map(|sign| sign.map(|sign| sign.beacon)),
                );
            }
        }
        forward.tops[1..].iter().for_each(|top| leave(to_beacons, top));
        arrive(to_beacons, &backward.tops);
    }
    best
}

#[derive(Clone, Copy)]
enum Meeting {
    /// Both climbs reach this node.
    Node(u32),
    /// At a beacon on the signpost of this place in the core, which the goal's climb reaches.
    Signpost(u32),
}

/// The reusable state of one thread's queries. It suits any signposts of the world.
struct SignpostSearch {
    climbs: [Climb; 2],
    /// The length from the start to each beacon. Between queries, all are infinite.
    to_beacons: Vec<f64>,
    spare: Trail,
    /// Where each node was last put in a trail.
    places_in_trail: Vec<u32>,
}

impl SignpostSearch {
    fn new(nodes: usize) -> Self {
        Self {
            climbs: [FORWARD, BACKWARD].map(|direction| Climb::new(nodes, direction)),
            to_beacons: vec![f64::INFINITY; nodes],
            spare: Trail::new(),
            places_in_trail: vec![0; nodes],
        }
    }

    /// Returns how many signs the start has read.
    fn forget_signposts(&mut self, signposts: &Signposts) -> usize {
        let signs =
            self.climbs[FORWARD].tops.iter().flat_map(|top| signposts.posts(FORWARD).signs(top.place));
        signs.fold(0, |count, sign| {
            self.to_beacons[sign.beacon as usize] = f64::INFINITY;
            count + 1
        })
    }

    /// Writes the route that `meet` has just found into an empty `trail`.
    fn retrace(&mut self, signposts: &Signposts, meeting: Meeting, trail: &mut Trail) {
        let (hierarchy, Self { climbs: [forward, backward], spare, to_beacons, .. }) =
            (&signposts.hierarchy, self);
        let climb_to = |top: u32, trail: &mut Trail| {
            let first = forward.hops_down(top).fold(top, |head, (below, teleport)| {
                trail.push((head, teleport));
                below
            });
            trail.push((first, WALK));
            trail.reverse();
        };
        let last = match meeting {
            Meeting::Node(node) => {
                climb_to(node, trail);
                node
            }
            Meeting::Signpost(last) => {
                let through = |sign: &&Sign| (to_beacons[sign.beacon as usize] + sign.length).to_bits();
                let arriving =
                    signposts.posts(BACKWARD).signs(last).iter().min_by_key(through).expect("it has a sign");
                let leaving = forward.tops.iter().find_map(|&Top { place, length, .. }| {
                    let signs = signposts.posts(FORWARD).signs(place);
                    let sign =
                        &signs[signs.binary_search_by_key(&arriving.beacon, |sign| sign.beacon).ok()?];
                    (length + sign.length == to_beacons[sign.beacon as usize]).then_some((place, sign))
                });
                let (first, leaving) = leaving.expect("some signpost gave the beacon its length");
                climb_to(hierarchy.core[first as usize], trail);
                signposts.cross_core([leaving, arriving], trail);
                hierarchy.core[last as usize]
            }
        };
        trail.extend(backward.hops_down(last));
        hierarchy.shortcuts.unfold(trail, spare);
    }

    /// Where teleports are free, the way by a beacon can come back to a node.
    fn cut_loops(&mut self, trail: &mut Trail) {
        let mut kept = 0;
        for place in 0..trail.len() {
            let (node, earlier) = (trail[place].0, &mut self.places_in_trail[trail[place].0 as usize]);
            if trail[..kept].get(*earlier as usize).is_none_or(|&(other, _)| other != node) {
                (trail[kept], *earlier) = (trail[place], kept as u32);
            }
            kept = *earlier as usize + 1;
        }
        trail.truncate(kept);
    }
}
