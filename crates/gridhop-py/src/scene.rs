//! A world and the questions about it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gridhop::TourOptions;
use gridhop_formats::read::read_tsplib;
use gridhop_formats::{
    Error, FileName, Filter, GivenPlace, PlaceForm, Report, Result, Settings, Source, Stage, Supplied,
    TourQuestion, TourSettings, tour_of_tsplib,
};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::exceptions::{input_error, raised_for};
use crate::rows::{self, Place, Table};
use crate::watch::Watch;

type Callback = Option<Py<PyAny>>;

/// The words for `only`, and the files and the names for `skip`.
type Choice = (Vec<String>, Vec<PathBuf>, Vec<String>);

/// A tour's start, its end, and whether it returns.
type Ends = (Option<Place>, Option<Place>, bool);

/// A tour's settings as JSON, and its costs if they are in memory.
type Rules<'py> = (String, Option<PyReadonlyArray2<'py, f64>>);

/// The time limit, the work limit, the seed and the threads.
type Search = (Option<f64>, Option<u64>, u64, usize);

#[pyclass(frozen, module = "gridhop._native")]
pub struct Scene(Arc<gridhop_formats::Scene>);

/// The rows that were passed, or else the file that the world file offers.
fn source(table: Option<Table<'_>>, offered: Option<&FileName>, name: &str) -> PyResult<Source> {
    let source = table.map(Table::into_source).or(offered.cloned().map(Source::File));
    source.ok_or_else(|| none_given(name))
}

fn none_given(name: &str) -> PyErr {
    input_error(format_args!("no {name} are given, here or in a world file"))
}

fn filter_of((only, skip, skip_names): Choice) -> Filter {
    Filter { only, skip: skip.into_iter().map(FileName::from).collect(), skip_names }
}

fn tour_options(
    (time_limit, work_limit, seed, threads): Search,
    began: Instant,
    watch: &Watch,
) -> Result<TourOptions<'_>> {
    let limit = match time_limit.unwrap_or(f64::INFINITY) {
        seconds @ 0.0.. => Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
        seconds => {
            return Err(Error::invalid(format!(
                "time_limit {seconds}: expected a number of seconds that is not negative"
            )));
        }
    };
    let options = TourOptions::new()
        .time_limit(limit.saturating_sub(began.elapsed()))
        .work_limit(work_limit.unwrap_or(u64::MAX));
    Ok(options.seed(seed).threads(threads).on_progress(|progress| watch.report(progress)))
}

impl Scene {
    fn answer(&self, report: Report) -> Answer {
        Answer { report, scene: Some(self.0.clone()) }
    }

    /// Does `job` so that Ctrl-C is heard. In a small world it is over at once, and a thread would take longer.
    fn search<T: Send + 'static>(
        &self,
        watch: &Watch,
        goals: usize,
        job: impl FnOnce(&gridhop_formats::Scene) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        const SMALL: (usize, usize) = (8192, 1 << 19);
        let world = self.0.world();
        let cells: usize = world.maps().map(|(_, map)| map.width() * map.height()).sum();
        if world.teleports().len() + goals <= SMALL.0 && cells <= SMALL.1 {
            return job(&self.0);
        }
        let scene = self.0.clone();
        watch.wait_for(move || job(&scene))
    }
}

#[pymethods]
impl Scene {
    /// `settings` is JSON. `tables` are the teleports, the waypoints, the stations and the places.
    #[staticmethod]
    fn load(
        py: Python<'_>,
        settings: &str,
        tables: [Vec<Table<'_>>; 4],
        maps: Vec<(String, PyReadonlyArray2<'_, bool>)>,
        unlocked: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let settings = Settings::from_json(settings).map_err(raised_for)?;
        let [teleports, waypoints, stations, places] =
            tables.map(|tables| tables.into_iter().map(Table::into_source).collect());
        let maps = maps
            .into_iter()
            .map(|(layer, walls)| Ok((layer, rows::map(&walls)?)))
            .collect::<PyResult<_>>()?;
        let supplied =
            Supplied { teleports, waypoints, stations, places, maps, unlocked, targets: Vec::new() };
        Watch::run(py, None, |watch| gridhop_formats::Scene::load(settings, supplied, watch.host()))
            .map(|scene| Self(scene.into()))
    }

    #[staticmethod]
    fn restore(py: Python<'_>, snapshot: &[u8]) -> PyResult<Self> {
        py.detach(|| gridhop_formats::Scene::restore(snapshot))
            .map(|scene| Self(scene.into()))
            .map_err(raised_for)
    }

    fn snapshot(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.snapshot())
    }

    fn summary(&self) -> (&'static str, usize, usize) {
        let world = self.0.world();
        (world.moves().name(), world.teleports().len(), world.maps().len())
    }

    fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        let prepare = |scene: &gridhop_formats::Scene| {
            scene.planner().prepare();
            Ok(())
        };
        Watch::run(py, None, |watch| self.search(watch, 0, prepare))
    }

