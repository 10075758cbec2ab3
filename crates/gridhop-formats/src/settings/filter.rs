use crate::file_name::FileName;

/// Which rows of a list count. Neither filter changes a row's number.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Filter {
    /// Keep only the rows with this name or tag, or else at this place
    #[cfg_attr(feature = "clap", arg(long, value_name = "WORD", allow_hyphen_values = true))]
    pub only: Vec<String>,
    /// Leave out the rows in this file, with a name or a place on each line
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub skip: Vec<FileName>,
    #[cfg_attr(feature = "clap", arg(skip))]
    pub skip_names: Vec<String>,
}
