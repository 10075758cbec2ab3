//! From the marks that a search left to legs that a person can follow.

use super::layout::{beside, spot_of};
use super::memory::Memory;
use super::searcher::CellSearcher;
use super::straighten::Ruler;
use super::tiles::{CLOSED, Context, PAD, SEED, START, TELEPORTED};
use crate::geometry::Point;
use crate::ground::push_turn;
use crate::route::answer::{Legs, TerrainWalk};
use crate::route::index::WALK;

impl CellSearcher<'_> {
    /// Appends the legs of the way that was just found from `start` to `goal`.
    pub fn add_legs(&mut self, start: Point, goal: Point, legs: &mut Legs) {
        self.retrace(goal);
        legs.begin(self.world.units, start);
        self.memory.paths[0].clear();
        self.memory.paths[0].push(start);
        while let Some((point, teleport)) = self.memory.way.pop() {
            let path = &mut self.memory.paths[0];
            let here = path[path.len() - 1];
            if teleport != WALK {
                self.end_walk(legs);
                legs.add_teleport(
                    [here, point],
                    self.world.teleport_list()[teleport as usize].cost(),
                    teleport as usize,
                );
                self.memory.paths[0].push(point);
            } else if point == here {
            } else if self.world.map_number(point.layer()).is_none() {
                // On open ground, a walk gains nothing from where an earlier one ended.
                path.truncate(1);
                path.extend(self.world.moves().turning_point(path[0], point));
                path.extend((point != path[0]).then_some(point));
            } else if self.grid.steps.legal.is_some() {
                push_turn(path, point);
            } else {
                path.push(point);
            }
        }
        self.end_walk(legs);
    }

    /// Lists the way backward. Of the steps to neighbours, only the last in each direction is listed.
    fn retrace(&mut self, goal: Point) {
        let Self { grid, .. } = *self;
        let Memory { tiles, arrivals, way, nearest, .. } = &mut *self.memory;
        let (mut node, mut later_mark) = (nearest.expect("a way was found").1, SEED);
        way.clear();
        way.push((goal, WALK));
        while node != START {
            if let Some(pad) = node.checked_sub(PAD) {
                let arrival = arrivals[pad as usize];
                way.extend(grid.pads.points.get(pad as usize).map(|&point| (point, arrival.teleport)));
                node = arrival.from;
                continue;
            }
            let (tile, place) = tiles.get(node);
            let (mark, (map, [column, row])) = (tile.marks[place] & !CLOSED, tile.spot(place));
            node = match mark {
                SEED => START,
                TELEPORTED => PAD + grid.pads.at(tile.address(place)).expect("a teleport ends there"),
                step => {
                    if step != later_mark || grid.steps.legal.is_none() {
                        way.push((tile.cell(place).into(), WALK));
                    }
                    let [dx, dy] = grid.steps.list[usize::from(step)].0;
                    let before = beside([column, row], [-dx, -dy]);
                    tiles.find(grid, (map, before)).expect("the search came from there")
                }
            };
            later_mark = mark;
        }
    }

    /// Leaves the path empty.
    fn end_walk(&mut self, legs: &mut Legs) {
        let Self { world, grid, .. } = *self;
        let Memory { tiles, paths: [path, straight], .. } = &mut *self.memory;
        if let [start, .., end] = path[..] {
            let ruler = Ruler { context: Context { world, grid, goals: self.goals }, tiles };
            let by_rule = |from, to| world.moves().distance(from, to).expect("a walk stays in its zone");
            let terrain =
                |weight, leaps| Some(TerrainWalk { cost: world.units.cost_of_walking(weight), leaps });
            match world.map(start.layer()) {
                None => legs.add_walk(path, by_rule(start, end), None),
                Some(map) if world.steps().len() == 0 => {
                    ruler.straighten(path, straight);
                    let distance = straight.windows(2).map(|ends| by_rule(ends[0], ends[1])).sum();
                    legs.add_walk(
                        straight,
                        distance,
                        map.has_costs().then(|| terrain(ruler.weigh(straight), false)).flatten(),
                    );
                }
                Some(map) => {
                    let (leaps, mut distance, mut weight) = (grid.steps.legal.is_none(), 0.0, 0.0);
                    for ends in path.windows(2) {
                        let offset =
                            [ends[1].x() - ends[0].x(), ends[1].y() - ends[0].y()].map(|side| side as i32);
                        if leaps {
                            let (_, [column, row]) = spot_of(world, ends[1]).expect("the walk is on a map");
                            distance += grid.steps.distance(offset);
                            weight += grid.steps.distance(offset) * map.cost(column, row);
                        } else {
                            let count = offset[0].abs().max(offset[1].abs());
                            distance += f64::from(count) * grid.steps.distance(offset.map(i32::signum));
                            weight += ruler.weigh(ends);
                        }
                    }
                    legs.add_walk(path, distance, terrain(weight, leaps));
                }
            }
        }
        path.clear();
    }
}
