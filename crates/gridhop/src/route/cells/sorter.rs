//! Sorting the cells of a range, which by comparisons alone would take as long as finding them.

use super::tiles::Node;
use crate::lanes::{greater, lesser, rounded};

#[derive(Default)]
pub(super) struct Sorter {
    /// For each bin, how many it holds; later, where they begin.
    firsts: Vec<u32>,
    /// For each item, its bin and its place there.
    seats: Vec<[u32; 2]>,
    sorted: Vec<(f64, Node)>,
}

impl Sorter {
    pub const BYTES_FOR_EACH: usize = 2 * size_of::<u32>() + size_of::<[u32; 2]>() + size_of::<(f64, Node)>();

    /// False if there is not the memory to sort so many.
    pub fn make_room(&mut self, count: usize) -> bool {
        fn hold<T>(list: &mut Vec<T>, count: usize) -> bool {
            list.try_reserve(count.saturating_sub(list.len())).is_ok()
        }
        hold(&mut self.firsts, 2 * count + 1) && hold(&mut self.seats, count) && hold(&mut self.sorted, count)
    }

    /// Deals the items into twice as many bins, and mends the rest by insertion. O(n) if their labels are spread evenly.
    pub fn sort(&mut self, items: &[(f64, Node)]) -> &[(f64, Node)] {
        // The last are about the greatest.
        let most = items.iter().rev().take(64).fold(f64::MIN_POSITIVE, |most, item| greater(item.0, most));
        let bins = 2 * items.len();
        let (last_bin, scale) = (bins as f64, bins as f64 / most);
        self.firsts.clear();
        self.firsts.resize(bins + 1, 0);
        let firsts = &mut self.firsts[..];
        self.seats.clear();
        self.seats.extend(items.iter().map(|item| {
            let bin = rounded(lesser(item.0 * scale, last_bin));
            firsts[bin as usize] += 1;
            [bin, firsts[bin as usize] - 1]
        }));
        firsts.iter_mut().fold(0, |first, count| first + std::mem::replace(count, first));
        self.sorted.resize(items.len(), (0.0, 0));
        let sorted = &mut self.sorted[..];
        for (&item, &[bin, place]) in items.iter().zip(&self.seats) {
            sorted[(firsts[bin as usize] + place) as usize] = item;
        }
        sort_nearly_sorted(&mut self.sorted);
        &self.sorted
    }
}

/// By insertion, for as long as that takes linear time.
fn sort_nearly_sorted(items: &mut [(f64, Node)]) {
    let mut moves_left = 8 * items.len();
    for next in 1..items.len() {
        if items[next - 1].0 <= items[next].0 {
            continue;
        }
        let (item, mut place) = (items[next], next);
        while place > 0 && items[place - 1].0 > item.0 {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
        let Some(left) = moves_left.checked_sub(next - place) else {
            return items.sort_unstable_by_key(|item| item.0.to_bits());
        };
        moves_left = left;
    }
}
