use std::ops::{Index, Range};

/// Many short lists in one piece of memory.
#[derive(Clone, Default)]
pub(in crate::order) struct Lists<T> {
    firsts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Each item comes with the number of its list, which keeps the order.
    pub fn new(count: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut lists = Self::default();
        lists.fill(count, items);
        lists
    }

    /// The same in the memory that is there.
    pub fn fill(&mut self, count: usize, items: impl Iterator<Item = (u32, T)> + Clone) {
        self.firsts.clear();
        self.firsts.resize(count + 2, 0);
        let firsts = &mut self.firsts[..];
        items.clone().for_each(|(list, _)| firsts[list as usize + 2] += 1);
        let mut sum = 0;
        for first in firsts.iter_mut() {
            sum += *first;
            *first = sum;
        }
        self.items.resize(sum as usize, T::default());
        let stored = &mut self.items[..];
        items.for_each(|(list, item)| {
            stored[firsts[list as usize + 1] as usize] = item;
            firsts[list as usize + 1] += 1;
        });
        self.firsts.pop();
    }

    pub fn count(&self) -> usize {
        self.firsts.len().saturating_sub(1)
    }

    pub fn all(&self) -> &[T] {
        &self.items
    }

    /// The items of several lists in a row.
    #[inline(always)]
    pub fn span(&self, lists: Range<usize>) -> &[T] {
        &self.items[self.firsts[lists.start] as usize..self.firsts[lists.end] as usize]
    }
}

impl<T: Copy + Default> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        self.span(list..list + 1)
    }
}
