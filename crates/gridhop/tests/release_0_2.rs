//! A client of what release 0.2 added. It must keep compiling and passing, so later releases do not edit it.

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;

use gridhop::{
    Barrier, BatchOptions, Cell, Cities, Ends, ErrorKind, Field, GivenCosts, LegKind, Map, Moves, NoTour,
    Planner, Point, Progress, Query, Route, Tour, TourOptions, TourRules, Unlock, World, limits, textbook,
};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A corridor of 7 cells with a bog at 1 and a wall at 4, which a link from 2 to 5 passes.
fn corridor() -> Outcome<Planner> {
    let mut builder = World::builder(Moves::Orthogonal);
    builder.map(0, Map::from_kinds(7, 1, vec![0, 1, 0, 0, 2, 0, 0], &[1.0, 3.0, Map::WALL])?)?;
    assert_eq!(builder.link((2, 0), (5, 0), 2.0)?.last_teleport(), Some(0));
    Ok(Planner::new(builder.build()?))
}

fn along_x<const COUNT: usize>(xs: [i32; COUNT]) -> [Point; COUNT] {
    xs.map(|x| Point::new(x, 0))
}

#[test]
fn cells_maps_and_limits() -> Outcome {
    const CELL: Cell = Cell::new(3, 4).on_layer(1);
    assert_eq!((CELL.x(), CELL.y(), CELL.layer(), CELL.to_string()), (3, 4, 1, "3,4@1".into()));
    assert_eq!(Cell::from(Point::from(CELL)), CELL);
    let same: [Cell; 5] = [
        (3_i32, 4_i32).into(),
        (3_usize, 4_usize).into(),
        [3_u32, 4].into(),
        [3_i64, 4].into(),
        CELL.on_layer(0),
    ];
    assert_eq!((HashSet::from(same).len(), BTreeSet::from(same).len()), (1, 1));
    assert_eq!(Point::from([0_usize, 0]), Cell::default().into());

    let bog = Map::from_costs(2, 1, |x, _| [2.5, Map::WALL][x])?;
    assert_eq!((bog.has_costs(), bog.cost(0, 0), bog.cost(1, 0)), (true, 2.5, f64::INFINITY));
    assert_eq!(Map::from_bits(2, 1, &[0b0100_0000])?, Map::from_fn(2, 1, |x, _| x == 1)?);

    assert_eq!(limits::check_cost(2.5)?, 2.5);
    assert!(limits::check_coordinate(f64::NAN).is_err() && limits::check_cell_cost(0.0).is_err());
    // A later release may raise a limit, but not lower it.
    let counts: [usize; 5] = [
        limits::RULED_TARGETS,
        limits::NETWORKS_TO_UNLOCK,
        limits::STEPS,
        limits::REACH_CELLS,
        limits::FIELD_CELLS,
    ];
    assert!(counts.iter().zip([20_000, 100, 120, 1 << 25, 1 << 26]).all(|(&now, then)| now >= then));
    const { assert!(limits::SCORE >= 1e12) };
    Ok(())
}

#[test]
fn steps_and_layers_without_fast_travel() -> Outcome {
    let mut builder = World::builder(Moves::default());
    builder.map(0, Map::from_fn(3, 3, |_, _| false)?)?.step(2, 1, 1.5)?;
    builder.no_fast_travel(0).waypoint((1, 1), 1.0)?;
    let planner = Planner::new(builder.build()?);
    assert!(planner.world().steps().map(|(dx, dy, length)| (dx + dy, length)).eq([(3, 1.5)]));
    assert!(planner.world().layers_without_fast_travel().eq([0]));
    assert_eq!(planner.cost((0, 0), (2, 2))?, Some(6.0));
    assert_eq!(planner.route((0, 0), (1, 1))?.unwrap_err().barrier(), Barrier::Steps);
    Ok(())
}

