//! From an order to its tree, and back. Both take O(visits).

use super::graph::{Graph, OPEN};
use crate::order::model::Edge;
use crate::order::ruled::construct::{as_wished, family_order};
use crate::order::ruled::course::Passage;

impl Graph<'_> {
    pub(super) fn tree_of(&self, order: &[Passage]) -> Vec<Edge> {
        let course = self.course;
        let edges = order.windows(2).zip(course.landings_of(order)).map(|(pair, landing)| {
            let parent = match landing {
                None => self.ends_of(pair[0])[1],
                Some((stop, _)) if stop.is_open => OPEN,
                Some((stop, unlocker)) => {
                    let ends = self.ends_of(unlocker);
                    ends[usize::from(self.vertices[ends[0] as usize].site != stop.site)]
                }
            };
            self.edge(parent, self.ends_of(pair[1])[0])
        });
        let is_end_idle = self.vertices[1 + course.end()].is_optional;
        edges.take(order.len() - 1 - usize::from(is_end_idle)).collect()
    }

    /// It obeys the gates, and is as long as the tree if that has lost none of the rules.
    pub(super) fn order_of(&self, tree: &[Edge]) -> Vec<Passage> {
        let (course, mut around) = (self.course, vec![Vec::new(); self.vertices.len()]);
        for &Edge { ends: [a, b], .. } in tree {
            around[a as usize].push(b);
            around[b as usize].push(a);
        }
        let mut children = vec![Vec::new(); course.visits.len()];
        // A visit, by the vertex through which it is entered, and the vertex from which.
        let mut waiting = vec![(OPEN, OPEN)];
        while let Some((entry, parent)) = waiting.pop() {
            let vertex = self.vertices[entry as usize];
            // The exit's children come first, as one of them is walked to.
            for end in [vertex.mate, entry].into_iter().filter(|&end| (end as usize) < around.len()) {
                for &child in around[end as usize].iter().filter(|&&child| end != entry || child != parent) {
                    let visit = self.vertices[child as usize].visit as usize;
                    let is_backwards = child as usize != 1 + visit && course.visits[visit].is_reversible;
                    children[vertex.visit as usize].push(Passage::new(visit, is_backwards));
                    waiting.push((child, end));
                }
            }
        }
        as_wished(course, &family_order(course, &children, Vec::new()))
    }
}
