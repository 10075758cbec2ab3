//! Each fast search against a plain one, on seeded random worlds.

mod magnitudes;
mod replay;
mod routes;
mod shapes;
mod tours;
mod worlds;
