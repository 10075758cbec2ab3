//! From the programme's solutions to orders.

use fixedbitset::FixedBitSet;

use super::network::{Arc, Network};
use crate::order::ruled::construct::{as_wished, family_order};
use crate::order::ruled::course::Passage;
use crate::union_find::UnionFind;

/// An order that has just the `arcs` of a whole solution, if there is one. With several hubs it may be longer
/// than they are, as a chain need not end at the hub from which the next begins. O(chains × visits).
pub(super) fn playable_order(network: &Network, arcs: &[(Arc, f64)]) -> Option<Vec<Passage>> {
    let (course, mut next) = (network.course, vec![None; network.vertices()]);
    let (mut waiting, arcs) = (Vec::new(), arcs.iter().map(|&(arc, _)| arc).filter(|arc| !arc.is_pass()));
    for arc in arcs.filter(|&arc| network.head(arc) <= course.end()) {
        if network.is_ride(arc) {
            waiting.push((arc.parent as usize, passage_into(network, arc)));
        } else {
            next[network.tail(arc)] = Some(passage_into(network, arc));
        }
    }
    let chain = |first| std::iter::successors(Some(first), |passage: &Passage| next[passage.visit()]);
    let (mut done, mut order) = (FixedBitSet::with_capacity(course.visits.len()), Vec::new());
    // Nothing waits for a target that is left out.
    done.insert_range(course.required..course.targets);
    waiting
        .iter()
        .map(|ride| ride.1)
        .chain(next.iter().flatten().copied())
        .for_each(|made| done.remove(made.visit()));
    let mut first = Some(Passage::through(course.start()));
    while let Some(passage) = first {
        order.extend(chain(passage).inspect(|passage| done.insert(passage.visit())));
        // Playing a chain never holds up another, so any that can be played will do.
        let is_playable = |&(parent, first): &(usize, Passage)| {
            let mut done = done.clone();
            done.contains(parent)
                && chain(first).map(Passage::visit).all(|visit| {
                    done.insert(visit);
                    network.closure.earlier[visit].is_subset(&done)
                        && (visit != course.end() || waiting.len() == 1)
                })
        };
        first = waiting.iter().position(is_playable).map(|place| waiting.swap_remove(place).1);
    }
    course.is_obeyed_by(&order).then_some(order)
}

/// An order that keeps as many of the most used `arcs` as it easily can.
pub(super) fn similar_order(network: &Network, mut arcs: Vec<(Arc, f64)>) -> Vec<Passage> {
    let (course, count) = (network.course, network.course.visits.len());
    let is_chosen = chosen_targets(network, &arcs);
    let is_left_out = |visit: usize| visit < course.targets && !is_chosen[visit];
    arcs.retain(|&(arc, _)| {
        !arc.is_pass()
            && network.head(arc) < count
            && !is_left_out(network.head(arc))
            && !is_left_out(arc.parent as usize)
    });
    arcs.sort_by_key(|&(arc, value)| (-(value * 1e4).round() as i32, arc.cost));
    let (mut children, mut passages) = (vec![Vec::new(); count], vec![None; count]);
    let (mut has_walked, mut families) = (vec![false; count], UnionFind::new(count));
    for (arc, value) in arcs {
        let (parent, child, is_walk) = (arc.parent as usize, network.head(arc), !network.is_ride(arc));
        let is_wanted = value >= 0.5 || !(course.is_detour(child) || course.is_detour(parent));
        let is_free = passages[child].is_none() && !(is_walk && has_walked[parent]);
        if is_wanted && is_free && families.join(parent as u32, child as u32) {
            has_walked[parent] |= is_walk;
            passages[child] = Some(passage_into(network, arc));
            let place = if is_walk { 0 } else { children[parent].len() };
            children[parent].insert(place, passage_into(network, arc));
        }
    }
    let is_needed = |visit: usize| is_chosen.get(visit) == Some(&true) || !children[visit].is_empty();
    let orphans = (0..course.start()).filter(|&visit| passages[visit].is_none() && is_needed(visit));
    as_wished(course, &family_order(course, &children, orphans.map(Passage::through).collect()))
}

/// The required targets, and those that the `arcs` make most of, until they are as many as the arcs make in all.
fn chosen_targets(network: &Network, arcs: &[(Arc, f64)]) -> Vec<bool> {
    let course = network.course;
    let mut is_chosen: Vec<_> = (0..course.targets).map(|visit| visit < course.required).collect();
    let Some(choice) = &course.choice else { return is_chosen };
    let passes =
        arcs.iter().filter(|entry| entry.0.is_pass()).map(|&(arc, value)| (network.head(arc), value));
    let mut passes: Vec<_> =
        passes.filter(|(visit, _)| (course.required..course.targets).contains(visit)).collect();
    passes.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (total, mut is_filled) =
        (passes.iter().map(|pass| pass.1).sum::<f64>(), vec![false; choice.groups.len()]);
    let has_room = |&(visit, _): &(usize, f64)| {
        choice.group_of(visit).is_none_or(|group| !std::mem::replace(&mut is_filled[group], true))
    };
    passes
        .into_iter()
        .filter(has_room)
        .take(total.round() as usize)
        .for_each(|(visit, _)| is_chosen[visit] = true);
    is_chosen
}

fn passage_into(network: &Network, arc: Arc) -> Passage {
    let (node, end) = (&network.nodes[arc.to as usize], network.course.end());
    if node.head == end { Passage::through(end) } else { node.passage }
}
