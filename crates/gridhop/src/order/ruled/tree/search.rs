//! The tree that all threads improve, one region at a time.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rand::RngExt;

use super::bound::Ascent;
use super::exchange::Descent;
use super::graph::{Graph, OPEN};
use super::kick::kick;
use super::region::{Advice, Region};
use crate::order::clock::Clock;
use crate::order::model::Edge;
use crate::order::ruled::best::Best;
use crate::order::ruled::course::Passage;
use crate::random::Random;

const REGION_SIZES: Range<usize> = 300..900;
const CANDIDATES_EACH: usize = 5;
/// The first temperature in a region, as a share of its median edge.
const HEAT: f64 = 0.1;

struct Shared {
    tree: Vec<Edge>,
    cost: i64,
    advice: Arc<Advice>,
    /// For each vertex, in how many regions it has been.
    passes: Vec<u32>,
    /// The length of the best order when the tree last gave or took one.
    known: f64,
    is_faithful: bool,
}

pub(in crate::order::ruled) struct TreeSearch<'a> {
    graph: Graph<'a>,
    best: &'a Best<'a>,
    shared: Mutex<Shared>,
}

impl<'a> TreeSearch<'a> {
    /// `best` must be playable, and `ascent` priced on `bounded`.
    pub fn new(bounded: &Graph<'a>, known: f64, best: &'a Best<'a>, ascent: &Ascent) -> Self {
        let (course, order) = (bounded.course, best.order());
        let graph = Graph::new(course, known, course.is_loop.then(|| course.sites(order[1])[0]));
        let (tree, advice) = (graph.tree_of(&order), Arc::new(advice_of(&graph, ascent)));
        let (cost, passes) =
            (graph.cost_of(&tree).expect("an order has a tree"), vec![0; graph.vertices.len()]);
        let shared =
            Mutex::new(Shared { tree, cost, advice, passes, known: best.length(), is_faithful: true });
        Self { graph, best, shared }
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take_advice(&self, ascent: &Ascent) {
        let advice = Arc::new(advice_of(&self.graph, ascent));
        self.shared().advice = advice;
    }

    /// Whether the last order was about as long as its tree, so that no rule that the tree lacks matters.
    pub fn is_faithful(&self) -> bool {
        self.shared().is_faithful
    }

    /// Searches for about so much work, and returns the tree's order, which it has offered.
    pub fn search(&self, work: u64, random: &mut Random, clock: &mut Clock) -> Vec<Passage> {
        let until = clock.work.saturating_add(work);
        if self.best.length() < self.shared().known {
            self.propose(self.graph.tree_of(&self.best.order()));
        }
        while clock.work < until && clock.is_running() {
            self.search_a_region(random, clock);
        }
        let (tree, cost) = {
            let shared = self.shared();
            (shared.tree.clone(), shared.cost)
        };
        let order = self.graph.order_of(&tree);
        let is_faithful = self.best.offer(&order) <= 1.005 * self.graph.scale.length(cost);
        let mut shared = self.shared();
        (shared.is_faithful, shared.known) = (is_faithful, self.best.length());
        clock.spend(30 * order.len() as u64);
        order
    }

    /// Descends from the tree of an order, which need not be short.
    pub fn polish(&self, order: &[Passage], clock: &mut Clock) {
        let (everything, advice) =
            ((0..self.graph.vertices.len() as u32).collect(), self.shared().advice.clone());
        let mut region = Region::new(&self.graph, &self.graph.tree_of(order), everything, &advice);
        descend_everywhere(&mut region);
        clock.spend(region.work);
        self.best.offer(&self.graph.order_of(&region.edges()));
    }

    fn propose(&self, tree: Vec<Edge>) {
        let mut shared = self.shared();
        if let Some(cost) = self.graph.cost_of(&tree).filter(|&cost| cost < shared.cost) {
            (shared.tree, shared.cost) = (tree, cost);
        }
    }

    fn search_a_region(&self, random: &mut Random, clock: &mut Clock) {
        let (mut region, passes) = {
            let mut shared = self.shared();
            let (count, turn) = (shared.passes.len(), random.random_range(0..shared.passes.len()));
            let inner = (turn..count).chain(0..turn).filter(|&vertex| self.is_inner(vertex as u32));
            let centre = inner.min_by_key(|&vertex| shared.passes[vertex]).unwrap_or(0);
            let passes = shared.passes[centre];
            let size = random.random_range(REGION_SIZES);
            let members = self.around(centre as u32, size, &shared.advice);
            members[..members.len().div_ceil(2) + 1]
                .iter()
                .for_each(|&member| shared.passes[member as usize] += 1);
            (Region::new(&self.graph, &shared.tree, members, &shared.advice), passes)
        };
        let mut before = region.edges();
        // The first pass only descends, and later ones look longer.
        let kicks = region.vertices.len() * passes.min(16) as usize / 12;
        if let Some(after) = anneal(&mut region, kicks, random, clock) {
            before.sort_unstable();
            let mut shared = self.shared();
            // Another thread may have changed the tree meanwhile, and then this may be none.
            let kept = shared.tree.iter().filter(|edge| before.binary_search(edge).is_err());
            let tree: Vec<_> = kept.copied().chain(after).collect();
            if let Some(cost) = self.graph.cost_of(&tree).filter(|&cost| cost <= shared.cost) {
                (shared.tree, shared.cost) = (tree, cost);
            }
            clock.spend(4 * self.graph.vertices.len() as u64);
        }
    }

    /// Whether it has a place, so that its neighbours lie near each other.
    fn is_inner(&self, vertex: u32) -> bool {
        self.graph.vertices[vertex as usize].site != self.graph.course.travel.nowhere
    }

    /// [`OPEN`], and about `size` vertices by their distance from `centre` in candidates.
    fn around(&self, centre: u32, size: usize, advice: &Advice) -> Vec<u32> {
        let (mut members, mut is_member) = (vec![OPEN, centre], vec![false; self.graph.vertices.len()]);
        members.iter().for_each(|&member| is_member[member as usize] = true);
        let mut done = 1;
        while done < members.len() && members.len() < size {
            let candidates = advice.candidates[members[done] as usize].iter().map(|spoke| spoke.0);
            let mate = Some(self.graph.vertices[members[done] as usize].mate)
                .filter(|&mate| (mate as usize) < is_member.len());
            for other in candidates.chain(mate).filter(|_| self.is_inner(members[done])).collect::<Vec<_>>() {
                members.extend((!std::mem::replace(&mut is_member[other as usize], true)).then_some(other));
            }
            done += 1;
        }
        members
    }
}

fn descend_everywhere(region: &mut Region) -> Descent {
    let mut descent = Descent::default();
    (0..region.vertices.len() as u32).for_each(|vertex| descent.wake(vertex));
    descent.run(region);
    region.keep();
    descent
}

/// The region's best edges on the way, if they are better than those at the outset.
fn anneal(region: &mut Region, kicks: usize, random: &mut Random, clock: &mut Clock) -> Option<Vec<Edge>> {
    let mut descent = descend_everywhere(region);
    let mut costs: Vec<_> = region.edges().iter().map(|edge| edge.cost).collect();
    costs.sort_unstable();
    let heat = HEAT * costs.get(costs.len() / 2).map_or(0.0, |&cost| cost as f64);
    let mut best = (region.cost, region.edges());
    for left in (0..kicks).rev() {
        if !clock.spend(std::mem::take(&mut region.work)) {
            break;
        }
        let tolerance = -heat * left as f64 / kicks as f64 * (1.0 - random.random::<f64>()).ln();
        let limit = region.cost + tolerance as i64;
        kick(region, random);
        descent.run(region);
        if region.cost > limit {
            region.undo();
        }
        region.keep();
        if region.cost < best.0 {
            best = (region.cost, region.edges());
        }
    }
    clock.spend(std::mem::take(&mut region.work));
    (best.0 < 0).then_some(best.1)
}

/// The bound sees the ends of a loop as free, so those get their nearest.
fn advice_of(graph: &Graph, ascent: &Ascent) -> Advice {
    let (count, course) = (graph.vertices.len(), graph.course);
    let (mut chosen, mut counts) = (Vec::new(), vec![0; count]);
    for ends in ascent.promising() {
        if ends.iter().any(|&end| counts[end as usize] < CANDIDATES_EACH) {
            chosen.push(graph.edge(ends[0], ends[1]));
        }
        ends.into_iter().for_each(|end| counts[end as usize] += 1);
    }
    let mut penalties: Vec<_> = ascent.penalties.iter().map(|&penalty| penalty as i64).collect();
    for end in [course.start(), course.end()].map(|end| 1 + end as u32).into_iter().filter(|_| course.is_loop)
    {
        let mut edges: Vec<_> = (1..=course.required as u32).map(|other| graph.edge(end, other)).collect();
        edges.sort_by_key(|edge| edge.cost);
        chosen.extend(edges.into_iter().take(CANDIDATES_EACH));
    }
    chosen.sort_unstable();
    chosen.dedup();
    let mut candidates = vec![Vec::new(); count];
    for Edge { ends: [a, b], cost } in chosen.into_iter().filter(|edge| edge.cost < graph.scale.ceiling) {
        candidates[a as usize].push((b, cost));
        candidates[b as usize].push((a, cost));
    }
    // The penalty of an end says nothing, as it has one edge in any case.
    for end in [course.start(), course.end()].map(|end| 1 + end) {
        penalties[end] = candidates[end].iter().map(|spoke| penalties[spoke.0 as usize]).min().unwrap_or(0);
    }
    candidates
        .iter_mut()
        .for_each(|list| list.sort_by_key(|&(other, cost)| cost + penalties[other as usize]));
    Advice { penalties, candidates }
}
