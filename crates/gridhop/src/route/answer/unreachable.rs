use std::fmt;

use crate::geometry::Point;
use crate::world::World;

/// A result, or the reason why there is none. Having no way is an answer, not an [`Error`](crate::Error).
pub type Answer<T> = Result<T, Unreachable>;

/// Two points that a route or a tour would have to join, and what lies between them.
///
/// ```
/// use gridhop::{Barrier, Moves, Planner, World};
///
/// let planner = Planner::new(World::builder(Moves::Diagonal).build()?);
/// let no_way = planner.route((0, 0), (1, 0))?.unwrap_err();
/// assert_eq!(no_way.barrier(), Barrier::Colour);
/// # Ok::<(), gridhop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unreachable {
    from: Point,
    to: Point,
    barrier: Barrier,
    mutual: bool,
}

/// Why one cannot walk between two points. In an [`Unreachable`], no teleports get round it either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Barrier {
    /// They are on different layers.
    Layer,
    /// They are on different colours of the chessboard, and diagonal steps keep the colour.
    Colour,
    /// Walls separate them.
    Walls,
    /// No run of the world's own [steps](crate::WorldBuilder::step) joins them, for walls or by its pattern.
    Steps,
    /// The goal is [blocked](crate::Query::blocking).
    Blocked,
}

impl Unreachable {
    pub(crate) fn new(world: &World, from: Point, to: Point, mutual: bool) -> Self {
        let barrier = if from.layer() != to.layer() {
            Barrier::Layer
        } else if world.steps().len() > 0 && world.map(from.layer()).is_some() {
            Barrier::Steps
        } else if world.moves().distance(from, to).is_none() {
            Barrier::Colour
        } else {
            Barrier::Walls
        };
        Self { from, to, barrier, mutual }
    }

    pub(crate) fn for_a_blocked_goal(self) -> Self {
        Self { barrier: Barrier::Blocked, ..self }
    }

    /// The point from which there is no way.
    pub fn from(&self) -> Point {
        self.from
    }

    /// The point that cannot be reached.
    pub fn to(&self) -> Point {
        self.to
    }

    /// What keeps a walker from getting there.
    pub fn barrier(&self) -> Barrier {
        self.barrier
    }

    /// Whether these are two targets of a tour, and neither can be reached from the other.
    pub fn is_mutual(&self) -> bool {
        self.mutual
    }
}

impl fmt::Display for Barrier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Layer => "they are on different layers",
            Self::Colour => {
                "they are on different colours of the chessboard, which diagonal steps never change"
            }
            Self::Walls => "walls separate them",
            Self::Steps => "no run of the steps joins them",
            Self::Blocked => "the goal is blocked",
        })
    }
}

impl fmt::Display for Unreachable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.barrier == Barrier::Blocked {
            return write!(f, "{} is blocked", self.to);
        }
        let back = if self.mutual { ", nor the other way round" } else { "" };
        write!(
            f,
            "{} cannot be reached from {}{back}: {}, and no teleports lead there",
            self.to, self.from, self.barrier
        )
    }
}

impl std::error::Error for Unreachable {}
