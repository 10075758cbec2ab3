//! Vectors to solve for, and the triangular solves that act on them.
//!
//! A solve that reaches few places follows a bit for each. One that reaches many does better to run through
//! all entries without a branch.

use super::lists::Lists;

/// A sparse vector's entry: an index and a value.
pub(in crate::order) type Entry = (u32, f64);

pub(super) const TINY: f64 = 1e-13;

/// `N` vectors side by side, which are solved for about the price of one.
#[derive(Default)]
pub(super) struct Vector<const N: usize> {
    pub values: Vec<[f64; N]>,
    /// Unless it is dense, a bit for each place that may not be 0.
    marks: Vec<u64>,
    is_dense: bool,
}

impl<const N: usize> Vector<N> {
    /// Makes it 0.
    pub fn reset(&mut self, len: usize, is_dense: bool) {
        if self.is_dense {
            self.values.clear();
        } else {
            for_each_bit(&self.marks, |place| self.values[place] = [0.0; N]);
        }
        self.values.resize(len, [0.0; N]);
        self.marks.clear();
        self.marks.resize(len.div_ceil(64), 0);
        self.is_dense = is_dense;
    }

    #[inline(always)]
    pub fn at(&mut self, place: usize) -> &mut [f64; N] {
        self.marks[place / 64] |= 1 << (place % 64);
        &mut self.values[place]
    }

    #[inline(always)]
    pub fn subtract(&mut self, entries: &[Entry], times: [f64; N]) {
        if self.is_dense {
            entries.iter().for_each(|&(to, factor)| subtract(&mut self.values[to as usize], factor, times));
        } else if !is_tiny(times) {
            entries.iter().for_each(|&(to, factor)| subtract(self.at(to as usize), factor, times));
        }
    }

    #[inline(always)]
    pub fn subtract_product(&self, mut from: [f64; N], entries: &[Entry]) -> [f64; N] {
        let (pairs, rest) = entries.as_chunks();
        let mut other = [0.0; N];
        for &[first, second] in pairs {
            subtract(&mut from, first.1, self.values[first.0 as usize]);
            subtract(&mut other, second.1, self.values[second.0 as usize]);
        }
        rest.iter().for_each(|&(place, factor)| subtract(&mut from, factor, self.values[place as usize]));
        std::array::from_fn(|lane| from[lane] + other[lane])
    }

    /// A value that is as good as 0 leaves the place unmarked.
    #[inline(always)]
    pub fn set(&mut self, place: usize, value: [f64; N]) {
        *if is_tiny(value) { &mut self.values[place] } else { self.at(place) } =
            if is_tiny(value) { [0.0; N] } else { value };
    }

    #[inline(always)]
    pub fn scale(&mut self, factors: &[f64]) {
        let scale = |value: &mut [f64; N], factor: f64| *value = value.map(|lane| lane * factor);
        if self.is_dense {
            self.values.iter_mut().zip(factors).for_each(|(value, &factor)| scale(value, factor));
        } else {
            for_each_bit(&self.marks, |place| scale(&mut self.values[place], factors[place]));
        }
    }

    /// The first vector's entries that are larger than `least`. `buffer` is only room for them.
    #[inline(always)]
    pub fn entries<'b>(&self, least: f64, buffer: &'b mut Vec<Entry>) -> &'b [Entry] {
        buffer.resize(self.values.len() + 1, (0, 0.0));
        let (buffer, mut count) = (&mut buffer[..], 0);
        let mut note = |place: usize, value: f64| {
            buffer[count] = (place as u32, value);
            count += usize::from(value.abs() > least);
        };
        if self.is_dense {
            self.values.iter().enumerate().for_each(|(place, value)| note(place, value[0]));
        } else {
            for_each_bit(&self.marks, |place| note(place, self.values[place][0]));
        }
        &buffer[..count]
    }

    /// How many places a solve has had to visit; `None` if it is dense.
    pub fn reach(&self) -> Option<usize> {
        (!self.is_dense).then(|| self.marks.iter().map(|word| word.count_ones() as usize).sum())
    }
}

#[inline(always)]
fn subtract<const N: usize>(from: &mut [f64; N], factor: f64, times: [f64; N]) {
    *from = std::array::from_fn(|lane| from[lane] - factor * times[lane]);
}

#[inline(always)]
fn is_tiny<const N: usize>(value: [f64; N]) -> bool {
    value.iter().map(|lane| lane.abs()).sum::<f64>() <= TINY
}

#[inline(always)]
fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (number, mut word) in words.iter().copied().enumerate() {
        while word != 0 {
            visit(64 * number + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// Takes `factor` times the value at `from` off the value at `to`.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub from: u32,
    pub to: u32,
    pub factor: f64,
}

/// A triangular matrix with ones on its diagonal. Its links all lead to later places if `UP`, else to earlier ones.
#[derive(Default)]
pub(super) struct Triangle<const UP: bool> {
    /// By the places that they come from.
    links: Lists<Link>,
    /// A bit for each place that has links.
    sources: Vec<u64>,
}

impl<const UP: bool> Triangle<UP> {
    pub fn fill(&mut self, size: usize, links: impl Iterator<Item = Link> + Clone) {
        self.links.fill(size, links.map(|link| (link.from, link)));
        self.sources.clear();
        self.sources.resize(size.div_ceil(64), 0);
        (0..size).for_each(|place| {
            self.sources[place / 64] |= u64::from(!self.links[place].is_empty()) << (place % 64)
        });
    }

    pub fn len(&self) -> usize {
        self.links.all().len()
    }

    /// Leaves out the links from the places that have a bit in `skipped`, which may be short.
    pub fn solve<const N: usize>(&self, vector: &mut Vector<N>, skipped: &[u64]) {
        if vector.is_dense {
            return self.solve_dense(&mut vector.values, skipped);
        }
        for step in 0..self.sources.len() {
            let word = if UP { step } else { self.sources.len() - 1 - step };
            let mut open = self.sources[word] & !skipped.get(word).unwrap_or(&0);
            while let bits @ 1.. = vector.marks[word] & open {
                let bit = if UP { bits.trailing_zeros() } else { bits.ilog2() };
                open ^= 1 << bit;
                let from = 64 * word + bit as usize;
                let known = vector.values[from];
                if !is_tiny(known) {
                    for link in &self.links[from] {
                        subtract(vector.at(link.to as usize), link.factor, known);
                    }
                }
            }
        }
    }

    fn solve_dense<const N: usize>(&self, values: &mut [[f64; N]], skipped: &[u64]) {
        let mut follow = |links: &[Link]| {
            let follow = |link: &Link| {
                let known = values[link.from as usize];
                subtract(&mut values[link.to as usize], link.factor, known);
            };
            if UP { links.iter().for_each(follow) } else { links.iter().rev().for_each(follow) }
        };
        let (mut first, mut end) = (0, self.links.count());
        for step in 0..skipped.len() {
            let word = if UP { step } else { skipped.len() - 1 - step };
            let mut bits = skipped[word];
            while bits != 0 {
                let bit = if UP { bits.trailing_zeros() } else { bits.ilog2() };
                bits ^= 1 << bit;
                let place = 64 * word + bit as usize;
                follow(self.links.span(if UP { first..place } else { place + 1..end }));
                (first, end) = if UP { (place + 1, end) } else { (first, place) };
            }
        }
        follow(self.links.span(first..end));
    }
}
