//! What shortcuts stand for. Where a hop has its teleport, a shortcut has a key to this table.

use std::hint::select_unpredictable;

use crate::route::index::{Trail, WALK};

/// The bit that a key has, and the one that says that the shortcut is taken backward. [`WALK`] has both.
const KEY: u32 = 1 << 30;
const AGAINST: u32 = 1 << 31;

/// Two hops, each by its teleport or key.
#[derive(Clone, Copy)]
struct Shortcut {
    first: u32,
    middle: u32,
    second: u32,
}

#[derive(Default)]
pub(in crate::route) struct Shortcuts(Vec<Shortcut>);

#[inline(always)]
fn is_key(teleport: u32) -> bool {
    (KEY..WALK).contains(&teleport)
}

/// The teleport or key of a hop that is taken backward, as it can be where all ways lead back too.
#[inline(always)]
pub(super) fn against(teleport: u32) -> u32 {
    select_unpredictable(is_key(teleport), teleport ^ AGAINST, teleport)
}

impl Shortcuts {
    /// Returns its key.
    pub(super) fn add(&mut self, first: u32, middle: u32, second: u32) -> u32 {
        self.0.push(Shortcut { first, middle, second });
        KEY + self.0.len() as u32 - 1
    }

    /// Replaces those in a trail by what they stand for. It takes a whole level at a time, without branches, so that the
    /// misses in the cache overlap.
    pub fn unfold(&self, trail: &mut Trail, spare: &mut Trail) {
        while !self.0.is_empty() && trail.iter().any(|&(_, teleport)| is_key(teleport)) {
            spare.clone_from(trail);
            trail.resize(2 * spare.len(), (0, WALK));
            let mut len = 0;
            for &(head, teleport) in &*spare {
                let number = select_unpredictable(is_key(teleport), teleport % KEY, 0);
                let Shortcut { first, middle, second } = self.0[number as usize];
                let [first, second] =
                    select_unpredictable(teleport < AGAINST, [first, second], [second, first].map(against));
                trail[len] = (middle, first);
                len += usize::from(is_key(teleport));
                trail[len] = (head, select_unpredictable(is_key(teleport), second, teleport));
                len += 1;
            }
            trail.truncate(len);
        }
    }
}
