//! The way from every cell to the nearest of some goals, as arrays.

use gridhop::Cell;

use super::model::Scene;
use super::places::Place;
use crate::error::Result;
use crate::read::array_of;

/// It does not follow later changes.
pub struct Field {
    field: gridhop::Field,
    /// In the order of their layers.
    pub maps: Vec<FieldMap>,
}

/// Where one of a field's maps lies.
#[derive(Clone, Copy)]
pub struct FieldMap {
    /// Its top left cell, which tells its layer.
    pub corner: Cell,
    pub width: usize,
    pub height: usize,
}

impl Scene {
    pub fn field(&self, goals: &[Place], blocked: &[Cell]) -> Result<Field> {
        let field = self.planner().query().blocking(blocked).field(&Place::points(goals))?;
        let maps = self.world().maps().map(|(layer, map)| FieldMap {
            corner: Cell::from(map.origin()).on_layer(layer),
            width: map.width(),
            height: map.height(),
        });
        Ok(Field { field, maps: maps.collect() })
    }
}

impl Field {
    /// For one cell at a time.
    pub fn cells(&self) -> &gridhop::Field {
        &self.field
    }

    /// Row by row, with infinity where there is no way.
    pub fn costs(&self, map: FieldMap) -> Result<Vec<f64>> {
        let costs = self.field.costs(map.corner.layer()).unwrap_or_default();
        array_of(costs.len(), costs.iter().copied())
    }

    /// Row by row, x and y of the cell to go to. At a goal, and where there is no way, that is the cell itself.
    pub fn next_cells<T>(&self, map: FieldMap, number: impl Fn(i64) -> T) -> Result<Vec<T>> {
        array_of(2 * map.area(), self.next(map).flat_map(|cell| [cell.x(), cell.y()].map(&number)))
    }

    /// Row by row, the layer of that cell.
    pub fn next_layers(&self, map: FieldMap) -> Result<Vec<u32>> {
        array_of(map.area(), self.next(map).map(|cell| cell.layer()))
    }

    /// Row by row, the number of the teleport that leads there, or -1.
    pub fn teleports(&self, map: FieldMap) -> Result<Vec<i32>> {
        let teleport = |cell| self.field.teleport(cell).map_or(-1, |number| number as i32);
        array_of(map.area(), map.cells().map(teleport))
    }

    fn next(&self, map: FieldMap) -> impl Iterator<Item = Cell> {
        map.cells().map(|cell| self.field.next(cell).unwrap_or(cell))
    }
}

impl FieldMap {
    fn area(self) -> usize {
        self.width * self.height
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { corner, width, height } = self;
        (corner.y()..corner.y() + height as i64).flat_map(move |y| {
            (corner.x()..corner.x() + width as i64).map(move |x| Cell::new(x, y).on_layer(corner.layer()))
        })
    }
}
