//! All that is built for a world so that its queries need hardly any search.

use super::contraction::Hierarchy;
use super::posts::{Posts, Sign};
use super::shortcuts::against;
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
    /// With a core of about `core_size` nodes. `None` if the signposts would take more than about 150 MB or 10 s.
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
        if core.tails() / 4 > core_size.max(1000) {
            return Ok(None);
        }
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

    /// Whether all ways lead back too.
    #[inline(always)]
    pub fn is_two_way(&self) -> bool {
        self.posts.len() == 1
    }

    /// Appends the hops and shortcuts from the node of one sign to that of another with the same beacon.
    #[inline]
    pub fn cross_core(&self, [leaving, arriving]: [&Sign; 2], trail: &mut Trail) {
        let (node, first) = (|place: u32| self.hierarchy.core[place as usize], trail.len());
        // The beacon's search came the other way, so each of these hops ends where the next one is listed.
        let turned = |teleport: u32| if self.is_two_way() { against(teleport) } else { teleport };
        trail.extend(
            self.posts(FORWARD)
                .hops_to_beacon(leaving)
                .map(|(place, teleport)| (node(place), turned(teleport))),
        );
        let beacon = node(self.posts[FORWARD].beacons[leaving.beacon as usize]);
        trail[first..].iter_mut().rfold(beacon, |head, (listed, _)| std::mem::replace(listed, head));
        let middle = trail.len();
        trail.extend(
            self.posts(BACKWARD).hops_to_beacon(arriving).map(|(place, teleport)| (node(place), teleport)),
        );
        trail[middle..].reverse();
    }
}
