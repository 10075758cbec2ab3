//! Tours with rules.

mod cases;
mod given_costs;
mod large;
mod order;
mod playthrough;
mod quick;
mod small;
