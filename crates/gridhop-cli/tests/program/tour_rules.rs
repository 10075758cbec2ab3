//! What must come first, what a visit costs, and where it ends.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const QUEST: &str = "name,x,y,after,stay,tags\nDoor,2,0,key,,\nRed key,10,0,,5,key\nBlue key,6,0,,,key\n";

fn targets(content: &str) -> Sandbox {
    Sandbox::new().with("t.csv", content)
}

fn order_and_cost(sandbox: &Sandbox, flags: &str) -> Value {
    let answer = sandbox.json(&format!("tour --targets t.csv {flags}"));
    assert_eq!(answer["status"], "optimal");
    json!([answer["order"], answer["cost"]])
}

#[test]
fn a_column_is_a_rule_only_when_it_is_asked_for() {
    let sandbox = targets(QUEST);
    assert_eq!(order_and_cost(&sandbox, "--from 0,0"), json!([[0, 2, 1], 10]));
    assert!(sandbox.run("tour --targets t.csv").err.contains("--column after=after"));
    assert_eq!(order_and_cost(&sandbox, "--from 11,0 --column stay"), json!([[1, 2, 0], 14]));
    assert_eq!(order_and_cost(&sandbox, "--from 0,0 --column after")[1], 18);
}

#[test]
fn after_takes_names_tags_and_places_and_what_is_left_out_is_done() {
    for cell in ["\"RED KEY , blue key,\"", "\"(10,0), Blue key (6,0)\""] {
        let sandbox = targets(&QUEST.replacen("key", cell, 1));
        assert_eq!(order_and_cost(&sandbox, "--from 0,0 --column after")[1], 18, "{cell}");
    }
    let sandbox = targets(QUEST).with("done.txt", "Red key\n");
    assert_eq!(order_and_cost(&sandbox, "--from 0,0 --column after --skip done.txt"), json!([[2, 0], 10]));
    assert_eq!(order_and_cost(&sandbox, "--from 0,0 --column after --only door"), json!([[0], 2]));
    let own_tag = targets("x,y,after,tags\n1,0,key,key\n2,0,,key\n");
    assert_eq!(order_and_cost(&own_tag, "--from 0,0 --column after"), json!([[1, 0], 3]));
}

#[test]
fn a_name_with_a_comma_is_not_taken_for_two() {
    let rows = "name,x,y,after\nDoor,2,0,\"cave,NORTH, Well\"\nWell,3,0,\n\"Cave, north\",4,0,\nCave,9,0,\nNorth,9,0,\n";
    assert_eq!(order_and_cost(&targets(rows), "--from 0,0 --column after")[1], 13);
}

#[test]
fn first_and_in_order() {
    let sandbox = targets(QUEST);
    assert_eq!(order_and_cost(&sandbox, "--from 0,0 --first 'red key'"), json!([[1, 2, 0], 18]));
    assert_eq!(order_and_cost(&sandbox, "--from 0,0 --in-order"), json!([[0, 1, 2], 14]));
    sandbox.refuses("tour --targets t.csv --first kye", &["--first", "\"key\""]);
}

#[test]
fn a_circle_an_unknown_name_and_a_bad_stay_are_refused_with_their_rows() {
    let tour = "tour --targets t.csv --column after --column stay";
    let circle = QUEST.replace("10,0,,", "10,0,door,");
    targets(&circle)
        .refuses(tour, &["circle", "Door (2,0) [t.csv, line 2]", "Red key (10,0) [t.csv, line 3]"]);
    targets(QUEST).refuses(&format!("{tour} --in-order"), &["circle", "--in-order", "line 2"]);
    targets(QUEST).refuses(&format!("{tour} --first door"), &["circle", "--first", "line 2"]);
    targets(&QUEST.replacen("key", "kye", 1)).refuses(tour, &["t.csv, line 2", "\"kye\"", "\"key\""]);
    targets(&QUEST.replacen("key", "\"10,0\"", 1)).refuses(tour, &["line 2", "brackets"]);
    targets(&QUEST.replace(",5,", ",-5,")).refuses(tour, &["t.csv, line 3", "-5"]);
    targets(&QUEST.replace(",5,", ",long,")).refuses(tour, &["t.csv, line 3", "\"long\""]);
    targets(&QUEST.replacen("key", "Red key;Blue key", 1)).refuses(tour, &["line 2", "separated by commas"]);
    targets(&QUEST.replace(",5,", ",1:30,")).refuses(tour, &["line 3", "seconds"]);
    targets(&QUEST.replacen("key", "#REF!", 1)).refuses(tour, &["line 2", "spreadsheet's error"]);
    targets("x,y\n0,0\n").refuses(tour, &["after"]);
}

