//! The numbers that bound a choice of targets or cells. Each is checked as it is typed.

use std::str::FromStr;

use gridhop::limits;
use serde::{Deserialize, Serialize};

use crate::read::parse_number;

/// What a value should have been, in words that follow "must be".
#[derive(Debug)]
pub struct Expectation(pub(super) &'static str);

impl std::fmt::Display for Expectation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "expected {}", self.0)
    }
}

impl std::error::Error for Expectation {}

/// A whole number above 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Count(pub(crate) usize);

impl FromStr for Count {
    type Err = Expectation;

    fn from_str(typed: &str) -> Result<Self, Expectation> {
        // In many countries `1.000` is a thousand.
        let may_be_thousands = matches!(typed.trim().as_bytes(), [.., b'.', _, _, _]);
        let count = parse_number(typed).ok().filter(|&count| count >= 1.0 && count.fract() == 0.0);
        let count =
            count.filter(|_| !may_be_thousands).ok_or(match may_be_thousands || typed.contains(',') {
                true => Expectation("a whole number above 0, without a thousands separator"),
                false => Expectation("a whole number above 0"),
            })?;
        Ok(Self(count as usize))
    }
}

/// A cost, typed as a number or as a time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budget(pub(crate) f64);

impl From<Budget> for f64 {
    fn from(budget: Budget) -> Self {
        budget.0
    }
}

impl FromStr for Budget {
    type Err = Expectation;

    fn from_str(typed: &str) -> Result<Self, Expectation> {
        let cost = parse_number(typed).ok().or_else(|| seconds_of(typed.trim()));
        let cost = cost.filter(|cost| (0.0..=limits::TOTAL).contains(cost));
        cost.map(Self).ok_or(match typed.contains(',') {
            true => Expectation("a cost with a point for decimals, and without a thousands separator"),
            false => Expectation("a cost from 0 to 2^53, or a time as h:mm:ss or m:ss"),
        })
    }
}

/// Of `h:mm:ss` or `m:ss`. The first part may be past 59, and the last may have decimals.
fn seconds_of(time: &str) -> Option<f64> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, decimals) = time.split_once('.').unwrap_or((time, "0"));
    let parts: Vec<_> = whole.split(':').collect();
    let is_time = matches!(parts.len(), 2 | 3)
        && parts.iter().chain([&decimals]).all(|part| is_digits(part))
        && parts[1..].iter().all(|&part| part.len() == 2 && part < "60");
    if !is_time {
        return None;
    }
    let seconds = parts.iter().try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    // As text, so that it is rounded just as the same number of seconds would be.
    format!("{seconds}.{decimals}").parse().ok()
}
