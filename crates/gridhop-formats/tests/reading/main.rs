//! Files as people keep them, read from memory.

mod changes;
mod columns;
mod costs;
mod damaged;
mod fixtures;
mod front;
mod in_memory;
mod json;
mod listing;
mod maps;
mod stored;
mod tables;
mod terrain;
mod workbooks;
