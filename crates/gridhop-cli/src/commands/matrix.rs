use std::ops::ControlFlow;

use gridhop_formats::write::MatrixWriter;
use gridhop_formats::{Disk, Error, FileName, Host, Result, Scene, Settings, Source, Stage, Supplied};

use super::values::warn_of_idle_clock;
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
    warn_of_idle_clock(&settings, console);
    let disk = Disk::default();
    let host = Host { opener: &disk, listener: console };
    let scene = Scene::load(settings, Supplied::default(), host)?;
    let read = |file: FileName| scene.read_side(&Source::File(file), host);
    let origins = origins.or(scene.questions.origins.clone());
    let origins = read(origins.ok_or_else(|| Error::invalid("say what the rows are, with --origins FILE"))?)?;
    let destinations = destinations.or(scene.questions.destinations.clone()).map(read).transpose()?;
    let destinations = destinations.as_ref().unwrap_or(&origins);
    scene.check_settings_used(Stage::Done, console)?;
    let mut made = Ok(());
    console.print(|out| {
        let (mut writer, mut written) = (MatrixWriter::new(out, &destinations.rows), Ok(()));
        let outcome =
            scene.matrix_rows([&origins, destinations], console.batch_options(threads), |origin, costs| {
                console.make_way();
                written = writer.write_row(origin, costs);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        written?;
        made = outcome;
        if made.is_ok() { writer.write_header() } else { Ok(()) }
    })?;
    console.clear();
    made.map(|()| Outcome::Answered)
}
