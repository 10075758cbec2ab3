//! A world and the questions about it.

use std::path::PathBuf;
use std::sync::Arc;

use gridhop_formats::{
    FileName, Filter, GivenPlace, PlaceForm, Report, Result, Settings, Supplied, TourQuestion, TourSettings,
    calls,
};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::exceptions::raised_for;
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

fn filter_of((only, skip, skip_names): Choice) -> Filter {
    Filter { only, skip: skip.into_iter().map(FileName::from).collect(), skip_names }
}

fn search_of((time_limit, work_limit, seed, threads): Search) -> calls::Search {
    calls::Search { time_limit, work_limit, seed, threads }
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
        let count = 1 + via.len();
        let question = gridhop_formats::RouteQuestion {
            ends: [start.given_as("start"), to.given_as("to")],
            via: via.into_iter().map(Place::into_form).collect(),
            closest: false,
            blocked: Vec::new(),
        };
        let report = Watch::run(py, None, |watch| {
            let problem = calls::read_route(&self.0, question, watch.host())?;
            self.search(watch, count, |scene| scene.solve_route(problem))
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
        let (goals, filter) = (goals.map(Table::into_source), filter_of(choice));
        let report = Watch::run(py, None, |watch| {
            let (start, goals) =
                calls::read_nearest(&self.0, start.into_form(), goals, &filter, watch.host())?;
            self.search(watch, goals.len(), move |scene| scene.nearest(start, &goals, &[]))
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
        let pairs = pairs.map(Table::into_source);
        let costs = Watch::run(py, progress, |watch| {
            calls::queries(&self.0, pairs, watch.batch_options(threads), watch.host())
        })?;
        Ok(costs.into_pyarray(py))
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        sides: [Option<Table<'_>>; 2],
        threads: usize,
        progress: Callback,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let sides = sides.map(|side| side.map(Table::into_source));
        let (shape, costs) = Watch::run(py, progress, |watch| {
            calls::matrix(&self.0, sides, watch.batch_options(threads), watch.host())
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
        let ((start, to, closed), choice, (settings, costs)) = question;
        let question = TourQuestion {
            targets: targets.into_iter().flatten().map(Table::into_source).collect(),
            filter: filter_of(choice),
            ends: [(start, "start"), (to, "to")].map(|(place, role)| Some(place?.given_as(role))),
            closed,
            settings: TourSettings::from_json(&settings).map_err(raised_for)?,
            costs: costs.as_ref().map(rows::costs),
        };
        let report = Watch::run(py, progress, |watch| {
            calls::tour(&self.0, question, search_of(search), |progress| watch.report(progress), watch.host())
        })?;
        Ok(self.answer(report))
    }
}

#[pyfunction]
pub fn tour_tsplib(py: Python<'_>, file: PathBuf, search: Search, progress: Callback) -> PyResult<Answer> {
    Watch::run(py, progress, |watch| {
        let progress = |progress| watch.report(progress);
        let report = calls::tour_tsplib(&file.into(), search_of(search), progress, watch.host())?;
        Ok(Answer { report, scene: None })
    })
}
