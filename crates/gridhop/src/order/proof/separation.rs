//! Finds cuts that a solution violates: subtours, old cuts and their relatives, and new ones from dominoes.
//!
//! Each search is an errand with a seed of its own, so what a round finds does not depend on who does it.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use rand::RngExt;

use super::cut::Cut;
use super::errands::Errands;
use super::harvest::{Harvest, Violated};
use super::support::Support;
use super::{parity, subtours};
use crate::order::clock::Clock;
use crate::random::{Random, seeded};

/// A solution to cut off.
pub(super) struct Request {
    pub support: Support,
    /// The cuts with dominoes that hold it in place.
    pub binding: Vec<Arc<Cut>>,
    /// Those that have left the programme since the last request, after they had been of use.
    pub retired: Vec<Arc<Cut>>,
    /// With 0, only subtours are sought.
    pub effort: usize,
}

/// The searches that are under way for one solution.
pub(super) struct Round {
    harvest: Harvest,
    binding: Vec<Arc<Cut>>,
    /// 0 once the searches for more than subtours have begun.
    effort: usize,
    subtours: Receiver<Vec<Violated>>,
    others: Vec<Receiver<Vec<Violated>>>,
}

pub(super) struct Separator<'a> {
    errands: &'a Errands,
    /// Retired cuts, the oldest first.
    pool: VecDeque<Arc<Cut>>,
    /// The most cuts of this round. More would mostly stand in for each other, which matters once solves are dear.
    most: usize,
    /// Whether the last round was full of subtours. Other cuts are then not worth seeking yet.
    falls_apart: bool,
    random: Random,
}

impl<'a> Separator<'a> {
    pub fn new(errands: &'a Errands, seed: u64) -> Self {
        let (pool, random) = (VecDeque::new(), seeded(seed));
        Self { errands, pool, most: 0, falls_apart: true, random }
    }

    /// Ends any round that is not finished.
    pub fn begin(
        &mut self,
        Request { support, binding, retired, effort }: Request,
        clock: &mut Clock,
    ) -> Round {
        self.errands.withdraw_all();
        self.pool.extend(retired);
        self.pool.drain(..self.pool.len().saturating_sub(1000 + 2 * support.terminals()));
        self.most = 30 + support.terminals() / (4 * effort.clamp(1, 3));
        let harvest = Harvest::new(support, &mut self.random, clock);
        let (effort, others) = if self.falls_apart {
            (effort, Vec::new())
        } else {
            (0, self.seek_others(&harvest, &binding, effort))
        };
        let subtours = self.post(&harvest, |harvest, _, clock| {
            subtours::find(&harvest.support, clock)
                .into_iter()
                .for_each(|cut| harvest.offer(Arc::new(cut), clock));
        });
        Round { harvest, binding, effort, subtours, others }
    }

    /// The best first. If a subtour cut is violated, there is at least one.
    pub fn finish(&mut self, mut round: Round, clock: &mut Clock) -> Vec<Arc<Cut>> {
        let receive = |receiver: Receiver<_>| receiver.recv().expect("no thread panics");
        self.errands.run(clock);
        let mut found: Vec<Violated> = receive(round.subtours);
        self.falls_apart = found.len() > 30 + round.harvest.support.terminals() / 12;
        if !self.falls_apart {
            round.others.extend(self.seek_others(&round.harvest, &round.binding, round.effort));
            self.errands.run(clock);
        }
        found.extend(round.others.into_iter().flat_map(receive));
        found.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut signatures = HashSet::new();
        found.retain(|violated| signatures.insert(violated.signature));
        found.truncate(self.most);
        let chosen: HashSet<_> = found.iter().map(|violated| Arc::as_ptr(&violated.cut)).collect();
        self.pool.retain(|cut| !chosen.contains(&Arc::as_ptr(cut)));
        found.into_iter().map(|violated| violated.cut).collect()
    }

    /// The longest errand goes first.
    fn seek_others(
        &mut self,
        harvest: &Harvest,
        binding: &[Arc<Cut>],
        effort: usize,
    ) -> Vec<Receiver<Vec<Violated>>> {
        const CUTS_IN_AN_ERRAND: usize = 100;
        if effort == 0 {
            return Vec::new();
        }
        let (most, pool) = (self.most, Vec::from(self.pool.clone()));
        let fresh = self.post(harvest, move |harvest, random, clock| {
            let cuts = parity::find(&harvest.support.shrunk(), effort, most, random, clock);
            harvest.tighten(&cuts.into_iter().map(Arc::new).collect::<Vec<_>>(), random, clock);
        });
        let mut others = vec![fresh, self.post(harvest, move |harvest, _, clock| harvest.sift(&pool, clock))];
        for cuts in binding.chunks(CUTS_IN_AN_ERRAND).map(<[_]>::to_vec) {
            others.push(
                self.post(harvest, move |harvest, random, clock| harvest.tighten(&cuts, random, clock)),
            );
        }
        others
    }

    fn post(
        &mut self,
        harvest: &Harvest,
        search: impl FnOnce(&mut Harvest, &mut Random, &mut Clock) + Send + 'static,
    ) -> Receiver<Vec<Violated>> {
        let (mut harvest, mut random) = (harvest.clone(), seeded(self.random.random()));
        self.errands.post(move |clock| {
            search(&mut harvest, &mut random, clock);
            harvest.found
        })
    }
}
