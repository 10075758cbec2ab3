use gridhop_formats::write::write_matrix;
use gridhop_formats::{
    Disk, Error, FileName, Filter, Host, Place, Result, Scene, Settings, Source, Supplied,
};

use crate::console::Console;
use crate::outcome::Outcome;

/// Print the cost from every origin to every destination, as CSV
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "\
Example:
  gridhop matrix --world examples/isles/world.toml --origins examples/isles/places.csv")]
pub struct Arguments {
    /// The rows (x y [layer] [name])
    #[arg(long, value_name = "FILE")]
    origins: Option<FileName>,
    /// The columns [default: the origins]
    #[arg(long, value_name = "FILE")]
    destinations: Option<FileName>,
    /// The most threads [default: one for each core]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    threads: usize,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(
    Arguments { origins, destinations, threads, settings }: Arguments,
    console: &Console,
) -> Result<Outcome> {
    let disk = Disk::default();
    let host = Host { opener: &disk, listener: console };
    let scene = Scene::load(settings, Supplied::default(), host)?;
    let read = |file: FileName| scene.read_places(&Source::File(file), &Filter::default(), host);
    let origins = origins.or(scene.questions.origins.clone());
    let origins = read(origins.ok_or_else(|| Error::invalid("say what the rows are, with --origins FILE"))?)?;
    let destinations = destinations.or(scene.questions.destinations.clone()).map(read).transpose()?;
    let destinations = destinations.as_ref().unwrap_or(&origins);
    scene.warn_of_unused_axes(console);
    let matrix = scene.planner().matrix(
        &Place::points(&origins),
        &Place::points(destinations),
        console.batch_options(threads),
    )?;
    console.print(|out| write_matrix(out, &origins, destinations, &matrix)).map(|()| Outcome::Answered)
}
