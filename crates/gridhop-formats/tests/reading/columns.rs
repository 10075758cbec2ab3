//! Which column plays which role.

use serde_json::json;

use crate::front::{Front, links, points};

#[test]
fn a_choice_gives_a_column_its_one_role() {
    let read = |table: &str, choices: &[&str]| points(table, json!({"column": choices}));
    read("Mid X,mid_y,x\n3,4,9\n", &["x=mid x", "y=Mid Y"]).is("3,4");
    read("x,y\n3,4\n", &["x=y", "y=x"]).is("4,3");
    read("x,y,z\n3,4,7\n", &["layer=z"]).is("3,4@7");
    read("x,y,z\n3,4,7\n", &["y=z"]).is("3,7");
    read("x,y,z\n3,4,7\n", &["z="]).is("3,4");
    read("x,y,name,Layer\n3,4,A,top\n", &["layer=", "name"]).is("A:3,4");
    read("x,y,a,b\n3,4,A,B\n", &["file:name=a", "name=b"]).is("A:3,4");
    read("x,y,a,b\n3,4,A,B\n", &["name=a", "name=b"]).is("B:3,4");
    read("x,X,y\n3,9,4\n", &["x=x"]).is("3,4");
    read("at,at.0\n\"(3, 4)\",9\n", &["x=at.0", "y=at.1"]).is("9,4");
    read("at\n\"3,,4\"\n", &["x=at.0", "y=at.2"]).is("3,4");
    read("x,y\n3,4\n", &["name=x"]).is_refused(&["no column x", "--column x=x"]);
    read("at\n3\n", &["x=at.0", "y=at.1"]).is_refused(&["line 2", "\"at.1\"", "missing"]);
}

#[test]
fn items_with_decimal_commas_are_spoken_of() {
    let table = "at|name\n1,5; 2,5|A\n";
    points(table, json!({"column": ["x=at.0", "y=at.1"]})).is_doubted("A:1,5", &["--decimal-mark comma"]);
    points(table, json!({"column": ["x=at.0", "y=at.1"], "decimal_mark": "comma"})).is("A:1.5,2.5");
}

#[test]
fn links_take_their_costs_layers_and_directions_from_any_column() {
    let table = "x1,y1,x2,y2,cost,ticks,dim,both\n0,0,1,1,99,5,end,no\n0,0,2,2,99,,,yes\n";
    let choices = ["cost=ticks", "layer=dim", "two_way=both"];
    links(table, json!({"column": choices})).is("0,0@end>1,1@end=5 0,0-2,2=10");
    links("x1,y1,x2,y2,two_way\n0,0,1,1,\n", json!({"column": "two_way"}))
        .is_doubted("0,0-1,1=10", &["empty"]);
}

#[test]
fn a_choice_holds_for_each_file_that_has_its_source() {
    let front = Front::with(&[("web", "lng,lat\n3,4\n"), ("own", "x,y\n5,6\n")]);
    front.points("own", json!({"column": ["x=lng", "y=lat"], "waypoints": "web"})).is("5,6");
    front.points("own", json!({"column": "name=title"})).is_refused(&["name=title", "own has \"x\", \"y\""]);
    front.points("own", json!({"column": "own:name=title"})).is_refused(&[
        "own, line 1",
        "\"title\"",
        "\"x\"",
    ]);
    front.points("own", json!({"column": "onw:name=x"})).is_refused(&["onw"]);
    front.points("own", json!({"column": "cost=x"})).is_refused(&["cost=x"]);
    front.points("own", json!({"column": "lng=x"})).is_refused(&["\"lng\" is no role"]);
}

#[test]
fn a_world_file_may_choose_for_lists_that_this_command_does_not_read() {
    let world = "targets = 'web.csv'\ncolumn = ['x=lng', 'web:y=lat']\nheader = 'web=a,b'\naxes = 'web=x,-y'";
    let front = Front::with(&[("good", world), ("bad", "\ncolumn = 'name=titel'"), ("own", "x,y\n5,6\n")]);
    front.points("own", json!({"world": "good"})).is("5,6");
    front.points("own", json!({"world": "bad"})).is_refused(&["bad, line 2", "titel"]);
}

#[test]
fn an_unused_column_that_looks_meant_gets_one_warning() {
    let meant = [
        ("dimension", "layer=dimension"),
        ("Floor", "layer=Floor"),
        ("toMapId", "layer2=toMapId"),
        ("seconds", "cost=seconds"),
        ("Travel time", "'cost=Travel time'"),
        ("ticks", "cost=ticks"),
        ("bidirectional", "two_way=bidirectional"),
        ("two_way", "two_way=two_way"),
        ("directed", "one_way=directed"),
    ];
    for (title, choice) in meant {
        let (csv, json) = (
            format!("x1,y1,x2,y2,{title}\n0,0,1,1,0\n0,0,2,2,0\n"),
            json!([{"x1": 0, "y1": 0, "x2": 1, "y2": 1, title: 0}, {title: 0, "x1": 0, "y1": 0, "x2": 2, "y2": 2}]),
        );
        for content in [csv, json.to_string()] {
            links(content, json!({})).is_doubted("0,0-1,1=10 0,0-2,2=10", &[&format!("--column {choice}")]);
        }
    }
    points("x,y,Drop level,notes,seconds,id\n3,4,1,1,1,1\n", json!({})).is("3,4");
    points("x,y,floor\n3,4,1\n", json!({"column": "layer="})).is("3,4");
    points("x,y,floor,layer\n3,4,1,a\n", json!({})).is("3,4@a");
}
