//! What was stored and scripted for release 0.2. Later releases add files like this one, and edit none.

use std::path::Path;

use serde_json::{Map, Value};

use crate::sandbox::Sandbox;

/// Whether `now` has all that was there `then`. A later release may add fields.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

/// Each question has just one best answer.
#[test]
fn world_files_with_every_new_key_still_give_the_same_answers() {
    let sandbox =
        Sandbox::new().with_copy(".", &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-0.2"));
    let answers: Map<String, Value> = serde_json::from_str(&sandbox.read("answers.json")).unwrap();
    assert_eq!(answers.len(), 8);
    for (command, then) in answers {
        let run = sandbox.run(&format!("{command} --json"));
        assert!(serde_json::from_str(&run.out).is_ok_and(|now| keeps(&now, &then)), "{command}: {run:?}");
    }
    assert_eq!(
        sandbox.output("reach --world terrain.toml --from 0,0@cellar"),
        "x,y,layer,cost\n0,0,cellar,0\n1,0,cellar,1\n"
    );
    assert!(sandbox.output("tour --world run.toml --from 0,0").contains("0:01:15"));
}
