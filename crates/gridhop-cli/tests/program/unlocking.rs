//! Fast travel that has to be unlocked, or that a layer forbids.

use serde_json::json;

use crate::sandbox::Sandbox;

const TOUR: &str = "tour --waypoints w.csv --targets t.csv";

fn sandbox() -> Sandbox {
    Sandbox::new()
        .with("w.csv", "name,x,y\nCamp,0,2\nPeak,100,0\n")
        .with("t.csv", "name,x,y\nPeak,100,0\nCave,50,0\n")
        .with("peak.txt", "Peak\n")
}

#[test]
fn a_tour_makes_a_detour_to_unlock_and_every_output_says_so() {
    let (sandbox, tour) = (sandbox(), format!("{TOUR} --from 0,0 --return --unlock-on-visit"));
    let answer = sandbox.json(&tour);
    assert_eq!(answer["cost"], 2 + 52 + 50 + 10 + 2);
    let teleport = json!({"kind": "waypoint", "file": "w.csv", "row": 0, "name": "Camp"});
    let at = json!({"x": 0, "y": 2, "name": "Camp"});
    assert_eq!(
        answer["unlocks"][0],
        json!({"after_legs": 1, "at": at, "detour": true, "teleport": teleport})
    );
    assert_eq!(answer["unlocks"][1]["detour"], false);
    let run = sandbox.run(&format!("{tour} --csv legs.csv --svg p.svg --html p.html"));
    assert!(run.out.contains("Camp (0,2)  [detour to unlock it]") && run.err.is_empty(), "{run:?}");
    assert!(run.out.contains("[unlocks it]") && run.out.contains("with 1 detour"));
    assert!(sandbox.read("legs.csv").contains(",\"Camp (0,2)\",yes\n"));
    assert!(
        ["detour", "unlock"]
            .iter()
            .all(|class| sandbox.read("p.svg").contains(&format!("class=\"{class}\"")))
    );
    assert!(sandbox.read("p.html").contains("[detour to unlock it]"));
}

#[test]
fn the_list_of_unlocked_drops_the_others_except_for_a_tour_that_unlocks() {
    let sandbox = sandbox().with("w.toml", "unlock-on-visit = true\nunlocked = 'peak.txt'");
    let cost = |command: &str| sandbox.json(command)["cost"].clone();
    assert_eq!(cost(&format!("{TOUR} --from 0,0 --return --unlocked peak.txt")), 110);
    let answer = sandbox.json(&format!("{TOUR} --from 0,0 --return --world w.toml"));
    assert_eq!(answer["cost"], 2 + 10 + 50 + 10 + 2);
    assert_eq!(
        answer["legs"][3]["teleport"],
        json!({"kind": "waypoint", "file": "w.csv", "row": 0, "name": "Camp"})
    );
    assert_eq!(cost("route --waypoints w.csv --world w.toml --from 100,2 --to Camp"), 100);
}

#[test]
fn a_run_is_planned_again_from_its_middle() {
    let sandbox = sandbox().with("open.txt", "Camp (0,2)\n").with("done.txt", "Cave (50,0)\n");
    let flags = "--from 'Cave (50,0)' --to 0,0 --unlock-on-visit --unlocked open.txt --skip done.txt";
    let answer = sandbox.json(&format!("{TOUR} {flags}"));
    assert_eq!(json!([answer["order"], answer["cost"]]), json!([[0], 62]));
}

#[test]
fn a_station_is_unlocked_too() {
    let tour = "tour --stations w.csv --targets t.csv --from Camp --return";
    assert_eq!(sandbox().json(&format!("{tour} --only peak"))["cost"], 20);
    assert_eq!(sandbox().json(&format!("{tour} --only peak --unlock-on-visit"))["cost"], 112);
}

#[test]
fn a_plain_tour_warns_once_of_a_warp_to_a_target_not_yet_visited() {
    let sandbox = sandbox().with("far.csv", "x,y\n100,0\n0,2\n");
    let run = sandbox.run("tour --waypoints w.csv --targets far.csv --from 500,0");
    assert!(run.err.lines().count() == 1 && run.err.contains("--unlock-on-visit"), "{run:?}");
    for quiet in ["--from Peak --return", "--from 500,0 --unlocked peak.txt"] {
        assert_eq!(sandbox.run(&format!("{TOUR} {quiet}")).err, "", "{quiet}");
    }
}

#[test]
fn a_locked_waypoint_in_a_wall_matters_only_to_a_tour_that_unlocks() {
    let sandbox = Sandbox::new()
        .with("map.txt", "..#\n")
        .with("w.csv", "name,x,y\nOpen,0,0\nBuried,2,0\n")
        .with("t.csv", "x,y\n1,0\n")
        .with("open.txt", "Open\n");
    let tour = format!("{TOUR} --map map.txt --unlocked open.txt");
    sandbox.output(&tour);
    sandbox.refuses(&format!("{tour} --unlock-on-visit"), &["w.csv, line 3", "wall"]);
}

#[test]
fn the_name_of_what_is_unlocked_stays_text() {
    let sandbox = sandbox().with("w.csv", "name,x,y\n=</script><b>,0,2\n");
    sandbox.output(&format!(
        "{TOUR} --from 0,0 --return --unlock-on-visit --csv l.csv --svg p.svg --html p.html"
    ));
    assert!(sandbox.read("l.csv").contains("\"'=</script><b> (0,2)\",yes"));
    assert!(!sandbox.read("p.html").contains("<b>") && !sandbox.read("p.svg").contains("<b>"));
}

#[test]
fn no_command_fast_travels_from_a_layer_that_forbids_it() {
    let sandbox = sandbox().with("ends.csv", "x,y,layer\n7,0,Cave\n100,0,\n");
    let world = "--waypoints w.csv --link 0,0@cave:0,0=1";
    for (flag, cost) in [("", 10), ("--no-fast-travel CAVE", 18)] {
        assert_eq!(sandbox.json(&format!("route {world} {flag} --from 7,0@cave --to Peak"))["cost"], cost);
        assert_eq!(sandbox.json(&format!("tour {world} {flag} --targets ends.csv --in-order"))["cost"], cost);
        assert!(
            sandbox
                .output(&format!("matrix {world} {flag} --origins ends.csv"))
                .contains(&format!("0,0,{cost}\n"))
        );
    }
    let slip = sandbox.run(&format!("route {world} --no-fast-travel cav --from 0,0 --to 1,1"));
    assert!(slip.err.contains("nothing lies on that layer") && slip.err.contains("\"cave\""), "{slip:?}");
}
