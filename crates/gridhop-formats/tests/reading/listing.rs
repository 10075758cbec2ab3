//! One list by itself: its preview and its rows.

use gridhop_formats::{ListKind, ListRequest, Settings, entries_of_world_file};
use serde_json::{Value, json};

use crate::fixtures::{xlsx_parts, zipped};
use crate::front::Front;

fn request(file: &str, kind: ListKind, keywords: Value) -> ListRequest {
    let settings = Settings::from_json(&keywords.to_string()).unwrap();
    ListRequest { file: file.into(), kind, settings, holds_links: false }
}

/// The sources and then each row, with `|` between them.
fn preview(content: impl AsRef<[u8]>, keywords: Value) -> String {
    let front = Front::with(&[("a", content)]);
    let preview = request("a", ListKind::Targets, keywords).preview(front.host().opener).unwrap();
    [preview.sources].iter().chain(&preview.rows).map(|cells| cells.join(" ")).collect::<Vec<_>>().join("|")
}

#[test]
fn a_preview_shows_columns_that_the_reader_cannot_use_yet() {
    for (content, shown) in [
        ("My list\n\nlng;lat;title\n1,5;2;A\n\n3;4;B\n", "lng lat title|1,5 2 A|3 4 B"),
        ("name,x,y\nA,1,2\n", "name x y|A 1 2"),
        ("who,pos\nA,3 64 0\n", "who pos.0 pos.1 pos.2|A 3 64 0"),
        ("1,2,A\n3,4,B\n", "|1 2 A|3 4 B"),
        (
            r#"{"v":1,"all":[{"id":"A","at":{"e":1,"n":2}},{"id":"B","at":{"e":3,"n":4}}]}"#,
            "id at.e at.n|A 1 2|B 3 4",
        ),
        (r#"[{"pos":[1,2]},{"pos":[3,4],"t":"B"},{"pos":"#, "pos.0 pos.1 t|1 2 |3 4 B"),
        (
            r#"{"type":"Feature","properties":{"t":"A"},"geometry":{"type":"Point","coordinates":[1,2]}}"#,
            "t|A",
        ),
    ] {
        assert_eq!(preview(content, json!({})), shown);
    }
    assert_eq!(preview("1:2\n", json!({"header": "a=x,y", "separator": "a=:"})), "x y|1 2");
}

#[test]
fn a_preview_of_a_workbook_lists_its_sheets() {
    let book = zipped(&xlsx_parts(&[("Notes", "", ""), ("Chests", "east|north\n1|2", "")]));
    let front = Front::with(&[("a.xlsx", book)]);
    let [first, second] = ["a.xlsx", "a.xlsx#Chests"]
        .map(|file| request(file, ListKind::Targets, json!({})).preview(front.host().opener).unwrap());
    assert_eq!(json!(first), json!({"sheets": ["Notes", "Chests"], "sources": [], "rows": []}));
    assert_eq!(json!([second.sources, second.rows]), json!([["east", "north"], [["1", "2"]]]));
}

#[test]
fn a_listing_has_every_role_and_says_which_settings_it_used() {
    let front = Front::with(&[("a.json", r#"{"cave":[{"x":1,"y":64,"z":2,"t":4,"tags":"red, big"}]}"#)]);
    let keywords = json!({"axes": ["x,-z", "b=x,y"], "column": ["stay=t", "name=title"]});
    let request = request("a.json", ListKind::Targets, keywords);
    let listing = json!(request.list(1, front.host()).unwrap());
    let row = &listing["rows"][0];
    assert_eq!(
        json!([row["y"], row["x2"], row["stay"], row["tags"]]),
        json!([-2.0, null, 4.0, ["red", "big", "cave"]])
    );
    assert_eq!(listing["used"], json!([["axes", "x,-z"], ["column", "stay=t"]]));
    let too_long = request.list(0, front.host()).unwrap();
    assert_eq!((too_long.count, too_long.rows.len()), (1, 0));
}

#[test]
fn a_world_file_gives_its_entries_without_the_files_that_it_names() {
    let front =
        Front::with(&[("a", "Map = 'up=b.txt'\nteleport-cost = 2\nbudget = 01:30:00"), ("bad", "sped = 1")]);
    let entries = |file: &str| entries_of_world_file(&file.into(), front.host().opener);
    assert_eq!(entries("a").unwrap(), json!({"map": "up=b.txt", "teleport_cost": 2, "budget": "01:30:00"}));
    assert!(entries("bad").unwrap_err().to_string().starts_with("bad, line 1: unknown key"));
}
