//! Random rules about the order of the targets and their stays, in a form that tests can read.

use gridhop::TourRules;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use super::choices::Choices;

#[derive(Debug, Default)]
pub struct OrderRules {
    /// The later targets, and the earlier ones.
    pub gates: Vec<[Vec<usize>; 2]>,
    pub first: Vec<usize>,
    pub in_order: bool,
    /// For each target.
    pub stays: Vec<f64>,
    pub choices: Choices,
}

impl OrderRules {
    pub fn none(targets: usize) -> Self {
        Self { stays: vec![0.0; targets], ..Self::default() }
    }

    /// Each kind of rule now and then. They have no circle, as all agree with one hidden order.
    pub fn random(targets: usize, rng: &mut Xoshiro256PlusPlus) -> Self {
        let mut rules = Self { in_order: rng.random_bool(0.15), ..Self::none(targets) };
        let mut hidden: Vec<_> = (0..targets).collect();
        if !rules.in_order {
            hidden.shuffle(rng);
        }
        if targets > 1 && rng.random_bool(0.5) {
            for _ in 0..rng.random_range(1..=targets) {
                // The target at the cut can be on both sides, as a tag can match the row that names it.
                let cut = rng.random_range(0..targets);
                let some = |side: &[usize]| {
                    let count = *[1, 1, 1, 2, 4].choose(rng).unwrap();
                    (0..count).map(|_| *side.choose(rng).unwrap()).collect()
                };
                rules.gates.push([&hidden[cut..], &hidden[..=cut]].map(some));
            }
        }
        if rng.random_bool(0.2) {
            rules.first = hidden[..rng.random_range(0..=targets)].to_vec();
        }
        if rng.random_bool(0.4) {
            rules.stays.fill_with(|| *[0.0, 0.0, 4.0, 70.0].choose(rng).unwrap());
        }
        rules
    }

    /// Deals the targets into so many chains, each of which is visited in order.
    pub fn chains(targets: usize, chains: usize) -> Self {
        let gates = (chains..targets).map(|later| [vec![later], vec![later - chains]]).collect();
        Self { gates, ..Self::none(targets) }
    }

    pub fn to_rules(&self) -> TourRules {
        let mut rules = TourRules::new();
        self.gates.iter().for_each(|[later, earlier]| _ = rules.after(later.clone(), earlier.clone()));
        rules.first(self.first.clone());
        for (target, &stay) in self.stays.iter().enumerate().filter(|&(_, &stay)| stay > 0.0) {
            rules.stay(target, stay);
        }
        if self.in_order {
            rules.in_order();
        }
        self.choices.add_to(&mut rules);
        rules
    }

    /// Whether one rule by itself puts a target before another.
    pub fn puts_before(&self, a: usize, b: usize) -> bool {
        let by_gate = self.gates.iter().any(|[later, earlier]| earlier.contains(&a) && later.contains(&b));
        let by_first = self.first.contains(&a) && !self.first.contains(&b);
        a != b && (by_gate || by_first || self.in_order && a < b)
    }

    /// Whether a chain of rules does.
    pub fn lead_from(&self, a: usize, b: usize) -> bool {
        let (mut seen, mut waiting) = (vec![false; self.stays.len()], vec![a]);
        while let Some(earlier) = waiting.pop() {
            let later = (0..self.stays.len()).filter(|&later| self.puts_before(earlier, later));
            waiting.extend(later.filter(|&later| !std::mem::replace(&mut seen[later], true)));
        }
        seen[b]
    }

    /// Whether `order` has the targets that it should, once each, and none too early.
    pub fn allow(&self, order: &[usize]) -> bool {
        let is_early =
            |place: usize| order[place..].iter().any(|&other| self.puts_before(other, order[place]));
        let has_its_needs = |target: &usize| {
            let needs =
                self.gates.iter().filter(|[later, _]| later.contains(target)).map(|[_, earlier]| earlier);
            let are_akin = |a: usize, b: usize| self.choices.are_akin(a, b);
            needs.into_iter().all(|earlier| {
                let is_met_by = |one: usize, made: &usize| earlier.contains(made) && are_akin(one, *made);
                earlier
                    .iter()
                    .all(|&one| are_akin(one, *target) || order.iter().any(|made| is_met_by(one, made)))
            })
        };
        self.choices.allow(order, self.stays.len())
            && order.iter().all(has_its_needs)
            && !(0..order.len()).any(is_early)
    }
}
