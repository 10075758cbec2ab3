//! Scores as whole points, so that "one more than the best" means something.

use super::rules::TourRules;

/// No target has more points.
const MOST_POINTS: f64 = (1_u64 << 40) as f64;

pub(super) struct Points {
    /// All are 0 without a budget.
    pub of_target: Vec<i64>,
    /// A point is `step / divisor`.
    step: f64,
    divisor: f64,
    /// Whether no score was rounded.
    pub are_exact: bool,
}

impl Points {
    /// Decimals such as 0.1 are taken as they were typed. Other scores are rounded to 2⁻⁴⁰ of the highest.
    pub fn new(rules: &TourRules, targets: usize) -> Self {
        let score = |target: usize| if rules.budget.is_some() { rules.score_of(target) } else { 0.0 };
        let scores: Vec<_> = (0..targets).map(score).collect();
        let highest = scores.iter().copied().fold(0.0, f64::max);
        let mut powers =
            (0..=22).map(|power| 10_f64.powi(power)).take_while(|power| power * highest <= MOST_POINTS);
        let Some(divisor) =
            powers.find(|power| scores.iter().all(|&score| (score * power).round() / power == score))
        else {
            let of_target =
                scores.iter().map(|score| (score / highest * MOST_POINTS).round() as i64).collect();
            return Self { of_target, step: highest, divisor: MOST_POINTS, are_exact: false };
        };
        let whole: Vec<_> = scores.iter().map(|score| (score * divisor).round() as i64).collect();
        let step = whole.iter().copied().fold(0, common_divisor).max(1);
        let of_target = whole.iter().map(|points| points / step).collect();
        Self { of_target, step: step as f64, divisor, are_exact: true }
    }

    pub fn score_of(&self, points: i64) -> f64 {
        points as f64 * self.step / self.divisor
    }

    /// No targets with so many points have a higher score.
    pub fn most_score_of(&self, points: i64) -> f64 {
        self.score_of(points + if self.are_exact { 0 } else { self.of_target.len() as i64 })
    }
}

fn common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