#[test]
fn a_visit_may_end_elsewhere_and_be_done_backwards() {
    let sandbox = targets("name,x,y,x2,y2,stay\nSlide,20,0,1,0,3\nWell,21,0,,,\n");
    let flags = "--from 0,0 --column x2 --column y2 --column stay";
    assert_eq!(order_and_cost(&sandbox, flags), json!([[1, 0], 25]));
    let backwards = sandbox.json(&format!("tour --targets t.csv {flags} --either-way"));
    let stay = &backwards["legs"][1];
    assert_eq!(
        json!([backwards["cost"], stay["kind"], stay["target"], stay["from"]["x"], stay["to"]["x"]]),
        json!([5, "stay", 0, 1, 20])
    );
    sandbox.refuses("tour --targets t.csv --column x2", &["line 2", "--column y2"]);
    targets("x,y,x2,y2\n0,0,1,\n")
        .refuses("tour --targets t.csv --column x2 --column y2", &["line 2", "no y2"]);
    assert!(sandbox.run("tour --targets t.csv --either-way").err.contains("no effect"));
}

#[test]
fn an_object_that_holds_the_other_end_is_no_target() {
    let rows =
        json!([{"x": 1, "y": 0, "end": {"x": 5, "y": 0}, "after": ["b"]}, {"x": 2, "y": 0, "name": "b"}]);
    let flags = "--from 0,0 --column after --column x2=end.x --column y2=end.y";
    let sandbox = targets(&rows.to_string());
    assert_eq!(order_and_cost(&sandbox, flags), json!([[1, 0], 3]));
    assert_eq!(sandbox.run(&format!("tour --targets t.csv {flags}")).err, "");
}

#[test]
fn a_feature_keeps_the_other_end_of_its_properties() {
    let feature = json!({"type": "Feature", "properties": {"x2": 7, "y2": 0},
                         "geometry": {"type": "Point", "coordinates": [1, 0]}});
    let flags = "--from 0,0 --to 9,0 --column x2 --column y2";
    assert_eq!(order_and_cost(&targets(&feature.to_string()), flags), json!([[0], 3]));
}

#[test]
fn the_columns_of_links_give_no_visit_another_end() {
    let sandbox = targets("x,y,a,b\n1,0,50,0\n").with("back.csv", "a,b,x,y\n70,0,80,0\n");
    let same_file = "--teleports t.csv --column x1=x --column y1=y --column x2=a --column y2=b";
    assert_eq!(order_and_cost(&sandbox, &format!("--from 0,0 --to 50,0 {same_file}"))[1], 11);
    let own_names = "--teleports back.csv --column x1=a --column y1=b --column x2=x --column y2=y";
    let run = sandbox.run(&format!("tour --targets t.csv {own_names} --either-way"));
    assert!(run.status == Some(0) && run.err.contains("no visit ends elsewhere"), "{run:?}");
}