#[test]
fn the_questions_of_a_game() -> Outcome {
    let (planner, units) = (corridor()?, [Cell::new(0, 0), Cell::new(6, 0)]);
    let (query, [home, far]): (Query<'_>, _) = (planner.query().blocking(&units), units);
    assert_eq!(query.route(home, far)?.unwrap_err().barrier(), Barrier::Blocked);
    assert_eq!(query.cost(home, (5, 0))?, Some(6.0));
    assert_eq!(query.nearest(home, &along_x([6, 3]))??.goal_index(), 1);

    let mut route = Route::default();
    query.or_closest().route_into(home, far, &mut route)??;
    assert!(route.is_partial() && route.cells().eq(along_x([1, 2, 5]).map(Cell::from)));
    assert!(route.legs().cells().eq(route.cells()));
    assert!(route.legs().iter().map(|leg| leg.kind()).eq([LegKind::Walk, LegKind::Teleport]));

    let mut range: Vec<(Cell, f64)> = Vec::new();
    query.reach_into(home, 3.0, &mut range)?;
    assert_eq!(range, [(home, 0.0), (Cell::new(1, 0), 3.0)]);
    assert!(planner.reach(home, 3.0)? == range && query.reach(home, 3.0)? == range);
    assert_eq!(query.reach_targets(home, 9.0, &[(6, 0), (3, 0)])?, [(1, 5.0)]);

    let field: Field = planner.field(&[far])?;
    assert_eq!(
        (field.cost(home), field.next((2, 0)), field.teleport((2, 0))),
        (Some(7.0), Some(Cell::new(5, 0)), Some(0))
    );
    assert_eq!(field.clone().costs(0), Some(&[7.0, 4.0, 3.0, 4.0, f64::INFINITY, 1.0, 0.0][..]));
    assert_eq!(query.field(&[far])?.cost(home), None);
    Ok(())
}

#[test]
fn changes() -> Outcome {
    let mut planner = corridor()?;
    planner.prepare_for_changes();
    planner.set_prepares_by_itself(false);
    planner.switch_teleport(0, false)?;
    assert!(planner.world().teleport(0).is_some_and(|link| !link.is_on()));
    assert_eq!(planner.cost((0, 0), (6, 0))?, None);
    assert_eq!(planner.set_cell((4, 0), 0.5)?, Map::WALL);
    assert_eq!(planner.cost((0, 0), (6, 0))?, Some(7.5));
    Ok(())
}

#[test]
fn preparing_and_rows() -> Outcome {
    let (planner, mut share) = (corridor()?, None);
    let stopping = BatchOptions::new().on_progress(|progress: Progress| {
        share = progress.prepared();
        assert_eq!((progress.score(), progress.score_bound()), (None, None));
        ControlFlow::Break(())
    });
    assert_eq!(planner.prepare_with(stopping).unwrap_err().kind(), ErrorKind::Stopped);
    assert!(share.is_some_and(|share: f64| (0.0..=1.0).contains(&share)));
    planner.prepare_with(BatchOptions::new())?;
    planner.prepare_for_changes_with(BatchOptions::new())?;

    let (points, mut rows) = (along_x([0, 6]), Vec::new());
    planner.matrix_rows(&points, &points, BatchOptions::new(), |row: &[f64]| {
        rows.push(row.to_vec());
        ControlFlow::Continue(())
    })?;
    assert_eq!(rows, [[0.0, 7.0], [7.0, 0.0]]);
    let stopped = planner.matrix_rows(&points, &points, BatchOptions::new(), |_| ControlFlow::Break(()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
    Ok(())
}

#[test]
fn tours_with_rules() -> Outcome {
    let planner = Planner::new(World::builder(Moves::Orthogonal).build()?);
    let (targets, ends) = (along_x([5, 2, -4]), Ends::free().starting_at((0, 0)));
    let answer = |rules: &TourRules| {
        let options = TourOptions::new().on_draft(|draft: Tour| assert!(!draft.is_optimal()));
        planner.tour_with_rules(&targets, ends, rules, options)
    };
    for (rules, order, cost) in [
        (&*TourRules::new().in_order(), &[0, 1, 2][..], 14.0),
        (TourRules::new().after([2], [0]).first([1]), &[1, 0, 2], 14.0),
        (TourRules::default().group([0, 1]), &[1, 2], 8.0),
        (TourRules::new().any(2).required([0]), &[1, 0], 5.0),
        (TourRules::new().ends_at(0, (-9, 0)).either_way().any(1).required([0]), &[0], 5.0),
    ] {
        let tour = answer(rules)??;
        assert_eq!((tour.order(), tour.cost()), (order, cost));
        assert_eq!(textbook::tour_search(planner.world(), &targets, ends, rules)?, Some(cost));
    }
    let rules = TourRules::new().budget(6.0).score(2, 7.0).stay(2, 1.0).clone();
    let tour = answer(&rules)??;
    assert_eq!((tour.score(), tour.score_bound(), tour.cost()), (Some(7.0), Some(7.0), 5.0));
    assert!(tour.legs().get(1).is_some_and(|leg| leg.kind() == LegKind::Stay && leg.target() == Some(2)));
    assert_eq!(textbook::score_search(planner.world(), &targets, ends, &rules)?, Some(7.0));
    assert_eq!(
        TourRules::new().after([0], [1]).after([1], [0]).circle(2).map(|circle| circle.len()),
        Some(2)
    );

    let figure = |rules: &TourRules| match answer(rules).unwrap().unwrap_err() {
        NoTour::OverBudget { least, is_proven: true, .. } => Some(least),
        NoTour::TooFewTargets { most, is_proven: true, .. } => Some(most as f64),
        NoTour::NoWayOn { from: _, to: _, .. } | NoTour::NoMember { member: _, .. } => None,
        NoTour::Unreachable(_) | NoTour::NoOrder | NoTour::NoChoice => None,
        _ => unreachable!("a reason of a later release"),
    };
    assert_eq!(figure(TourRules::new().budget(1.0).any(1)), Some(2.0));
    assert_eq!(figure(TourRules::new().any(4)), Some(3.0));
    Ok(())
}

#[test]
fn unlocking() -> Outcome {
    let mut builder = World::builder(Moves::Orthogonal);
    builder.waypoint((-1, 0), 5.0)?;
    let (ends, rules) =
        (Ends::free().starting_at((0, 0)).returning(), TourRules::new().unlock_on_visit([]).clone());
    let tour = Planner::new(builder.build()?).tour_with_rules(
        &along_x([90]),
        ends,
        &rules,
        TourOptions::new(),
    )??;
    let unlock: &Unlock = &tour.unlocks()[0];
    assert_eq!((tour.cost(), unlock.teleport(), unlock.after_legs(), unlock.is_detour()), (98.0, 0, 1, true));
    Ok(())
}

#[test]
fn given_costs() -> Outcome {
    let table = vec![0.0, 1.0, 9.0, 9.0, 0.0, 2.0, 4.0, 9.0, 0.0];
    let costs = GivenCosts::new(&along_x([0, 1, 2]), table.clone())?;
    let tour = costs.starting_at(1).ending_at(0).tour(&TourRules::new(), TourOptions::new())??;
    assert_eq!((tour.order(), tour.cost()), (&[1, 2, 0][..], 6.0));
    assert!(tour.legs().iter().map(|leg| leg.kind()).eq([LegKind::Given; 2]));
    let cities = GivenCosts::from(Cities::from_costs(3, table)?).returning();
    assert_eq!(cities.tour(&TourRules::new(), TourOptions::new())??.cost(), 7.0);
    Ok(())
}
