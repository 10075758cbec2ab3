//! Rows that a call does not give come from the world file.

use std::ops::ControlFlow;

use gridhop::{BatchOptions, Progress};
use web_time::Instant;

use super::search::Search;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Host;
use crate::message::Location;
use crate::read::read_tsplib;
use crate::scene::{
    GivenPlace, Place, PlaceForm, ReachProblem, ReachQuestion, Report, RouteProblem, RouteQuestion, Scene,
    Source, Stage, TourProblem, TourQuestion, tour_of_tsplib,
};
use crate::settings::Filter;

fn given_or_offered(given: Option<Source>, offered: &Option<FileName>, noun: &str) -> Result<Source> {
    given.or(offered.clone().map(Source::File)).ok_or_else(|| none_given(noun))
}

fn none_given(noun: &str) -> Error {
    Error::invalid(format!("no {noun} are given, here or in a world file"))
}

/// The argument of [`Scene::solve_route`].
pub fn read_route(scene: &Scene, question: RouteQuestion, host: Host) -> Result<RouteProblem> {
    scene.read_route(question, host).inspect(|_| scene.warn_of_idle_layers(host.listener))
}

/// The argument of [`Scene::reach`].
pub fn read_reach(scene: &Scene, question: ReachQuestion, host: Host) -> Result<ReachProblem> {
    let problem = scene.read_reach(question, host)?;
    scene.check_settings_used(Stage::Asked, host.listener).map(|()| problem)
}

/// The goals of [`Scene::field`]. They default to those of which a route chooses the nearest.
pub fn read_field(scene: &Scene, goals: Option<Source>, filter: &Filter, host: Host) -> Result<Vec<Place>> {
    let goals = given_or_offered(goals, &scene.questions.nearest, "goals")?;
    let (goals, []) = scene.read_points(&[goals], filter, [], host)?;
    scene.check_settings_used(Stage::Asked, host.listener).map(|()| goals)
}

/// The start and the goals of [`Scene::nearest`].
pub fn read_nearest(
    scene: &Scene,
    start: PlaceForm,
    goals: Option<Source>,
    filter: &Filter,
    host: Host,
) -> Result<(Place, Vec<Place>)> {
    let goals = given_or_offered(goals, &scene.questions.nearest, "goals")?;
    let start = GivenPlace { form: start, role: Some(Location::Label("start")) };
    let (goals, start) = scene.read_goals(&[goals], filter, start, host)?;
    scene.check_settings_used(Stage::Asked, host.listener)?;
    Ok((start, goals))
}

/// Each pair's cost, or infinity.
pub fn queries(scene: &Scene, pairs: Option<Source>, options: BatchOptions, host: Host) -> Result<Vec<f64>> {
    let pairs = scene.read_queries(&given_or_offered(pairs, &scene.questions.queries, "queries")?, host)?;
    scene.check_settings_used(Stage::Asked, host.listener)?;
    Ok(scene.costs(&pairs, options)?.into_iter().map(|cost| cost.unwrap_or(f64::INFINITY)).collect())
}

/// The shape, and the costs row by row. The destinations default to the origins.
pub fn matrix(
    scene: &Scene,
    [origins, destinations]: [Option<Source>; 2],
    options: BatchOptions,
    host: Host,
) -> Result<([usize; 2], Vec<f64>)> {
    let read = |source: Source| scene.read_side(&source, host);
    let origins = read(given_or_offered(origins, &scene.questions.origins, "origins")?)?;
    let destinations = destinations.or(scene.questions.destinations.clone().map(Source::File));
    let destinations = destinations.map(read).transpose()?;
    scene.check_settings_used(Stage::Asked, host.listener)?;
    let sides = [&origins, destinations.as_ref().unwrap_or(&origins)];
    Ok((sides.map(|side| side.rows.len()), scene.matrix(sides, options)?))
}

pub fn read_tour(scene: &Scene, mut question: TourQuestion, host: Host) -> Result<TourProblem> {
    if question.targets.is_empty() {
        let offered = scene.questions.targets.clone().ok_or_else(|| none_given("targets"))?;
        question.targets = offered.into_iter().map(Source::File).collect();
    }
    let problem = scene.read_tour(question, host)?;
    scene.check_settings_used(Stage::Asked, host.listener).map(|()| problem)
}

pub fn tour(
    scene: &Scene,
    question: TourQuestion,
    search: Search,
    progress: impl FnMut(Progress) -> ControlFlow<()>,
    host: Host,
) -> Result<Report> {
    let began = Instant::now();
    let problem = read_tour(scene, question, host)?;
    scene.tour(&problem, search.options(began.elapsed())?.on_progress(progress), host.listener)
}

pub fn tour_tsplib(
    file: &FileName,
    search: Search,
    progress: impl FnMut(Progress) -> ControlFlow<()>,
    host: Host,
) -> Result<Report> {
    let began = Instant::now();
    let problem = read_tsplib(file, host.opener)?;
    tour_of_tsplib(&problem, search.options(began.elapsed())?.on_progress(progress), host.listener)
}
