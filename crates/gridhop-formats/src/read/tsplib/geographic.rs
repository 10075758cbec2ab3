/// TSPLIB's distance in kilometres between places given as degrees.minutes.
pub(super) fn geographic(from: (f64, f64), to: (f64, f64)) -> f64 {
    #[expect(
        clippy::approx_constant,
        reason = "the format defines it so, and the published optima depend on it"
    )]
    const PI: f64 = 3.141592;
    const EARTH_RADIUS: f64 = 6378.388;
    let radians = |value: f64| PI * (value.trunc() + 5.0 * value.fract() / 3.0) / 180.0;
    let across = (radians(from.1) - radians(to.1)).cos();
    let (apart, together) =
        ((radians(from.0) - radians(to.0)).cos(), (radians(from.0) + radians(to.0)).cos());
    let cosine = 0.5 * ((1.0 + across) * apart - (1.0 - across) * together);
    (EARTH_RADIUS * cosine.clamp(-1.0, 1.0).acos() + 1.0).trunc()
}
