//! A* over the junctions of maps, guided by landmarks.

use multiversion::multiversion;

use super::engine::{Engine, Found, Trip};
use super::map_landmarks::{EndHeights, MapLandmarks};
use super::workspace::Loan;
use crate::geometry::Point;
use crate::queue::Queue;
use crate::route::index::{BACKWARD, FORWARD, Index, Network, Trail, WALK};

impl Engine for MapLandmarks {
    fn search(&self, index: &Index, Trip { start, goals, wants_trail }: Trip, loan: &mut Loan) -> Found {
        let (search, trail) = loan.workspace().search(|| MapSearch::new(index.network));
        let length = search.run(index, self, start, goals);
        let goal = if wants_trail && length.is_finite() { search.retrace(index, trail) } else { 0 };
        Found { length, goal, work: search.work }
    }
}

const START: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct State {
    /// Negative once it is final.
    label: f64,
    before: u32,
    estimate: u16,
    is_approach: bool,
}

const FRESH: State = State { label: f64::INFINITY, before: START, estimate: 0, is_approach: false };

/// The last walk of a route: from a junction, or from the start, to a goal.
#[derive(Clone, Copy)]
struct Approach {
    junction: u32,
    goal: u32,
    length: f64,
}

/// The reusable state of one thread's queries.
struct MapSearch {
    states: Vec<State>,
    touched: Vec<u32>,
    queue: Queue,
    departures: Vec<(u32, f64)>,
    /// In the order of their junctions.
    approaches: Vec<Approach>,
    /// With the length of the whole route.
    best: Approach,
    work: usize,
}

impl MapSearch {
    fn new(network: &Network) -> Self {
        let (touched, queue, departures, approaches) = Default::default();
        let best = Approach { junction: START, goal: 0, length: f64::INFINITY };
        Self {
            states: vec![FRESH; network.node_count()],
            touched,
            queue,
            departures,
            approaches,
            best,
            work: 0,
        }
    }

    /// The length of the shortest route from `start` to any of `goals`, or infinity.
    fn run(&mut self, index: &Index, landmarks: &MapLandmarks, start: Point, goals: &[Point]) -> f64 {
        let (Index { world, network, components }, (length, goal)) = (index, index.plain_walk(start, goals));
        (self.best, self.work) = (Approach { junction: START, goal, length }, 1);
        if self.best.length.is_finite() && goals.len() == 1 && world.teleport_list().is_empty() {
            return self.best.length;
        }
        self.departures.clear();
        network.junctions_near(start, |junction, length| self.departures.push((junction, length)));
        let first = self.departures.first().map(|&(junction, _)| junction);
        self.departures.extend(network.fast_travel_from(world, start).map(|hub| (hub, 0.0)));
        self.approaches.clear();
        for (goal, &point) in (0..).zip(goals) {
            let known = self.approaches.len();
            network.junctions_near(point, |junction, length| {
                self.approaches.push(Approach { junction, goal, length })
            });
            if !components.may_join_nodes(
                network,
                first,
                self.approaches.get(known).map(|approach| approach.junction),
            ) {
                self.approaches.truncate(known);
            }
        }
        if !self.approaches.is_empty() {
            self.approaches.sort_unstable_by_key(|approach| approach.junction);
            search(self, network, landmarks);
        }
        self.best.length
    }

    #[inline(always)]
    fn improve(
        &mut self,
        node: u32,
        label: f64,
        before: u32,
        landmarks: &MapLandmarks,
        heights: &EndHeights,
    ) {
        let state = &mut self.states[node as usize];
        if label < state.label {
            if state.label == f64::INFINITY {
                state.estimate = landmarks.estimate(node, heights);
                self.touched.push(node);
            }
            (state.label, state.before) = (label, before);
            // Among equals, the nearest to the goal goes first.
            self.queue.push(
                label * landmarks.scale + f64::from(state.estimate),
                u64::from(state.estimate) << 32 | u64::from(node),
            );
        }
    }

    /// Writes the route that `run` found into `trail`, and returns which goal it reaches.
    fn retrace(&self, Index { world, network, .. }: &Index, trail: &mut Trail) -> usize {
        let has_teleports = !world.teleport_list().is_empty();
        trail.clear();
        let mut node = self.best.junction;
        while node != START {
            let before = self.states[node as usize].before;
            let hops =
                if has_teleports && before != START { network.graphs[FORWARD].from(before) } else { &[] };
            let taken =
                hops.iter().filter(|hop| hop.head == node).min_by(|a, b| a.length.total_cmp(&b.length));
            trail.push((node, taken.map_or(WALK, |hop| hop.teleport)));
            node = before;
        }
        trail.reverse();
        self.best.goal as usize
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn search(this: &mut MapSearch, network: &Network, landmarks: &MapLandmarks) {
    this.touched.drain(..).for_each(|node| this.states[node as usize] = FRESH);
    this.queue.clear();
    for approach in &this.approaches {
        this.states[approach.junction as usize].is_approach = true;
        this.touched.push(approach.junction);
    }
    let heights = landmarks
        .end_heights(this.approaches.iter().map(|approach| (approach.junction, approach.length)), BACKWARD);
    for departure in 0..this.departures.len() {
        let (junction, length) = this.departures[departure];
        this.improve(junction, length, START, landmarks, &heights);
    }
    while let Some((promise, entry)) = this.queue.pop() {
        let (node, state) = (entry as u32, this.states[entry as u32 as usize]);
        if promise >= this.best.length * landmarks.scale {
            return;
        }
        if state.label.is_sign_negative() {
            continue;
        }
        this.states[node as usize].label = -state.label;
        this.work += 1;
        if state.is_approach {
            let first = this.approaches.partition_point(|approach| approach.junction < node);
            for approach in this.approaches[first..].iter().take_while(|approach| approach.junction == node) {
                if state.label + approach.length < this.best.length {
                    this.best = Approach { length: state.label + approach.length, ..*approach };
                }
            }
        }
        for hop in network.graphs[FORWARD].from(node) {
            this.improve(hop.head, state.label + hop.length, node, landmarks, &heights);
        }
    }
}
