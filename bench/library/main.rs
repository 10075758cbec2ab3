//! Benchmarks of the library, each beside its peer in the same run. Every answer is compared too.

mod kinds;
mod maps;
mod open_ground;
mod peer;
mod pictures;
#[path = "../../crates/gridhop/tests/properties/shapes.rs"]
mod shapes;
mod terrain;
mod timing;

use std::path::PathBuf;

use clap::Parser;
use gridhop_formats::{Disk, Host, Listener, Message, Result, Scene, Settings, Supplied};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    benchmark: Option<Benchmark>,
    /// Cargo passes this.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Benchmark {
    /// Queries on 3 and on 10,000 random links, beside the textbook methods (the default)
    Small,
    /// Queries in a world of your own, beside the dense Dijkstra
    World {
        /// Also a 1,000 x 1,000 matrix
        #[arg(long)]
        matrix: bool,
        #[arg(long)]
        queries: PathBuf,
        #[command(flatten)]
        settings: Box<Settings>,
    },
    /// Prepared queries in a world of your own, beside the same with waypoints, stations or another kind of layer
    Kinds {
        #[arg(long)]
        queries: PathBuf,
        #[command(flatten)]
        settings: Box<Settings>,
    },
    /// Only the seconds that a second batch takes on one thread, for comparison from Python
    Batch {
        #[arg(long)]
        queries: PathBuf,
        #[command(flatten)]
        settings: Box<Settings>,
    },
    /// Building and queries on the generated worlds, from 10,000 to 1,000,000 links
    Shapes { names: Vec<String> },
    /// Write the generated worlds as tables, for the benchmark of the whole program
    Write { folder: PathBuf },
    /// Moving AI maps, each with its .map.scen beside it, against the pathfinding crate
    Maps { files: Vec<PathBuf> },
    /// Moving AI maps with costs (T=1.5, S=2, W=4), each with its .csv of queries beside it, against the pathfinding crate
    Terrain { files: Vec<PathBuf> },
    /// Fields, ranges and turns of a game on generated maps, against the pathfinding crate
    Game,
    /// Reading generated PNGs of 8,192 x 8,192 cells with a short route, beside decoding them alone
    Pictures,
    /// Preparation of a generated map of rooms, with this many cells along a side
    Rooms { side: usize },
}

struct Warnings;

impl Listener for Warnings {
    fn warn(&self, message: &Message) {
        eprintln!("warning: {message}");
    }
}

fn host(disk: &Disk) -> Host<'_> {
    Host { opener: disk, listener: &Warnings }
}

fn load(settings: Settings, queries: PathBuf) -> Result<(Scene, Vec<timing::Query>)> {
    let disk = Disk::default();
    let host = host(&disk);
    let scene = Scene::load(settings, Supplied::default(), host)?;
    let queries = scene.read_queries(&gridhop_formats::Source::File(queries.into()), host)?.rows;
    Ok((scene, queries))
}

fn main() -> Result<()> {
    // Cargo starts a benchmark in its own folder, but paths are typed from the project's.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))?;
    match Arguments::parse().benchmark.unwrap_or(Benchmark::Small) {
        Benchmark::Small => open_ground::small(),
        Benchmark::World { queries, matrix, settings } => {
            let (scene, queries) = load(*settings, queries)?;
            open_ground::queries("Query", scene.world(), &queries);
            if matrix {
                open_ground::matrix(scene.world());
            }
        }
        Benchmark::Kinds { queries, settings } => {
            let (scene, queries) = load(*settings, queries)?;
            kinds::compare(scene.world(), &queries);
        }
        Benchmark::Batch { queries, settings } => {
            let (scene, queries) = load(*settings, queries)?;
            let batch = || scene.planner().costs(&queries, gridhop::BatchOptions::new().threads(1));
            println!("{}", timing::best_of(3, batch).0);
        }
        Benchmark::Shapes { names } => open_ground::shapes(&names),
        Benchmark::Write { folder } => open_ground::write_shapes(&folder)?,
        Benchmark::Maps { files } => {
            for file in files {
                let settings = Settings {
                    moves: Some(gridhop::Moves::Octile),
                    map: vec![file.display().to_string().into()],
                    ..Settings::default()
                };
                let (scene, queries) = load(settings, file.with_extension("map.scen"))?;
                println!("{}", file.file_name().unwrap_or_default().display());
                maps::compare(scene.world().map(0).expect("it was just read"), &queries);
            }
        }
        Benchmark::Terrain { files } => {
            for file in files {
                let settings = Settings {
                    moves: Some(gridhop::Moves::Octile),
                    map: vec![file.display().to_string().into()],
                    cell: ["T=1.5", "S=2", "W=4"].map(Into::into).into(),
                    ..Settings::default()
                };
                let (scene, queries) = load(settings, file.with_extension("csv"))?;
                println!("{}", file.file_name().unwrap_or_default().display());
                terrain::compare(scene.world().map(0).expect("it was just read"), &queries);
            }
        }
        Benchmark::Game => terrain::game(),
        Benchmark::Pictures => pictures::compare(|file, cells| {
            let settings = Settings {
                map: vec![file.display().to_string().into()],
                cell: cells.iter().map(|&cell| cell.into()).collect(),
                ..Settings::default()
            };
            let scene = Scene::load(settings, Supplied::default(), host(&Disk::default())).unwrap();
            Some(scene.planner().route((0, 0), (9, 0)).unwrap().ok()?.cost())
        }),
        Benchmark::Rooms { side } => maps::rooms(side),
    }
    Ok(())
}
