//! Baekjoon 25585: the least time in which diagonal steps visit every target on a board.

use std::fmt;

use gridhop::{Ends, Map, Moves, Planner, TourOptions, World, textbook};
use gridhop_formats::read::Text;
use gridhop_formats::{Error, Result, Settings, Silent, Supplied, TourProblem};

use super::case::{Case, Cell, Method, point};
use super::explanation::{itinerary, scene_of};
use super::numbers::Numbers;

/// Cells are a column and a row, from 0.
#[derive(Clone, Debug)]
pub struct Board {
    pub size: i32,
    pub mover: Cell,
    pub targets: Vec<Cell>,
}

impl Board {
    pub const LARGEST: i32 = 100;
    pub const MOST_TARGETS: usize = 10;

    /// The board's edge never lengthens a walk, as a zigzag can bend either way. So this is open ground.
    pub fn least_time(&self, method: Method) -> Result<Option<f64>> {
        let (world, mover) = (World::builder(Moves::Diagonal).build()?, point(self.mover));
        let targets: Vec<_> = self.targets.iter().copied().map(point).collect();
        Ok(match method {
            Method::Planner => {
                let tour =
                    Planner::new(world).tour(&targets, Ends::free().starting_at(mover), exhaustive())?;
                tour.ok().map(|tour| tour.cost())
            }
            Method::Backtracking => textbook::backtracking(&world, mover, &targets)?,
            _ => return Err(Error::invalid("that --method is for teleport3; eighty-six has backtracking")),
        })
    }
}

fn exhaustive() -> TourOptions<'static> {
    TourOptions::new().no_time_limit().threads(1)
}

impl Case for Board {
    fn read(text: Text) -> Result<Self> {
        let mut numbers = Numbers::read(text, 1 + Self::LARGEST.pow(2) as usize)?;
        let size = numbers.next("N", 1..=Self::LARGEST)?;
        let (mut mover, mut targets) = (None, Vec::new());
        for cell @ [column, row] in (0..size).flat_map(|row| (0..size).map(move |column| [column, row])) {
            let name = format_args!("the cell in row {}, column {}", row + 1, column + 1);
            match numbers.next(name, 0..=2)? {
                1 if targets.len() == Self::MOST_TARGETS => {
                    return Err(numbers.blame(Error::limit(format!(
                        "{name} is a 1, and so one target more than the limit of {}",
                        Self::MOST_TARGETS
                    ))));
                }
                1 => targets.push(cell),
                2 if mover.is_some() => {
                    return Err(numbers.blame(Error::invalid(format!(
                        "{name} is a second 2, but there is one mover; targets are 1"
                    ))));
                }
                2 => mover = Some(cell),
                _ => {}
            }
        }
        numbers.finish()?;
        Ok(Self {
            size,
            mover: mover
                .ok_or_else(|| numbers.blame(Error::invalid("the board has no mover: no cell is 2")))?,
            targets,
        })
    }

    fn answer(&self, method: Method) -> Result<String> {
        Ok(self.least_time(method)?.map_or_else(|| "Shorei\n".into(), |time| format!("Undertaker\n{time}\n")))
    }

    fn explanation(&self) -> Result<String> {
        const LEGEND: &str = "Cells are column,row, counted from 0 at the top left.\n";
        let is_cut_off =
            |&&target: &&Cell| Moves::Diagonal.distance(point(self.mover), point(target)).is_none();
        if let Some(&target) = self.targets.iter().find(is_cut_off) {
            return Ok(format!(
                "{LEGEND}The target at {} is on the other colour from the mover at {}: \
                 a diagonal step never changes whether column + row is even.\n",
                point(target),
                point(self.mover)
            ));
        }
        // With the board as a map, the walks stay on it.
        let maps = vec![(String::new(), Map::from_fn(self.size as usize, self.size as usize, |_, _| false)?)];
        let settings = Settings { moves: Some(Moves::Diagonal), ..Settings::default() };
        let scene = scene_of(settings, Supplied { maps, ..Supplied::default() })?;
        let place = |cell: &Cell| scene.place_at(cell.map(f64::from), "");
        let targets = self.targets.iter().map(place).collect::<Result<Vec<_>>>()?;
        let plan =
            scene.tour(&TourProblem::starting_at(place(&self.mover)?, targets), exhaustive(), &Silent)?;
        Ok(LEGEND.to_owned() + &itinerary(&plan.expect("every target is on the mover's colour"), &scene)?)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.size)?;
        (0..self.size).try_for_each(|row| {
            let mark = |cell: Cell| {
                if cell == self.mover { "2" } else { ["0", "1"][usize::from(self.targets.contains(&cell))] }
            };
            writeln!(f, "{}", (0..self.size).map(|column| mark([column, row])).collect::<Vec<_>>().join(" "))
        })
    }
}
