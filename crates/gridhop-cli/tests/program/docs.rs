//! The commands in the docs and in the help run, and print what the docs show.

use crate::sandbox::{Sandbox, in_project};

fn with_examples() -> Sandbox {
    Sandbox::new().with_copy("examples", &in_project("examples"))
}

#[test]
fn the_commands_in_the_docs_print_what_is_shown() {
    let (sandbox, mut commands) = (with_examples(), 0);
    let pages = in_project("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for page in pages
        .chain([in_project("README.md")])
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"))
    {
        let text = std::fs::read_to_string(&page)
            .unwrap()
            .replace("\\\n", "")
            .replace("cargo run --release --", "gridhop");
        for block in text.split("```").skip(1).step_by(2) {
            if let Some(script) = block.strip_prefix("sh\n") {
                for arguments in script.lines().filter_map(|line| line.strip_prefix("gridhop ")) {
                    sandbox.output(arguments);
                    commands += 1;
                }
            }
            for transcript in block.split("\n$ gridhop ").skip(1) {
                let (arguments, shown) = transcript.split_once('\n').unwrap_or((transcript, ""));
                let run = sandbox.run(arguments);
                assert_eq!(
                    (run.out + &run.err).trim_end(),
                    shown.trim_end(),
                    "{}: {arguments}",
                    page.display()
                );
                commands += 1;
            }
        }
    }
    assert!(commands >= 10);
}

#[test]
fn the_readme_shows_the_picture_that_its_command_draws() {
    let tour = "tour --world examples/isles/world.toml --targets examples/isles/relics.csv --from Harbour \
                --return --unlock-on-visit";
    let shown = std::fs::read_to_string(in_project("docs/isles.svg")).unwrap();
    let is_current = with_examples().output(&format!("{tour} --svg -")) == shown;
    assert!(is_current, "draw it again: gridhop {tour} --svg docs/isles.svg");
}

#[test]
fn every_command_has_an_example_that_runs() {
    let sandbox = with_examples();
    for command in ["", "route", "matrix", "reach", "tour", "judge", "stress", "generate", "completions"] {
        let help = sandbox.output(&format!("{command} --help")).replace("\\\n", "");
        let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  gridhop ")).collect();
        assert!(!examples.is_empty(), "{command}");
        examples.into_iter().for_each(|arguments| _ = sandbox.output(arguments));
    }
}
