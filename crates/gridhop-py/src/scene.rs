//! A world and the questions about it.

use std::path::PathBuf;

use gridhop_formats::{
    FileName, Filter, GivenPlace, PlaceForm, ReachQuestion, ReachSettings, Report, Result, RouteQuestion,
    Settings, Supplied, TourQuestion, TourSettings, calls,
};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::exceptions::raised_for;
use crate::field::Field;
use crate::reach::Reach;
use crate::rows::{self, Cells, Place, Table};
use crate::shared::{Loan, Shared};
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
pub struct Scene(Shared);

fn filter_of((only, skip, skip_names): Choice) -> Filter {
    Filter { only, skip: skip.into_iter().map(FileName::from).collect(), skip_names }
}

fn search_of((time_limit, work_limit, seed, threads): Search) -> calls::Search {
    calls::Search { time_limit, work_limit, seed, threads }
}

/// Teleports by a number, or by what they are called or where they end.
#[derive(FromPyObject)]
enum Teleports {
    Number(usize),
    Word(String),
}

#[derive(FromPyObject)]
enum Within {
    Cost(f64),
    Typed(String),
}

impl Within {
    fn cost(self) -> Result<f64> {
        match self {
            Self::Cost(cost) => Ok(cost),
            Self::Typed(typed) => ReachSettings::parse_within(&typed),
        }
    }
}

/// Does `job` so that Ctrl-C is heard. In a small world it is over at once, and a thread would take longer.
fn search<T: Send + 'static>(
    scene: Loan,
    watch: &Watch,
    goals: usize,
    job: impl FnOnce(&gridhop_formats::Scene) -> Result<T> + Send + 'static,
) -> Result<T> {
    const SMALL: (usize, usize) = (8192, 1 << 19);
    let world = scene.world();
    let cells: usize = world.maps().map(|(_, map)| map.width() * map.height()).sum();
    if world.teleports().len() + goals <= SMALL.0 && cells <= SMALL.1 {
        return job(&scene);
    }
    watch.wait_for(move |_| job(&scene))
}

