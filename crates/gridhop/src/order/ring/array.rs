//! A tour as an array, changed by exchanges of any number of edges.
//!
//! Edge `p` joins the nodes at the positions `p` and `p + 1`. Cutting it leaves two *stubs*: `2p` on
//! the first node and `2p + 1` on the second. An exchange is a list of stubs, to be joined in pairs.

/// The cost that marks an edge which may not be cut.
pub(in crate::order) const FIXED: i64 = i64::MIN;

pub(in crate::order) struct Ring {
    pub nodes: Vec<u32>,
    pub positions: Vec<u32>,
    pub costs: Vec<i64>,
    /// An exchange's stubs in order, and for each the place of the one that it is joined to.
    sorted: Vec<u32>,
    partners: Vec<u32>,
    /// The stretches that exchanges overwrote since the last `commit`, as start and length, and what they held.
    stretches: Vec<(usize, usize)>,
    saved_nodes: Vec<u32>,
    saved_costs: Vec<i64>,
}

impl Ring {
    /// `cost` gives `None` for a fixed edge.
    pub fn new(nodes: Vec<u32>, cost: impl Fn(u32, u32) -> Option<i64>) -> Self {
        let mut positions = vec![0; nodes.len()];
        (0..).zip(&nodes).for_each(|(position, &node)| positions[node as usize] = position);
        let costs = nodes
            .iter()
            .zip(nodes.iter().cycle().skip(1))
            .map(|(&a, &b)| cost(a, b).unwrap_or(FIXED))
            .collect();
        let (sorted, partners, stretches, saved_nodes, saved_costs) = Default::default();
        Self { nodes, positions, costs, sorted, partners, stretches, saved_nodes, saved_costs }
    }

    pub fn order(&self) -> &[u32] {
        &self.nodes
    }

    #[inline(always)]
    fn wrap(&self, position: usize) -> usize {
        if position >= self.nodes.len() { position - self.nodes.len() } else { position }
    }

    /// The stubs that cutting a node's next edge and its previous edge would leave on it.
    #[inline(always)]
    pub fn stubs(&self, node: u32) -> [u32; 2] {
        let position = self.positions[node as usize];
        [2 * position, 2 * if position == 0 { self.nodes.len() as u32 } else { position } - 1]
    }

    #[inline(always)]
    pub fn node_of(&self, stub: u32) -> u32 {
        self.nodes[self.wrap(stub.div_ceil(2) as usize)]
    }

    /// The stub on `a` of the edge to `b`, if the tour has that edge.
    pub fn stub_towards(&self, a: u32, b: u32) -> Option<u32> {
        self.stubs(a).into_iter().find(|&stub| self.node_of(stub ^ 1) == b)
    }

    fn sort_stubs(&mut self, stubs: &[u32]) {
        self.sorted.clear();
        self.sorted.extend(stubs);
        self.sorted.sort_unstable();
        self.partners.resize(stubs.len(), 0);
        for pair in stubs.chunks_exact(2) {
            let [a, b] = [pair[0], pair[1]].map(|stub| self.sorted.partition_point(|&other| other < stub));
            (self.partners[a], self.partners[b]) = (b as u32, a as u32);
        }
    }

    /// Whether the exchange leaves one tour. O(k log k) for `k` stubs.
    pub fn stays_whole(&mut self, stubs: &[u32]) -> bool {
        self.sort_stubs(stubs);
        is_one_cycle(stubs.len(), |place| self.partners[place] as usize)
    }

    /// The same for at most `N` stubs, in O(N k) steps that vectorise.
    #[inline(always)]
    pub fn stays_whole_small<const N: usize>(stubs: &[u32], last: u32) -> bool {
        // Both stubs of a cut are there, and neighbours in order, so ranking one of each is enough.
        let (count, mut cuts) = (stubs.len() + 1, [i32::MAX; N]);
        cuts[0] = (last / 2) as i32;
        (1..count / 2).for_each(|cut| cuts[cut] = (stubs[2 * cut] / 2) as i32);
        let place =
            |stub: u32| 2 * cuts.iter().filter(|&&cut| cut < (stub / 2) as i32).count() + (stub % 2) as usize;
        let mut partners = [[0_u8; 2]; N];
        let partners = partners.as_flattened_mut();
        let mut from = place(stubs[0]);
        for pair in 0..count / 2 {
            let to = place(stubs.get(2 * pair + 1).copied().unwrap_or(last));
            (partners[from], partners[to]) = (to as u8, from as u8);
            from = to ^ 1;
        }
        is_one_cycle(count, |place| usize::from(partners[place]))
    }

