//! Cells with costs, own steps, `reach` and `--closest`.

use serde_json::json;

use crate::sandbox::Sandbox;

/// The last column is shut off.
fn bog() -> Sandbox {
    Sandbox::new().with("m", ".~.#.\n...#.\n").with("w.toml", "map = 'm'\ncell = '~=5'\n")
}

#[test]
fn costs_count_in_routes_batches_matrices_and_tours() {
    let sandbox = bog().with("p.csv", "x,y\n0,0\n1,0\n").with("q.csv", "x1,y1,x2,y2\n0,0,2,0\n0,0,1,0\n");
    assert_eq!(
        sandbox.output("route --world w.toml --queries q.csv"),
        "x1,y1,x2,y2,cost\n0,0,2,0,4\n0,0,1,0,5\n"
    );
    assert_eq!(sandbox.output("matrix --world w.toml --origins p.csv"), ",0,1\n0,0,5\n1,1,0\n");
    let tour = sandbox.json("tour --world w.toml --targets p.csv");
    assert_eq!((&tour["cost"], &tour["order"]), (&json!(1), &json!([1, 0])));
    let directions = sandbox.output("route --world w.toml --speed 2 --from 0,0 --to 1,0");
    assert!(
        directions.contains("Walk 1 east") && directions.contains("Walked 1 for a cost of 2.5"),
        "{directions}"
    );
    let directions = sandbox.output("route --world w.toml --from 0,0 --to 1,0 --link 0,0:1,0=2");
    assert!(directions.contains("Walking alone would cost 5, so teleports save 3"), "{directions}");
}

#[test]
fn own_steps_replace_the_movement_rule() {
    let sandbox = bog().with("knight.toml", "map = 'm'\ncell = '~=5'\nstep = ['1,2=3']\n");
    let directions = sandbox.output("route --world knight.toml --from 0,0 --to 4,0");
    assert!(directions.contains("land at 2,1") && directions.contains("Total cost 6."), "{directions}");
    let directions = sandbox.output("route --world knight.toml --from 0,0 --to 4,0 --link 0,0:4,0=1");
    assert!(directions.contains("Walking alone would cost 6,"), "{directions}");
    let run = sandbox.run("route --world knight.toml --from 0,0 --to 0,1 --json --moves king");
    assert!(run.status == Some(1) && run.out.contains("no run of the steps"), "{run:?}");
    assert!(run.err.contains("--moves has no effect"), "{run:?}");
    for (step, word) in
        [("0,0", "nowhere"), ("1,2=0", "above 0"), ("1,2=NaN", "NaN"), ("1.5,1", "whole"), ("1", "two")]
    {
        sandbox.refuses(
            &format!("route --world w.toml --step {step} --from 0,0 --to 0,0"),
            &["--step", step, word],
        );
    }
    sandbox.refuses("route --step 1,2 --from 0,0 --to 0,0", &["--step", "--map"]);
    let sandbox = sandbox.with("bad.toml", "map = 'm'\n\nstep = '0,0'\n");
    sandbox.refuses("route --world bad.toml --from 0,0 --to 0,0", &["bad.toml, line 3", "0,0"]);
}

#[test]
fn reach_lists_cells_cheapest_first_and_then_in_reading_order() {
    let sandbox = bog();
    let expected = "x,y,layer,cost\n1,1,,0\n0,1,,1\n2,1,,1\n0,0,,2\n2,0,,2\n";
    assert_eq!(sandbox.output("reach --world w.toml --from 1,1 --within 4.9"), expected);
    assert_eq!(sandbox.output("reach --world w.toml --from 1,1 --within 2 --csv saved.csv"), "");
    assert_eq!(sandbox.read("saved.csv"), expected);
    let upstairs = "reach --world w.toml --map +up=m --link 0,0:4,1@+up=0.5 --from 0,0 --within 0.5";
    assert_eq!(sandbox.output(upstairs), "x,y,layer,cost\n0,0,,0\n4,1,'+up,0.5\n");
    let reached = json!([{"x": 0, "y": 0, "cost": 0}, {"x": 4, "y": 1, "layer": "+up", "cost": 0.5}]);
    assert_eq!(sandbox.json(upstairs), json!({"from": {"x": 0, "y": 0}, "within": 0.5, "reached": reached}));
    sandbox.refuses("reach --world w.toml --from 0,0", &["--within"]);
    sandbox.refuses("reach --world w.toml --from 0,0 --within -1", &["--within", "-1"]);
    sandbox.refuses("reach --world w.toml --from 3,0 --within 1", &["--from", "wall"]);
    sandbox.refuses("reach --world w.toml --from 0,0 --within 1 --only x", &["--targets"]);
}