#[test]
fn a_rule_that_may_have_been_missed_is_mentioned() {
    let links = "x1,y1,x2,y2\n0,0,1,1\n";
    for (rows, flags, words) in [
        ("x,y,end x,end y\n0,0,1,1\n", "--teleports l.csv --column x2 --column y2", "x2=end x"),
        ("x,y,z,x2,y2,z2\n0,9,0,1,9,1\n", "--column y=z --column x2 --column y2", "y2=z2"),
        ("x,y,needs\n0,0,\n", "--world w.toml", "no file with a place for after"),
    ] {
        let sandbox =
            targets(rows).with("l.csv", links).with("w.toml", "targets = 'l.csv'\ncolumn = 'after'");
        let run = sandbox.run(&format!("tour --targets t.csv {flags}"));
        assert!(run.status == Some(0) && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn a_page_knows_a_visit_that_is_done_backwards_by_its_own_place() {
    let sandbox = targets("name,x,y,x2,y2\nSlide,20,0,1,0\n");
    sandbox.output("tour --targets t.csv --from 0,0 --column x2 --column y2 --either-way --html p.html");
    assert!(sandbox.read("p.html").contains(r#""label":"Slide (1,0)","ownLabel":"Slide (20,0)""#));
}

#[test]
fn another_end_turns_with_the_axes_and_must_be_on_open_ground() {
    let sandbox = targets("x,y,z,x2,y2,z2\n0,9,0,1,9,-2\n").with("map.txt", "..\n..\n.#\n");
    let tour = "tour --targets t.csv --axes x,-z --column x2 --column z2";
    assert_eq!(sandbox.json(tour)["legs"][0]["to"], json!({"x": 1, "y": 2}));
    sandbox.refuses(&format!("{tour} --map map.txt"), &["t.csv, line 2", "other end", "wall"]);
}

#[test]
fn rules_that_no_tour_can_meet_give_the_reason_by_name() {
    let reason = |content: &str, flags: &str| {
        let run = targets(content).run(&format!("tour --targets t.csv --json {flags}"));
        let answer: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!((run.status, &answer["status"]), (Some(1), &json!("unreachable")));
        answer["reason"].as_str().unwrap().to_owned()
    };
    let floors = "name,x,y,layer\nRoof,0,0,\nCellar,0,0,below\n";
    assert_eq!(
        reason(floors, "--one-way-link 0,0:0,0@below --first cellar"),
        "Roof (0,0) must come after Cellar (0,0@below), but no way leads there from it"
    );
    let hole = "name,x,y,x2,y2,layer2\nHole,1,0,5,5,below\n";
    let flags = "--from 0,0 --return --column x2 --column y2 --column layer2";
    assert!(reason(hole, flags).contains("from the end of Hole (5,5@below)"));
}

#[test]
fn every_output_shows_a_stay_and_a_clock_is_only_for_people() {
    let sandbox = targets("name,x,y,stay\nInn,61,0,3600\n");
    let tour = "tour --targets t.csv --column stay --from 0,0 --clock";
    let directions = sandbox.output(&format!("{tour} --csv legs.csv --svg p.svg --html p.html"));
    assert!(directions.contains("1:00:00  1:01:01  Stay at Inn (61,0)"), "{directions}");
    assert!(sandbox.read("legs.csv").ends_with("\n2,stay,Inn,61,0,,Inn,61,0,,,0,,3600,3661,,0\n"));
    let picture = sandbox.read("p.svg");
    assert!(picture.contains("class=\"stay\"") && picture.contains("Total cost 1:01:01"));
    assert!(sandbox.read("p.html").contains("Stay at Inn"));
    assert_eq!(sandbox.json(tour)["cost"], 3661);
}

#[test]
fn a_route_passes_its_places_in_their_order() {
    let sandbox = Sandbox::new().with("p.csv", "name,x,y\nMill,9,0\n");
    let route = "route --places p.csv --from 0,0 --to 5,0";
    let answer = sandbox.json(&format!("{route} --via mill --via -1,0"));
    assert!(answer["cost"] == 25 && answer.get("order").is_none(), "{answer}");
    assert!(sandbox.output(&format!("{route} --via mill")).contains("Mill (9,0)  [via 1]"));
    assert_eq!(sandbox.run(&format!("{route} --via 0,0@cave")).status, Some(1));
    sandbox.refuses(&format!("{route} --via mil"), &["--via", "\"Mill\""]);
    sandbox.refuses("route --from 0,0 --nearest p.csv --via 1,1", &["--via", "--to"]);
}

#[test]
fn one_world_file_holds_the_rules_of_every_command() {
    let world = "targets = 't.csv'\ncolumn = ['after', 'stay']\nfirst = 'red key'\nvia = '0,1'\nclock = true";
    let sandbox = targets(QUEST).with("w.toml", world);
    for (command, expected) in [
        ("tour --from 0,0", "Total cost 0:00:23."),
        ("route --from 0,0 --to 1,0", "Total cost 0:00:03."),
        ("matrix --origins t.csv", "Door,0,8,4"),
    ] {
        let run = sandbox.run(&format!("{command} --world w.toml"));
        assert!(run.out.contains(expected) && run.err.is_empty(), "{run:?}");
    }
}
