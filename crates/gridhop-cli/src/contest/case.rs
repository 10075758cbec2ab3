//! The problems, the ways to solve them, and what an input of either can do.

use gridhop_formats::Result;
use gridhop_formats::read::Text;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Problem {
    /// Baekjoon 12908: three teleports on an endless grid (also called 12908)
    #[value(alias = "12908")]
    Teleport3,
    /// Baekjoon 25585: visit every target by diagonal steps (also called 25585)
    #[value(alias = "25585")]
    EightySix,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Method {
    /// The general planner
    Planner,
    /// teleport3: backtracking over ordered subsets of the teleports' ends
    Permutations,
    /// teleport3: all pairs among the start, the goal and the teleports' ends
    FloydWarshall,
    /// eighty-six: depth first over the orders of the targets, with pruning
    Backtracking,
}

pub type Cell = [i32; 2];

/// One input of a problem. It displays as the judge would give it.
pub trait Case: Sized + std::fmt::Display {
    fn read(text: Text) -> Result<Self>;

    /// Exactly what the judge expects.
    fn answer(&self, method: Method) -> Result<String>;

    /// The best route in words.
    fn explanation(&self) -> Result<String>;
}

pub fn point([x, y]: Cell) -> gridhop::Point {
    gridhop::Point::new(x, y)
}
