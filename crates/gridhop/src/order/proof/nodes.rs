use crate::order::model::{Edge, NONE, Terminals};

/// The terminals, numbered along a good tour. The hub keeps its number.
pub(super) struct Nodes {
    terminals: Vec<u32>,
    of_terminal: Vec<u32>,
    /// How many edges a tour has at each, besides the one to its mate.
    pub degrees: Vec<i32>,
    /// The edges between mates.
    pub mated: Vec<[u32; 2]>,
}

impl Nodes {
    pub fn along(tour: &[u32], terminals: &Terminals) -> Self {
        let mut of_terminal = vec![tour.len() as u32; tour.len() + 1];
        (0..).zip(tour).for_each(|(node, &terminal)| of_terminal[terminal as usize] = node);
        let mates = tour.iter().map(|&terminal| (terminal, terminals.mates[terminal as usize]));
        let pairs = mates.filter(|&(terminal, mate)| mate != NONE && terminal < mate);
        Self {
            terminals: tour.to_vec(),
            degrees: tour.iter().map(|&terminal| terminals.degree(terminal as usize)).collect(),
            mated: pairs.map(|(a, b)| [a, b].map(|end| of_terminal[end as usize])).collect(),
            of_terminal,
        }
    }

    /// Without the hub.
    pub fn len(&self) -> usize {
        self.terminals.len()
    }

    pub fn edge_from_terminals(&self, Edge { ends: [a, b], cost }: Edge) -> Edge {
        Edge::new(self.of_terminal[a as usize], self.of_terminal[b as usize], cost)
    }

    /// `None` for an edge to the hub.
    pub fn edge_to_terminals(&self, Edge { ends: [a, b], cost }: Edge) -> Option<Edge> {
        Some(Edge::new(self.terminals[a as usize], *self.terminals.get(b as usize)?, cost))
    }
}
