use crate::error::Result;

/// Hears what happens while files are read.
pub trait Listener {
    fn warn(&self, message: &str);

    /// Called now and then during a long read, with the share that is done. An error ends the read.
    fn reading(&self, _file: &str, _share: Option<f64>) -> Result<()> {
        Ok(())
    }
}
