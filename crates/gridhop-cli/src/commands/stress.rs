use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use gridhop_formats::{Disk, Error, Result, write_whole};

use crate::console::Console;
use crate::contest::{Board, Method, Problem, Trip};
use crate::interrupt;
use crate::outcome::Outcome;
use crate::stress::{Failure, Generated, Solution, cases, shrink};

/// Find a small input on which your solution to a contest problem is wrong
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridhop stress teleport3 --cases 50 -- gridhop judge teleport3 --method permutations"
)]
pub struct Arguments {
    #[arg(ignore_case = true)]
    problem: Problem,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// One seed always gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", allow_negative_numbers = true, value_parser = super::values::seconds)]
    timeout: Duration,
    /// Keep the failing input
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Your solution and its arguments. It is run without a shell, and reads standard input
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(arguments: &Arguments, console: &Console) -> Result<Outcome> {
    if arguments.timeout.is_zero() {
        return Err(Error::invalid("--timeout 0 leaves no time to answer"));
    }
    let disk = Disk::default();
    arguments.command.iter().for_each(|word| disk.protect(word.as_ref()));
    disk.check_destinations(arguments.save.as_deref())?;
    interrupt::listen()?;
    match arguments.problem {
        Problem::Teleport3 => stress::<Trip>(arguments, console),
        Problem::EightySix => stress::<Board>(arguments, console),
    }
}

fn stress<C: Generated>(arguments: &Arguments, console: &Console) -> Result<Outcome> {
    let Arguments { cases: count, seed, .. } = *arguments;
    let solution = Solution::new(&arguments.command, arguments.timeout);
    let failure_on = |case: &C| solution.check(&case.to_string(), &case.answer(Method::Planner)?);
    for (number, case) in (1..=count).zip(cases::<C>(seed)) {
        console.show(format!("Case {number} of {count}"));
        let failure = failure_on(&case)?;
        if interrupt::is_requested() {
            console.say(&format!("Stopped after {} cases, all answered rightly.", number - 1));
            return Ok(Outcome::Interrupted);
        }
        if let Some(failure) = failure {
            // A program that cannot run at all fails on any input, so a small one would explain nothing.
            let sample = C::sample();
            if let Some(failure) = failure_on(&sample)?.filter(Failure::gave_no_answer)
                && !interrupt::is_requested()
            {
                let verdict = format!("{}: your program fails on the sample itself.", failure.fault);
                return report(&verdict, &sample, &failure, arguments, console);
            }
            let (case, failure) = shrink(case, failure, |case| {
                console.show(format!("Case {number} fails; making it smaller (Ctrl-C stops here)"));
                failure_on(case)
            })?;
            let verdict = format!("{} on case {number} of --seed {seed}, shrunk to this.", failure.fault);
            return report(&verdict, &case, &failure, arguments, console);
        }
    }
    console.print(|out| writeln!(out, "No difference in {count} cases (seed {seed})."))?;
    Ok(Outcome::Answered)
}

fn report(
    verdict: &str,
    case: &impl Generated,
    failure: &Failure,
    arguments: &Arguments,
    console: &Console,
) -> Result<Outcome> {
    let (answer, explanation) = (case.answer(Method::Planner)?, case.explanation()?);
    console.print(|out| {
        writeln!(out, "{verdict}\n")?;
        writeln!(out, "Input:\n{case}\nExpected:\n{answer}\nYour program printed:\n{}", failure.printed)?;
        if !failure.complaints.is_empty() {
            writeln!(out, "\nAnd on standard error:\n{}", failure.complaints)?;
        }
        write!(out, "\nWhy:\n{explanation}")
    })?;
    arguments.save.as_deref().map(|path| write_whole(path, |out| write!(out, "{case}"))).transpose()?;
    Ok(Outcome::No)
}