impl Scene {
    fn answer(&self, report: Report) -> Answer {
        Answer { report, scene: Some(self.0.clone()) }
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
        maps: Vec<(String, Cells<'_>)>,
        unlocked: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let settings = Settings::from_json(settings).map_err(raised_for)?;
        let [teleports, waypoints, stations, places] =
            tables.map(|tables| tables.into_iter().map(Table::into_source).collect());
        let maps = maps
            .into_iter()
            .map(|(layer, cells)| cells.to_map(&layer).map(|map| (layer, map)))
            .collect::<PyResult<_>>()?;
        let supplied =
            Supplied { teleports, waypoints, stations, places, maps, unlocked, targets: Vec::new() };
        Watch::run(py, None, |watch| gridhop_formats::Scene::load(settings, supplied, watch.host()))
            .map(|scene| Self(Shared::new(scene)))
    }

    #[staticmethod]
    fn restore(py: Python<'_>, snapshot: &[u8]) -> PyResult<Self> {
        py.detach(|| gridhop_formats::Scene::restore(snapshot))
            .map(|scene| Self(Shared::new(scene)))
            .map_err(raised_for)
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.0.ask(py, None, |scene, _| Ok(scene.snapshot()))
    }

    fn summary(&self, py: Python<'_>) -> PyResult<(&'static str, usize, usize)> {
        self.0.ask(py, None, |scene, _| {
            let world = scene.world();
            let moves = if world.steps().len() > 0 { "own" } else { world.moves().name() };
            Ok((moves, world.teleports().len(), world.maps().len()))
        })
    }

    fn prepare(&self, py: Python<'_>, progress: Callback) -> PyResult<()> {
        self.0.ask(py, progress, |scene, watch| {
            watch.wait_for(move |options| Ok(scene.planner().prepare_with(options)?))
        })
    }

    fn prepare_for_changes(&self, py: Python<'_>, progress: Callback) -> PyResult<()> {
        self.0.ask(py, progress, |scene, watch| {
            watch.wait_for(move |options| Ok(scene.planner().prepare_for_changes_with(options)?))
        })
    }

    fn prepares_by_itself(&self, py: Python<'_>) -> PyResult<bool> {
        self.0.ask(py, None, |scene, _| Ok(scene.prepares_by_itself()))
    }

    fn set_prepares_by_itself(&self, py: Python<'_>, allowed: bool) -> PyResult<()> {
        self.0.change(
            py,
            |_, _| Ok(()),
            |scene, ()| {
                scene.set_prepares_by_itself(allowed);
                Ok(())
            },
        )
    }

    /// Returns the cost that it had.
    fn set_cell(&self, py: Python<'_>, at: Place, cost: f64) -> PyResult<f64> {
        let at = GivenPlace { form: at.into_form(), role: None };
        self.0.change(
            py,
            |scene, watch| scene.cell(&at, watch.host()),
            |scene, cell| scene.set_cell(cell, cost),
        )
    }

    fn switch_teleport(&self, py: Python<'_>, which: Teleports, on: bool) -> PyResult<()> {
        self.0.change(
            py,
            |scene, watch| match which {
                Teleports::Number(number) => Ok(vec![number]),
                Teleports::Word(word) => scene.teleports_called(&word, watch.host()),
            },
            |scene, numbers| numbers.into_iter().try_for_each(|number| scene.switch_teleport(number, on)),
        )
    }

    /// The coordinates, the layer and the name.
    fn place(&self, py: Python<'_>, typed: String) -> PyResult<(f64, f64, String, String)> {
        let given = GivenPlace { form: PlaceForm::Typed(typed), role: None };
        self.0.ask(py, None, |scene, watch| {
            let place = scene.place(&given, watch.host())?;
            Ok((place.point.x(), place.point.y(), scene.layer_name(place.point.layer()), place.name))
        })
    }

    fn route(
        &self,
        py: Python<'_>,
        ends: (Place, Place),
        via: Vec<Place>,
        closest: bool,
        blocked: Vec<Place>,
    ) -> PyResult<Answer> {
        let (goals, ends) = (1 + via.len(), [ends.0.given_as("start"), ends.1.given_as("to")]);
        let question = RouteQuestion { ends, via: rows::forms(via), closest, blocked: rows::forms(blocked) };
        let report = self.0.ask(py, None, |scene, watch| {
            let problem = calls::read_route(&scene, question, watch.host())?;
            search(scene, watch, goals, |scene| scene.solve_route(problem))
        })?;
        Ok(self.answer(report))
    }

    fn nearest(
        &self,
        py: Python<'_>,
        start: Place,
        goals: Option<Table<'_>>,
        choice: Choice,
        blocked: Vec<Place>,
    ) -> PyResult<Answer> {
        let (goals, filter) = (goals.map(Table::into_source), filter_of(choice));
        let report = self.0.ask(py, None, |scene, watch| {
            let (start, goals) =
                calls::read_nearest(&scene, start.into_form(), goals, &filter, watch.host())?;
            let blocked = scene.blocked_cells(rows::forms(blocked), watch.host())?;
            search(scene, watch, goals.len(), move |scene| scene.nearest(start, &goals, &blocked))
        })?;
        Ok(self.answer(report))
    }

    /// `listed` is the targets, whether cells are wanted in place of the world file's, and the choice among them.
    fn reach(
        &self,
        py: Python<'_>,
        start: Place,
        within: Option<Within>,
        listed: (Vec<Table<'_>>, bool, Choice),
        blocked: Vec<Place>,
    ) -> PyResult<Reach> {
        let (targets, cells, choice) = listed;
        let question = ReachQuestion {
            start: start.given_as("start"),
            within: within.map(Within::cost).transpose().map_err(raised_for)?,
            targets: targets.into_iter().map(Table::into_source).collect(),
            filter: filter_of(choice),
            cells,
            blocked: rows::forms(blocked),
        };
        let (reach, layers) = self.0.ask(py, None, |scene, watch| {
            let problem = calls::read_reach(&scene, question, watch.host())?;
            search(scene, watch, 0, |scene| Ok((scene.reach(problem)?, scene.layer_names())))
        })?;
        Ok(Reach { reach, scene: self.0.clone(), layers })
    }

    fn field(
        &self,
        py: Python<'_>,
        goals: Option<Table<'_>>,
        choice: Choice,
        blocked: Vec<Place>,
    ) -> PyResult<Field> {
        let (goals, filter) = (goals.map(Table::into_source), filter_of(choice));
        self.0.ask(py, None, |scene, watch| {
            let goals = calls::read_field(&scene, goals, &filter, watch.host())?;
            let blocked = scene.blocked_cells(rows::forms(blocked), watch.host())?;
            search(scene, watch, goals.len(), move |scene| {
                let field = scene.field(&goals, &blocked)?;
                Ok(Field { field, layers: scene.layer_names(), home: goals[0].point.layer() })
            })
        })
    }

    fn queries<'py>(
        &self,
        py: Python<'py>,
        pairs: Option<Table<'_>>,
        threads: usize,
        progress: Callback,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let pairs = pairs.map(Table::into_source);
        let costs = self.0.ask(py, progress, |scene, watch| {
            calls::queries(&scene, pairs, watch.batch_options(threads), watch.host())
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
        let (shape, costs) = self.0.ask(py, progress, |scene, watch| {
            calls::matrix(&scene, sides, watch.batch_options(threads), watch.host())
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
            costs: costs.as_ref().map(rows::costs).transpose()?,
        };
        let report = self.0.ask(py, progress, |scene, watch| {
            calls::tour(&scene, question, search_of(search), |progress| watch.report(progress), watch.host())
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
