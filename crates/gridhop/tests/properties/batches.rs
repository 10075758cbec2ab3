//! Long jobs: how they report, stop, prepare and hand over their answers.

use std::ops::ControlFlow::{Break, Continue};

use gridhop::{BatchOptions, ErrorKind, Map, Moves, Planner, Point, World};

use crate::shapes::Shape;

fn starts(shape: &Shape) -> Vec<Point> {
    shape.queries.iter().map(|query| query.0).collect()
}

#[test]
fn rows_that_are_handed_over_make_up_the_matrix() {
    // The last takes several parts.
    for (links, rows, columns) in [(0, 0, 3), (0, 3, 0), (200, 5, 40), (200, 300, 40), (20, 450, 10_000)] {
        let shape = Shape::new("local", links.max(1), rows.max(columns), 1);
        let (planner, points) = (Planner::new(shape.world(Moves::King)), starts(&shape));
        let (origins, destinations, mut handed, mut done) =
            (&points[..rows], &points[..columns], Vec::new(), 0);
        let options = BatchOptions::new().on_progress(|progress| {
            assert!(progress.total() == rows && std::mem::replace(&mut done, progress.done()) <= done);
            Continue(())
        });
        let take = |row: &[f64]| {
            handed.push(row.to_vec());
            Continue(())
        };
        planner.matrix_rows(origins, destinations, options, take).unwrap();
        assert_eq!(handed.len(), rows);
        assert!(
            handed.concat() == planner.matrix(origins, destinations, BatchOptions::new()).unwrap().into_vec()
        );
        for (&origin, row) in origins.iter().zip(&handed).filter(|_| columns > 0) {
            assert_eq!(planner.cost(origin, points[columns - 1]).unwrap(), row.last().copied());
        }
    }
}

#[test]
fn a_taker_that_breaks_gets_no_more_rows() {
    let shape = Shape::new("local", 20, 9, 1);
    let (planner, points, mut taken) = (Planner::new(shape.world(Moves::King)), starts(&shape), 0);
    let outcome = planner.matrix_rows(&points, &points, BatchOptions::new(), |_| {
        taken += 1;
        if taken < 2 { Continue(()) } else { Break(()) }
    });
    assert_eq!((outcome.unwrap_err().kind(), taken), (ErrorKind::Stopped, 2));
}

fn scattered_walls(cost: f64) -> World {
    let map = Map::from_costs(60, 60, |x, y| if (x * x + 3 * y * x + y) % 7 == 3 { Map::WALL } else { cost });
    let mut builder = World::builder(Moves::King);
    builder.map(0, map.unwrap()).unwrap();
    builder.build().unwrap()
}

#[test]
fn a_preparation_that_is_stopped_leaves_the_planner_as_it_was() {
    for world in
        [Shape::new("local", 3000, 1, 1).world(Moves::King), scattered_walls(1.0), scattered_walls(2.0)]
    {
        let planner = Planner::new(world);
        let cost = || planner.cost((0, 0), (59, 59)).unwrap();
        let (before, mut shares) = (cost(), Vec::new());
        let stop = || BatchOptions::new().on_progress(|_| Break(()));
        for stopped in [planner.prepare_with(stop()), planner.prepare_for_changes_with(stop())] {
            assert_eq!((stopped.unwrap_err().kind(), cost()), (ErrorKind::Stopped, before));
        }
        let watch = BatchOptions::new().on_progress(|progress| {
            shares.push(progress.prepared().unwrap());
            Continue(())
        });
        planner.prepare_with(watch).unwrap();
        assert!(
            !shares.is_empty()
                && shares.is_sorted()
                && shares.iter().all(|share| (0.0..=1.0).contains(share))
        );
        assert_eq!(cost(), before);
    }
}

/// Tables take far more memory than landmarks do.
#[test]
fn only_a_batch_that_repays_tables_makes_them() {
    let shape = Shape::new("uniform", 600, 60_000, 1);
    let mut first_costs = Vec::new();
    for (count, is_allowed, is_repaid) in [(1500, true, false), (60_000, false, false), (60_000, true, true)]
    {
        // Under the other rules, the search for far links is too quick for tables to repay so soon.
        let mut planner = Planner::new(shape.world(Moves::Diagonal));
        planner.set_prepares_by_itself(is_allowed);
        let kept = allocation_counter::measure(|| {
            let costs = planner.costs(&shape.queries[..count], BatchOptions::new().threads(1)).unwrap();
            first_costs.push(costs[..1500].to_vec());
        });
        assert_eq!(kept.bytes_current > 2_000_000, is_repaid, "{count}: {kept:?}");
    }
    assert!(first_costs.iter().all(|costs| *costs == first_costs[0]));
}

/// The clock decides just where each stop falls, and the costs must be the same wherever that is.
#[test]
fn a_preparation_can_be_stopped_half_way_and_begun_again() {
    let shape = Shape::new("local", 2500, 30, 1);
    let planner = Planner::new(shape.world(Moves::Diagonal));
    let costs = || planner.costs(&shape.queries, BatchOptions::new()).unwrap();
    let before = costs();
    for share in [0.02, 0.1, 0.3, 0.6] {
        let stop = BatchOptions::new()
            .on_progress(|progress| if progress.prepared() > Some(share) { Break(()) } else { Continue(()) });
        assert!(planner.prepare_with(stop).err().is_none_or(|error| error.kind() == ErrorKind::Stopped));
        assert_eq!(costs(), before, "{share}");
    }
    planner.prepare();
    assert_eq!(costs(), before);
}
