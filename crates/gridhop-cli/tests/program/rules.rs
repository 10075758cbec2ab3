//! Names, and the user's own rules for teleports and targets.

use serde_json::json;

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    Sandbox::new()
        .with(
            "gates.csv",
            "name,x1,y1,x2,y2,cost,tags\nA,0,0,100,0,1,\"Wet, dark\"\n,0,0,100,0,7,wet\nC,0,0,100,0,20,\n",
        )
        .with("shrines.csv", "name,x,y\nNear,99,0\nFar,90,0\n")
        .with("list.txt", "far\n")
        .with("places.csv", "name,x,y,tags\nOld Mill,0,0,\nInn,5,0,food\nInn,9,0,food\nFar,-3,0,food\n")
}

#[test]
fn avoid_penalty_and_unlocked_change_the_route() {
    let sandbox = sandbox();
    let cost = |flags: &str| sandbox.json(&format!("route --from 0,0 --to 100,0 {flags}"))["cost"].clone();
    assert_eq!(cost("--teleports gates.csv --avoid DARK"), 7);
    assert_eq!(cost("--teleports gates.csv --avoid wet"), 20);
    assert_eq!(cost("--teleports gates.csv --avoid gates"), 100);
    assert_eq!(cost("--teleports gates.csv --penalty a=2.5 --penalty wet=1"), 4.5);
    assert_eq!(cost("--waypoints shrines.csv"), 11);
    assert_eq!(cost("--waypoints shrines.csv --unlocked list.txt"), 20);
    sandbox.refuses("route --from 0,0 --to 1,1 --teleports gates.csv --avoid drak", &["drak", "dark"]);
}

#[test]
fn a_teleport_keeps_its_row_and_name_when_others_are_dropped() {
    let teleport = |flags: &str| {
        sandbox().json(&format!("route --from 0,0 --to 100,0 --teleports gates.csv {flags}"))["legs"][0]["teleport"].clone()
    };
    assert_eq!(teleport("--avoid a"), json!({"kind": "link", "file": "gates.csv", "row": 1}));
    assert_eq!(
        teleport("--avoid a --penalty wet=50"),
        json!({"kind": "link", "file": "gates.csv", "row": 2, "name": "C"})
    );
    assert_eq!(teleport("--link 0,1:9,9 --link 0,0:100,0=0"), json!({"kind": "link"}));
}

#[test]
fn places_go_by_name_in_any_case() {
    let sandbox = sandbox();
    assert_eq!(sandbox.json("route --places places.csv --from 'OLD mill' --to -184,-16")["cost"], 200);
    sandbox.refuses("route --places places.csv --from 'Old Mil' --to 0,0", &["--from", "\"Old Mill\""]);
    sandbox.refuses("route --places places.csv --from 0,0 --to inn", &["5,0", "9,0"]);
}

#[test]
fn a_name_or_a_floor_is_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new().with("p.csv", "name,x,y,layer\nCafe\u{301},3,0,1.0\n");
    assert_eq!(sandbox.json("route --places p.csv --from 0,0@1 --to CAFÉ")["cost"], 3);
}

#[test]
fn only_and_skip_keep_the_row_numbers() {
    let sandbox = sandbox();
    assert_eq!(
        sandbox.json("tour --from 20,0 --targets places.csv --only food --skip list.txt")["order"],
        json!([2, 1])
    );
    assert_eq!(sandbox.json("route --from 0,0 --nearest places.csv --only food")["target"], 3);
}

#[test]
fn one_way_turns_the_links_that_match() {
    let sandbox = sandbox();
    let back = |flags: &str| {
        sandbox.json(&format!("route --from 100,0 --to 0,0 --teleports gates.csv {flags}"))["cost"].clone()
    };
    assert_eq!([back("--one-way dark"), back("--one-way wet"), back("--one-way gates")], [7, 20, 100]);
    assert_eq!(back("--one-way 0,0 --link 0,0:100,0=0"), 100);
    sandbox.refuses(
        "route --from 0,0 --to 1,1 --waypoints shrines.csv --one-way near",
        &["--one-way", "no link"],
    );
}

#[test]
fn a_word_is_a_place_only_where_nothing_is_called_that() {
    let links =
        "name,x1,y1,x2,y2,cost,layer1,layer2\n,0,0,100,0,1,,\n,1,0,-5,0,1,,Cave\n,-5,0,100,0,1,cave,\n";
    let sandbox =
        sandbox().with("links.csv", links).with("late.csv", "name,x1,y1,x2,y2\nOld Mill,50,50,60,60\n");
    let route = |flags: &str| {
        sandbox
            .json(&format!("route --from 0,0 --to 100,0 --places places.csv --teleports links.csv {flags}"))
    };
    assert_eq!(route("--avoid 0,0")["cost"], 3);
    assert_eq!(route("--avoid 'old mill' --penalty -5,0@CAVE=2")["cost"], 7);
    let called = route("--avoid 'old mill' --teleports late.csv");
    assert_eq!(called["legs"][0]["teleport"], json!({"kind": "link", "file": "links.csv", "row": 0}));
    assert_eq!(
        sandbox.json("tour --from 0,0 --targets places.csv --only 9,0 --only far")["order"],
        json!([3, 2])
    );
    sandbox.refuses("route --from 0,0 --to 1,1 --teleports links.csv --avoid -5,0", &["--avoid", "-5,0"]);
}

