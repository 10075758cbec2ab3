//! Scores as whole points, so that "one more than the best" means something.

/// The most points of one target and of all, so that any sum is exact in an `f64`.
const MOST_POINTS: [f64; 2] = [(1_u64 << 40) as f64, (1_u64 << 52) as f64];

/// The points of the highest score, if scores are rounded. The most targets of a tour may all have so many.
const ROUNDED_POINTS: f64 = (1_u64 << 37) as f64;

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
        let (highest, total) = (scores.iter().copied().fold(0.0, f64::max), scores.iter().sum::<f64>());
        let mut powers = (0..=22)
            .map(|power| 10_f64.powi(power))
            .take_while(|power| power * highest <= MOST_POINTS[0] && power * total <= MOST_POINTS[1]);
        let Some(divisor) =
            powers.find(|power| scores.iter().all(|&score| (score * power).round() / power == score))
        else {
            let of_target =
                scores.iter().map(|score| (score / highest * ROUNDED_POINTS).ceil() as i64).collect();
            return Self { of_target, step: highest, divisor: ROUNDED_POINTS, are_exact: false };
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
