//! What users can set, and how flags, keywords and a world file come together.

mod declarations;
mod files;
mod filter;
mod group;
mod keywords;
mod quantities;
mod value;
mod world_file;

pub(crate) use declarations::QuestionFiles;
pub use declarations::{ReachSettings, RouteSettings, Settings, TourSettings};
pub use filter::Filter;
pub(crate) use quantities::{Budget, Count};
pub use value::Form;
pub(crate) use world_file::WorldFile;
pub use world_file::entries_of_world_file;
