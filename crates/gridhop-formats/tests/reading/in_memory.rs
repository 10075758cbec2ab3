//! The crate as a front without a disk uses it.

use gridhop::TourOptions;
use gridhop_formats::write::write_json;
use gridhop_formats::{ErrorKind, GivenPlace, Location, Mention, PlaceForm, Source, TourQuestion};
use serde_json::{Value, json};

use crate::front::{Front, as_keyword};

fn line(file: &str, line: u64) -> Location {
    Location::Line(file.into(), line)
}

#[test]
fn a_whole_world_loads_and_answers() {
    let world = "map = 'maps/yard.txt'\nopen-layer = 'sky'\nteleports = './links.csv'\nplaces = '../places.json'\n\
                 waypoints = 'shrines.csv'\nunlocked = 'unlocked.txt'\ntargets = 'chests.csv'";
    let front = Front::with(&[
        ("game/world.toml", world),
        ("game/maps/yard.txt", ".#.\n.#.\n...\n"),
        ("game/links.csv", "x1,y1,x2,y2,layer1,layer2,cost,name\n2,0,50,50,,sky,3,Ladder\n"),
        ("places.json", r#"{"properties":{"name":"Gate"},"geometry":{"type":"Point","coordinates":[0,0]}}"#),
        ("game/shrines.csv", "x,y,layer,cost,name\n50,54,sky,0,Locked\n"),
        ("game/unlocked.txt", "Altar\n"),
        ("game/chests.csv", "x,y,layer\n50,54,sky\n2,2,\n"),
    ]);
    let scene = front.load(json!({"world": "game/world.toml"})).unwrap();
    let files: Vec<_> = scene.questions.targets.iter().flatten().cloned().map(Source::File).collect();
    let start = GivenPlace { form: PlaceForm::Typed("gate".into()), role: None };
    let question = TourQuestion { targets: files, ends: [Some(start), None], ..TourQuestion::default() };
    let report = scene.tour(&scene.read_tour(question, front.host()).unwrap(), TourOptions::new(), &front);
    let mut answer = Vec::new();
    write_json(&mut answer, &report.unwrap(), Some(&scene)).unwrap();
    let answer: Value = serde_json::from_slice(&answer).unwrap();

    // 6 steps around the wall, 3 for the ladder, and 4 steps in the sky.
    assert_eq!((&answer["cost"], &answer["order"]), (&json!(13), &json!([1, 0])));
    assert_eq!(
        answer["legs"][2]["teleport"],
        json!({"kind": "link", "file": "game/./links.csv", "row": 0, "name": "Ladder"})
    );
    assert_eq!(
        *front.warnings.borrow(),
        [r#"--unlocked lists "Altar", but no waypoint or station has that name or place"#]
    );
}

#[test]
fn an_error_has_a_kind_and_locations() {
    let long_name = "a".repeat(9 << 20);
    let front = Front::with(&[
        ("word.csv", "x,y\n0,0\n1,two\n"),
        ("long.csv", &format!("x,y,name\n1,2,{long_name}")),
        ("long.json", &format!("{{\"name\":\"{long_name}")),
        (
            "far.json",
            "[{\"type\":\"Point\",\"coordinates\":[0,0]},\n{\"type\":\"Point\",\"coordinates\":[0,1e13]}]",
        ),
        ("wall.csv", "x,y\n1,0\n"),
        ("map", ".#\n"),
    ]);
    for (file, kind, locations) in [
        ("word.csv", ErrorKind::Invalid, vec![line("word.csv", 3), Location::Column("y".into())]),
        ("long.csv", ErrorKind::Limit, vec![line("long.csv", 2)]),
        ("long.json", ErrorKind::Limit, vec![line("long.json", 1)]),
        ("far.json", ErrorKind::Limit, vec![line("far.json", 2), Location::Feature(2)]),
        ("wall.csv", ErrorKind::Misplaced, vec![line("wall.csv", 2)]),
        ("missing.csv", ErrorKind::Io, vec![Location::File("missing.csv".into())]),
    ] {
        let error = front.refusal(json!({"map": "map", "waypoints": file}));
        assert_eq!((error.kind(), error.locations()), (kind, &locations[..]), "{error}");
    }
    assert_eq!(front.refusal(json!({"avoid": "mud"})).kind(), ErrorKind::Unknown);
    assert_eq!(front.refusal(json!({"sped": 2})).kind(), ErrorKind::Unknown);
}

#[test]
fn a_front_spells_settings_in_its_own_way() {
    let front = Front::with(&[("a.csv", "x,z\n1,2\n")]);
    let [advice, located] =
        [json!({"places": "a.csv"}), json!({"map_origin": "1,1"})].map(|keywords| front.refusal(keywords));
    assert!(advice.to_string().ends_with("pass --axes x,z"), "{advice}");
    assert!(advice.message().spelled(&as_keyword).ends_with("pass axes=\"x,z\""));
    assert_eq!(located.to_string(), "--map-origin \"1,1\": that layer has no map");
    assert_eq!(located.message().spelled(&as_keyword), "map_origin=\"1,1\": that layer has no map");
}

#[test]
fn an_error_points_to_the_world_file_only_if_the_value_came_from_there() {
    let front = Front::with(&[("good", "speed = 2\nlink = '0,0:1,1'"), ("bad", "\nspeed = 0")]);
    assert_eq!(front.refusal(json!({"world": "bad"})).locations(), [line("bad", 2)]);
    assert_eq!(
        front.refusal(json!({"world": "good", "speed": 0})).locations(),
        [Location::Setting(Mention::of("speed"))]
    );
    assert!(
        front.refusal(json!({"world": "good", "link": "0,0"})).to_string().starts_with("--link \"0,0\": ")
    );
}

#[test]
fn a_world_file_cannot_name_another() {
    let error = Front::with(&[("a", "world = 'b'"), ("b", "")]).refusal(json!({"world": "a"}));
    assert_eq!((error.kind(), error.locations()), (ErrorKind::Unknown, &[line("a", 1)][..]));
}

#[test]
fn a_setting_that_fails_only_beside_others_keeps_its_line() {
    for world in ["link = '0,0:1,1'\npenalty = 'mud=2'", "moves = 'straight'\nmap = 'cave=cave.txt'"] {
        let front = Front::with(&[("game/world.toml", world), ("game/cave.txt", "..")]);
        let error = front.refusal(json!({"world": "game/world.toml"}));
        assert_eq!(error.locations()[0], line("game/world.toml", 2), "{error}");
    }
}
