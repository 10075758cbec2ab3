//! Parts the difference between two tours into cycles whose edges come from each in turn.

use rand::Rng;

use super::census::{Census, Step};
use super::member::Member;
use crate::order::model::NONE;
use crate::random::Random;

#[derive(Clone, Copy)]
struct Crossing {
    /// For each of the two tours, the edges that only it has and that no cycle has taken. The first place
    /// empties last.
    spare: [[u32; 2]; 2],
    /// Where the walk left this node by an edge of each tour.
    places: [u32; 2],
}

pub(super) struct Cycles {
    crossings: Vec<Crossing>,
    /// The nodes at which the tours differ, and room for the others.
    starts: Vec<u32>,
    walk: Vec<Step>,
    steps: Vec<Step>,
    /// Where each cycle lies in `steps`.
    spans: Vec<[u32; 2]>,
}

impl Cycles {
    pub fn new(nodes: usize) -> Self {
        let (walk, steps, spans) = Default::default();
        let crossings = vec![Crossing { spare: [[NONE; 2]; 2], places: [NONE; 2] }; nodes];
        Self { crossings, starts: vec![0; nodes], walk, steps, spans }
    }

    /// Each starts with an edge of the first tour.
    pub fn iter(&self) -> impl Iterator<Item = &[Step]> {
        self.spans.iter().map(|&[start, end]| &self.steps[start as usize..end as usize])
    }

    /// Of finding the cycles and weighing them.
    pub fn work(&self) -> u64 {
        (self.crossings.len() / 8 + 5 * self.steps.len()) as u64
    }

    /// Chooses at random where there is a choice. O(n).
    pub fn find(&mut self, tours: [&Member; 2], census: &Census, random: &mut Random) {
        let mut count = 0;
        for (node, (own, other)) in (0..).zip(tours[0].links.iter().zip(&tours[1].links)) {
            self.starts[count] = node;
            count += usize::from(own != other);
        }
        for &node in &self.starts[..count] {
            let [own, other] = tours.map(|tour| tour.links[node as usize]);
            let coins = random.next_u32();
            let only = |[a, b]: [u32; 2], others: [u32; 2], swaps: bool| {
                let [a, b] =
                    [a, b].map(|edge| if (edge == others[0]) | (edge == others[1]) { NONE } else { edge });
                if (a == NONE) | (swaps & (b != NONE)) { [b, a] } else { [a, b] }
            };
            self.crossings[node as usize].spare =
                [only(own, other, coins & 1 == 0), only(other, own, coins & 2 == 0)];
        }
        self.steps.clear();
        self.spans.clear();
        for place in 0..count {
            self.walk_from(self.starts[place], census);
        }
    }

    /// A walk that comes back to a node in the same phase has closed a cycle, and goes on without that.
    #[inline(always)]
    fn walk_from(&mut self, mut node: u32, census: &Census) {
        loop {
            let (side, crossing) = (self.walk.len() % 2, &mut self.crossings[node as usize]);
            let place = crossing.places[side] as usize;
            if place != NONE as usize {
                let (start, cycle) = (self.steps.len() as u32, &self.walk[place..]);
                for (phase, step) in (side..).zip(cycle) {
                    self.crossings[step.node as usize].places[phase % 2] = NONE;
                }
                self.steps.extend_from_slice(&cycle[side..]);
                self.steps.extend_from_slice(&cycle[..side]);
                self.spans.push([start, self.steps.len() as u32]);
                self.walk.truncate(place);
                continue;
            }
            let [edge, second] = crossing.spare[side];
            if edge == NONE {
                return;
            }
            (crossing.spare[side], crossing.places[side]) = ([second, NONE], self.walk.len() as u32);
            self.walk.push(Step { node, edge });
            node = census.other_end(edge, node);
            let spare = &mut self.crossings[node as usize].spare[side];
            *spare = [spare[0] ^ spare[1] ^ edge, NONE];
        }
    }
}
