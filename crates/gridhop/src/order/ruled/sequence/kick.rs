//! Random changes that keep the rules, from which the descent may find something better.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::state::Sequence;
use crate::order::ruled::course::{NO_WAY, Passage};
use crate::order::ruled::neighbours::Neighbours;
use crate::random::Random;

pub(super) fn kick(sequence: &mut Sequence, neighbours: &Neighbours, random: &mut Random) {
    let course = sequence.course;
    let visit = random.random_range(0..course.start());
    if course.is_detour(visit) && random.random_bool(0.7) || sequence.place_of(visit).is_none() {
        return toggle_detours(sequence, visit, neighbours, random);
    }
    // A step that has no way is mended first.
    let broken =
        random.random_bool(0.5).then(|| sequence.steps.iter().position(|&step| step >= NO_WAY)).flatten();
    let visit = broken.map_or(visit, |place| sequence.order[place + random.random_range(0..2)].visit());
    shuffle_near(sequence, visit, neighbours, random);
}

/// Moves a few stretches at and after a visit that is in the order.
pub(super) fn shuffle_near(
    sequence: &mut Sequence,
    mut visit: usize,
    neighbours: &Neighbours,
    random: &mut Random,
) {
    for _ in 0..random.random_range(1..=3) {
        let last = sequence.last();
        let place = sequence.places[visit].clamp(1, last as u32 - 1) as usize;
        let near =
            neighbours.next[visit].choose(random).and_then(|next| sequence.place_of_family(next.1 as usize));
        let goal = match near {
            Some(near) if random.random_bool(0.7) => near,
            _ if random.random_bool(0.2) => random.random_range(1..=last),
            _ => (place + random.random_range(0..=40)).saturating_sub(20).clamp(1, last),
        };
        let longest = *[1, 3, 10, 50].choose(random).expect("there are some");
        visit = sequence.order[(place + 1).min(last - 1)].visit();
        carry(sequence, place, random.random_range(1..=longest), goal);
    }
}

/// Drops or adds one, and now and then another that lies near.
pub(super) fn toggle_detours(
    sequence: &mut Sequence,
    visit: usize,
    neighbours: &Neighbours,
    random: &mut Random,
) {
    let near = neighbours.next[visit].choose(random).map(|next| next.1 as usize);
    let other = near.filter(|&other| sequence.course.is_detour(other) && random.random_bool(0.5));
    for visit in other.into_iter().chain([visit]) {
        if let Some(place) = sequence.place_of(visit) {
            sequence.replace(place..place + 1, &[]);
            sequence.wake(place - 1);
            if random.random_bool(0.5) {
                continue;
            }
        }
        sequence.add_detour(visit);
    }
}

/// Moves up to `count` visits, the last of them at `place`, to just before `goal`. Those on the way that the
/// gates tie to them are carried along.
fn carry(sequence: &mut Sequence, place: usize, count: usize, goal: usize) {
    let backwards = goal <= place;
    let first = (place + 1).saturating_sub(count).max(if backwards { goal + 1 } else { 1 });
    let span = if backwards { goal..place + 1 } else { first..goal };
    let (mut carried, mut passed) = (Vec::new(), Vec::new());
    let (mut was_carried, mut cuts) = (false, vec![span.start - 1, span.end - 1]);
    sequence.clear_marks();
    for step in 0..span.len() {
        let here = if backwards { span.end - 1 - step } else { span.start + step };
        let is_carried = (first..=place).contains(&here) || sequence.is_tied(here, backwards);
        if is_carried {
            sequence.mark(here, backwards);
        }
        if is_carried != std::mem::replace(&mut was_carried, is_carried) {
            cuts.push(here - usize::from(!backwards));
        }
        if is_carried { &mut carried } else { &mut passed }.push(sequence.order[here]);
    }
    cuts.into_iter().for_each(|cut| sequence.wake(cut));
    let mut new: Vec<Passage> = [passed, carried].concat();
    if backwards {
        new.reverse();
    }
    sequence.replace(span, &new);
}
