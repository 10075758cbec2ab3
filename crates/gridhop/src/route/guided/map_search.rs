//! A* over the junctions of maps, guided by landmarks.

use multiversion::multiversion;

use super::map_landmarks::{Aim, MapLandmarks};
use crate::queue::Queue;
use crate::route::graph::Arc;
use crate::route::network::{FORWARD, Network};
use crate::route::regions::Regions;
use crate::route::trail::Trail;
use crate::{Point, World};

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
pub(in crate::route) struct MapSearch {
    states: Vec<State>,
    touched: Vec<u32>,
    queue: Queue,
    departures: Vec<(u32, f64)>,
    /// In the order of their junctions.
    approaches: Vec<Approach>,
    /// With the length of the whole route.
    best: Approach,
    pub work: usize,
}

impl MapSearch {
    pub fn new(network: &Network) -> Self {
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
    pub fn run(
        &mut self,
        (world, network, regions): (&World, &Network, &Regions),
        landmarks: &MapLandmarks,
        start: Point,
        goals: &[Point],
    ) -> f64 {
        (self.best.length, self.work) = (f64::INFINITY, 1);
        for (goal, &point) in (0..).zip(goals) {
            if let Some(length) = network.direct(world, start, point, self.best.length) {
                self.best = Approach { junction: START, goal, length };
            }
        }
        if self.best.length.is_finite() && goals.len() == 1 && world.teleport_list().is_empty() {
            return self.best.length;
        }
        let terrain = |point: Point| network.terrain(point.layer()).expect("every layer has a map");
        self.departures.clear();
        Network::attach(terrain(start), start, |junction, length| self.departures.push((junction, length)));
        let first = self.departures.first().map(|&(junction, _)| junction);
        self.departures.extend(network.anywhere.map(|hub| (hub, 0.0)));
        self.approaches.clear();
        for (goal, &point) in (0..).zip(goals) {
            let known = self.approaches.len();
            Network::attach(terrain(point), point, |junction, length| {
                self.approaches.push(Approach { junction, goal, length })
            });
            if !regions.may_join_nodes(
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
    fn improve(&mut self, node: u32, label: f64, before: u32, landmarks: &MapLandmarks, aim: &Aim) {
        let state = &mut self.states[node as usize];
        if label < state.label {
            if state.label == f64::INFINITY {
                state.estimate = landmarks.estimate(node, aim);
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
    pub fn retrace(&self, network: &Network, has_teleports: bool, trail: &mut Trail) -> usize {
        trail.clear();
        let mut node = self.best.junction;
        while node != START {
            let before = self.states[node as usize].before;
            let arcs =
                if has_teleports && before != START { network.graphs[FORWARD].from(before) } else { &[] };
            let taken =
                arcs.iter().filter(|arc| arc.head == node).min_by(|a, b| a.length.total_cmp(&b.length));
            trail.push((node, taken.map_or(Arc::WALK, |arc| arc.teleport)));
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
    let aim = landmarks.aim(this.approaches.iter().map(|approach| (approach.junction, approach.length)));
    for departure in 0..this.departures.len() {
        let (junction, length) = this.departures[departure];
        this.improve(junction, length, START, landmarks, &aim);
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
        for arc in network.graphs[FORWARD].from(node) {
            this.improve(arc.head, state.label + arc.length, node, landmarks, &aim);
        }
    }
}
