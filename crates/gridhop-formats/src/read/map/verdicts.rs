//! Remembers what a map's symbols mean, as most maps have only a few.

use super::canvas::Kind;

/// No list of costs is this long.
pub(super) const UNKNOWN: Kind = Kind::MAX;

/// For symbols of up to four bytes. One may push another out, which is then judged again.
pub(super) struct Verdicts(Box<[(u32, Kind); 1024]>);

impl Verdicts {
    pub fn new() -> Self {
        // Each slot begins with a code that belongs in another, so that it fits none.
        let mut slots = Box::new([(0, UNKNOWN); 1024]);
        slots[Self::slot(0)].0 = 1;
        Self(slots)
    }

    #[inline]
    fn slot(code: u32) -> usize {
        (code.wrapping_mul(0x9e37_79b1) >> 22) as usize
    }

    #[inline]
    pub fn kind<E>(&mut self, code: u32, judge: impl FnOnce() -> Result<Kind, E>) -> Result<Kind, E> {
        let entry = &mut self.0[Self::slot(code)];
        if entry.0 != code {
            *entry = (code, judge()?);
        }
        Ok(entry.1)
    }
}

/// For symbols of one byte, a row at a time.
pub(super) struct ByteVerdicts([Kind; 256]);

impl ByteVerdicts {
    pub fn new() -> Self {
        Self([UNKNOWN; 256])
    }

    pub fn known(&self, byte: u8) -> Option<Kind> {
        Some(self.0[usize::from(byte)]).filter(|&kind| kind != UNKNOWN)
    }

    /// Replaces `kinds`. `judge` gets the place in `row` at which a byte is first seen.
    pub fn translate<E>(
        &mut self,
        row: &[u8],
        kinds: &mut Vec<Kind>,
        mut judge: impl FnMut(usize) -> Result<Kind, E>,
    ) -> Result<(), E> {
        kinds.clear();
        kinds.extend(row.iter().map(|&byte| self.0[usize::from(byte)]));
        if kinds.contains(&UNKNOWN) {
            for (x, &byte) in row.iter().enumerate() {
                kinds[x] = self.known(byte).map_or_else(|| judge(x), Ok)?;
                self.0[usize::from(byte)] = kinds[x];
            }
        }
        Ok(())
    }
}
