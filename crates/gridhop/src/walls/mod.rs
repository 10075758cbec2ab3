//! Maps reduced to the cells that matter: the corners of walls, and the ends of teleports.
//!
//! Among the shortest walks there is always one that turns off the open-ground course only at
//! corners, so the searches need only those, and the plain walks between them.

mod terrain;
mod walk;

pub(crate) use terrain::Terrain;
