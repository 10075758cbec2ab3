//! Worlds that are large and regular enough for the searches among tiny, local and far links.

use gridhop::{Moves, Planner, Point, textbook};

use crate::routes::check_queries;
use crate::shapes::Shape;

#[test]
fn routes_follow_links_that_are_switched_off_and_on_again() {
    for (seed, name) in (0..).zip(["tiny", "local", "uniform"].repeat(2)) {
        let shape = Shape::new(name, 1200, 4, seed);
        let mut goals: Vec<_> = shape.queries.iter().map(|query| query.1).collect();
        goals.extend([shape.links[0].0, Point::new(-1e12, 1e12)]);
        for moves in [Moves::Orthogonal, Moves::Straight] {
            let mut planner = Planner::new(shape.world(moves));
            planner.set_prepares_by_itself(false);
            for is_on in [false, true] {
                for link in (0..shape.links.len()).filter(|link| link % 4 > 0) {
                    planner.switch_teleport(link, is_on).unwrap();
                }
                for start in [shape.queries[0].0, shape.links[1].1] {
                    let expected = textbook::dijkstra(planner.world(), start, &goals).unwrap();
                    check_queries(&planner, start, &goals, &expected, seed);
                }
            }
        }
    }
}
