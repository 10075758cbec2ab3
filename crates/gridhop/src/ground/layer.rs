//! The one interface through which searches walk, whatever a layer is made of.
//!
//! A ground offers *junctions*, the points at which a shortest walk may have to turn, and *plain walks*,
//! which need no junction. Open ground has no junctions, and every walk on it is plain.

use std::collections::BTreeMap;

use super::corners::CornerMap;
use super::map::Map;
use crate::geometry::{Moves, Point};

/// The ground of every layer. Junctions are numbered from 0 through all of them.
pub(crate) struct Grounds {
    moves: Moves,
    /// The length of a walk of distance 1.
    pace: f64,
    /// In the order of their layers, and of their junctions. Every other layer is open.
    maps: Vec<CornerMap>,
}

impl Grounds {
    /// `maps` come in the order of their layers. Each of `marked` that lies on one becomes a junction.
    /// O(cells + marked).
    pub fn new<'a>(
        moves: Moves,
        pace: f64,
        cut_corners: bool,
        maps: impl Iterator<Item = (u32, &'a Map)>,
        marked: impl Iterator<Item = Point>,
    ) -> Self {
        let mut maps: BTreeMap<_, _> = maps.map(|(layer, map)| (layer, (map, Vec::new()))).collect();
        if !maps.is_empty() {
            for point in marked {
                maps.entry(point.layer()).and_modify(|(_, points)| points.push(point));
            }
        }
        let mut grounds = Self { moves, pace, maps: Vec::new() };
        for (layer, (map, marked)) in maps {
            let first_junction = grounds.junction_count();
            grounds.maps.push(CornerMap::new((layer, map), moves, cut_corners, &marked, first_junction));
        }
        grounds
    }

    /// The ground on which a point lies.
    #[inline]
    pub fn under(&self, point: Point) -> Ground<'_> {
        let found = self.maps.binary_search_by_key(&point.layer(), |map| map.layer);
        Ground { moves: self.moves, pace: self.pace, map: found.ok().map(|place| &self.maps[place]) }
    }

    pub fn junction_count(&self) -> u32 {
        self.maps.last().map_or(0, |map| map.junctions().end)
    }

    /// Where a junction is, if there is one with that number.
    #[inline]
    pub fn point(&self, junction: u32) -> Option<Point> {
        let map = self.maps.get(self.maps.partition_point(|map| map.junctions().end <= junction))?;
        Some(map.point_at(map.cell_of(junction)))
    }

    /// Calls `found(from, to, length)` for the plain walks between junctions that pass no other.
    pub fn for_each_walk(&self, mut found: impl FnMut(u32, u32, f64)) {
        for map in &self.maps {
            for from in map.junctions() {
                map.scan(map.cell_of(from), |to, distance| found(from, to, distance * self.pace));
            }
        }
    }
}

/// The ground of one layer.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    moves: Moves,
    pace: f64,
    map: Option<&'a CornerMap>,
}

impl Ground<'_> {
    #[inline]
    pub fn junction_at(self, point: Point) -> Option<u32> {
        self.map.and_then(|map| map.junction_at(map.cell_at(point)))
    }

    /// Calls `found(junction, length)` for the junctions that a walk from `point` can meet first.
    #[inline(always)]
    pub fn junctions_near(self, point: Point, mut found: impl FnMut(u32, f64)) {
        let Some(map) = self.map else { return };
        let cell = map.cell_at(point);
        match map.junction_at(cell) {
            Some(junction) => found(junction, 0.0),
            None => {
                map.fetch_around(cell);
                map.scan(cell, |junction, distance| found(junction, distance * self.pace));
            }
        }
    }

    /// The length of a plain walk, if there is one and it is shorter than `limit`.
    #[inline]
    pub fn plain_walk(self, from: Point, to: Point, limit: f64) -> Option<f64> {
        let length = Some(self.moves.distance(from, to)? * self.pace).filter(|&length| length < limit)?;
        self.map.is_none_or(|map| map.has_plain_walk(from, to)).then_some(length)
    }

    /// Continues `path`, a walk's start and turning points, by a plain walk to `point`.
    #[inline]
    pub fn extend_path(self, path: &mut Vec<Point>, point: Point) {
        if let Some(map) = self.map {
            map.trace_walk(path[path.len() - 1], point, &mut |point| push_turn(path, point));
        } else {
            // On open ground, a walk gains nothing from where an earlier one ended.
            path.truncate(1);
            if point != path[0] {
                path.extend(self.moves.turning_point(path[0], point));
                path.push(point);
            }
        }
    }

    /// The distance along a path that [`extend_path`](Self::extend_path) made.
    #[inline]
    pub fn path_distance(self, path: &[Point]) -> f64 {
        let distance =
            |from: Point, to: Point| self.moves.distance(from, to).expect("a walk stays in its zone");
        match self.map {
            Some(_) => path.windows(2).map(|pair| distance(pair[0], pair[1])).sum(),
            None => distance(path[0], path[path.len() - 1]),
        }
    }
}

/// Adds a point to a path on a map, and drops the one before it unless the path turns there.
#[inline]
pub(crate) fn push_turn(path: &mut Vec<Point>, point: Point) {
    let step = |from: Point, to: Point| [to.x().total_cmp(&from.x()), to.y().total_cmp(&from.y())];
    match path[..] {
        [.., last] if last == point => {}
        [.., before, ref mut last] if step(before, *last) == step(*last, point) => *last = point,
        _ => path.push(point),
    }
}
