//! Tours under the user's own costs.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const TOUR: &str = "tour --targets t.csv --costs c.csv";

fn sandbox() -> Sandbox {
    Sandbox::new()
        .with("t.csv", "name,x,y,stay,after\nDepot,0,0,2,\nMill,0.5,0,,Farm\nFarm,2,0,1,\n")
        .with("c.csv", ",Depot,Mill,Farm\nDepot,0,1,5\nMill,1,0,\nFarm,7,2,0\n")
        .with("done.txt", "Depot\n")
}

fn order_and_cost(flags: &str) -> Value {
    let answer = sandbox().json(&format!("{TOUR} {flags}"));
    json!([answer["order"], answer["cost"]])
}

#[test]
fn each_target_is_visited_once_and_every_stay_is_added() {
    let answer = sandbox().json(&format!("{TOUR} --from depot --return --column stay"));
    let kinds: Vec<_> = answer["legs"].as_array().unwrap().iter().map(|leg| &leg["kind"]).collect();
    assert_eq!(json!(kinds), json!(["stay", "given", "stay", "given", "given"]));
    assert_eq!(json!([answer["order"], answer["cost"]]), json!([[0, 2, 1], 11]));
    assert_eq!(order_and_cost(""), json!([[2, 1, 0], 3]));
    assert_eq!(order_and_cost("--to Farm"), json!([[1, 0, 2], 6]));
    assert_eq!(order_and_cost("--from Depot --first Farm"), json!([[0, 2, 1], 7]));
    assert_eq!(sandbox().run(&format!("{TOUR} --in-order")).status, Some(1));
}

#[test]
fn a_row_that_is_left_out_keeps_its_place_and_may_be_an_end() {
    assert_eq!(order_and_cost("--skip done.txt"), json!([[2, 1], 2]));
    assert_eq!(order_and_cost("--skip done.txt --from Depot --column stay"), json!([[2, 1], 8]));
    assert_eq!(order_and_cost("--skip done.txt --to Depot"), json!([[2, 1], 3]));
}

#[test]
fn what_matrix_writes_gives_the_same_tour() {
    for targets in ["x,y\n0,0\n9,1\n2,7\n8,8\n", "name,x,y\n=A,0,0\n\"B, C\",9,1\n7,2,7\n,8,8\n"] {
        let (sandbox, link) = (Sandbox::new().with("t.csv", targets), "--one-way-link 8,8:0,0=1");
        let costs = sandbox.output(&format!("matrix --origins t.csv {link}"));
        let sandbox = sandbox.with("c.csv", costs);
        let direct = sandbox.json(&format!("tour --targets t.csv --return {link}"));
        assert_eq!(sandbox.json(&format!("{TOUR} --return"))["cost"], direct["cost"]);
        assert_eq!(sandbox.run(TOUR).err, "");
    }
}

#[test]
fn a_label_that_is_another_targets_name_is_no_position() {
    let sandbox = sandbox().with("t.csv", "name,x,y\n2,0,0\n1,1,0\n").with("c.csv", ",1,2\n1,0,1\n2,9,0\n");
    assert!(sandbox.run(TOUR).err.contains("by position"));
}

#[test]
fn what_does_not_fit_given_costs_is_refused() {
    let sandbox = sandbox().with("map.txt", "...\n").with("slide.csv", "x,y,x2,y2\n0,0,1,1\n");
    for (flags, words) in [
        ("--link 0,0:1,1", ["--costs", "teleports"]),
        ("--map map.txt", ["--costs", "maps"]),
        ("--from 5,5", ["--from", "must be a target"]),
        ("--column after --from Mill", ["start comes first", "Farm (2,0) [t.csv, line 4]"]),
        ("--column after --to Farm", ["end comes last", "Mill (0.5,0) [t.csv, line 3]"]),
    ] {
        sandbox.refuses(&format!("{TOUR} {flags}"), &words);
    }
    sandbox.refuses("tour --targets slide.csv --costs c.csv --column x2 --column y2", &["line 2", "x2"]);
}
