use gridhop_formats::read::Text;
use gridhop_formats::{Disk, FileName, Result};

use crate::console::Console;
use crate::contest::{Board, Case, Method, Problem, Trip};
use crate::outcome::Outcome;

/// Answer a contest problem exactly as its judge expects
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridhop judge teleport3 examples/contest/teleport3.in --explain")]
pub struct Arguments {
    #[arg(ignore_case = true)]
    problem: Problem,
    /// The input [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    file: FileName,
    /// How to work it out
    #[arg(long, default_value = "planner", ignore_case = true)]
    method: Method,
    /// Also give the route in words, on standard error
    #[arg(long)]
    explain: bool,
}

pub fn run(arguments: &Arguments, console: &Console) -> Result<Outcome> {
    match arguments.problem {
        Problem::Teleport3 => judge::<Trip>(arguments, console),
        Problem::EightySix => judge::<Board>(arguments, console),
    }
}

fn judge<C: Case>(arguments: &Arguments, console: &Console) -> Result<Outcome> {
    let case = C::read(Text::open(&arguments.file, &Disk::default())?)?;
    let answer = case.answer(arguments.method)?;
    console.print(|out| out.write_all(answer.as_bytes()))?;
    if arguments.explain {
        console.say(case.explanation()?.trim_end());
    }
    Ok(Outcome::Answered)
}
