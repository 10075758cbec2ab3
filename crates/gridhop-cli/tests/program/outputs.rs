use serde_json::json;

use crate::sandbox::{Sandbox, scattered};

#[test]
fn no_way_is_exit_1_with_a_reason_and_leaves_files_alone() {
    let sandbox = Sandbox::new().with("p.svg", "old");
    let run = sandbox.run("route --moves diagonal --from 0,0 --to 0,1 --json --svg p.svg");
    let answer: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        (run.status, &answer["status"], &answer["cost"]),
        (Some(1), &json!("unreachable"), &json!(null))
    );
    assert!(answer["reason"].as_str().unwrap().contains("colour"));
    assert_eq!(sandbox.read("p.svg"), "old");
    sandbox.refuses("route --from 0,0 --to 0,1 --svg p.svg --html nowhere/p.html", &["nowhere"]);
    assert_eq!(sandbox.read("p.svg"), "old");
}

#[test]
fn names_stay_text_in_every_output() {
    let sandbox = Sandbox::new().with("t.csv", "name,x,y\n=1+1,1,0\n</script><b>&\u{1b}[2J,2,0\n");
    let directions =
        sandbox.output("tour --from 0,0 --targets t.csv --csv legs.csv --svg p.svg --html p.html");
    assert!(directions.contains("</script>") && !directions.contains('\u{1b}'));
    assert!(
        sandbox.read("legs.csv").contains(",'=1+1,")
            && sandbox.output("matrix --origins t.csv").starts_with(",'=1+1,")
    );
    assert!(!sandbox.read("p.html").contains("<b>"));
    let picture = sandbox.read("p.svg");
    let picture = roxmltree::Document::parse(&picture).unwrap();
    assert!(
        picture
            .descendants()
            .any(|node| node.text().is_some_and(|text| text.trim().starts_with("</script><b>&")))
    );
}

#[test]
fn a_tour_without_time_still_has_an_order_and_says_so() {
    let run = Sandbox::new().with("t.csv", scattered(500)).run("tour --targets t.csv --time-limit 0");
    assert!(
        run.status == Some(0) && run.out.contains("[target 500]") && run.err.contains("time limit"),
        "{}",
        run.err
    );
}

#[test]
fn completions_offer_files_only_where_a_flag_takes_one() {
    let script = Sandbox::new().output("completions zsh");
    let offers_files = |flag| script.lines().find(|line| line.contains(flag)).unwrap().contains(":_files");
    assert!(offers_files("--teleports=") && !offers_files("--speed="));
}
