use gridhop::{Cities, GivenCosts, Point, TourRules};

use crate::error::{Error, Result};
use crate::names::LISTED;

/// In row i and column j of a `SOP`, it says that j comes before i.
pub(super) const COMES_BEFORE: f64 = -1.0;

pub enum TsplibProblem {
    /// `TSP` and `ATSP`.
    Closed(Cities),
    /// `SOP`: from the first city to the last, with some before others.
    Path(GivenCosts, TourRules),
    /// `GTSP`, `AGTSP` and `OP`: a closed tour of some of the cities.
    Choice(GivenCosts, TourRules),
}

impl TsplibProblem {
    /// `weights` is the full matrix.
    pub(super) fn ordered(size: usize, mut weights: Vec<f64>) -> Result<Self> {
        let mut rules = TourRules::new();
        for (city, row) in weights.chunks_mut(size).enumerate() {
            let earlier: Vec<_> = (0..size).filter(|&other| row[other] == COMES_BEFORE).collect();
            earlier.iter().for_each(|&other| row[other] = f64::INFINITY);
            rules.after([city], earlier);
        }
        if let Some(circle) = rules.clone().first([0]).after([size - 1], 0..size).circle(size) {
            let mut ids: Vec<_> = circle.iter().take(LISTED).map(|city| (city + 1).to_string()).collect();
            ids.extend((circle.len() > LISTED).then(|| "...".into()));
            return Err(Error::invalid(format!(
                "with city 1 first and city {size} last, the -1s run in a circle: city {} before {}",
                ids.join(" before "),
                ids[0]
            )));
        }
        let costs = GivenCosts::new(&vec![Point::new(0, 0); size], weights)?;
        Ok(Self::Path(costs.starting_at(0).ending_at(size - 1), rules))
    }
}
