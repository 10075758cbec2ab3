//! Saving an output loses nothing.

use crate::sandbox::Sandbox;

const TRIP: &str = "route --from 0,0 --to 1,1";

#[test]
fn an_output_never_replaces_an_input() {
    let sandbox = Sandbox::new().with("t.csv", "x,y\n1,1\n").with("w.toml", "targets = 't.csv'");
    sandbox.refuses("tour --csv ./t.csv --targets t.csv", &["t.csv", "input"]);
    sandbox.refuses("route --from 0,0 --nearest t.csv --svg t.csv", &["t.csv", "input"]);
    sandbox.refuses(&format!("{TRIP} --world w.toml --csv t.csv"), &["t.csv", "input"]);
    assert_eq!(sandbox.read("t.csv"), "x,y\n1,1\n");
}

#[test]
fn two_outputs_never_share_a_file() {
    let sandbox = Sandbox::new().with("sub/a", "");
    for other in ["o.x", "./o.x", "sub/../o.x"] {
        sandbox.refuses(&format!("{TRIP} --svg o.x --html {other}"), &["two outputs"]);
    }
    assert!(!sandbox.path("o.x").exists());
}

#[test]
fn a_read_only_output_is_refused() {
    let sandbox = Sandbox::new().with("p.svg", "old");
    let mut permissions = sandbox.path("p.svg").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("p.svg"), permissions).unwrap();
    sandbox.refuses(&format!("{TRIP} --csv legs.csv --svg p.svg"), &["p.svg", "read-only"]);
    assert!(sandbox.read("p.svg") == "old" && !sandbox.path("legs.csv").exists());
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_is_written_through() {
    let sandbox = Sandbox::new().with("sub/a", "");
    for (link, target) in [("link", "sub/next"), ("sub/next", "p.svg"), ("loop", "loop"), ("lost", "no/p")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.refuses(&format!("{TRIP} --svg link --html sub/p.svg"), &["two outputs"]);
    sandbox.refuses(&format!("{TRIP} --svg loop"), &["circle"]);
    sandbox.refuses(&format!("{TRIP} --svg lost"), &["no folder"]);
    sandbox.output(&format!("{TRIP} --svg link"));
    assert!(sandbox.path("link").is_symlink() && sandbox.read("sub/p.svg").starts_with("<svg"));
}

#[test]
#[cfg(unix)]
fn a_descriptor_that_the_shell_opened_is_added_to() {
    for redirection in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        let sandbox = Sandbox::new().with("log", "earlier\n");
        let script = format!("\"$0\" {TRIP} --svg {redirection}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, crate::sandbox::PROGRAM]).current_dir(sandbox.path(""));
        assert!(shell.output().unwrap().status.success());
        let log = sandbox.read("log");
        assert!(log.starts_with("earlier\n") && log.trim_end().ends_with("</svg>"), "{redirection}: {log}");
    }
}
