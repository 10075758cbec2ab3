//! With little memory, a large answer is written as it is made, or is refused with its size.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::sandbox::{PROGRAM, Run, Sandbox, scattered};

/// With 120 MB of address space.
fn capped(sandbox: &Sandbox, arguments: &str) -> Run {
    let script = format!("ulimit -v 117188 && exec \"$0\" {arguments}");
    Command::new("sh").args(["-c", &script, PROGRAM]).current_dir(sandbox.path("")).output().unwrap().into()
}

#[test]
fn a_matrix_is_larger_than_memory() {
    let sandbox = Sandbox::new().with("t.csv", format!("x,y\n{}", "0,0\n".repeat(4000)));
    let run = capped(&sandbox, "matrix --origins t.csv --threads 1");
    assert!(run.status == Some(0) && run.out.lines().count() == 4001, "{}", run.err);
}

#[test]
fn a_range_is_refused() {
    let sandbox = Sandbox::new().with("m", format!("{}\n", ".".repeat(1500)).repeat(1500));
    capped(&sandbox, "reach --map m --from 0,0 --within 9999").is_refusal(&["range", " MB", "memory"]);
}

#[test]
fn the_table_of_a_tour_is_refused() {
    let head = "TYPE: TSP\nDIMENSION: 5000\nEDGE_WEIGHT_TYPE:";
    let cities: String = (1..=5000).map(|city| format!("{city} 0 0\n")).collect();
    let sandbox = Sandbox::new()
        .with("t.csv", scattered(5000))
        .with("costs.csv", "0\n")
        .with("geo.tsp", format!("{head} GEO\nNODE_COORD_SECTION\n{cities}"))
        .with(
            "all.tsp",
            format!("{head} EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n0\n"),
        );
    let ruled = "--targets t.csv --link 0,0:9,9 --first 0,0";
    for question in [ruled, "--targets t.csv --costs costs.csv", "--tsplib geo.tsp", "--tsplib all.tsp"] {
        capped(&sandbox, &format!("tour --threads 1 {question}")).is_refusal(&["takes 200 MB", "memory"]);
    }
}

#[test]
fn the_images_of_many_layers_take_little() {
    let maps: Vec<_> = (0..400).map(|floor| format!("{floor}=m")).collect();
    let stairs: String = (0..399).map(|floor| format!("0,0,0,0,{floor},{}\n", floor + 1)).collect();
    let sandbox = Sandbox::new()
        .with("m", ".~#\n")
        .with("stairs.csv", format!("x1,y1,x2,y2,layer1,layer2\n{stairs}"))
        .with("w.toml", format!("map = {maps:?}\ncell = '~=3'\nteleports = 'stairs.csv'"));
    let run = capped(&sandbox, "route --world w.toml --from 0,0@0 --to 0,0@399 --svg -");
    assert!(run.status == Some(0) && run.out.matches("<image").count() == 800, "{}", run.err);
}
