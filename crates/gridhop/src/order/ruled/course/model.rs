use super::choice::{Choice, Worth};
use super::travel::{Stop, Travel};
use crate::order::precedence::Precedence;

/// What a search counts for a step that has no way: more than any tour, and finite so that fewer are better.
pub(in crate::order::ruled) const NO_WAY: f64 = 1e60;

/// Something that a tour does, from one site to another. Standing on either unlocks its stops.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub entry: u32,
    pub exit: u32,
    /// Only if the two differ.
    pub is_reversible: bool,
}

impl Visit {
    pub fn at(site: u32) -> Self {
        Self { entry: site, exit: site, is_reversible: false }
    }
}

/// A visit, done forwards or backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Passage(pub(in crate::order::ruled) u32);

impl Passage {
    pub fn new(visit: usize, is_backwards: bool) -> Self {
        Self(2 * visit as u32 + u32::from(is_backwards))
    }

    pub fn through(visit: usize) -> Self {
        Self::new(visit, false)
    }

    #[inline]
    pub fn visit(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn is_backwards(self) -> bool {
        self.0 % 2 == 1
    }
}

/// Visits and their rules. An *order* lists passages from the start to the end, both included.
pub(crate) struct Course<'a> {
    pub travel: Travel<'a>,
    /// The required ones, the optional ones, the start and the end. Those from `targets` on, up to the start, are
    /// *detours*: they only unlock, so they need lengths that obey the triangle inequality, and no gate names them.
    pub visits: Vec<Visit>,
    pub required: usize,
    pub targets: usize,
    /// Without one, all targets are required, and their stays are no part of a length.
    pub choice: Option<Choice>,
    /// Over all the visits.
    pub precedence: Precedence,
    /// The start is free, and the end lies where the first visit begins.
    pub is_loop: bool,
    /// Whether every way, fee and stay is a whole number.
    pub is_whole: bool,
    /// The length that costs 1.
    pub per_cost: f64,
}