#[test]
fn a_line_of_a_list_is_a_name_a_place_or_both() {
    let chests = "name,x,y,layer\nChest,1,0,\nChest,2,0,\nKey (red),3,0,\n,4,0,\nChest,2,0,cave\n";
    let left = |lines: &str| {
        let sandbox =
            Sandbox::new().with("t.csv", chests).with("done", lines).with("more", "Chest (2,0@Cave)");
        let run = sandbox.run("tour --from 0,0 --targets t.csv --skip done --skip more --json");
        (serde_json::from_str::<serde_json::Value>(&run.out).unwrap()["order"].clone(), run.err)
    };
    assert_eq!(left("Chest (2,0)\n4,0\n"), (json!([0, 2]), String::new()));
    assert_eq!(left("key (red) (3,0)\n"), (json!([0, 1, 3]), String::new()));
    let (order, warning) = left("Chest\n");
    assert!(
        order == json!([2, 3]) && warning.contains("all 3 rows") && warning.contains("Chest (1,0)"),
        "{warning}"
    );
    let (order, warning) = left("Chest (3,0)\n");
    assert!(order == json!([0, 1, 2, 3]) && warning.contains("no row"), "{warning}");
    let sandbox = sandbox().with("list.txt", "Near (99,0)");
    assert_eq!(
        sandbox.json("route --from 0,0 --to 90,0 --waypoints shrines.csv --unlocked list.txt")["cost"],
        19
    );
}

#[test]
fn a_row_that_is_skipped_by_its_place_may_lie_in_a_wall() {
    let sandbox = Sandbox::new().with("m", ".#.\n...").with("t.csv", "x,y\n1,0\n2,0\n").with("done", "1,0");
    assert_eq!(sandbox.json("tour --map m --from 0,0 --targets t.csv --skip done")["cost"], 4);
    sandbox.refuses("tour --map m --from 0,0 --targets t.csv --only 1,0", &["t.csv, line 2", "wall"]);
}

#[test]
fn tags_with_another_separator_get_a_warning() {
    let sandbox = Sandbox::new().with("t.csv", "x,y,tags\n1,0,seed\n2,0,seed;red\n");
    let run = sandbox.run("tour --from 0,0 --targets t.csv --only seed");
    assert!(run.out.contains("Total cost 1.") && run.err.contains("\"seed;red\""), "{run:?}");
    assert!(run.err.contains("--column tags=tags.0 --column tags=tags.1"));
    let split = "tour --from 0,0 --targets t.csv --only seed --column tags=tags.0 --column tags=tags.1";
    assert_eq!(sandbox.json(split)["cost"], 2);
}

#[test]
fn a_tag_that_nearly_matches_gets_a_warning() {
    for tag in ["seed.", "[seed]", "ｓｅｅｄ"] {
        let sandbox = Sandbox::new().with("t.csv", format!("x,y,tags\n1,0,seed\n2,0,{tag}\n"));
        let run = sandbox.run("tour --from 0,0 --targets t.csv --only seed");
        assert!(run.out.contains("Total cost 1.") && run.err.contains(tag), "{run:?}");
    }
}

#[test]
fn several_files_of_targets_are_numbered_through_and_tagged() {
    let sandbox = Sandbox::new().with("ores.csv", "x,y\n3,0\n1,0\n").with("herbs.json", r#"[{"x":2,"y":0}]"#);
    let sandbox = sandbox.with("w.toml", "targets = ['ores.csv', 'herbs.json']");
    let order = |flags: &str| sandbox.json(&format!("tour --from 0,0 {flags}"))["order"].clone();
    assert_eq!(order("--targets ores.csv --targets herbs.json"), json!([1, 2, 0]));
    assert_eq!(order("--world w.toml --only herbs"), json!([2]));
    assert_eq!(order("--world w.toml --targets herbs.json"), json!([0]));
}

#[test]
fn a_name_is_looked_for_in_the_places_the_targets_and_then_the_stops() {
    let sandbox =
        sandbox().with("t.csv", "name,x,y\nFar,50,0\nCamp,60,0\n").with("w.toml", "targets = 't.csv'");
    let start = |flags: &str| {
        sandbox.json(&format!("{flags} --waypoints shrines.csv"))["legs"][0]["from"]["x"].clone()
    };
    assert_eq!(start("tour --from far --targets t.csv --places places.csv"), -3);
    assert_eq!(start("tour --from far --targets t.csv --skip list.txt"), 50);
    assert_eq!(start("route --from far --nearest t.csv --only camp"), 50);
    assert_eq!(start("route --from far --to 0,0 --world w.toml"), 50);
    assert_eq!(start("route --from far --to 0,0"), 90);
    assert_eq!(start("route --from near --to 0,0 --unlocked list.txt"), 99);
    assert_eq!(
        sandbox.json("tour --from 60,0 --to near --targets t.csv --waypoints shrines.csv --link far:near=1")
            ["cost"],
        11
    );
    assert!(
        sandbox.feed("tour --from camp --targets -", &sandbox.read("t.csv")).out.contains("Total cost 10.")
    );
    sandbox.refuses("tour --from cmap --targets t.csv", &["--from", "\"Camp\""]);
    let sandbox = sandbox.with("w.toml", "targets = 'missing.csv'");
    assert_eq!(sandbox.json("route --from far --to 0,0 --world w.toml --waypoints shrines.csv")["cost"], 90);
}

#[test]
fn a_name_from_the_targets_brings_their_warnings_and_errors() {
    let sandbox = |targets: &str| {
        let world = "targets = 't.csv'\nwaypoints = 'w.csv'";
        Sandbox::new().with("w.toml", world).with("t.csv", targets).with("w.csv", "name,x,y\nMine,90,0")
    };
    let route = "route --world w.toml --from 0,0 --to Mine";
    let run = sandbox("name,x,y,dimension\nMine,5,0,nether").run(route);
    assert!(run.out.contains("Total cost 5.") && run.err.contains("layer=dimension"), "{run:?}");
    sandbox("name,x,y\nMine,5,0\nB,oops,1").refuses(route, &["t.csv, line 3", "oops"]);
}
