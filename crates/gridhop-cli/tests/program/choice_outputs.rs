//! How each output shows a tour that visits only some of its targets, or none.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const TOUR: &str = "tour --targets t.csv";

fn sandbox() -> Sandbox {
    Sandbox::new().with("t.csv", "name,x,y\nMill,4,0\n</script>,9,0\n,0,8\n")
}

fn data_of(page: &str) -> Value {
    let (_, data) = page.split_once("application/json\">").unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn json_has_scores_and_what_is_left_out_only_under_their_rules() {
    let fields = |flags: &str| {
        let answer = sandbox().json(&format!("{TOUR} --from 0,0 {flags}"));
        json!(
            ["lower_bound", "score", "score_bound", "left_out"]
                .map(|key| answer.get(key).unwrap_or(&json!("none")).clone())
        )
    };
    assert_eq!(fields(""), json!([25, "none", "none", "none"]));
    assert_eq!(fields("--any 1"), json!([4, "none", "none", [1, 2]]));
    assert_eq!(fields("--budget 9"), json!([null, 2, 2, [2]]));
}

#[test]
fn the_directions_say_how_sure_they_are_and_what_is_left_out() {
    let directions = sandbox().output(&format!("{TOUR} --from 0,0 --budget 5"));
    assert!(directions.starts_with("Tour of 1 target out of 3 from 0,0\n"));
    assert!(
        directions.contains("for a score of 1. It is proven that no tour within the budget scores more.")
    );
    assert!(directions.ends_with("Left out 2 targets: </script> (9,0); 0,8.\n"));
    let row = (1..=12).fold("x,y\n".to_owned(), |table, x| table + &format!("{x},0\n"));
    let directions = Sandbox::new().with("t.csv", row).output(&format!("{TOUR} --from 0,0 --any 1"));
    assert!(directions.ends_with("Left out 11 targets: 2,0; 3,0; 4,0; and 8 more.\n"), "{directions}");
}

#[test]
fn the_picture_and_the_page_show_what_is_left_out_but_give_it_no_number_or_tick() {
    let sandbox = sandbox();
    let table = sandbox.output(&format!("{TOUR} --from 0,0 --any 1 --csv --svg p.svg --html p.html"));
    assert_eq!(table.lines().count(), 2);
    let picture = sandbox.read("p.svg");
    let rings = picture.lines().find(|line| line.contains("class=\"left-out\"")).unwrap();
    assert!(rings.matches('M').count() == 2 && picture.contains("left out"));
    let data = data_of(&sandbox.read("p.html"));
    let left_out = data["leftOut"].as_array().unwrap().iter().map(|one| json!([one["at"], one["name"]]));
    assert_eq!(Vec::from_iter(left_out), [json!([[9, 0, 0], "</script>"]), json!([[0, 8, 0], ""])]);
    assert_eq!(data["stops"].as_array().unwrap().len(), 2);
}

#[test]
fn a_tour_of_nothing_has_every_output() {
    let sandbox = Sandbox::new().with("t.csv", "x,y,layer,stay\n4,0,cave,5\n9,0,cave,5\n");
    for ends in ["", "--return", "--from 0,0@cave", "--to 0,0@cave", "--from 0,0@cave --return"] {
        let tour = format!("{TOUR} --column stay --budget 1 {ends}");
        assert_eq!(sandbox.json(&tour)["order"], json!([]));
        let directions = sandbox.output(&format!("{tour} --csv p.csv --svg p.svg --html p.html"));
        assert!(directions.starts_with("Tour of 0 targets out of 2"), "{directions}");
        assert_eq!(sandbox.read("p.csv").lines().count(), 1);
        assert!(sandbox.read("p.svg").contains("class=\"left-out\""), "{ends}");
        assert_eq!(data_of(&sandbox.read("p.html"))["leftOut"].as_array().unwrap().len(), 2);
    }
}
