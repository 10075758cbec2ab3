//! Tours with rules.

mod cases;
mod choices;
mod choosing;
mod given_costs;
mod large;
mod order;
mod playthrough;
mod quick;
mod small;
