/// Which entries an explicit matrix lists, row by row. Listing one triangle by columns is listing the other by rows.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub below: bool,
    pub diagonal: bool,
    pub above: bool,
}

impl Listing {
    pub fn entries(self, size: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..size).flat_map(move |row| {
            let first = if self.below { 0 } else { row + usize::from(!self.diagonal) };
            let end = if self.above { size } else { row + usize::from(self.diagonal) };
            (first..end).map(move |column| (row, column))
        })
    }

    /// How many entries come before the one at `row`, `row`, in a listing that has the diagonal.
    pub fn place_of_diagonal(self, row: usize, size: usize) -> usize {
        let triangle = row * (row + 1) / 2;
        row + usize::from(self.below) * triangle + usize::from(self.above) * (row * size - triangle)
    }

    pub fn count(self, size: usize) -> usize {
        (usize::from(self.below) + usize::from(self.above)) * (size * (size - 1) / 2)
            + usize::from(self.diagonal) * size
    }
}
