/// Disjoint sets with path halving. A set's representative is its smallest member.
#[derive(Clone, Default)]
pub(crate) struct UnionFind {
    parent: Vec<u32>,
}

impl UnionFind {
    pub fn new(len: usize) -> Self {
        Self { parent: (0..len as u32).collect() }
    }

    #[inline]
    pub fn find(&mut self, mut item: u32) -> u32 {
        while self.parent[item as usize] != item {
            let grandparent = self.parent[self.parent[item as usize] as usize];
            self.parent[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    /// Joins two sets, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Each item's set, numbered from 0 in order of first appearance, and the number of sets.
    pub fn into_labels(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        // A parent is never larger than its child, so it has its label by the time the child asks.
        for item in 0..self.parent.len() {
            let parent = self.parent[item] as usize;
            if parent == item {
                self.parent[item] = count;
                count += 1;
            } else {
                self.parent[item] = self.parent[parent];
            }
        }
        (self.parent, count as usize)
    }
}
