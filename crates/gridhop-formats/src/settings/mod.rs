//! What users can set, and how flags, keywords and a world file come together.

mod declarations;
mod files;
mod filter;
mod group;
mod keywords;
mod value;
mod world_file;

pub(crate) use declarations::QuestionFiles;
pub use declarations::{RouteSettings, Settings, TourSettings};
pub use filter::Filter;
pub use value::Form;
pub(crate) use world_file::WorldFile;
