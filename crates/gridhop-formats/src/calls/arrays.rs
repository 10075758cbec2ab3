//! Maps and routes as arrays.

use gridhop::{Leg, Map, Moves, limits};

use crate::error::{Error, Result};
use crate::message::Location;
use crate::read::array_of;
use crate::scene::{Report, Scene};

/// From the cells' `costs`, row by row. Infinity is a wall. An empty `layer` is the unnamed one.
pub fn map_of_costs(layer: &str, [width, height]: [usize; 2], costs: &[f64]) -> Result<Map> {
    if width.checked_mul(height) != Some(costs.len()) {
        let count = costs.len();
        return Err(Error::invalid(format!("a map of {width} x {height} cells cannot have {count} costs")));
    }
    Map::from_costs(width, height, |x, y| costs[y * width + x]).map_err(|error| {
        let location =
            if layer.is_empty() { Location::Label("the map") } else { Location::Layer(layer.into()) };
        Error::from(error).at(location)
    })
}

/// x, y and the layer of [each cell that is entered](gridhop::Legs::cells), in turn. There are none if there is no route.
pub fn cells<T>(report: &Report, scene: Option<&Scene>, number: fn(i64) -> T) -> Result<Vec<T>> {
    let Ok(plan) = report else { return Ok(Vec::new()) };
    if scene.is_some_and(|scene| scene.world().moves() == Moves::Straight) {
        return Err(Error::invalid(
            "straight moves do not go from cell to cell; read the plan's legs instead",
        ));
    }
    // Open ground has room for a walk that no memory could list.
    let span = |leg: Leg| (leg.to().x() - leg.from().x()).abs().max((leg.to().y() - leg.from().y()).abs());
    let walks = plan.legs.iter().filter(|leg| !leg.path().is_empty());
    if walks.map(span).sum::<f64>() > limits::REACH_CELLS as f64 {
        return Err(Error::limit(format!(
            "the route has more cells than the limit of {}",
            limits::REACH_CELLS
        )));
    }
    let numbers = plan.legs.cells().flat_map(|cell| [cell.x(), cell.y(), cell.layer().into()]);
    array_of(3 * plan.legs.cells().count(), numbers.map(number))
}
