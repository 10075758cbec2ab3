//! The program, as its users meet it.

mod contest;
mod destinations;
mod docs;
mod files;
mod limits;
mod maps;
mod outputs;
mod release;
mod rules;
mod sandbox;
mod signals;
#[expect(dead_code, reason = "the stress tests compile it as a program of its own")]
mod solution;
mod stress;
mod tsplib;
