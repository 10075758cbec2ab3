//! Walks of open-ground length between two cells of a map.

use super::corners::CornerMap;
use crate::geometry::Point;

/// A displacement, as so many slants between `turn` and `turn + 1`, and so many main steps.
#[derive(Clone, Copy)]
struct Course {
    turn: usize,
    slants: usize,
    main_turn: usize,
    mains: usize,
}

impl Course {
    /// The steps in the directions `turn` and `turn + 1` that it amounts to.
    fn parts(self) -> [usize; 2] {
        let along = |turn: usize| self.slants + if self.main_turn == turn % 4 { self.mains } else { 0 };
        [along(self.turn), along(self.turn + 1)]
    }
}

impl CornerMap {
    /// Between two points of one zone.
    #[inline]
    fn course(&self, from: Point, to: Point) -> Course {
        let [u, v] = self.moves.in_main_steps(from, to);
        let (turn, first, second) = match (u >= 0, v >= 0) {
            (true, true) => (0, u, v),
            (false, true) => (1, v, -u),
            (false, false) => (2, -u, -v),
            (true, false) => (3, -v, u),
        };
        let main_turn = if first >= second { turn } else { (turn + 1) % 4 };
        Course { turn, slants: first.min(second) as usize, main_turn, mains: first.abs_diff(second) as usize }
    }

    #[inline]
    fn slant(&self, turn: usize) -> isize {
        self.main[turn] + self.main[(turn + 1) % 4]
    }

    /// The cell after `steps` main steps, if no wall is in the way.
    #[inline]
    fn after_mains(&self, mut cell: usize, turn: usize, mut steps: usize) -> Option<usize> {
        while steps > 0 {
            let (run, end) = self.run(cell, turn, steps);
            if run > steps {
                return Some(cell.wrapping_add_signed(self.main[turn] * steps as isize));
            }
            cell = Some(end).filter(|&end| self.is_open(end))?;
            steps -= run;
        }
        Some(cell)
    }

    #[inline]
    fn after_slants(&self, cell: usize, turn: usize, steps: usize) -> Option<usize> {
        (0..steps).try_fold(cell, |cell, _| {
            self.may_slant(cell, turn).then(|| cell.wrapping_add_signed(self.slant(turn)))
        })
    }

    /// Whether all slants first, then all main steps, lead from one point of a zone to another. If
    /// they do not, some shortest walk passes a corner. O(distance).
    pub fn has_plain_walk(&self, from: Point, to: Point) -> bool {
        let Course { turn, slants, main_turn, mains } = self.course(from, to);
        let start = self.cell_at(from);
        let bend = start.wrapping_add_signed(self.slant(turn) * slants as isize);
        // The main steps are the quicker to test.
        self.is_open(bend)
            && self.after_mains(bend, main_turn, mains).is_some()
            && self.after_slants(start, turn, slants).is_some()
    }

    /// Calls `pass` with the turning points and the end of a walk for which
    /// [`has_plain_walk`](Self::has_plain_walk) holds, as it does for all that a scan finds.
    pub fn trace_walk(&self, from: Point, to: Point, pass: &mut impl FnMut(Point)) {
        debug_assert!(self.has_plain_walk(from, to), "{from} to {to}");
        if self.moves.has_slant_steps() {
            self.moves.turning_point(from, to).into_iter().for_each(&mut *pass);
            pass(to);
        } else {
            self.trace_in_main_steps(self.cell_at(from), self.course(from, to), pass);
        }
    }

    /// One turn where there is room for it; otherwise each half of the slants on its own.
    fn trace_in_main_steps(&self, start: usize, course: Course, pass: &mut impl FnMut(Point)) {
        let (turns, parts) = ([course.turn, (course.turn + 1) % 4], course.parts());
        for (first, second) in [(0, 1), (1, 0)] {
            if let Some(bend) = self.after_mains(start, turns[first], parts[first])
                && let Some(end) = self.after_mains(bend, turns[second], parts[second])
            {
                pass(self.point_at(bend));
                return pass(self.point_at(end));
            }
        }
        // A single slant has both sides open, so this ends.
        let slants = course.slants.div_ceil(2);
        self.trace_in_main_steps(start, Course { slants, mains: 0, ..course }, pass);
        let middle = start.wrapping_add_signed(self.slant(course.turn) * slants as isize);
        self.trace_in_main_steps(middle, Course { slants: course.slants - slants, ..course }, pass);
    }
}
