//! The `gridhop` program: arguments, then settings, then one file for each command.

mod commands;
mod console;
mod contest;
mod interrupt;
mod outcome;
mod output;
mod stress;

use std::any::TypeId;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, ValueHint};
use gridhop_formats::{FileName, Result};

use crate::commands::{generate, judge, matrix, reach, route, tour};
use crate::console::Console;
use crate::outcome::Outcome;

/// Exact routes and provably good tours on grids of any size, with teleports and walls.
#[derive(Parser)]
#[command(name = "gridhop", version, max_term_width = 110, after_help = AFTER_HELP)]
enum Command {
    Route(route::Arguments),
    Matrix(matrix::Arguments),
    Reach(reach::Arguments),
    Tour(tour::Arguments),
    Judge(judge::Arguments),
    Stress(commands::stress::Arguments),
    Generate(generate::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  gridhop completions bash")]
    Completions {
        shell: clap_complete::Shell,
    },
}

const AFTER_HELP: &str = "\
Example:
  gridhop route --from 0,0 --to 20,20 --link 1,1:18,20

A place is x,y, or x,y@layer, or the name of a place, a target, a waypoint or a station.
Exit status: 0 answered, 1 no route exists (stress: a failing input was found),
2 bad input or usage, 130 Ctrl-C before there was an answer.";

fn run(command: Command, console: &Console) -> Result<Outcome> {
    match command {
        Command::Route(arguments) => route::run(arguments, console),
        Command::Matrix(arguments) => matrix::run(arguments, console),
        Command::Reach(arguments) => reach::run(arguments, console),
        Command::Tour(arguments) => tour::run(arguments, console),
        Command::Judge(arguments) => judge::run(&arguments, console),
        Command::Stress(arguments) => commands::stress::run(&arguments, console),
        Command::Generate(arguments) => generate::run(&arguments, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut with_file_hints(Command::command()), "gridhop", &mut script);
            console.print(|out| out.write_all(&script)).map(|()| Outcome::Answered)
        }
    }
}

/// Has shells offer files for a [`FileName`], which clap does unasked only for a path.
fn with_file_hints(program: clap::Command) -> clap::Command {
    let hint = |argument: clap::Arg| {
        let is_file = argument.get_value_parser().type_id() == TypeId::of::<FileName>();
        if is_file { argument.value_hint(ValueHint::AnyPath) } else { argument }
    };
    program.mut_subcommands(|command| command.mut_args(hint))
}

fn main() -> ExitCode {
    let console = Console::new();
    let outcome = run(Command::parse(), &console);
    ExitCode::from(outcome.map_or_else(
        |error| {
            console.say(&format!("error: {error}"));
            2
        },
        |outcome| outcome as u8,
    ))
}
