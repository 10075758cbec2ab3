//! The costs of a map's cells to and from their stored form.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gridhop::Map;

use super::stored::StoredCosts;
use crate::error::{Error, Result};

pub(super) fn store_costs(layer: u32, map: &Map) -> StoredCosts {
    let cells = || (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| map.cost(x, y)));
    let mut costs = Vec::new();
    let kind_of = |cost: f64| {
        let kind = costs.iter().position(|&known| known == cost).unwrap_or(costs.len());
        costs.extend((kind == costs.len()).then_some(cost));
        u8::try_from(kind).ok()
    };
    let kinds: Option<Vec<_>> = cells().map(kind_of).collect();
    let bytes: Vec<_> = match kinds {
        Some(_) => costs.into_iter().flat_map(f64::to_le_bytes).collect(),
        None => cells().flat_map(f64::to_le_bytes).collect(),
    };
    StoredCosts { layer, costs: STANDARD.encode(bytes), kinds: kinds.map(|kinds| STANDARD.encode(kinds)) }
}

pub(super) fn restore_costs(stored: &StoredCosts, [width, height]: [usize; 2]) -> Result<Map> {
    let damaged = || Error::invalid("the saved world is damaged: a map's costs cannot be read");
    let decode = |text: &str| STANDARD.decode(text).map_err(|_| damaged());
    let costs: Vec<_> =
        decode(&stored.costs)?.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
    Ok(match &stored.kinds {
        Some(kinds) => Map::from_kinds(width, height, decode(kinds)?, &costs),
        None if width.checked_mul(height) != Some(costs.len()) => return Err(damaged()),
        None => Map::from_costs(width, height, |x, y| costs[y * width + x]),
    }?)
}