    /// The coordinates, the layer and the name.
    fn place(&self, py: Python<'_>, typed: String) -> PyResult<(f64, f64, String, String)> {
        let given = GivenPlace { form: PlaceForm::Typed(typed), role: None };
        let place = Watch::run(py, None, |watch| self.0.place(&given, watch.host()))?;
        Ok((place.point.x(), place.point.y(), self.0.layer_name(place.point.layer()), place.name))
    }

    fn route(&self, py: Python<'_>, start: Place, via: Vec<Place>, to: Place) -> PyResult<Answer> {
        let report = Watch::run(py, None, |watch| {
            let place = |given: GivenPlace| self.0.place(&given, watch.host());
            let (start, to) = (place(start.given_as("start"))?, place(to.given_as("to"))?);
            let via =
                self.0.places_on_the_way(via.into_iter().map(Place::into_form).collect(), watch.host())?;
            self.0.warn_of_idle_layers(watch);
            self.search(watch, 1 + via.len(), |scene| scene.route_via(start, via, to))
        })?;
        Ok(self.answer(report))
    }

    fn nearest(
        &self,
        py: Python<'_>,
        start: Place,
        goals: Option<Table<'_>>,
        choice: Choice,
    ) -> PyResult<Answer> {
        let (scene, filter) = (&self.0, filter_of(choice));
        let goals = source(goals, scene.questions.nearest.as_ref(), "goals")?;
        let report = Watch::run(py, None, |watch| {
            let (goals, start) = scene.read_goals(goals, &filter, start.given_as("start"), watch.host())?;
            scene.check_settings_used(Stage::Asked, watch)?;
            self.search(watch, goals.len(), move |scene| scene.nearest(start, &goals))
        })?;
        Ok(self.answer(report))
    }

    fn queries<'py>(
        &self,
        py: Python<'py>,
        pairs: Option<Table<'_>>,
        threads: usize,
        progress: Callback,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let pairs = source(pairs, self.0.questions.queries.as_ref(), "queries")?;
        let costs = Watch::run(py, progress, |watch| {
            let pairs = self.0.read_queries(&pairs, watch.host())?;
            self.0.check_settings_used(Stage::Asked, watch)?;
            self.0.costs(&pairs, watch.batch_options(threads))
        })?;
        Ok(PyArray1::from_iter(py, costs.into_iter().map(|cost| cost.unwrap_or(f64::INFINITY))))
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        sides: [Option<Table<'_>>; 2],
        threads: usize,
        progress: Callback,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (scene, [origins, destinations]) = (&self.0, sides);
        let origins = source(origins, scene.questions.origins.as_ref(), "origins")?;
        let destinations = source(destinations, scene.questions.destinations.as_ref(), "destinations").ok();
        let (shape, costs) = Watch::run(py, progress, |watch| {
            let read = |source: &Source| scene.read_side(source, watch.host());
            let (origins, destinations) = (read(&origins)?, destinations.as_ref().map(read).transpose()?);
            scene.check_settings_used(Stage::Asked, watch)?;
            let table = scene.matrix(
                &origins,
                destinations.as_ref().unwrap_or(&origins),
                watch.batch_options(threads),
            )?;
            Ok(([table.origins.rows.len(), table.destinations.rows.len()], table.into_vec()))
        })?;
        costs.into_pyarray(py).reshape(shape)
    }

    fn tour(
        &self,
        py: Python<'_>,
        targets: Option<Vec<Table<'_>>>,
        question: (Ends, Choice, Rules<'_>),
        search: Search,
        progress: Callback,
    ) -> PyResult<Answer> {
        let (began, scene, ((start, to, closed), choice, (settings, costs))) =
            (Instant::now(), &self.0, question);
        let offered = || Some(scene.questions.targets.clone()?.into_iter().map(Source::File).collect());
        let targets =
            targets.map(|tables| tables.into_iter().map(Table::into_source).collect()).or_else(offered);
        let question = TourQuestion {
            targets: targets.ok_or_else(|| none_given("targets"))?,
            filter: filter_of(choice),
            ends: [(start, "start"), (to, "to")].map(|(place, role)| Some(place?.given_as(role))),
            closed,
            settings: TourSettings::from_json(&settings).map_err(raised_for)?,
            costs: costs.as_ref().map(rows::costs),
        };
        let report = Watch::run(py, progress, |watch| {
            let problem = scene.read_tour(question, watch.host())?;
            scene.check_settings_used(Stage::Asked, watch)?;
            scene.tour(&problem, tour_options(search, began, watch)?, watch)
        })?;
        Ok(self.answer(report))
    }
}

#[pyfunction]
pub fn tour_tsplib(py: Python<'_>, file: PathBuf, search: Search, progress: Callback) -> PyResult<Answer> {
    let began = Instant::now();
    Watch::run(py, progress, |watch| {
        let problem = read_tsplib(&file.into(), watch.host().opener)?;
        let report = tour_of_tsplib(&problem, tour_options(search, began, watch)?, watch)?;
        Ok(Answer { report, scene: None })
    })
}
