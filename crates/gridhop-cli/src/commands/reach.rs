use gridhop_formats::{
    Disk, FileName, Filter, Host, ReachQuestion, ReachSettings, Result, Scene, Settings, Source, Stage,
    Supplied,
};

use super::values::{typed_place, warn_of_idle_clock};
use crate::console::Console;
use crate::outcome::Outcome;
use crate::output::Output;

/// List the cells, or the targets, that cost at most so much to get to, as CSV
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "\
Examples:
  gridhop reach --world examples/marsh/world.toml --from 1,1 --within 4
  gridhop reach --world examples/isles/world.toml --from Harbour --within 300 \\
      --targets examples/isles/relics.csv")]
#[command(mut_arg("json", |json| json.help("Print JSON instead of a table")))]
#[command(mut_arg("csv", |csv| csv.help("Save the table as FILE")))]
pub struct Arguments {
    /// The start: x,y, or x,y@layer, or a name
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: String,
    #[command(flatten)]
    rules: ReachSettings,
    /// List these rows instead of cells (x y [layer] [name] [tags]); open ground needs them
    #[arg(long, value_name = "FILE")]
    targets: Vec<FileName>,
    /// List cells although the world file names targets
    #[arg(long, conflicts_with_all = ["targets", "only", "skip"])]
    cells: bool,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

pub fn run(arguments: Arguments, console: &Console) -> Result<Outcome> {
    let Arguments { from, rules, targets, cells, filter, settings, output } = arguments;
    warn_of_idle_clock(&settings, console);
    let disk = Disk::default();
    let host = Host { opener: &disk, listener: console };
    let scene = Scene::load(settings, Supplied { targets: targets.clone(), ..Supplied::default() }, host)?;
    let question = ReachQuestion {
        start: typed_place("from", from),
        within: rules.within.map(f64::from),
        targets: targets.into_iter().map(Source::File).collect(),
        filter,
        cells,
        blocked: Vec::new(),
    };
    let problem = scene.read_reach(question, host)?;
    scene.check_settings_used(Stage::Done, console)?;
    output.check(&disk)?;
    output.deliver_reach(&scene.reach(problem)?, &scene, console)
}
