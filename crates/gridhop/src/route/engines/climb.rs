//! From one end of a trip up to the core, where signposts take over.

use multiversion::multiversion;

use super::map_landmarks::MapLandmarks;
use crate::geometry::{Point, with_norm};
use crate::lanes::least_of;
use crate::queue::Queue;
use crate::route::index::{Index, WALK};
use crate::route::signposts::Signposts;

const NO_NODE: u32 = u32::MAX;

/// Nothing is ruled out by less than this factor, which is above the rounding of a sum.
const MARGIN: f64 = 1.0 + 1e-12;

#[derive(Clone, Copy)]
struct State {
    length: f64,
    /// The node one hop nearer to the end, and what that hop has for a teleport.
    below: u32,
    teleport: u32,
}

const FRESH: State = State { length: f64::INFINITY, below: NO_NODE, teleport: WALK };

/// A node of the core that a climb has reached.
#[derive(Clone, Copy)]
pub(super) struct Top {
    pub place: u32,
    pub length: f64,
    /// No route through it is shorter.
    pub promise: f64,
}

pub(super) struct Climb {
    direction: usize,
    states: Vec<State>,
    queue: Queue,
    pub first_walks: Vec<(u32, f64)>,
    /// All nodes that it has reached. Where all are in the core, it does not climb, and there are only the first walks.
    pub reached: Vec<u32>,
    pub tops: Vec<Top>,
}

impl Climb {
    pub fn new(nodes: usize, direction: usize) -> Self {
        let (queue, first_walks, reached, tops) = Default::default();
        Self { direction, states: vec![FRESH; nodes], queue, first_walks, reached, tops }
    }

    #[inline(always)]
    pub fn length(&self, node: u32) -> f64 {
        self.states[node as usize].length
    }

    /// Lists the `tops`, once the `other` end has climbed too, with the most promising one first.
    #[inline(always)]
    pub fn rate_tops(&mut self, signposts: &Signposts, landmarks: &MapLandmarks, other: &Self) {
        let heights = landmarks.end_heights(other.first_walks.iter().copied(), other.direction);
        let per_height = landmarks.scale.recip();
        let (hierarchy, mut best) = (&signposts.hierarchy, (u64::MAX, 0));
        let count = if hierarchy.is_all_core() { self.first_walks.len() } else { self.reached.len() };
        self.tops.clear();
        for number in 0..count {
            let (node, length, place) = match self.reached.get(number) {
                Some(&node) => (node, self.length(node), hierarchy.place_in_core(node)),
                None => {
                    (self.first_walks[number].0, self.first_walks[number].1, Some(self.first_walks[number].0))
                }
            };
            let Some(place) = place else { continue };
            let promise =
                (length + f64::from(landmarks.estimate(node, &heights)) * per_height) * MARGIN.recip();
            best = std::hint::select_unpredictable(
                promise.to_bits() < best.0,
                (promise.to_bits(), self.tops.len()),
                best,
            );
            self.tops.push(Top { place, length, promise });
        }
        if best.1 > 0 {
            self.tops.swap(0, best.1);
        }
    }

    #[inline(always)]
    fn offer(&mut self, signposts: &Signposts, node: u32, state: State) {
        let known = &mut self.states[node as usize];
        if state.length < known.length {
            if std::mem::replace(known, state).length == f64::INFINITY {
                self.reached.push(node);
            }
            if signposts.hierarchy.place_in_core(node).is_none() {
                self.queue.push(state.length, node.into());
                // Reading ahead lets the misses in the cache overlap.
                let hops = signposts.hierarchy.upward[self.direction].from(node);
                std::hint::black_box([hops.first(), hops.last()].map(|hop| hop.map(|hop| hop.head)));
            }
        }
    }

    /// The hops from a node that it has reached back to the first. Each is its lower node, with what it has for a teleport.
    pub fn hops_down(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        let hop = |node: u32| Some(self.states[node as usize]).filter(|state| state.below != NO_NODE);
        std::iter::successors(hop(node), move |state| hop(state.below))
            .map(|state| (state.below, state.teleport))
    }
}

/// Goes no farther than `limit`. `None` for a point so far from all ports that a search is quicker.
#[multiversion(targets("x86_64+avx2+bmi2+lzcnt+popcnt"))]
pub(super) fn climb(
    this: &mut Climb,
    index: &Index,
    signposts: &Signposts,
    end: Point,
    limit: f64,
) -> Option<()> {
    let direction = this.direction;
    this.reached.drain(..).for_each(|node| this.states[node as usize] = FRESH);
    with_norm!(index.world.norm(), norm => signposts.access.ports_near(norm, index, end, direction, &mut this.first_walks))?;
    index.junctions_from(end, direction, &mut this.first_walks);
    if signposts.hierarchy.is_all_core() {
        return Some(());
    }
    for walk in 0..this.first_walks.len() {
        let (node, length) = this.first_walks[walk];
        this.offer(signposts, node, State { length, ..FRESH });
    }
    // Where the hops up also lead down, only one list need be fetched.
    let way_down = if signposts.is_two_way() { direction } else { 1 - direction };
    let [upward, downward] = [direction, way_down].map(|way| &signposts.hierarchy.upward[way]);
    while let Some((length, node)) = this.queue.pop() {
        let node = node as u32;
        // No best route climbs through a node to which a way down from another is shorter.
        let from_above = || least_of(downward.from(node), |hop| this.length(hop.head) + hop.length);
        if length == this.length(node) && length <= from_above() * MARGIN {
            for hop in upward.from(node).iter().filter(|hop| length + hop.length < limit) {
                this.offer(
                    signposts,
                    hop.head,
                    State { length: length + hop.length, below: node, teleport: hop.teleport },
                );
            }
        }
    }
    this.queue.clear();
    Some(())
}
