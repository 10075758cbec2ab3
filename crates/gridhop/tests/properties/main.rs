//! Each fast search against a plain one, on seeded random worlds.

mod batches;
mod changes;
mod games;
mod link_kinds;
mod magnitudes;
mod replay;
mod routes;
mod rules;
mod shapes;
mod tours;
mod worlds;
