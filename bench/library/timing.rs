use std::hint::black_box;
use std::time::Instant;

use gridhop::{Planner, Point};

pub type Query = (Point, Point);

/// The least of some runs' seconds, and the last result.
pub fn best_of<T>(runs: usize, mut job: impl FnMut() -> T) -> (f64, T) {
    let timed = (0..runs).map(|_| {
        let (began, result) = (Instant::now(), black_box(job()));
        (began.elapsed().as_secs_f64(), result)
    });
    timed.reduce(lesser).expect("there is a run")
}

/// The same for two jobs that take turns, so that a slow spell of the machine falls on both.
pub fn best_in_turns<A, B>(
    rounds: usize,
    mut first: impl FnMut() -> (f64, A),
    mut second: impl FnMut() -> (f64, B),
) -> ((f64, A), (f64, B)) {
    let timed = (0..rounds).map(|_| (first(), second()));
    timed.reduce(|best, next| (lesser(best.0, next.0), lesser(best.1, next.1))).expect("there is a round")
}

fn lesser<T>(best: (f64, T), next: (f64, T)) -> (f64, T) {
    (best.0.min(next.0), next.1)
}

/// The seconds for one query, and every cost.
pub fn per_query(
    runs: usize,
    queries: &[Query],
    mut cost: impl FnMut(Point, Point) -> f64,
) -> (f64, Vec<f64>) {
    let (seconds, costs) = best_of(runs, || queries.iter().map(|&(from, to)| cost(from, to)).collect());
    (seconds / queries.len() as f64, costs)
}

pub fn route_cost(planner: &Planner, from: Point, to: Point) -> f64 {
    planner.route(from, to).unwrap().map_or(f64::INFINITY, |route| route.cost())
}

pub fn shown(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// Prints a ratio, but only of runs that agree on every cost.
pub fn report(what: &str, ours: &(f64, Vec<f64>), peer: &str, theirs: &(f64, Vec<f64>)) {
    assert_eq!(ours.1.len(), theirs.1.len(), "{what}");
    for (&a, &b) in ours.1.iter().zip(&theirs.1) {
        assert!(a == b || (a - b).abs() <= 1e-6 * a.min(b), "{what}: gridhop says {a}, and {peer} says {b}");
    }
    println!(
        "  {what}: {}; {peer} {}; {:.1} times faster",
        shown(ours.0),
        shown(theirs.0),
        theirs.0 / ours.0
    );
}

/// Of the whole process so far, where the system tells.
pub fn show_peak_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    kibibytes.into_iter().for_each(|peak| println!("    peak memory: {:.0} MB", peak * 1024.0 / 1e6));
}
