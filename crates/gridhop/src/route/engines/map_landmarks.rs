//! The junctions' distances from the landmarks.
//!
//! Each junction has one cache line of whole *heights*. Along any hop, no height rises by more than the
//! hop's length times `scale`, so a difference in height bounds a distance. Heights are distances
//! under lengths that were rounded down, cut off at `u16::MAX`; both keep that rule exact.

use crate::batch::Meter;
use crate::error::Error;
use crate::queue::Queue;
use crate::route::index::{BACKWARD, FORWARD, Graph, Index};
use crate::union_find::UnionFind;
use crate::world::World;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Heights([u16; MapLandmarks::COUNT]);

pub(super) struct MapLandmarks {
    heights: Vec<Heights>,
    pub scale: f64,
    /// Every hop has a twin that leads back, so no height falls by more than that either.
    two_way: bool,
}

/// What the heights of a trip's start or goals are known to be, at least and at most.
pub(super) struct EndHeights {
    least: Heights,
    most: Heights,
}

impl MapLandmarks {
    pub const COUNT: usize = 32;

    /// Each landmark is the junction farthest from those before it. Parts that nothing joins share the
    /// lanes, with landmarks of their own. One search of the whole graph for each lane.
    ///
    /// `None` unless the world lies wholly on maps, they take at most a gigabyte, and no length is so
    /// great that scaling could round it.
    pub fn new(Index { world, network, .. }: &Index, meter: &mut Meter) -> Result<Option<Self>, Error> {
        let by_teleport: f64 = world.teleport_list().iter().map(|teleport| world.length_of(teleport)).sum();
        let is_suited = world.maps().len() > 0
            && world.open_layers().len() == 0
            && network.node_count() < 1 << 24
            && world.cell_count() as f64 * world.units.pace + by_teleport <= World::SAFE_LENGTH;
        is_suited.then(|| Self::of_graphs(world, network.graphs.each_ref(), meter)).transpose()
    }

    /// For any graph of a world, given in each direction.
    pub fn of_graphs(world: &World, graphs: [&Graph; 2], meter: &mut Meter) -> Result<Self, Error> {
        let (graph, count) = (graphs[FORWARD], graphs[FORWARD].tails());
        let (walkable, pace) = (world.cell_count() as f64, world.units.pace);
        let mut joined = UnionFind::new(count);
        for tail in 0..count as u32 {
            graph.from(tail).iter().for_each(|hop| _ = joined.join(tail, hop.head));
        }
        let (part_of, parts) = joined.into_labels();
        let farthest = |distances: &[u32]| {
            let mut chosen = vec![(0, 0); parts];
            for (node, (&part, &distance)) in (0..).zip(part_of.iter().zip(distances)) {
                chosen[part as usize] = chosen[part as usize].max((distance, node));
            }
            chosen.into_iter().map(|(_, node)| node)
        };
        let (mut queue, mut distances) = (Queue::default(), vec![0; count]);
        for _ in 0..2 {
            measure(graph, 1.0 / pace, farthest(&distances), &mut distances, &mut queue);
        }
        // A dear teleport must not flatten the rest. A whole scale keeps whole lengths, and ties, exact.
        let span = distances
            .iter()
            .filter(|&&distance| distance != u32::MAX)
            .fold(1, |span, &distance| span.max(distance));
        let scale = f64::from(u16::MAX) / (1.1 * pace * f64::from(span).min(walkable.max(1.0)));
        let scale = if scale >= 1.0 { scale.floor().min(64.0) } else { scale.log2().floor().exp2() };

        let two_way = world.teleport_list().iter().all(|teleport| teleport.is_two_way());
        let (mut heights, mut nearest) =
            (vec![Heights([0; MapLandmarks::COUNT]); count], vec![u32::MAX; count]);
        let mut landmarks: Vec<u32> = farthest(&distances).collect();
        for lane in 0..MapLandmarks::COUNT {
            meter.tick(lane, MapLandmarks::COUNT)?;
            let direction = if two_way || lane % 2 == 0 { FORWARD } else { BACKWARD };
            measure(graphs[direction], scale, landmarks.iter().copied(), &mut distances, &mut queue);
            for ((heights, nearest), &distance) in heights.iter_mut().zip(&mut nearest).zip(&distances) {
                let height = distance.min(u16::MAX.into()) as u16;
                heights.0[lane] = if direction == FORWARD { height } else { u16::MAX - height };
                *nearest = distance.min(*nearest);
            }
            if two_way || direction == BACKWARD {
                landmarks = farthest(&nearest).collect();
            }
        }
        Ok(Self { heights, scale, two_way })
    }

    /// For a start that reaches these junctions or, backward, goals that are reached from them, by walks of these lengths.
    #[inline(always)]
    pub fn end_heights(&self, walks: impl Iterator<Item = (u32, f64)>, direction: usize) -> EndHeights {
        let mut end = EndHeights {
            least: Heights(
                [if self.two_way || direction == BACKWARD { u16::MAX } else { 0 }; MapLandmarks::COUNT],
            ),
            most: Heights(
                [if self.two_way || direction == FORWARD { 0 } else { u16::MAX }; MapLandmarks::COUNT],
            ),
        };
        for (junction, length) in walks {
            let (heights, walk) = (&self.heights[junction as usize].0, (length * self.scale) as u16);
            for (lane, height) in heights.iter().enumerate() {
                end.least.0[lane] = end.least.0[lane].min(height.saturating_add(walk));
                end.most.0[lane] = end.most.0[lane].max(height.saturating_sub(walk));
            }
        }
        end
    }

    /// At most `scale` times the distance between `junction` and that end.
    #[inline(always)]
    pub fn estimate(&self, junction: u32, end: &EndHeights) -> u16 {
        let mut estimate = 0;
        for (lane, &height) in self.heights[junction as usize].0.iter().enumerate() {
            estimate = estimate
                .max(end.least.0[lane].saturating_sub(height).max(height.saturating_sub(end.most.0[lane])));
        }
        estimate
    }
}

/// Dijkstra's algorithm under lengths that are scaled and rounded down; `u32::MAX` is out of reach.
fn measure(
    graph: &Graph,
    scale: f64,
    sources: impl Iterator<Item = u32>,
    distances: &mut [u32],
    queue: &mut Queue,
) {
    distances.fill(u32::MAX);
    queue.clear();
    for source in sources {
        distances[source as usize] = 0;
        queue.push(0.0, source.into());
    }
    while let Some((queued, node)) = queue.pop() {
        let distance = distances[node as usize];
        if queued > f64::from(distance) {
            continue;
        }
        for hop in graph.from(node as u32) {
            let onward = distance.saturating_add((hop.length * scale) as u32);
            if onward < distances[hop.head as usize] {
                distances[hop.head as usize] = onward;
                queue.push(onward.into(), hop.head.into());
            }
        }
    }
}
