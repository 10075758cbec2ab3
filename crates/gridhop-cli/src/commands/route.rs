use gridhop_formats::write::write_costs;
use gridhop_formats::{
    Disk, Error, FileName, Filter, Host, PlaceForm, Result, RouteQuestion, RouteSettings, Scene, Settings,
    Source, Stage, Supplied,
};

use super::values::{typed_place, warn_of_idle_clock};
use crate::console::Console;
use crate::outcome::Outcome;
use crate::output::Output;

/// Find the fastest route to a place, to the nearest of many, or for a batch of queries
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "\
Examples:
  gridhop route --from 0,0 --to 20,20 --link 1,1:18,20
  gridhop route --world examples/isles/world.toml --from Mill \\
      --nearest examples/isles/relics.csv
  gridhop route --world examples/isles/world.toml --queries examples/isles/errands.csv
  gridhop route --world examples/marsh/world.toml --from 1,1 --to 12,5 --closest")]
pub struct Arguments {
    /// The start: x,y, or x,y@layer, or a name
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<String>,
    /// The goal
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, requires = "from", conflicts_with_all = ["nearest", "only", "skip"])]
    to: Option<String>,
    /// Go to whichever row is cheapest to reach (x y [layer] [name] [tags])
    #[arg(long, value_name = "FILE", requires = "from")]
    nearest: Option<FileName>,
    /// Print the cost of each row (x1 y1 x2 y2 [layer1 layer2], or a Moving AI .scen file) as CSV
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "nearest", "only", "skip"])]
    queries: Option<FileName>,
    #[command(flatten)]
    rules: RouteSettings,
    #[command(flatten)]
    filter: Filter,
    /// The most threads for a batch [default: one for each core]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    threads: usize,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

pub fn run(arguments: Arguments, console: &Console) -> Result<Outcome> {
    let Arguments { from, to, nearest, queries, rules, filter, threads, settings, output } = arguments;
    if !rules.via.is_empty() && to.is_none() {
        return Err(Error::invalid("--via needs --from and --to"));
    }
    if rules.closest && to.is_none() {
        return Err(Error::invalid("--closest needs --from and --to"));
    }
    if from.is_none() {
        warn_of_idle_clock(&settings, console);
    }
    let disk = Disk::default();
    let host = Host { opener: &disk, listener: console };
    let scene = Scene::load(settings, Supplied::default(), host)?;
    let lacking = || Error::invalid("say where to go: --from with --to or --nearest, or else --queries");
    let Some(from) = from.map(|from| typed_place("from", from)) else {
        let file = queries.or(scene.questions.queries.clone()).ok_or_else(lacking)?;
        if output.wants_legs() {
            return Err(Error::invalid(
                "--queries gives a table of costs; --json, --svg and --html need a single route",
            ));
        }
        let queries = scene.read_queries(&Source::File(file), host)?;
        scene.check_settings_used(Stage::Done, console)?;
        output.check(&disk)?;
        let costs = scene.costs(&queries, console.batch_options(threads))?;
        return output.deliver_table(console, |out| write_costs(out, &queries.rows, &costs, &scene));
    };
    let report = match to {
        Some(to) => {
            let question = RouteQuestion {
                ends: [from, typed_place("to", to)],
                via: rules.via.into_iter().map(PlaceForm::Typed).collect(),
                closest: rules.closest,
                blocked: Vec::new(),
            };
            scene.solve_route(scene.read_route(question, host)?)?
        }
        None => {
            let file = nearest.or(scene.questions.nearest.clone()).ok_or_else(lacking)?;
            let (goals, from) = scene.read_goals(&[Source::File(file.clone())], &filter, from, host)?;
            scene.nearest(from, &goals, &[]).map_err(|error| error.in_file(&file))?
        }
    };
    scene.check_settings_used(Stage::Done, console)?;
    output.check(&disk)?;
    output.deliver(&report, &scene, console)
}
