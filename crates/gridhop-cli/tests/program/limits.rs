//! Input past a limit is refused, however much of it there would be.

use std::io::Write;

use crate::sandbox::{Run, Sandbox};

/// Feeds `head` and then `unit` for as long as the program reads, up to 200 MB.
fn endless(arguments: &str, head: &str, unit: &str) -> Run {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(arguments).spawn().unwrap();
    let (mut input, block) = (child.stdin.take().unwrap(), unit.repeat(100_000 / unit.len()));
    let fed = input
        .write_all(head.as_bytes())
        .and_then(|()| (0..2000).try_for_each(|_| input.write_all(block.as_bytes())));
    assert!(fed.is_err(), "{arguments} read everything");
    child.wait_with_output().unwrap().into()
}

#[test]
fn endless_input_is_refused() {
    let trip = "route --from 0,0 --to 0,0";
    endless(&format!("{trip} --teleports -"), "x1,y1,x2,y2\n", "1").is_refusal(&["line 2", "limit"]);
    endless(&format!("{trip} --teleports -"), "{\"features\":[{\"properties\":{\"a\":", "[")
        .is_refusal(&["recursion limit"]);
    endless(&format!("{trip} --teleports -"), "{\"features\":[{\"properties\":{\"a\":\"", "a")
        .is_refusal(&["8 MiB"]);
    endless(&format!("{trip} --map -"), "", ".\n").is_refusal(&["limit"]);
    endless(&format!("{trip} --map -"), "type octile\nheight 20000\nwidth 20000\nmap\n", ".")
        .is_refusal(&["20000", "limit"]);
    endless(&format!("{trip} --world -"), "", "#").is_refusal(&["limit"]);
    endless("tour --targets -", "x,y\n", "1,1\n").is_refusal(&["200000"]);
    endless("judge eighty-six", "", "1\n").is_refusal(&["more than"]);
}

#[test]
fn too_many_targets_for_a_table_and_a_total_past_2_to_the_53_are_refused() {
    let sandbox = Sandbox::new().with("t.csv", format!("x,y\n{}", "1,1\n".repeat(10_001)));
    sandbox.refuses("tour --targets t.csv --link 0,0:5,5", &["10001", "10000"]);
    sandbox.refuses("route --from 0,0 --to 1000000000000,0 --speed 0.00001", &["2^53"]);
}