    /// Makes an exchange that [stays whole](Self::stays_whole). The longest piece stays where it is,
    /// and the others are written after it; returns how many nodes those have.
    pub fn exchange(&mut self, stubs: &[u32], cost: impl Fn(u32, u32) -> i64) -> usize {
        self.sort_stubs(stubs);
        let mut pieces = std::mem::take(&mut self.partners);
        let (count, len) = (stubs.len(), self.nodes.len());
        let position = |place: usize| self.sorted[place].div_ceil(2) as usize;
        let span = |last: &usize| {
            if *last == 0 {
                position(0) + len - position(count - 1)
            } else {
                position(*last) - position(*last - 1)
            }
        };
        let longest_end = (0..count).step_by(2).max_by_key(span).expect("there are stubs");
        let (start, moved) = (position(longest_end), len - span(&longest_end));

        // The saved stretch begins with the longest piece's last node, whose edge changes too.
        let base = self.saved_nodes.len();
        for range in [start..len.min(start + moved), 0..(start + moved).saturating_sub(len)] {
            self.saved_nodes.extend_from_slice(&self.nodes[range.clone()]);
            self.saved_costs.extend_from_slice(&self.costs[range]);
        }
        self.stretches.push((start, moved));
        let saved_place = |place: usize| base + self.wrap(self.wrap(position(place)) + len - start);
        let mut leaving = longest_end;
        for _ in 1..count / 2 {
            let entering = pieces[leaving] as usize;
            leaving = other_end(entering, count);
            pieces.extend([entering, leaving].map(|place| saved_place(place) as u32));
        }
        let mut at = start;
        for piece in pieces[count..].chunks_exact(2) {
            let (first, last) = (piece[0] as usize, piece[1] as usize);
            self.costs[at] = cost(self.nodes[at], self.saved_nodes[first]);
            at = self.write_saved(self.wrap(at + 1), first, last);
        }
        self.costs[at] = cost(self.nodes[at], self.nodes[self.wrap(at + 1)]);
        self.partners = pieces;
        moved
    }

    /// Writes the saved nodes from `first` to `last`, either way round, from position `at` on.
    /// Returns the last position; the cost there is the caller's to set.
    #[inline]
    fn write_saved(&mut self, mut at: usize, first: usize, last: usize) -> usize {
        let (mut from, step) = (first, if first <= last { 1 } else { -1 });
        loop {
            let node = self.saved_nodes[from];
            (self.nodes[at], self.positions[node as usize]) = (node, at as u32);
            if from == last {
                return at;
            }
            let next = from.wrapping_add_signed(step);
            self.costs[at] = self.saved_costs[from.min(next)];
            (from, at) = (next, self.wrap(at + 1));
        }
    }

    pub fn commit(&mut self) {
        self.stretches.clear();
        self.saved_nodes.clear();
        self.saved_costs.clear();
    }

    /// Takes back every exchange since the last [`commit`](Self::commit).
    pub fn undo(&mut self) {
        let mut end = self.saved_nodes.len();
        while let Some((start, length)) = self.stretches.pop() {
            let last = self.write_saved(start, end - length, end - 1);
            self.costs[last] = self.saved_costs[end - 1];
            end -= length;
        }
        self.commit();
    }
}

/// Stubs in order pair up into the pieces of the old tour: 1 with 2, 3 with 4, and the last with 0.
#[inline(always)]
fn other_end(place: usize, count: usize) -> usize {
    match place {
        0 => count - 1,
        _ if place == count - 1 => 0,
        _ => ((place + 1) ^ 1) - 1,
    }
}

#[inline(always)]
fn is_one_cycle(count: usize, partner: impl Fn(usize) -> usize) -> bool {
    let (mut place, mut pieces) = (0, 1);
    loop {
        place = other_end(partner(place), count);
        if place == 0 {
            return 2 * pieces == count;
        }
        pieces += 1;
    }
}
