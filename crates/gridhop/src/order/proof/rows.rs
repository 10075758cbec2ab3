//! Turns cuts into sparse rows.
//!
//! The edges at a node add up to its degree, so a row may count them all more or less often and still say
//! the same. With the right *shifts*, a small set has only the edges inside it, and not all those around.

use super::borders::Borders;
use super::cut::Cut;
use crate::order::lp::Entry;

/// A node, and how much less often the row counts each of its edges than the cut does.
pub(super) type Shift = (u32, i32);

pub(super) struct RowMaker<'a> {
    edges: &'a [[u32; 2]],
    pub borders: Borders,
    /// So many of the edges are variables, and the rest are between mates.
    variables: u32,
    /// For each edge; all 0 between rows.
    counts: Vec<i32>,
    touched: Vec<u32>,
    is_open: Vec<bool>,
}

impl<'a> RowMaker<'a> {
    pub fn new(nodes: usize, edges: &'a [[u32; 2]], variables: usize) -> Self {
        let (borders, counts) = (Borders::new(nodes, edges.iter().copied()), vec![0; edges.len()]);
        Self {
            edges,
            borders,
            variables: variables as u32,
            counts,
            touched: Vec::new(),
            is_open: vec![false; nodes],
        }
    }

    /// The entries, by the numbers of the edges.
    pub fn row(&mut self, cut: &Cut, shifts: &[Shift]) -> Vec<Entry> {
        self.count(cut);
        shifts.iter().for_each(|&shift| self.shift(shift));
        self.take_entries()
    }

    /// Shifts one node after another, as long as that leaves fewer entries.
    pub fn sparse_row(&mut self, cut: &Cut) -> (Vec<Entry>, Vec<Shift>) {
        self.count(cut);
        let (mut shifts, mut open, mut seen) = (Vec::new(), Vec::new(), 0);
        loop {
            for end in self.touched[seen..].iter().flat_map(|&edge| self.edges[edge as usize]) {
                if self.is_open.get_mut(end as usize).is_some_and(|is_open| !std::mem::replace(is_open, true))
                {
                    open.push(end);
                }
            }
            seen = self.touched.len();
            let Some(node) = open.pop() else { return (self.take_entries(), shifts) };
            self.is_open[node as usize] = false;
            // How many of its edges have each count from -3 to 3.
            let mut tally = [0; 8];
            for &edge in variables_at(&self.borders, node, self.variables) {
                tally[((self.counts[edge as usize] + 3) as usize).min(7)] += 1;
            }
            self.borders.work += 3;
            let commonest =
                (0..7).fold(3, |best, count| if tally[count] > tally[best] { count } else { best });
            if commonest != 3 {
                shifts.push((node, commonest as i32 - 3));
                self.shift((node, commonest as i32 - 3));
            }
        }
    }

    fn count(&mut self, cut: &Cut) {
        self.borders.for_each(cut, |edge| {
            self.counts[edge] += 1;
            self.touched.push(edge as u32);
        });
    }

    fn shift(&mut self, (node, times): Shift) {
        let edges = variables_at(&self.borders, node, self.variables);
        edges.iter().for_each(|&edge| self.counts[edge as usize] -= times);
        self.touched.extend(edges);
    }

    fn take_entries(&mut self) -> Vec<Entry> {
        self.borders.work += self.touched.len() as u64 / 2;
        let counts =
            self.touched.drain(..).map(|edge| (edge, std::mem::take(&mut self.counts[edge as usize])));
        counts.filter(|&(_, count)| count != 0).map(|(edge, count)| (edge, count.into())).collect()
    }
}

/// A node has at most one mate, whose edge is its last.
#[inline(always)]
fn variables_at(borders: &Borders, node: u32, variables: u32) -> &[u32] {
    let edges = &borders.incident[node as usize];
    &edges[..edges.len() - usize::from(edges.last().is_some_and(|&last| last >= variables))]
}
