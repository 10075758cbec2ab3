//! Random changes of a tree, from which the descent may find something better.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::region::Region;
use crate::random::Random;

/// It may change nothing.
pub(super) fn kick(region: &mut Region, random: &mut Random) {
    let vertex = random.random_range(0..region.vertices.len() as u32);
    let near = region.advice.candidates[vertex as usize].iter().map(|spoke| spoke.0);
    let special = near.chain([vertex]).filter(|&other| region.has_room(other) || region.is_absent(other));
    match special.collect::<Vec<_>>().choose(random).filter(|_| random.random_bool(0.5)) {
        Some(&absent) if region.is_absent(absent) => add_detour(region, absent, random),
        Some(&roomy) => branch_off(region, roomy, random),
        None => shuffle(region, vertex, random),
    }
    region.work += 20;
}

fn near(region: &Region, vertex: u32, random: &mut Random) -> u32 {
    region.advice.candidates[vertex as usize].choose(random).map_or(vertex, |spoke| spoke.0)
}

/// Takes out four edges that lie close together, and pairs their ends anew. A double bridge is one such change.
fn shuffle(region: &mut Region, mut vertex: u32, random: &mut Random) {
    let (mut removed, stride) = (Vec::new(), random.random_range(1..=8));
    for _ in 0..8 {
        if let Some(&(other, _)) = region.spokes[vertex as usize].choose(random)
            && removed.len() < 4
            && !removed.contains(&[vertex.min(other), vertex.max(other)])
        {
            removed.push([vertex.min(other), vertex.max(other)]);
        }
        vertex = (0..stride).fold(vertex, |vertex, _| near(region, vertex, random));
    }
    let mut added = removed.clone();
    for _ in 0..30 {
        added.as_flattened_mut().shuffle(random);
        let is_new = |&[a, b]: &[u32; 2]| !removed.contains(&[a.min(b), a.max(b)]);
        if added.iter().all(is_new) && region.stays_tree(&removed, &added) {
            return region.exchange(&removed, &added);
        }
    }
}

/// Gives a vertex with room another edge, which leaves a chain's end elsewhere; and so on from that end.
fn branch_off(region: &mut Region, mut roomy: u32, random: &mut Random) {
    for _ in 0..random.random_range(1..=4) {
        let other = (0..random.random_range(1..=2)).fold(roomy, |vertex, _| near(region, vertex, random));
        let spokes = region.spokes[other as usize].clone();
        let mut ends = spokes.into_iter().map(|spoke| spoke.0).filter(|&end| end != roomy);
        let Some(end) = ends.find(|&end| region.stays_tree(&[[other, end]], &[[roomy, other]])) else {
            return;
        };
        region.exchange(&[[other, end]], &[[roomy, other]]);
        roomy = end;
    }
}

/// Puts an optional vertex into the edge where it costs least, and lets a ride land there.
fn add_detour(region: &mut Region, absent: u32, random: &mut Random) {
    let candidates = region.advice.candidates[absent as usize].iter();
    let options = candidates.flat_map(|&(a, cost)| {
        let region = &*region;
        region.spokes[a as usize]
            .iter()
            .map(move |&(b, saved)| (cost + region.cost_between(absent, b) - saved, [a, b]))
    });
    if let Some((_, [a, b])) = options.min().filter(|_| region.vertices[absent as usize].slots > 0) {
        region.exchange(&[[a, b]], &[[a, absent], [absent, b]]);
        branch_off(region, absent, random);
    }
}
