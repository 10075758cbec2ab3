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
