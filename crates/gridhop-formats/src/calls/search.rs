use std::time::Duration;

use gridhop::TourOptions;
use serde::Deserialize;

use crate::error::{Error, Result};

/// The keywords that steer the search for a tour.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    /// In seconds.
    pub time_limit: Option<f64>,
    pub work_limit: Option<u64>,
    pub seed: u64,
    pub threads: usize,
}

impl Search {
    /// The time that was `spent` on reading counts against the limit.
    pub fn options<'a>(self, spent: Duration) -> Result<TourOptions<'a>> {
        let limit = match self.time_limit.unwrap_or(f64::INFINITY) {
            seconds @ 0.0.. => Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            seconds => {
                return Err(Error::invalid(format!(
                    "time_limit {seconds}: expected a number of seconds that is not negative"
                )));
            }
        };
        let options = TourOptions::new().seed(self.seed).threads(self.threads);
        Ok(options.time_limit(limit.saturating_sub(spent)).work_limit(self.work_limit.unwrap_or(u64::MAX)))
    }
}
