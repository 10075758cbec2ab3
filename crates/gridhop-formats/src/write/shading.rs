//! Costs as a few shades, so that a key can name each.

use serde::Serialize;

use crate::figures::{amount, cost_in_words};

/// Red, green, blue and opacity, from the first shade of a kind to its last.
type Ramp = [[u8; 4]; 2];

// Terrain lets a light or a dark page through, and keeps clear of the blue and the orange of a route.
const CHEAP: Ramp = [[0x10, 0xb9, 0x81, 130], [0x34, 0xd3, 0x99, 60]];
const DEAR: Ramp = [[0xc9, 0xa8, 0x40, 60], [0xa8, 0x7c, 0x28, 215]];
const RANGE: Ramp = [[0x3b, 0x78, 0xdb, 255], [0xcf, 0xe4, 0xfb, 255]];
const CLEAR: [u8; 4] = [0; 4];

const MOST_CHEAP: usize = 3;
const MOST_DEAR: usize = 6;

/// An entry of a key.
#[derive(Clone, Serialize)]
pub(super) struct Shade {
    /// As `#rrggbbaa`.
    pub colour: String,
    pub meaning: String,
}

/// Bands of costs, cheapest first.
#[derive(Default)]
pub(super) struct Shading {
    /// The highest cost of each.
    limits: Vec<f64>,
    colours: Vec<[u8; 4]>,
    meanings: Vec<String>,
}

impl Shading {
    /// For the open cells that cost these. Each cost has a shade of its own, unless there are many.
    pub fn of_terrain(costs: impl Iterator<Item = f64>) -> Self {
        let (mut cheap, mut dear, mut has_plain) = (Kinds::new(MOST_CHEAP), Kinds::new(MOST_DEAR), false);
        costs.for_each(|cost| match cost {
            1.0 => has_plain = true,
            ..1.0 => cheap.add(cost),
            _ => dear.add(cost),
        });
        let mut shading = Self::default();
        shading.add(cheap.bands(), CHEAP);
        shading.add(Vec::from_iter(has_plain.then(|| (1.0, "cost 1".into()))), [CLEAR; 2]);
        shading.add(dear.bands(), DEAR);
        shading
    }

    /// In round steps from 0 to `most`.
    pub fn of_range(most: f64, clock: bool) -> Self {
        const MOST_BANDS: f64 = 6.0;
        let least_step = (most / MOST_BANDS).max(if clock { 1.0 } else { 1e-13 });
        let (unit, factors): (f64, &[f64]) = match clock && least_step <= 3600.0 {
            true => (60_f64.powf(least_step.log(60.0).floor()), &[1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0]),
            false => (10_f64.powf(least_step.log10().floor()), &[1.0, 2.0, 2.5, 5.0, 10.0]),
        };
        let step = factors.iter().map(|factor| factor * unit).find(|&step| step >= least_step);
        let step = step.unwrap_or(least_step);
        let limits =
            (1..).map(|band| f64::from(band) * step).take_while(|&limit| limit < most - step / 100.0);
        let band = |limit| (limit, format!("within {}", cost_in_words(limit, clock)));
        let mut shading = Self::default();
        shading.add(limits.chain([most]).map(band).collect(), RANGE);
        shading
    }

    fn add(&mut self, bands: Vec<(f64, String)>, [first, last]: Ramp) {
        let count = bands.len();
        for (place, (limit, meaning)) in bands.into_iter().enumerate() {
            let share = if count == 1 { 0.5 } else { place as f64 / (count - 1) as f64 };
            let mixed = |part: usize| f64::from(first[part]) * (1.0 - share) + f64::from(last[part]) * share;
            // A sum that passes a limit only by rounding belongs below it.
            self.limits.push(limit * (1.0 + 1e-12));
            self.colours.push(std::array::from_fn(|part| mixed(part).round() as u8));
            self.meanings.push(meaning);
        }
    }

    /// Its first colour is clear, for cells that have no cost to show.
    pub fn palette(&self) -> Vec<[u8; 4]> {
        [&[CLEAR], &self.colours[..]].concat()
    }

    /// A cost's place in the [`key`](Self::key).
    pub fn band(&self, cost: f64) -> usize {
        self.limits.partition_point(|&limit| limit < cost).min(self.limits.len() - 1)
    }

    /// A cost's place in the [`palette`](Self::palette).
    pub fn pixel(&self, cost: f64) -> u8 {
        if cost.is_finite() { self.band(cost) as u8 + 1 } else { 0 }
    }

    pub fn key(&self) -> Vec<Shade> {
        let shade = |(&colour, meaning): (&[u8; 4], &String)| Shade {
            colour: format!("#{:08x}", u32::from_be_bytes(colour)),
            meaning: meaning.clone(),
        };
        self.colours.iter().zip(&self.meanings).map(shade).collect()
    }
}

/// The different costs among some, while they are few, and otherwise their extremes.
struct Kinds {
    most: usize,
    costs: Vec<f64>,
    extremes: [f64; 2],
}

impl Kinds {
    fn new(most: usize) -> Self {
        Self { most, costs: Vec::new(), extremes: [f64::INFINITY, 0.0] }
    }

    fn add(&mut self, cost: f64) {
        self.extremes = [self.extremes[0].min(cost), self.extremes[1].max(cost)];
        if self.costs.len() <= self.most && !self.costs.contains(&cost) {
            self.costs.push(cost);
        }
    }

    /// Each with its highest cost. Costs are factors, so many are split by equal ratios.
    fn bands(mut self) -> Vec<(f64, String)> {
        if self.costs.len() <= self.most {
            self.costs.sort_by(f64::total_cmp);
            return self.costs.into_iter().map(|cost| (cost, format!("cost {}", amount(cost)))).collect();
        }
        let [low, high] = self.extremes;
        let edge = |band: usize| low * (high / low).powf(band as f64 / self.most as f64);
        let meaning = |band| format!("cost {} to {}", amount(edge(band)), amount(edge(band + 1)));
        (0..self.most).map(|band| (edge(band + 1), meaning(band))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_costs_are_named_and_many_are_split_by_ratios() {
        let few = Shading::of_terrain([3.0, 1.0, 0.5, 3.0, 8.0].into_iter());
        assert_eq!(few.meanings, ["cost 0.5", "cost 1", "cost 3", "cost 8"]);
        assert_eq!([0.5, 1.0, 3.0, 8.0, f64::INFINITY].map(|cost| few.pixel(cost)), [1, 2, 3, 4, 0]);
        let many = Shading::of_terrain((2..=128).map(f64::from));
        assert_eq!([&many.meanings[0], &many.meanings[5]], ["cost 2 to 4", "cost 64 to 128"]);
        assert_eq!([2.0, 4.0, 5.0, 128.0].map(|cost| many.band(cost)), [0, 0, 1, 5]);
    }

    #[test]
    fn a_range_is_split_at_round_costs() {
        let limits = |most, clock| Shading::of_range(most, clock).meanings.concat().replace("within", "");
        assert_eq!(limits(7.0, false), " 2 4 6 7");
        assert_eq!(limits(0.3, false), " 0.05 0.1 0.15 0.2 0.25 0.3");
        assert_eq!(limits(0.0, false), " 0");
        assert_eq!(limits(100.0, true), " 0:00:30 0:01:00 0:01:30 0:01:40");
    }
}
