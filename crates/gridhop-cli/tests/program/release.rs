//! What was stored and scripted for release 0.1. Later releases add files like this one, and edit none.

use std::path::Path;

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_world_file_with_every_key_still_gives_the_same_answers() {
    let sandbox =
        Sandbox::new().with_copy("w", &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-0.1"));
    let route = sandbox.json("route --world w/world.toml --from Home --to 500,500@sky");
    assert_eq!(
        (&route["status"], &route["cost"], &route["lower_bound"]),
        (&json!("optimal"), &json!(9), &json!(9))
    );
    let [walk, link] = [&route["legs"][0], &route["legs"][1]];
    assert!(
        walk["kind"] == "walk"
            && walk["from"]["name"] == "Home"
            && walk["cost"] == 2
            && walk["path"][0] == json!([10, 10])
    );
    assert!(link["kind"] == "teleport" && link["to"]["layer"] == "sky" && link["cost"] == 4);
    assert!(
        link["teleport"]["kind"] == "link"
            && link["teleport"]["row"] == 1
            && link["teleport"]["name"] == "Beanstalk"
    );
    assert_eq!(sandbox.json("route --world w/world.toml --from 10,11")["target"], 0);
    assert_eq!(
        sandbox.json("tour --world w/world.toml --from Home --time-limit 5 --seed 1 --threads 1")["order"],
        json!([0, 1])
    );
    assert_eq!(sandbox.output("matrix --world w/world.toml"), ",Home,Well\nHome,0,2\nWell,2,0\n");
    assert_eq!(sandbox.output("route --world w/world.toml"), "x1,y1,x2,y2,cost\n10,10,10,12,1\n");
}
