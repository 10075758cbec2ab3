//! A scene that changes, and questions with units in the way.

use gridhop::{Cell, Map, TourOptions};
use gridhop_formats::{
    GivenPlace, PlaceForm, Report, RouteQuestion, Scene, Settings, Source, Supplied, TourQuestion,
    TourSettings, calls,
};
use serde_json::json;

use crate::front::Front;

fn front() -> Front {
    Front::with(&[
        ("m", ".~...\n.....\n"),
        ("gates.csv", "x1,y1,x2,y2,cost,name,layer1,layer2\n0,0,4,0,1,Ferry,a,a\n0,1,4,1,3,Tunnel,a,a\n"),
        ("shrines", "x,y,layer,name\n2,1,a,Shrine\n"),
        ("none", "# nothing\n"),
        ("goal", "x,y,layer\n4,0,a\n"),
    ])
}

fn load(front: &Front) -> Scene {
    let keywords = json!({"map": "a=m", "cell": "~=5", "teleports": "gates.csv", "waypoints": "shrines", "unlocked": "none"});
    front.load(keywords).unwrap()
}

fn given(typed: &str) -> GivenPlace {
    GivenPlace { form: PlaceForm::Typed(typed.into()), role: None }
}

fn across(scene: &Scene, front: &Front, blocked: &[&str]) -> Report {
    let blocked = blocked.iter().map(|typed| given(typed).form).collect();
    let question =
        RouteQuestion { ends: ["0,0@a", "4,0@a"].map(given), via: Vec::new(), closest: false, blocked };
    scene.solve_route(scene.read_route(question, front.host()).unwrap()).unwrap()
}

#[test]
fn changes_count_in_routes_in_tours_that_unlock_and_in_stored_worlds() {
    let front = front();
    let costs = |scene: &Scene| {
        let question = TourQuestion {
            targets: vec![Source::File("goal".into())],
            ends: [Some(given("0,0@a")), None],
            settings: TourSettings::from_json(r#"{"unlock_on_visit": true}"#).unwrap(),
            ..TourQuestion::default()
        };
        let tour = scene.tour(&scene.read_tour(question, front.host()).unwrap(), TourOptions::new(), &front);
        [across(scene, &front, &[]).unwrap().cost, tour.unwrap().unwrap().cost]
    };
    let check = |scene: &Scene, cost: f64| {
        let restored = Scene::restore(&scene.snapshot()).unwrap();
        assert_eq!((costs(scene), costs(&restored)), ([cost; 2], [cost; 2]));
        assert_eq!(restored.world(), scene.world());
    };
    let mut scene = load(&front);
    check(&scene, 1.0);
    scene.switch_teleport(0, false).unwrap();
    check(&scene, 5.0);
    assert_eq!(scene.set_cell(scene.cell(&given("1,0@a"), front.host()).unwrap(), 0.5), Ok(5.0));
    check(&scene, 3.5);
    scene.set_cell(Cell::new(2, 0).on_layer(1), Map::WALL).unwrap();
    check(&scene, 5.0);
    scene.set_prepares_by_itself(false);
    assert!(!Scene::restore(&scene.snapshot()).unwrap().prepares_by_itself());
}

#[test]
fn a_teleport_is_known_by_its_name_its_file_or_its_place() {
    let front = front();
    let scene = load(&front);
    for (word, numbers) in [("ferry", &[0][..]), ("Gates", &[0, 1]), ("4,1@a", &[1])] {
        assert_eq!(scene.teleports_called(word, front.host()).unwrap(), numbers);
    }
    assert!(scene.teleports_called("tunel", front.host()).unwrap_err().to_string().contains("\"Tunnel\""));
}

#[test]
fn a_refused_change_names_its_cell() {
    let mut scene = load(&front());
    for (x, y, cost, words) in [
        (0, 0, Map::WALL, "0,0@a cannot"),
        (2, 1, Map::WALL, "2,1@a cannot"),
        (1, 1, 0.0, "1,1@a: the cost 0"),
    ] {
        let refusal = scene.set_cell(Cell::new(x, y).on_layer(1), cost).unwrap_err().to_string();
        assert!(refusal.starts_with(words), "{refusal}");
    }
}

#[test]
fn walking_alone_minds_blocked_cells_and_is_not_told_after_a_change() {
    let front = front();
    let mut scene = load(&front);
    let report = across(&scene, &front, &["1,1@a"]);
    assert!(calls::render(&report, Some(&scene), "directions").unwrap().contains("alone would cost 8,"));
    assert_eq!(across(&scene, &front, &["4,0@a"]).unwrap_err(), "4,0@a is blocked");
    scene.set_cell(Cell::new(1, 0).on_layer(1), 1.0).unwrap();
    assert!(!calls::render(&report, Some(&scene), "directions").unwrap().contains("alone"));
}

#[test]
fn a_stored_world_keeps_its_steps_and_any_number_of_costs() {
    let costs: Vec<_> =
        (0..300).map(|cell| if cell == 7 { Map::WALL } else { 0.1 + f64::from(cell) }).collect();
    let maps = vec![(String::new(), calls::map_of_costs("", [30, 10], &costs).unwrap())];
    let settings = Settings::from_json(r#"{"step": "1,2=0.3", "map_origin": "-4,9"}"#).unwrap();
    let scene =
        Scene::load(settings, Supplied { maps, ..Supplied::default() }, Front::default().host()).unwrap();
    assert_eq!(Scene::restore(&scene.snapshot()).unwrap().world(), scene.world());
}

#[test]
fn a_teleport_that_is_off_is_not_drawn() {
    let front = front();
    let mut scene = load(&front);
    let drawn = |scene: &Scene| {
        let [from, to] = ["0,0@a", "0,1@a"].map(|typed| scene.place(&given(typed), front.host()).unwrap());
        let report = scene.route(from, to, &[]).unwrap();
        let render = |form| calls::render(&report, Some(scene), form).unwrap();
        [render("svg").contains(r#"class="unused-end""#), render("html").contains(r#""links":[0,1,4,1]"#)]
    };
    scene.switch_teleport(0, false).unwrap();
    assert_eq!(drawn(&scene), [true; 2]);
    scene.switch_teleport(1, false).unwrap();
    assert_eq!(drawn(&scene), [false; 2]);
}
