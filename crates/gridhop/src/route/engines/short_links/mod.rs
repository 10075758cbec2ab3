//! A search for links that are far shorter than the gaps between them.
//!
//! Among those, each wave is only a little better than the last, so hardly any would die. But every route
//! is then nearly a plain walk, and what tells routes apart is their *saving* over it. This search opens
//! the leaves of the k-d tree in rings around the start. The ports of a leaf look back for their best
//! *source*, a port that was reached by teleport, and skip every subtree whose greatest saving is less
//! than the detour through it. That takes about O(log n) steps for a leaf.
//!
//! Rings are only nearly the order of the labels, so a new source corrects the open leaves around it,
//! which are then visited again. The answer is exact in any world, and the search gives up where
//! corrections abound.

mod engine;
mod gain;
mod labels;
mod look_back;
mod rings;
mod sifter;
mod spread;
mod state;

pub(super) use engine::ShortLinks;
