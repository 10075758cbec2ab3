use super::lengths::{Lengths, ROUNDING, are_whole};
use crate::limits::room;

/// A table this small is never evened out, as Held–Karp claims no tolerance at all.
pub(in crate::order) const MOST_SITES_KEPT_AS_GIVEN: usize = 14;

/// Every length, written out.
#[derive(Clone)]
pub(crate) struct Table {
    size: usize,
    lengths: Vec<f64>,
    per_cost: f64,
    whole: bool,
    directed: bool,
    shortest: bool,
}

impl Table {
    /// `lengths` come row by row, and `per_cost` is the length that costs 1. O(size²).
    pub fn new(size: usize, mut lengths: Vec<f64>, per_cost: f64) -> Self {
        let whole = are_whole(&lengths);
        // A route and its reverse add up the same lengths in another order, and may differ by that alone.
        let rounding = if whole || size <= MOST_SITES_KEPT_AS_GIVEN { 0.0 } else { ROUNDING };
        let directed = mirrored_entries(size).any(|[there, back]| {
            let (there, back) = (lengths[there], lengths[back]);
            there != back && (there - back).abs() > rounding * there.min(back)
        });
        if !directed && rounding > 0.0 {
            for [there, back] in mirrored_entries(size) {
                let least = lengths[there].min(lengths[back]);
                (lengths[there], lengths[back]) = (least, least);
            }
        }
        Self { size, lengths, per_cost, whole, directed, shortest: false }
    }

    /// Lengths that are costs, and stay as they are to the last digit.
    pub fn as_given(size: usize, lengths: Vec<f64>) -> Self {
        let directed = mirrored_entries(size).any(|[there, back]| lengths[there] != lengths[back]);
        Self { size, whole: are_whole(&lengths), lengths, per_cost: 1.0, directed, shortest: false }
    }

    /// Says that each length is that of a shortest way, so that none is beaten by a detour.
    pub fn of_shortest_ways(self) -> Self {
        Self { shortest: true, ..self }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The lengths from one site.
    pub(super) fn row(&self, from: usize) -> &[f64] {
        &self.lengths[from * self.size..][..self.size]
    }
}

/// Each entry below the diagonal with its mirror image, a few rows at a time so that both stay in cache.
fn mirrored_entries(size: usize) -> impl Iterator<Item = [usize; 2]> {
    const ROWS: usize = 16;
    (0..size).step_by(ROWS).flat_map(move |top| {
        let bottom = size.min(top + ROWS);
        (0..bottom).flat_map(move |column| {
            (top.max(column + 1)..bottom).map(move |row| [row * size + column, column * size + row])
        })
    })
}

impl Lengths for Table {
    type Spot = u32;

    #[inline(always)]
    fn length(&self, from: usize, to: usize) -> f64 {
        self.lengths[from * self.size + to]
    }

    fn fill_row(&self, from: usize, row: &mut [f64]) {
        row.copy_from_slice(&self.row(from)[..row.len()]);
    }

    fn spot(&self, site: usize) -> u32 {
        site as u32
    }

    /// Reads one half only, which is kinder to the cache.
    #[inline(always)]
    fn between_spots(&self, a: u32, b: u32) -> f64 {
        self.length(a.min(b) as usize, a.max(b) as usize)
    }

    fn per_cost(&self) -> f64 {
        self.per_cost
    }

    fn is_whole(&self) -> bool {
        self.whole
    }

    fn loss_by_skipping(&self) -> Option<f64> {
        self.shortest.then_some(0.0)
    }

    fn is_directed(&self) -> bool {
        self.directed
    }

    /// A target that can reach fewer others cannot come earlier.
    fn stages(&self, targets: usize) -> Vec<usize> {
        let out_of_reach = |row: &[f64]| row.iter().filter(|length| length.is_infinite()).count();
        (0..targets).map(|target| out_of_reach(&self.row(target)[..targets])).collect()
    }

    fn layout(&self, targets: usize) -> Vec<u32> {
        (0..targets as u32).collect()
    }

    /// Always on to the nearest.
    fn shorten(&self, mut here: Option<usize>, stage: &mut [usize]) {
        for done in 0..stage.len() {
            if let Some(row) = here.map(|here| self.row(here)) {
                let nearest = (done..stage.len()).min_by_key(|&place| row[stage[place]].to_bits());
                stage.swap(done, nearest.expect("one is left"));
            }
            here = Some(stage[done]);
        }
    }

    fn dearest_arrivals(&self, origins: impl Iterator<Item = usize>) -> Vec<f64> {
        let mut dearest = vec![0.0_f64; self.size];
        for row in origins.map(|from| self.row(from)) {
            dearest.iter_mut().zip(row).for_each(|(dearest, &length)| *dearest = dearest.max(length));
        }
        dearest
    }

    /// The mean of both ways, if there is room for a second table.
    fn without_directions(&self) -> Option<Self> {
        // A pair with no way back is dear, so that the order crosses from stage to stage just once.
        let dear = 4.0 * self.lengths.iter().copied().filter(|length| length.is_finite()).fold(0.0, f64::max);
        let mut lengths = room::for_items(self.lengths.len())?;
        lengths.resize(self.lengths.len(), 0.0);
        for [there, back] in mirrored_entries(self.size) {
            let mean = (self.lengths[there].min(dear) + self.lengths[back].min(dear)) / 2.0;
            (lengths[there], lengths[back]) = (mean, mean);
        }
        Some(Self { lengths, whole: false, directed: false, ..*self })
    }
}
