use serde::Serialize;

/// The beginning of a list as it is written, for a person to pick its columns from.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Preview {
    /// Those of a workbook.
    pub sheets: Vec<String>,
    /// What a choice of a column could name. Empty for a table without a header.
    pub sources: Vec<String>,
    /// The first few, each with a cell for each source.
    pub rows: Vec<Vec<String>>,
}

impl Preview {
    pub(crate) const ROWS: usize = 5;
}
