use gridhop_formats::{GivenPlace, PlaceForm, Scene, Source};
use serde_json::json;

use crate::front::Front;

#[test]
fn a_stored_world_still_knows_how_its_files_are_written_and_what_is_locked() {
    let front = Front::with(&[
        ("w", &b"targets = ['a', 'b']\nwaypoints = 'shrines'\navoid = 'locked'"[..]),
        ("shrines", b"x,y,name\n7,7,Locked\n"),
        ("list", b"3:4:Caf\xe9\n"),
    ]);
    let keywords =
        json!({"world": "w", "header": "x,y,a", "separator": ":", "column": "name=a", "encoding": "latin1"});
    let scene = Scene::restore(&front.load(keywords).unwrap().snapshot()).unwrap();
    let row = &scene.read_side(&Source::File("list".into()), front.host()).unwrap().rows[0];
    assert_eq!((row.name.as_str(), row.point), ("Café", (3, 4).into()));
    assert_eq!(scene.questions.targets, Some(vec!["a".into(), "b".into()]));
    let locked = GivenPlace { form: PlaceForm::Typed("locked".into()), role: None };
    assert_eq!(scene.place(&locked, front.host()).unwrap().point, (7, 7).into());
}

#[test]
fn what_a_later_release_stored_is_refused_rather_than_half_read() {
    let mut stored = Front::default().load(json!({})).unwrap().snapshot();
    stored.splice(stored.len() - 1.., *br#","terrain":[]}"#);
    assert!(Scene::restore(&stored).is_err_and(|error| error.to_string().contains("later release")));
}
