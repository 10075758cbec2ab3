//! All that is built for a world so that its queries need hardly any search.

use super::contraction::Hierarchy;
use super::posts::{Posts, Sign};
use crate::batch::Meter;
use crate::error::Error;
use crate::geometry::{Norm, with_norm};
use crate::route::index::{BACKWARD, FORWARD, Index, Trail};
use crate::route::sparse::{Access, SparseGraph};

/// They hold only for the teleports that were on.
pub(in crate::route) struct Signposts {
    pub hierarchy: Hierarchy,
    /// One for each direction, or one for both where all ways lead back too.
    posts: Vec<Posts>,
    pub access: Access,
}

impl Signposts {
    /// With a core of about `core_size` nodes. `None` if the signposts would take more than about 150 MB.
    pub fn new(
        index: &Index,
        graph: &SparseGraph,
        core_size: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        // The same steps in another order must tie, or signposts on maps would be several times as long.
        let slack = 1.0 + 4.0 * with_norm!(index.world.norm(), norm => norm.rounding());
        let share = 0.4 * (1.0 - core_size as f64 / index.network.node_count() as f64).max(0.0);
        let (hierarchy, core) =
            Hierarchy::new(graph.towards(FORWARD), core_size, slack, &mut meter.part(0.0, share))?;
        let Some(posts) = Posts::new(core, graph.directions() == 1, slack, &mut meter.part(share, 0.97))?
        else {
            return Ok(None);
        };
        let access = Access::new(index, graph, &mut meter.part(0.97, 1.0))?;
        Ok(Some(Self { hierarchy, posts, access }))
    }

    /// What one end of a trip reads. The start needs the ways to the beacons, which their backward searches found.
    #[inline(always)]
    pub fn posts(&self, direction: usize) -> &Posts {
        &self.posts[(1 - direction).min(self.posts.len() - 1)]
    }

    /// Appends the way from the node of one sign to that of another with the same beacon. `hops` is scratch space.
    #[inline]
    pub fn cross_core(&self, [leaving, arriving]: [&Sign; 2], hops: &mut Vec<(u32, u32)>, trail: &mut Trail) {
        let Self { hierarchy, posts, .. } = self;
        hops.clear();
        hops.extend(self.posts(FORWARD).hops_to_beacon(leaving));
        let heads =
            hops.iter().map(|&(place, _)| place).chain([posts[0].beacons[leaving.beacon as usize]]).skip(1);
        for (head, &(_, teleport)) in heads.zip(hops.iter()) {
            match posts.len() {
                1 => hierarchy.unfold::<true>(hierarchy.core[head as usize], teleport, trail),
                _ => hierarchy.unfold::<false>(hierarchy.core[head as usize], teleport, trail),
            }
        }
        hops.clear();
        hops.extend(self.posts(BACKWARD).hops_to_beacon(arriving));
        for &(head, teleport) in hops.iter().rev() {
            hierarchy.unfold::<false>(hierarchy.core[head as usize], teleport, trail);
        }
    }
}
