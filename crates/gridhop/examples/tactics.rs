//! A few turns of a tactics game: two knights hunt a thief through a marsh with a door and a portal.
//!
//! Run it with `cargo run --example tactics`.

use std::collections::HashMap;
use std::error::Error;

use gridhop::{Cell, Map, Moves, Planner, Route, World};

const LEVEL: [&str; 7] = [
    "......#.........TT....",
    ".TT...#..~~~~...TT....",
    ".TT......~~~~~........",
    "......#..~~~~~..####..",
    "..~~..#...~~~......#..",
    "..~~..#...........O#..",
    "O.....#....TTT........",
];
const DOOR: Cell = Cell::new(6, 2);
const PORTAL: [Cell; 2] = [Cell::new(0, 6), Cell::new(18, 5)];
/// What a unit may spend in a turn.
const MOVEMENT: f64 = 6.0;

fn load() -> Result<(Planner, usize), Box<dyn Error>> {
    let map = Map::from_costs(LEVEL[0].len(), LEVEL.len(), |x, y| match LEVEL[y].as_bytes()[x] {
        b'#' => Map::WALL,
        b'T' => 2.0,
        b'~' => 4.0,
        _ => 1.0,
    })?;
    let mut builder = World::builder(Moves::Orthogonal);
    let portal = builder.map(0, map)?.link(PORTAL[0], PORTAL[1], 2.0)?.last_teleport().ok_or("no portal")?;
    let mut planner = Planner::new(builder.build()?);
    // All that takes time is done now, with the door open, and never in the middle of a frame.
    planner.prepare_for_changes();
    planner.set_prepares_by_itself(false);
    Ok((planner, portal))
}

fn draw(units: &[Cell; 3], is_door_open: bool) {
    for (y, row) in LEVEL.iter().enumerate() {
        let letter =
            |(x, ground): (usize, char)| match units.iter().position(|&unit| unit == Cell::from((x, y))) {
                Some(unit) => ['1', '2', '$'][unit],
                None if Cell::from((x, y)) == DOOR && !is_door_open => '+',
                None => ground,
            };
        println!("  {}", row.chars().enumerate().map(letter).collect::<String>());
    }
}

/// Returns the turn in which the thief is caught, if that happens.
fn play() -> Result<Option<usize>, Box<dyn Error>> {
    let (mut planner, portal) = load()?;
    let mut units = [Cell::new(0, 0), Cell::new(4, 1), Cell::new(14, 1)];
    // These keep their memory from turn to turn.
    let (mut route, mut range) = (Route::default(), Vec::new());
    for turn in 1..=12 {
        let (is_door_open, is_portal_on) = (turn >= 3, turn < 4);
        planner.set_cell(DOOR, if is_door_open { 1.0 } else { Map::WALL })?;
        planner.switch_teleport(portal, is_portal_on)?;
        println!("Turn {turn}: the portal is {}", if is_portal_on { "on" } else { "off" });
        draw(&units, is_door_open);

        for knight in 0..2 {
            let query = planner.query().blocking(&units);
            query.reach_into(units[knight], MOVEMENT, &mut range)?;
            // The thief's cell is blocked, so the route ends beside it.
            query.or_closest().route_into(units[knight], units[2], &mut route)??;
            let in_range: HashMap<Cell, f64> = range.iter().copied().collect();
            let stop =
                route.cells().take_while(|cell| in_range.contains_key(cell)).last().unwrap_or(units[knight]);
            println!(
                "  Knight {} has {} cells in range, and goes to {stop} for {}",
                knight + 1,
                range.len(),
                in_range[&stop]
            );
            units[knight] = stop;
            if (stop.x() - units[2].x()).abs() + (stop.y() - units[2].y()).abs() == 1 {
                return Ok(Some(turn));
            }
        }

        // One field tells the way from every cell to the nearer knight. The thief, who is slower, seeks the longest.
        let danger = planner.field(&units[..2])?;
        planner.query().blocking(&units).reach_into(units[2], MOVEMENT / 2.0, &mut range)?;
        let safety = |cell: Cell| danger.cost(cell).unwrap_or(f64::INFINITY);
        units[2] = range
            .iter()
            .map(|&(cell, _)| cell)
            .max_by(|&a, &b| safety(a).total_cmp(&safety(b)))
            .unwrap_or(units[2]);
        println!("  The thief flees to {}", units[2]);
    }
    Ok(None)
}

fn main() -> Result<(), Box<dyn Error>> {
    match play()? {
        Some(turn) => println!("Caught in turn {turn}."),
        None => println!("The thief got away."),
    }
    Ok(())
}

#[test]
fn the_knights_catch_the_thief() {
    assert!(play().unwrap().is_some_and(|turn| turn > 2));
}
