use gridhop_formats::{Filter, Source, TourQuestion};
use serde_json::json;

use crate::front::{Front, links, points};

fn point(coordinates: &str) -> String {
    format!(r#"{{"properties":{{"x":9,"y":9}},"geometry":{{"type":"Point","coordinates":{coordinates}}}}}"#)
}

#[test]
fn rows_are_the_objects_that_have_the_columns_wherever_they_lie() {
    let plain = [
        r#"[{"x":3,"y":0},{"Y":"4","X":3.0}]"#.into(),
        "{\"x\":3,\"y\":0}\r\n\n{\"x\":3,\"y\":4}".into(),
        r#"{"name":"Map","b":{"7":{"x":3,"y":0},"8":{"z":[[{"x":3,"y":4}]]}},"a":[]}"#.into(),
        format!("\x1e{}\n\x1e{}\n", point("[3,0]"), point("[3,4]")),
        format!(r#"{{"centre":{{"x":9,"y":9}},"features":[{},{}]}}"#, point("[3,0]"), point("[3,4]")),
        r#"{"features":[{"geometry":{"x":3,"y":0}},{"x":3,"y":4,"type":"point"}]}"#.into(),
    ];
    plain.into_iter().for_each(|content: String| points(content, json!({})).is("3,0 3,4"));
    points(r#"{"markers":[]}"#, json!({})).is("");
}

#[test]
fn a_remark_above_json_is_named() {
    for remark in ["// saved today", "```json"] {
        points(format!("\n{remark}\n[{{\"x\":3,\"y\":0}}]"), json!({}))
            .is_refused(&["line 2", "JSON", remark]);
    }
}

#[test]
fn a_source_may_be_nested() {
    let read = |content: &str, choices: &[&str]| points(content, json!({"column": choices}));
    let markers = r#"[{"at":{"x":3,"y":0},"size":{"x":9,"y":9},"name":"A"}]"#;
    read(markers, &["x=at.x", "y=at.y"]).is("A:3,0");
    read(r#"{"pos":[3,64,0],"pos.2":5}"#, &["x=pos.0", "y=pos.2"]).is("3,5");
    read(r#"{"a":{"b.c":[{"d":"3 4"}]}}"#, &["x=a.b.c.0.d.0", "y=A.b.c.0.d.1"]).is("3,4");
    read(r#"[{"x":3,"y":0,"z":7}]"#, &["layer=z"]).is("3,0@7");
    read(r#"{"id":7,"properties":{},"geometry":{"type":"Point","coordinates":[3,4]}}"#, &["name=id"])
        .is("7:3,4");
    let located = r#"[{"name":"A","at":{"type":"Point","coordinates":[3,4]}}]"#;
    read(located, &["x=at.coordinates.0", "y=at.coordinates.1"]).is("A:3,4");
    points(located, json!({})).is_doubted("3,4", &["--column x=at.coordinates.0"]);
    points(markers, json!({})).is_doubted("3,0 9,9", &["\"name\"", "--column x=at.x --column y=at.y"]);
}

#[test]
fn a_choice_holds_for_all_rows_or_for_none() {
    let content = r#"[{"x1":0,"y1":0,"x2":1,"y2":1,"cost":99},{"x1":0,"y1":0,"x2":2,"y2":2,"ticks":5}]"#;
    links(content, json!({"column": "cost=ticks"}))
        .is_doubted("0,0-1,1=10 0,0-2,2=5", &["\"cost\" is ignored"]);
    let front = Front::with(&[
        ("a", r#"{"title":"Map","rows":[{"x":3,"y":0,"name":"A"}]}"#),
        ("b", "x,y,title\n0,0,B"),
    ]);
    front.points("a", json!({"column": "name=title", "places": "b"})).is("A:3,0");
}

#[test]
fn the_keys_on_the_way_and_lists_are_tags() {
    let content = format!(
        r#"{{"gems":{{"red, rare":[{{"x":0,"y":0}}],"blue":{{"x":1,"y":0,"kind":["big","raw"]}}}},
            "ores":{{"type":"FeatureCollection","features":[{}]}}}}"#,
        point("[2,0]")
    );
    let front = Front::with(&[("file", content)]);
    let scene = front.load(json!({"column": "tags=kind"})).unwrap();
    for (word, rows) in
        [("GEMS", vec![0, 1]), ("red, rare", vec![0]), ("blue", vec![1]), ("raw", vec![1]), ("ores", vec![2])]
    {
        let filter = Filter { only: vec![word.into()], ..Filter::default() };
        let question =
            TourQuestion { targets: vec![Source::File("file".into())], filter, ..TourQuestion::default() };
        let places = scene.read_tour(question, front.host()).unwrap().targets;
        assert_eq!(places.iter().map(|place| place.row).collect::<Vec<_>>(), rows, "{word}");
    }
}

#[test]
fn what_is_left_out_or_doubtful_is_spoken_of() {
    for other in [r#"{"x":1}"#, r#"{"x":null,"y":null}"#, r#"{"lng":1,"lat":2}"#, r#"{"x":[1,5],"y":[2,5]}"#]
    {
        points(format!("[{{\"x\":3,\"y\":0}},\n{other}]"), json!({}))
            .is_doubted("3,0", &["1 object", "line 2"]);
    }
    points(r#"{"more":[{"x":3,"y":4}],"x":3,"y":0}"#, json!({}))
        .is_doubted("3,0 3,4", &["inside", "\"more\""]);
    points(r#"[{"floor":2,"rows":[{"x":3,"y":0}]}]"#, json!({})).is_doubted("3,0", &["\"floor\"", "outside"]);
    let content = r#"[{"at":{"x":3,"y":0,"floor":2}}]"#;
    points(content, json!({"column": ["x=at.x", "y=at.y"]})).is_doubted("3,0", &["--column layer=at.floor"]);
    let empty = [point("[]"), point("[3,4]"), point("null"), point("[]").replace("Point", "MultiPoint")];
    points(empty.join("\n"), json!({})).is_doubted("3,4", &["skipped 3 features"]);
    let line =
        r#"{"properties":{"layer1":"a"},"geometry":{"type":"LineString","coordinates":[[0,0],[1,1]]}}"#;
    links(line, json!({})).is_doubted("0,0@a-1,1=10", &["layer1", "layer2"]);
}

#[test]
fn a_refusal_names_the_keys_or_the_line() {
    let cases: [(&str, &[&str]); 8] = [
        (r#"{"v":2,"gems":[{"id":1,"lng":3,"lat":0}]}"#, &["\"id\"", "--column x=lng --column y=lat"]),
        (r#"[{"pos":[3,64,0]}]"#, &["--column x=pos.0", "--column y=pos.2"]),
        (r#"[{"x":3,"z":0}]"#, &["--axes x,z"]),
        (r#"[{"x":3,"y":1,"z":0}]"#, &["--axes x,z", "--column layer=z"]),
        ("[[3,0],[3,4]]", &["not a list"]),
        (r#"{"x":[3,3],"y":[0,4]}"#, &["not a list"]),
        ("[\r{\"x\":3,\"y\":0},\r\n{\"x\":3,\n\"y\":\"O\"}]", &["line 3", "\"y\"", "\"O\""]),
        ("{\"x\":3,\"y\":0}\n{\"x\":3,}", &["line 2", "not valid JSON"]),
    ];
    cases.into_iter().for_each(|(content, words)| points(content, json!({})).is_refused(words));
    links(r#"{"x1":0,"y1":0,"x2":1,"y2":1,"cost":[1,5]}"#, json!({})).is_refused(&["not a number"]);
    points("[".repeat(100_000), json!({})).is_refused(&["127 levels"]);
    points(r#"{"a":"#.repeat(100_000), json!({})).is_refused(&["127 levels"]);
}

#[test]
fn a_file_too_large_to_look_at_whole_reads_as_a_small_one() {
    let padded = |row: &str| format!(r#"{{{row},"note":"{}"}},"#, "a".repeat(1 << 20));
    let rows = padded(r#""x":3,"y":0"#).repeat(9);
    let content = format!(r#"{{"a":{{"b":[{rows}{{"x":3,"y":4,"title":"B"}}]}},"c":{{"x":5,"y":5}}}}"#);
    let expected = "3,0 ".repeat(9);
    points(&content, json!({"column": "file:name=title"})).is(&format!("{expected}B:3,4 5,5"));
    points(&content, json!({"column": "name=title"}))
        .is_doubted(&format!("{expected}B:3,4 5,5"), &["first appears"]);
    points(format!(r#"{{"x":1,"y":1,"a":[{rows}0]}}"#), json!({})).is_refused(&["8 MiB"]);
}

#[test]
fn records_are_doubted_alike_in_a_list_on_lines_and_under_keys() {
    let features = [point("[3,0]"), point("[3,4]").replacen('{', r#"{"layer":"end","#, 1)];
    let cases = [
        ([r#"{"x":3,"y":0}"#, r#"{"lng":5,"lat":6}"#], "3,0", "skipped 1 object"),
        ([r#"{"x":3,"y":0}"#, r#"{"layer":"end","all":[{"x":3,"y":4}]}"#], "3,0 3,4", "\"layer\""),
        ([r#"{"x":3,"y":0}"#, r#"{"name":"A","at":{"x":3,"y":4},"icon":{}}"#], "3,0 3,4", "x=at.x"),
        (
            [r#"{"x":3,"y":0,"more":{}}"#, r#"{"x":3,"y":4,"more":{"floor":1}}"#],
            "3,0 3,4",
            "layer=more.floor",
        ),
        ([&features[0], &features[1]], "3,0 3,4", "layer=layer"),
    ];
    for ([a, b], rows, word) in cases {
        for content in
            [format!("[{a},{b}]"), format!("{a}\n{b}"), format!(r#"{{"all":{{"a":{a},"b":{b}}}}}"#)]
        {
            points(content, json!({})).is_doubted(rows, &[word]);
        }
    }
    let file = r#"{"name":"Map","dimension":"end","all":[{"x":3,"y":0}]}"#;
    points(file, json!({})).is_doubted("3,0", &["\"dimension\""]);
    points(file, json!({"column": "layer="})).is("3,0");
    points(r#"{"spawn":{"x":3,"y":0},"about":{"version":1}}"#, json!({})).is("3,0");
}

#[test]
fn an_icons_measures_are_not_taken_for_a_place_or_a_layer() {
    let marker = r#"[{"size":{"x":9,"y":9},"anchor":{"x":8,"y":8},"point":{"x":3,"y":0}}]"#;
    points(marker, json!({})).is_doubted("9,9 8,8 3,0", &["--column x=point.x"]);
    points(r#"{"x":3,"y":0,"dim":"16x16"}"#, json!({})).is("3,0");
    points(r#"{"x":3,"y":0,"dimensions":[-1]}"#, json!({})).is_doubted("3,0", &["layer=dimensions"]);
}

#[test]
fn of_a_repeated_key_the_last_counts() {
    points(r#"{"x":3,"y":0,"name":"A","name":"B"}"#, json!({})).is("B:3,0");
}
