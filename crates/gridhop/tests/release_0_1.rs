//! A client of release 0.1. It must keep compiling and passing, so later releases do not edit it.

use std::ops::ControlFlow;
use std::time::Duration;

use gridhop::{
    Answer, Barrier, BatchOptions, Cities, CityMetric, Ends, ErrorKind, Leg, Legs, Map, Matrix, Moves,
    Planner, Point, Progress, Route, Teleport, TeleportKind, Tour, TourOptions, Unreachable, World,
    WorldBuilder, limits, textbook,
};

fn world() -> Result<World, gridhop::Error> {
    let sky = |x: i32| Point::new(x, 0).on_layer(1);
    let mut builder: WorldBuilder = World::builder("king".parse::<Moves>()?);
    builder.speed(2.0)?.cut_corners(true).open_layer(1)?;
    builder.map(0, Map::from_fn(3, 3, |x, y| x == 1 && y < 2)?.with_origin(10, 10)?)?;
    builder.one_way_link((12, 10), sky(0), 4.0)?.link(sky(2), sky(100), 1.0)?;
    builder.station(7, sky(100), 2.0)?.station(7, sky(500), 3.0)?.waypoint(sky(900), 20.0)?;
    builder.build()
}

#[test]
fn routes_and_matrices() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let (planner, home, far) = (Planner::new(world()?), Point::new(10, 10), Point::new(500, 0).on_layer(1));
    planner.prepare();
    let answer: Answer<Route> = planner.route(home, far)?;
    let route = answer?;
    let (legs, first): (&Legs, Leg<'_>) = (route.legs(), route.legs().get(0).unwrap());
    assert_eq!(legs.iter().map(|leg| leg.cost()).collect::<Vec<_>>(), [2.0, 4.0, 1.0, 1.0, 3.0]);
    assert_eq!((first.from(), first.path()[0], first.distance(), first.to().x()), (home, home, 4.0, 12.0));
    let ride: Teleport =
        planner.world().teleport(legs.get(legs.len() - 1).unwrap().teleport().unwrap()).unwrap();
    assert_eq!(
        (ride.kind(), ride.network(), ride.exit(), ride.entrance()),
        (TeleportKind::Station, Some(7), far, None)
    );

    let no_way: Unreachable = planner.route(far, home)?.unwrap_err();
    assert_eq!((no_way.from(), no_way.to(), no_way.barrier()), (far, home, Barrier::Layer));
    assert_eq!(planner.cost(home, (11, 10)).unwrap_err().kind(), ErrorKind::InWall);
    assert_eq!(planner.nearest(home, &[far, home])??.goal_index(), 1);
    assert_eq!(planner.costs(&[(home, far)], BatchOptions::new().threads(1))?, [Some(route.cost())]);
    let matrix: Matrix = planner.matrix(&[home, far], &[far], BatchOptions::new())?;
    assert_eq!((matrix.origins(), matrix.destinations(), matrix.cost(0, 0)), (2, 1, Some(11.0)));
    assert_eq!(matrix.into_vec(), [11.0, 0.0]);
    assert_eq!(textbook::cell_search(planner.world(), home, &[far])?, [Some(11.0)]);
    assert_eq!(
        planner.cost(far, Point::new(2.0 * limits::COORDINATE, 0)).unwrap_err().kind(),
        ErrorKind::Limit
    );
    Ok(())
}

#[test]
fn tours() -> Result<(), Box<dyn std::error::Error>> {
    let options =
        TourOptions::new().time_limit(Duration::from_secs(9)).work_limit(1 << 30).seed(1).threads(1);
    let options = options.on_progress(|_: Progress| ControlFlow::Continue(()));
    let targets = [Point::new(12, 10), Point::new(10, 12)];
    let tour: Tour = Planner::new(world()?).tour(
        &targets,
        Ends::free().starting_at((10, 10)).ending_at((12, 10)),
        options,
    )??;
    assert_eq!(
        (tour.order(), tour.arrivals(), tour.cost(), tour.lower_bound()),
        (&[1, 0][..], &[1, 2][..], 2.5, 2.5)
    );
    assert!(tour.is_optimal() && !tour.overran_time_limit() && !tour.into_legs().is_empty());
    assert_eq!(
        Cities::from_points(&[(0.0, 0.0), (3.0, 4.0)], CityMetric::Rounded)?.tour(TourOptions::new())?.cost(),
        10.0
    );
    assert_eq!(Cities::from_costs(2, vec![0.0, 1.0, 2.0, 0.0])?.tour(TourOptions::new())?.cost(), 3.0);
    Ok(())
}
