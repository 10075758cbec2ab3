//! Baekjoon 12908: the least time from a start to a goal, with three teleports that take 10 s each.

use std::fmt;

use gridhop::{Moves, Planner, World, textbook};
use gridhop_formats::read::Text;
use gridhop_formats::{Error, OwnedRow, Result, Settings, Source, Supplied};

use super::case::{Case, Cell, Method, point};
use super::explanation::{itinerary, scene_of};
use super::numbers::Numbers;

/// The start, the goal, and the two ends of each teleport.
#[derive(Clone, Debug)]
pub struct Trip(pub [Cell; 8]);

impl Trip {
    pub const LARGEST: i32 = 1_000_000_000;
    pub const TELEPORT_TIME: i32 = 10;

    fn links(&self) -> &[[Cell; 2]] {
        self.0[2..].as_chunks().0
    }
}

impl Case for Trip {
    fn read(text: Text) -> Result<Self> {
        let (mut numbers, mut cells) = (Numbers::read(text, 16)?, [[0; 2]; 8]);
        for (place, value) in cells.as_flattened_mut().iter_mut().enumerate() {
            let name = match place {
                ..4 => ["xs", "ys", "xe", "ye"][place].into(),
                _ => format!("{} of teleport {}", ["x1", "y1", "x2", "y2"][place % 4], place / 4),
            };
            *value = numbers.next(name, 0..=Self::LARGEST)?;
        }
        Ok(Self(cells))
    }

    fn answer(&self, method: Method) -> Result<String> {
        let mut builder = World::builder(Moves::Orthogonal);
        for &[a, b] in self.links() {
            builder.link(point(a), point(b), Self::TELEPORT_TIME.into())?;
        }
        let (world, start, goal) = (builder.build()?, point(self.0[0]), point(self.0[1]));
        let time = match method {
            Method::Planner => Planner::new(world).cost(start, goal)?,
            Method::Permutations => textbook::permutations(&world, start, goal)?,
            Method::FloydWarshall => textbook::floyd_warshall(&world, start, goal)?,
            Method::Backtracking => {
                return Err(Error::invalid(
                    "--method backtracking is for eighty-six; teleport3 has permutations and floyd-warshall",
                ));
            }
        };
        Ok(format!("{}\n", time.expect("walking is always possible")))
    }

    fn explanation(&self) -> Result<String> {
        let rows = (1..).zip(self.links()).map(|(number, ends)| OwnedRow {
            ends: ends.map(|end| end.map(f64::from)),
            cost: Some(Self::TELEPORT_TIME.into()),
            one_way: false,
            visit: None,
            texts: Some(Box::new([
                String::new(),
                String::new(),
                format!("teleport {number}"),
                String::new(),
            ])),
        });
        let teleports = vec![Source::Rows { label: "teleports".into(), rows: rows.collect() }];
        let scene = scene_of(
            Settings { y_up: true, ..Settings::default() },
            Supplied { teleports, ..Supplied::default() },
        )?;
        let [start, goal] = [0, 1].map(|end| scene.place_at(self.0[end].map(f64::from), ""));
        itinerary(&scene.route(start?, goal?, &[])?.expect("walking is always possible"), &scene)
    }
}

impl fmt::Display for Trip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0[..2].iter().try_for_each(|[x, y]| writeln!(f, "{x} {y}"))?;
        self.links().iter().try_for_each(|[[x1, y1], [x2, y2]]| writeln!(f, "{x1} {y1} {x2} {y2}"))
    }
}
