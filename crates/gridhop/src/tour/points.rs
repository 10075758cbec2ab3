//! Scores as whole points, so that "one more than the best" means something.

/// No target has more points, so that those of all targets add up exactly in an `f64`.
const MOST_POINTS: f64 = (1_u64 << 37) as f64;

pub(super) struct Points {
    pub of_target: Vec<i64>,
    /// A point is `step / divisor`.
    step: f64,
    divisor: f64,
    /// Whether no score was rounded.
    pub are_exact: bool,
}

impl Points {
    /// Decimals such as 0.1 are taken as they were typed. Other scores are rounded up to 2⁻³⁷ of the highest.
    pub fn new(scores: &[f64]) -> Self {
        let highest = scores.iter().copied().fold(0.0, f64::max);
        let mut powers =
            (0..=22).map(|power| 10_f64.powi(power)).take_while(|power| power * highest <= MOST_POINTS);
        let Some(divisor) =
            powers.find(|power| scores.iter().all(|&score| (score * power).round() / power == score))
        else {
            let of_target =
                scores.iter().map(|score| (score / highest * MOST_POINTS).ceil() as i64).collect();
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

    /// No targets with so many points have a higher score, however that is added up.
    pub fn most_score_of(&self, points: i64) -> f64 {
        let roundings = if self.are_exact { 0 } else { self.of_target.len() + 2 };
        self.score_of(points) * (1.0 + roundings as f64 * f64::EPSILON)
    }
}

fn common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
