//! Numbers as people read them.

/// A cost or a distance for people: whole, or to two decimals, or to two digits if it is tiny.
pub fn amount(value: f64) -> String {
    let decimals = decimals_of(value);
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn decimals_of(value: f64) -> usize {
    if value > 0.0 && value < 0.1 { (1.0 - value.log10().floor()).min(15.0) as usize } else { 2 }
}

/// An [`amount`] that reads back as no less than `value`.
pub(crate) fn amount_rounded_up(value: f64) -> String {
    let (nearest, step) = (amount(value), 0.1_f64.powi(decimals_of(value) as i32));
    match nearest.parse::<f64>() {
        Ok(shown) if shown < value => amount(shown + step),
        _ => nearest,
    }
}

/// A cost for people: an [`amount`], or with a `clock` h:mm:ss, to the nearest second.
pub fn cost_in_words(cost: f64, clock: bool) -> String {
    let seconds = cost.round() as u64;
    if clock {
        format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    } else {
        amount(cost)
    }
}

/// Likewise, but enough as a budget for a tour of this `cost`, which leaves a sum room for its rounding.
pub(crate) fn cost_rounded_up(cost: f64, clock: bool) -> String {
    let cost = if cost.fract() == 0.0 { cost } else { cost * (1.0 - f64::EPSILON) };
    if clock { cost_in_words(cost.ceil(), true) } else { amount_rounded_up(cost) }
}

/// At most how far `cost` is above the best, rounded up so that it stays true.
pub fn gap_percent(cost: f64, lower_bound: f64) -> Option<f64> {
    (lower_bound > 0.0).then(|| ((cost - lower_bound) / lower_bound * 1e5).ceil() / 1e3)
}
