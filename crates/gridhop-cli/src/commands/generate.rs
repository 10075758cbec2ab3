use std::path::PathBuf;

use gridhop_formats::{Error, Result, write_whole};

use crate::console::Console;
use crate::contest::{Board, Method, Problem, Trip};
use crate::outcome::Outcome;
use crate::stress::{Generated, cases};

/// Write inputs that aim at common mistakes, with their answers, as .in and .out files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridhop generate eighty-six --count 30 --out cases")]
pub struct Arguments {
    #[arg(ignore_case = true)]
    problem: Problem,
    /// How many pairs of files
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(..=100_000))]
    count: u32,
    /// The folder, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// One seed always gives the same cases, which are those of `stress`
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(arguments: &Arguments, console: &Console) -> Result<Outcome> {
    match arguments.problem {
        Problem::Teleport3 => generate::<Trip>(arguments, console),
        Problem::EightySix => generate::<Board>(arguments, console),
    }
}

fn generate<C: Generated>(
    Arguments { count, out, seed, .. }: &Arguments,
    console: &Console,
) -> Result<Outcome> {
    std::fs::create_dir_all(out).map_err(|error| Error::from(error).in_file(&out.into()))?;
    let digits = count.to_string().len().max(3);
    for (number, case) in (1..=*count).zip(cases::<C>(*seed)) {
        console.show(format!("Case {number} of {count}"));
        write_whole(&out.join(format!("{number:0digits$}.in")), |file| write!(file, "{case}"))?;
        let answer = case.answer(Method::Planner)?;
        write_whole(&out.join(format!("{number:0digits$}.out")), |file| file.write_all(answer.as_bytes()))?;
    }
    console.say(&format!("Wrote {count} cases to {}", out.display()));
    Ok(Outcome::Answered)
}
