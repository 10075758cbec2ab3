//! The program, as its users meet it.

mod choice;
mod choice_outputs;
mod contest;
mod destinations;
mod docs;
mod files;
mod given_costs;
mod limits;
mod maps;
mod matrices;
mod memory;
mod outputs;
mod pictures;
mod release;
mod release_0_2;
mod rules;
mod sandbox;
mod signals;
#[expect(dead_code, reason = "the stress tests compile it as a program of its own")]
mod solution;
mod stress;
mod terrain;
mod tour_rules;
mod tsplib;
mod tsplib_choice;
mod unlocking;
