use std::ops::ControlFlow;
use std::time::Duration;

use gridhop::TourOptions;
use gridhop_formats::read::{TsplibProblem, read_tsplib};
use gridhop_formats::write::{write_city_order, write_json};
use gridhop_formats::{
    Disk, Error, ErrorKind, FileName, Filter, Host, Report, Result, Scene, Settings, Source, Stage, Supplied,
    TourQuestion, TourSettings, tour_of_tsplib,
};

use super::values::typed_place;
use crate::console::Console;
use crate::interrupt;
use crate::outcome::Outcome;
use crate::output::Output;

/// Find the best order in which to visit all targets or a choice of them, and say how sure that is
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "\
Examples:
  gridhop tour --world examples/isles/world.toml --targets examples/isles/relics.csv \\
      --from Harbour --return --unlock-on-visit
  gridhop tour --world examples/isles/world.toml --targets examples/isles/relics.csv \\
      --from Harbour --any 5

It stops at a proof, at the time limit or at Ctrl-C, and gives the best order so far.")]
pub struct Arguments {
    /// What to visit (x y [layer] [name] [tags]; with --column, [after] [stay] [x2 y2] [layer2] [group] [score]). With several files, each one's stem is a tag of its rows
    #[arg(long, value_name = "FILE")]
    targets: Vec<FileName>,
    /// The start [default: any target]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<String>,
    /// The end [default: the last target]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Option<String>,
    /// End where the tour starts
    #[arg(long = "return", conflicts_with = "to")]
    closed: bool,
    #[command(flatten)]
    filter: Filter,
    /// A TSPLIB file (TSP, ATSP, SOP, GTSP, AGTSP or OP), in place of a world and targets
    #[arg(long, value_name = "FILE", conflicts_with_all = ["targets", "from", "to", "only", "skip", "Settings", "TourSettings", "csv", "svg", "html"])]
    tsplib: Option<FileName>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    rules: TourSettings,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
struct Search {
    /// The time for the whole run; a proof ends it sooner
    #[arg(long, value_name = "SECONDS", default_value = "10", allow_negative_numbers = true, value_parser = super::values::seconds)]
    time_limit: Duration,
    /// Seeds the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The most threads [default: one for each core]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    threads: usize,
}

impl Search {
    /// What is left of the time, less what printing `targets` legs will take.
    fn options<'a>(&self, targets: usize, clock: bool, console: &'a Console) -> Result<TourOptions<'a>> {
        const PRINTING_A_LEG: Duration = Duration::from_micros(2);
        interrupt::listen()?;
        let left = self.time_limit.saturating_sub(console.began.elapsed() + PRINTING_A_LEG * targets as u32);
        Ok(TourOptions::new().time_limit(left).seed(self.seed).threads(self.threads).on_progress(
            move |progress| {
                console.show_progress(progress, clock);
                if interrupt::is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        ))
    }
}

pub fn run(arguments: Arguments, console: &Console) -> Result<Outcome> {
    let Arguments { targets, from, to, closed, filter, tsplib, search, rules, settings, output } = arguments;
    if let Some(file) = tsplib {
        return tour_cities(&file, closed, &search, output.json, console);
    }
    let disk = Disk::default();
    let host = Host { opener: &disk, listener: console };
    let scene = Scene::load(settings, Supplied { targets, ..Supplied::default() }, host)?;
    let ends = [("from", from), ("to", to)].map(|(flag, typed)| Some(typed_place(flag, typed?)));
    let files = scene.questions.targets.clone();
    let files =
        files.ok_or_else(|| Error::invalid("say what to visit, with --targets FILE or --tsplib FILE"))?;
    let targets = files.into_iter().map(Source::File).collect();
    let problem = scene
        .read_tour(TourQuestion { targets, filter, ends, closed, settings: rules, costs: None }, host)?;
    scene.check_settings_used(Stage::Done, console)?;
    output.check(&disk)?;
    let options = search.options(problem.targets.len(), scene.has_clock(), console)?;
    unless_stopped(scene.tour(&problem, options, console), console, |report| {
        output.deliver(&report, &scene, console)
    })
}

fn tour_cities(
    file: &FileName,
    closed: bool,
    search: &Search,
    json: bool,
    console: &Console,
) -> Result<Outcome> {
    let problem = read_tsplib(file, &Disk::default())?;
    if closed && matches!(problem, TsplibProblem::Path(..)) {
        return Err(Error::invalid(
            "a SOP is a path from its first node to its last, so it cannot go with --return",
        ));
    }
    unless_stopped(tour_of_tsplib(&problem, search.options(0, false, console)?, console), console, |report| {
        console.print(|out| match &report {
            _ if json => write_json(out, &report, None),
            Ok(plan) => write_city_order(out, plan),
            Err(reason) => writeln!(out, "No route: {reason}."),
        })?;
        Ok(if report.is_ok() { Outcome::Answered } else { Outcome::No })
    })
}

fn unless_stopped(
    report: Result<Report>,
    console: &Console,
    deliver: impl FnOnce(Report) -> Result<Outcome>,
) -> Result<Outcome> {
    match report {
        Err(error) if error.kind() == ErrorKind::Stopped => {
            console.say("Stopped before there was a first order.");
            Ok(Outcome::Interrupted)
        }
        report => deliver(report?),
    }
}
