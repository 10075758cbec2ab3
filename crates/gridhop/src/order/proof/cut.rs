use super::support::Support;

/// Every tour crosses the borders of `sets` at least `crossings` times in all.
/// One set is a subtour cut; a handle and an odd number of teeth are a comb.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cut {
    /// Each in order. None holds the hub.
    pub sets: Vec<Vec<u32>>,
    pub crossings: u32,
}

/// A cut must be violated by this much to be worth a row.
pub(super) const LEAST_VIOLATION: f64 = 1e-3;

impl Cut {
    /// `None` unless the set leaves out some of the `terminals`, and has some.
    pub fn subtour(mut set: Vec<u32>, terminals: usize) -> Option<Self> {
        set.sort_unstable();
        (1..terminals).contains(&set.len()).then(|| Self { sets: vec![set], crossings: 2 })
    }

    /// `None` unless the sets are a comb, so that no slip in finding them can spoil a proof.
    pub fn comb(mut handle: Vec<u32>, mut teeth: Vec<Vec<u32>>) -> Option<Self> {
        handle.sort_unstable();
        teeth.iter_mut().for_each(|tooth| tooth.sort_unstable());
        teeth.sort();
        let mut all = teeth.concat();
        all.sort_unstable();
        let straddles = |tooth: &Vec<u32>| {
            (1..tooth.len())
                .contains(&tooth.iter().filter(|member| handle.binary_search(member).is_ok()).count())
        };
        let is_comb = teeth.len() >= 3
            && teeth.len() % 2 == 1
            && all.windows(2).all(|pair| pair[0] != pair[1])
            && teeth.iter().all(straddles);
        let crossings = 3 * teeth.len() as u32 + 1;
        teeth.insert(0, handle);
        is_comb.then_some(Self { sets: teeth, crossings })
    }

    /// By how much the solution falls short. `marks` is all false, before and after.
    pub fn violation(&self, support: &Support, marks: &mut [bool]) -> f64 {
        let mut crossed = 0.0;
        for set in &self.sets {
            set.iter().for_each(|&member| marks[member as usize] = true);
            for &member in set {
                crossed += support
                    .at(member)
                    .iter()
                    .map(|&(other, value)| if marks[other as usize] { 0.0 } else { value })
                    .sum::<f64>();
            }
            set.iter().for_each(|&member| marks[member as usize] = false);
        }
        f64::from(self.crossings) - crossed
    }

    pub fn size(&self) -> usize {
        self.sets.iter().map(Vec::len).sum()
    }
}
