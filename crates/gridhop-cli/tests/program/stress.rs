use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::sandbox::{Run, Sandbox, in_project};

static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solution");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/solution.rs");
    let compiled = std::process::Command::new("rustc")
        .args(["--edition=2024", "-O", source, "-o"])
        .arg(&program)
        .status();
    assert!(compiled.unwrap().success());
    program
});

fn stress(sandbox: &Sandbox, arguments: &str, mistake: &str) -> Run {
    sandbox.run(&format!("stress {arguments} -- '{}' {mistake}", SOLUTION.display()))
}

/// Returns the input, which the judge must accept, and answer by another method as the report does.
#[track_caller]
fn caught(problem: &str, mistake: &str, verdict: &str) -> String {
    let sandbox = Sandbox::new();
    let run = stress(&sandbox, &format!("{problem} --save case.in"), mistake);
    assert!(run.status == Some(1) && run.out.starts_with(verdict), "{mistake}: {run:?}");
    let method = if problem == "teleport3" { "floyd-warshall" } else { "backtracking" };
    let (input, answer) =
        (sandbox.read("case.in"), sandbox.output(&format!("judge {problem} case.in --method {method}")));
    assert!(run.out.contains(&format!("Input:\n{input}\nExpected:\n{answer}")) && run.out.contains("Why:"));
    input
}

#[test]
fn every_mistake_in_teleport3_is_caught_and_shrunk() {
    for mistake in ["one-way", "must-teleport", "no-teleports", "one-teleport", "two-teleports", "near-tie"] {
        let input = caught("teleport3", mistake, "Wrong answer");
        assert!(input.split_whitespace().all(|number| number.len() <= 3), "{mistake}: {input}");
    }
    caught("teleport3", "overflow", "Wrong answer");
}

#[test]
fn every_mistake_in_eighty_six_is_caught_and_shrunk() {
    for (mistake, most_rows) in
        [("no-targets", 1), ("one-cell", 1), ("no-parity", 2), ("nearest-first", 7), ("no-crossing", 4)]
    {
        let input = caught("eighty-six", mistake, "Wrong answer");
        assert!(input.lines().count() <= 1 + most_rows, "{mistake}: {input}");
    }
    assert_eq!(
        caught("eighty-six", "pruning", "Crash").split_whitespace().filter(|&cell| cell == "1").count(),
        10
    );
}

#[test]
fn a_right_program_raises_no_alarm() {
    for problem in ["teleport3", "eighty-six"] {
        let run = stress(&Sandbox::new(), &format!("{problem} --timeout 100"), "none");
        assert!(run.status == Some(0) && run.out.starts_with("No difference in 500 cases"), "{run:?}");
    }
}

#[test]
fn a_run_repeats_from_its_seed() {
    let [first, again, other] =
        [5, 5, 6].map(|seed| stress(&Sandbox::new(), &format!("teleport3 --seed {seed}"), "overflow").out);
    assert!(first == again && first.lines().skip(1).ne(other.lines().skip(1)));
}

#[test]
fn other_failures_are_reported_as_what_they_are() {
    let sandbox = Sandbox::new();
    assert!(stress(&sandbox, "teleport3 --timeout 0.05", "hang").out.starts_with("Time-out"));
    assert!(stress(&sandbox, "eighty-six --timeout 100", "flood").out.starts_with("Endless output"));
    sandbox.refuses("stress teleport3 -- ./missing", &["cannot start", "missing"]);
}

#[test]
fn a_program_that_cannot_run_fails_on_the_sample_and_says_why() {
    for problem in ["teleport3", "eighty-six"] {
        let run = Sandbox::new().run(&format!("stress {problem} -- gridhop judge {problem} missing.in"));
        let sample = std::fs::read_to_string(in_project(&format!("examples/contest/{problem}.in"))).unwrap();
        let shown = ["fails on the sample itself", &sample, "error: missing.in"];
        assert!(run.status == Some(1) && shown.iter().all(|words| run.out.contains(words)), "{run:?}");
        assert!(!run.out.contains("shrunk"));
    }
    Sandbox::new().with("a.py", "").refuses("stress teleport3 --save a.py -- python3 a.py", &["input"]);
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_is_left_running() {
    let sandbox = Sandbox::new();
    assert_eq!(stress(&sandbox, "teleport3 --cases 1", "daemon").status, Some(0));
    assert!(!Path::new("/proc").join(sandbox.read("pid")).exists());
}

#[test]
fn generate_writes_inputs_with_their_answers() {
    let sandbox = Sandbox::new();
    sandbox.output("generate eighty-six --count 12 --out new/cases");
    assert_eq!(sandbox.path("new/cases").read_dir().unwrap().count(), 24);
    for name in ["new/cases/001", "new/cases/012"] {
        assert_eq!(
            sandbox.output(&format!("judge eighty-six {name}.in --method backtracking")),
            sandbox.read(&format!("{name}.out"))
        );
    }
}
