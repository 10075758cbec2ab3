//! A search from both ends for links that lead anywhere at all.
//!
//! Among those, each side meets only about √n ports, which lie far apart. Waves then hardly ever overlap,
//! and keeping labels to stop them costs more than it saves: the time goes into waiting for memory. So
//! there is no queue: each side grows its radius in rounds, and every wave takes all teleports within it.
//! A round needs no order, so waves go in batches whose misses in the cache overlap.
//!
//! A route that is no longer than both radii together has a point that a wave of each side covers. So waves
//! sign in at the leaves whose cells they touch, and look there for those of the other side. The answer is
//! exact in any world, and the search gives up where the waves are too many.

mod cuts;
mod engine;
mod rounds;
mod side;

pub(super) use engine::FarLinks;
