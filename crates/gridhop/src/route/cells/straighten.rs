//! Among equally short walks a search picks any, and people want one with few turns.

use super::layout::{beside, spot_of};
use super::tiles::{Context, Tiles};
use crate::geometry::Point;
use crate::ground::push_turn;

/// Measures walks on one map under the world's movement rule.
pub(super) struct Ruler<'a> {
    pub context: Context<'a>,
    pub tiles: &'a Tiles,
}

impl Ruler<'_> {
    /// The distance of a walk that repeats one step, with each weighed by the cell that it enters.
    /// Infinity if one is not legal.
    fn line(&self, from: Point, to: Point, is_known_legal: bool) -> f64 {
        let Context { world, grid, .. } = self.context;
        let (number, mut at) = spot_of(world, from).expect("the walk is on a map");
        let (map, [dx, dy]) =
            (&world.map_list()[number].1, [to.x() - from.x(), to.y() - from.y()].map(|side| side as i32));
        let (step, mut sum) = ([dx.signum(), dy.signum()], 0.0);
        for _ in 0..dx.abs().max(dy.abs()) {
            if !is_known_legal
                && !grid.steps.allows(step, |step| self.tiles.is_open(world, (number, beside(at, step))))
            {
                return f64::INFINITY;
            }
            at = beside(at, step);
            sum += map.costs.of(at[1] * map.width() + at[0]);
        }
        if sum == 0.0 { 0.0 } else { sum * grid.steps.distance(step) }
    }

    /// The same for a legal walk, given by its ends and turning points.
    pub fn weigh(&self, path: &[Point]) -> f64 {
        path.windows(2).map(|ends| self.line(ends[0], ends[1], true)).sum()
    }

    /// Where a walk between the ends of `path` can turn once and be no longer; an end, if it need not turn.
    fn single_turn(&self, path: &[Point]) -> Option<Point> {
        let (moves, from, to) = (self.context.world.moves(), path[0], path[path.len() - 1]);
        // That allows for rounding, but a whole length cannot grow.
        let length = self.weigh(path);
        let allowed = length + (4.0 * f64::EPSILON * length).min(0.25);
        let turns =
            [moves.turning_point(from, to), moves.turning_point(to, from)].map(|turn| turn.unwrap_or(to));
        turns.into_iter().find(|&turn| {
            let first = self.line(from, turn, false);
            first <= allowed && first + self.line(turn, to, false) <= allowed
        })
    }

    /// Replaces runs of turns by one wherever that costs nothing. Each run is doubled until that fails, so it takes
    /// about O(cells of the walk).
    pub fn straighten(&self, path: &[Point], straight: &mut Vec<Point>) {
        straight.clear();
        straight.push(path[0]);
        let (mut first, last) = (0, path.len() - 1);
        while first < last {
            let (mut end, mut turn, mut lines) = (first + 1, path[first + 1], 3);
            while end < last
                && first + 3 <= last
                && let Some(found) = self.single_turn(&path[first..=last.min(first + lines)])
            {
                (end, turn, lines) = (last.min(first + lines), found, 2 * lines);
            }
            push_turn(straight, turn);
            push_turn(straight, path[end]);
            first = end;
        }
    }
}
