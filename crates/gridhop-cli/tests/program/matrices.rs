//! A matrix, whose rows are written as they are made.

use std::io::Read;

use crate::sandbox::{Sandbox, scattered};

#[test]
fn rows_and_columns_in_walls_keep_their_places_and_names_are_quoted() {
    let points = "name,x,y\nA,1,0\n\"B, b\",0,0\nC,1,0\nD,1,0\n\"E\"\"\",2,1\nF,1,0\n";
    let sandbox = Sandbox::new().with("m", ".#.\n...\n").with("p.csv", points);
    assert_eq!(
        sandbox.output("matrix --map m --origins p.csv --speed 2"),
        ",A,\"B, b\",C,D,\"E\"\"\",F\nA,,,,,,\n\"B, b\",,0,,,1.5,\nC,,,,,,\nD,,,,,,\n\"E\"\"\",,1.5,,,0,\nF,,,,,,\n"
    );
}

#[test]
fn a_refusal_leaves_no_header() {
    let sandbox = Sandbox::new().with("many.csv", scattered(20_001)).with("far.csv", "x,y\n0,0\n1e12,0\n");
    sandbox.refuses("matrix --origins many.csv", &["400000000"]);
    sandbox.refuses("matrix --origins far.csv --speed 0.00001", &["2^53"]);
}

#[test]
fn a_closed_pipe_quietly_ends_the_work() {
    // Only the last row has a cost that would be refused.
    let sandbox =
        Sandbox::new().with("from.csv", scattered(3000) + "1e12,0\n").with("to.csv", scattered(3000));
    let mut child =
        sandbox.command("matrix --origins from.csv --destinations to.csv --speed 0.00001").spawn().unwrap();
    let mut start = [0; 5];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(&start == b",0,1," && output.status.success() && output.stderr.is_empty(), "{output:?}");
}
