//! What only the planner page asks for, as `web/src/planner/solver/tasks.ts` calls it.

mod files;
mod results;
mod searches;