#[test]
fn reach_lists_targets_and_open_ground_needs_them() {
    let sandbox = bog().with("t.csv", "name,x,y\nFar,4,1\n=Near,0,1\nHome,0,0\n");
    sandbox.refuses("reach --from 0,0 --within 5", &["open ground has no end", "--targets"]);
    let expected = "x,y,layer,cost,name,row\n0,0,,0,Home,2\n0,1,,1,'=Near,1\n";
    assert_eq!(sandbox.output("reach --from home --within 4 --targets t.csv"), expected);
    let sandbox =
        sandbox.with("all.toml", "map = 'm'\ncell = '~=5'\ntargets = 't.csv'\nwithin = 1\nclosest = true\n");
    assert_eq!(sandbox.output("reach --world all.toml --from home"), expected);
    assert_eq!(
        sandbox.output("reach --world all.toml --from home --within 0 --cells"),
        "x,y,layer,cost\n0,0,,0\n"
    );
    let only = sandbox.json("reach --world all.toml --from 0,0 --only =near");
    assert_eq!(only["reached"], json!([{"x": 0, "y": 1, "name": "=Near", "cost": 1, "row": 1}]));
    assert_eq!(sandbox.json("route --world all.toml --from home --to far")["status"], "partial");
}

#[test]
fn the_closest_cell_stands_in_for_a_goal_that_cannot_be_had() {
    let sandbox = bog();
    for (to, end, cost, why) in [
        ("4,0", [2, 0], 4, "no way"),
        ("3,1", [2, 1], 3, "inside a wall"),
        ("-9,0", [0, 0], 0, "off the map"),
    ] {
        let route = format!("route --world w.toml --from 0,0 --to {to} --closest");
        let (answer, directions) = (sandbox.json(&route), sandbox.output(&route));
        assert_eq!((&answer["status"], &answer["cost"]), (&json!("partial"), &json!(cost)));
        assert_eq!(answer["end"], json!({"x": end[0], "y": end[1]}));
        assert!(answer["reason"].as_str().unwrap().contains(why) && directions.contains(why), "{directions}");
        assert!(directions.starts_with(&format!("Route from 0,0 to {},{}, short of {to}\n", end[0], end[1])));
    }
    let route = "route --world w.toml --from 0,0 --to 2,0";
    assert_eq!(sandbox.json(&format!("{route} --closest")), sandbox.json(route));
    let by_bog = sandbox.json("route --world w.toml --from 0,0 --via 1,0 --to 4,0 --closest");
    assert_eq!((&by_bog["status"], &by_bog["cost"]), (&json!("partial"), &json!(6)));
    assert_eq!(
        sandbox.run("route --world w.toml --map up=m --from 0,0 --to 0,0@up --closest").status,
        Some(1)
    );
    sandbox.refuses("route --from 0,0 --to 1,1 --closest", &["--closest needs a map"]);
    sandbox.refuses("route --world w.toml --from 0,0 --to 0.5,1 --closest", &["--to", "0.5"]);
    sandbox.refuses("route --world w.toml --from 0,0 --nearest m --closest", &["--closest", "--to"]);
}

#[test]
fn a_teleport_across_a_huge_map_is_not_compared_with_walking() {
    let sandbox = Sandbox::new().with("m", (".".repeat(1025) + "\n").repeat(1024));
    let directions = sandbox.output("route --map m --link 0,0:1000,1000 --from 0,0 --to 1000,1000");
    assert!(directions.contains("Total cost 10.") && !directions.contains("Walking alone"), "{directions}");
}