impl Course<'_> {
    #[inline]
    pub fn start(&self) -> usize {
        self.visits.len() - 2
    }

    #[inline]
    pub fn end(&self) -> usize {
        self.visits.len() - 1
    }

    #[inline]
    pub fn is_optional(&self, visit: usize) -> bool {
        (self.required..self.start()).contains(&visit)
    }

    #[inline]
    pub fn is_detour(&self, visit: usize) -> bool {
        (self.targets..self.start()).contains(&visit)
    }

    #[inline]
    pub fn stay(&self, visit: usize) -> f64 {
        self.choice.as_ref().map_or(0.0, |choice| choice.stays[visit])
    }

    pub fn has_free_start(&self) -> bool {
        self.visits[self.start()].exit == self.travel.nowhere
    }

    pub fn has_budget(&self) -> bool {
        self.choice.as_ref().is_some_and(|choice| choice.budget.is_some())
    }

    /// No playable order is longer. A budget gets room for rounding, so that a tour's own cost is enough for it.
    pub fn longest_allowed(&self) -> f64 {
        let with_room = |budget: f64| match self.is_whole {
            true => (budget * (1.0 + 2.0 * f64::EPSILON)).floor(),
            false => budget * (1.0 + 5e-13),
        };
        self.choice
            .as_ref()
            .and_then(|choice| choice.budget)
            .map_or(NO_WAY, with_room)
            .min(NO_WAY.next_down())
    }

    /// Whether a loop is as long, and as legal, wherever it begins.
    pub fn may_rotate(&self) -> bool {
        self.is_loop && self.precedence.is_empty() && !self.travel.has_locks()
    }

    pub fn passages(&self, visit: usize) -> impl Iterator<Item = Passage> + Clone + use<> {
        let count = 1 + usize::from(self.visits[visit].is_reversible);
        [false, true].into_iter().take(count).map(move |is_backwards| Passage::new(visit, is_backwards))
    }

    /// The passages with which a best loop may begin. Any other tour does not care, and has the end here.
    pub fn firsts(&self) -> Vec<Passage> {
        if !self.is_loop || self.targets == 0 {
            return vec![Passage::through(self.end())];
        }
        let sure_groups =
            self.choice.iter().filter(|choice| choice.is_one_of_each).flat_map(|choice| &choice.groups);
        let visits: Vec<_> = match sure_groups.min_by_key(|group| group.len()) {
            _ if self.may_rotate() && self.required > 0 => vec![0],
            Some(group) if self.may_rotate() => group.iter().map(|&visit| visit as usize).collect(),
            _ => (0..self.targets).filter(|&visit| self.may_be_first(visit)).collect(),
        };
        visits.into_iter().flat_map(|visit| self.passages(visit)).collect()
    }

    /// Whether no gate puts a required visit before it.
    pub fn may_be_first(&self, visit: usize) -> bool {
        let Precedence { gates, behind, .. } = &self.precedence;
        behind[visit].iter().all(|&gate| gates[gate as usize].earlier[0] as usize >= self.required)
    }

    pub fn may_be_last(&self, visit: usize) -> bool {
        let Precedence { gates, ahead_of, .. } = &self.precedence;
        ahead_of[visit].iter().all(|&gate| gates[gate as usize].later[0] as usize >= self.required)
    }

    /// The other way round, if there is one.
    #[inline]
    pub fn turned(&self, passage: Passage) -> Passage {
        Passage(passage.0 ^ u32::from(self.visits[passage.visit()].is_reversible))
    }

    /// The entry and the exit.
    #[inline]
    pub fn sites(&self, passage: Passage) -> [u32; 2] {
        let Visit { entry, exit, .. } = self.visits[passage.visit()];
        if passage.is_backwards() { [exit, entry] } else { [entry, exit] }
    }

    /// Where the step between two passages begins and ends, in an order whose first visit is `first`.
    #[inline]
    pub fn step_sites(&self, from: Passage, to: Passage, first: Passage) -> [u32; 2] {
        let to = if self.is_loop && to.visit() == self.end() { first } else { to };
        [self.sites(from)[1], self.sites(to)[0]]
    }

    /// That step's length, or [`NO_WAY`]. A tour with a free start begins with a target.
    #[inline]
    pub fn step(&self, from: Passage, to: Passage, first: Passage, has_stood: impl Fn(u32) -> bool) -> f64 {
        let [exit, entry] = self.step_sites(from, to, first);
        if exit == self.travel.nowhere && self.is_detour(to.visit()) {
            return NO_WAY;
        }
        crate::lanes::lesser(self.travel.step(exit, entry, has_stood), NO_WAY)
    }

    /// For each site, the first place in `order` at which the tour stands on it, or `u32::MAX`.
    pub fn first_standings(&self, order: &[Passage]) -> Vec<u32> {
        let mut places = vec![u32::MAX; self.travel.nowhere as usize + 1];
        for (place, &passage) in order.iter().enumerate().rev() {
            self.sites(passage).into_iter().for_each(|site| places[site as usize] = place as u32);
        }
        places
    }

    /// For each step of `order`, the stops at which it lands.
    pub fn rides_of<'o>(&'o self, order: &'o [Passage]) -> impl Iterator<Item = Vec<u32>> + 'o {
        let stood = self.first_standings(order);
        (0..).zip(order.windows(2)).map(move |(place, pair)| {
            let [from, to] = self.step_sites(pair[0], pair[1], order[1]);
            self.travel.rides(from, to, |site| stood[site as usize] <= place).1
        })
    }

    /// For each step of `order` that ends with a ride: its stop, and the passage that unlocked that, or the start.
    pub fn landings_of<'o>(
        &'o self,
        order: &'o [Passage],
    ) -> impl Iterator<Item = Option<(Stop, Passage)>> + 'o {
        let stood = self.first_standings(order);
        self.rides_of(order).map(move |rides| {
            let stop = self.travel.stops[*rides.last()? as usize];
            Some((stop, order[if stop.is_open { 0 } else { stood[stop.site as usize] as usize }]))
        })
    }

    pub fn steps_of<'o>(&'o self, order: &'o [Passage]) -> impl Iterator<Item = f64> + 'o {
        let stood = self.first_standings(order);
        let steps = (0..).zip(order.windows(2));
        steps.map(move |(place, pair)| {
            self.step(pair[0], pair[1], order[1], |site| stood[site as usize] <= place)
        })
    }

    /// With [`NO_WAY`] for each step that has none, and for each thing that the choice calls for and `order` lacks.
    pub fn length_of(&self, order: &[Passage]) -> f64 {
        let steps = self.steps_of(order).fold(0.0, |sum, step| sum + step);
        let Some(choice) = &self.choice else { return steps };
        let mut is_made = vec![false; self.visits.len()];
        order.iter().for_each(|passage| is_made[passage.visit()] = true);
        let stays: f64 = order.iter().map(|passage| choice.stays[passage.visit()]).sum();
        steps + stays + NO_WAY * choice.shortfall(|visit| is_made[visit]) as f64
    }

    pub fn worth_of(&self, order: &[Passage]) -> Worth {
        let visits = order.iter().map(|passage| passage.visit());
        self.choice.as_ref().map_or([0; 2], |choice| choice.worth_of(visits))
    }

    /// Whether `order` has both ends and each required visit, has nothing twice and no two of a group, and obeys the
    /// gates. O(visits + size of the gates).
    pub fn is_obeyed_by(&self, order: &[Passage]) -> bool {
        let mut places = vec![None; self.visits.len()];
        let mut is_filled = vec![false; self.choice.as_ref().map_or(0, |choice| choice.groups.len())];
        let is_sound = order.iter().enumerate().all(|(place, &passage)| {
            let group = self.choice.as_ref().and_then(|choice| choice.group_of(passage.visit()));
            places[passage.visit()].replace(place).is_none()
                && group.is_none_or(|group| !std::mem::replace(&mut is_filled[group], true))
                && self.passages(passage.visit()).any(|allowed| allowed == passage)
        });
        let place_of = |&visit: &u32| places[visit as usize];
        is_sound
            && places[..self.required].iter().all(Option::is_some)
            && places[self.start()..] == [Some(0), order.len().checked_sub(1)]
            && self.precedence.gates.iter().all(|gate| {
                let last_earlier = gate.earlier.iter().filter_map(place_of).max();
                gate.later.iter().filter_map(place_of).all(|place| last_earlier < Some(place))
            })
    }

    /// Whether each visit can be done backwards, or ends where it begins.
    pub fn can_turn_all(&self) -> bool {
        self.visits.iter().all(|visit| visit.entry == visit.exit || visit.is_reversible)
    }

    /// Whether most steps of `order` have ways that are as long when it is turned round.
    pub fn is_mostly_two_way(&self, order: &[Passage]) -> bool {
        let way = |from: Passage, to: Passage| self.travel.way(self.sites(from)[1], self.sites(to)[0]);
        let is_one_way = |pair: &&[Passage]| {
            let (there, back) = (way(pair[0], pair[1]), way(self.turned(pair[1]), self.turned(pair[0])));
            (there - back).abs() > 1e-9 * there.min(back)
        };
        4 * order.windows(2).filter(is_one_way).count() < order.len()
    }

    /// For each site, the visits that stand on it.
    pub fn visitors(&self) -> Vec<Vec<u32>> {
        let mut visitors = vec![Vec::new(); self.travel.nowhere as usize + 1];
        for (number, visit) in (0..).zip(&self.visits[..self.start()]) {
            visitors[visit.entry as usize].push(number);
            visitors[visit.exit as usize].extend((visit.exit != visit.entry).then_some(number));
        }
        visitors
    }
}
