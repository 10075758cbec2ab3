//! Finds where too little can flow, by shortest augmenting paths from the sink backwards.

/// A cut must be violated by this much to be worth a row.
pub(super) const LEAST_VIOLATION: f64 = 1e-3;

const NOTHING: f64 = 1e-7;

pub(super) struct Flows {
    /// For each vertex, the edges into it and where they come from. Edge `e ^ 1` is the reverse of `e`.
    incoming: Vec<Vec<(u32, u32)>>,
    capacities: Vec<f64>,
    room: Vec<f64>,
    /// For each vertex: the search that last reached it, and its edge and next vertex towards the sink.
    reached: Vec<(u32, u32, u32)>,
    searches: u32,
    pub work: u64,
}

impl Flows {
    pub fn new(vertices: usize, edges: impl Iterator<Item = ([usize; 2], f64)>) -> Self {
        let (mut incoming, mut capacities) = (vec![Vec::new(); vertices], Vec::new());
        for ([from, to], capacity) in edges {
            incoming[to].push((capacities.len() as u32, from as u32));
            incoming[from].push((capacities.len() as u32 + 1, to as u32));
            capacities.extend([capacity, 0.0]);
        }
        let (room, reached) = (capacities.clone(), vec![(0, 0, 0); vertices]);
        Self { incoming, capacities, room, reached, searches: 0, work: 0 }
    }

    /// Takes all flow away. It may stay if the last sink becomes a source.
    pub fn reset(&mut self) {
        self.room.copy_from_slice(&self.capacities);
        self.work += self.room.len() as u64 / 32;
    }

    /// The smallest set around `sink` whose border holds the flow from the sources below `demand`, if there is one.
    pub fn bottleneck(
        &mut self,
        (sink, demand): (usize, f64),
        is_source: impl Fn(usize) -> bool,
        is_closed: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let (mut missing, mut queue) = (demand, Vec::new());
        while missing > LEAST_VIOLATION {
            let Some(source) = self.nearest_source(sink, &is_source, &is_closed, &mut queue) else {
                return Some(queue);
            };
            let onward = |&vertex: &usize| Some(self.reached[vertex].2 as usize).filter(|&next| next != sink);
            let path =
                std::iter::successors(Some(source), onward).map(|vertex| self.reached[vertex].1 as usize);
            let amount = path.clone().map(|edge| self.room[edge]).fold(missing, f64::min);
            for edge in path {
                self.room[edge] -= amount;
                self.room[edge ^ 1] += amount;
            }
            missing -= amount;
        }
        None
    }

    fn nearest_source(
        &mut self,
        sink: usize,
        is_source: impl Fn(usize) -> bool,
        is_closed: impl Fn(usize) -> bool,
        queue: &mut Vec<usize>,
    ) -> Option<usize> {
        self.searches += 1;
        self.reached[sink].0 = self.searches;
        queue.clear();
        queue.push(sink);
        let mut done = 0;
        while let Some(&vertex) = queue.get(done) {
            (done, self.work) = (done + 1, self.work + 1);
            for &(edge, from) in &self.incoming[vertex] {
                let from = from as usize;
                if self.room[edge as usize] > NOTHING
                    && self.reached[from].0 != self.searches
                    && !is_closed(from)
                {
                    self.reached[from] = (self.searches, edge, vertex as u32);
                    if is_source(from) {
                        return Some(from);
                    }
                    queue.push(from);
                }
            }
        }
        None
    }
}
