//! Tours that choose their targets: any N, one of each, or the most within a budget.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const TOUR: &str = "tour --targets t.csv --from 0,0";

const ORES: &str = "name,x,y,ore,worth,tags\n\
                    Pit,-3,0,iron,2,west\n\
                    Bank,5,0, IRON ,,east\n\
                    Brook,7,0,tin,0.5,east\n\
                    Gully,-20,0,Tin,9,west\n\
                    Inn,1,0,,0,east\n";

fn targets(content: &str) -> Sandbox {
    Sandbox::new().with("t.csv", content)
}

/// The rows that are visited, in the file's order, and the cost.
fn rows_and_cost(sandbox: &Sandbox, flags: &str) -> Value {
    let answer = sandbox.json(&format!("{TOUR} {flags}"));
    assert_eq!(answer["status"], "optimal");
    let mut rows: Vec<usize> = serde_json::from_value(answer["order"].clone()).unwrap();
    rows.sort_unstable();
    json!([rows, answer["cost"]])
}

fn reason(sandbox: &Sandbox, arguments: &str) -> String {
    let run = sandbox.run(&format!("{arguments} --json"));
    let answer: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.status, &answer["status"]), (Some(1), &json!("unreachable")));
    answer["reason"].as_str().unwrap().into()
}

#[test]
fn any_takes_the_cheapest_and_what_is_required() {
    let sandbox = targets(ORES);
    assert_eq!(rows_and_cost(&sandbox, "--any 3"), json!([[1, 2, 4], 7]));
    assert_eq!(rows_and_cost(&sandbox, "--any 2 --required pit"), json!([[0, 4], 5]));
    assert_eq!(rows_and_cost(&sandbox, "--any 1 --required west"), json!([[0, 3], 20]));
    assert_eq!(rows_and_cost(&sandbox, "--any 1 --required pit --required 7,0")[1], 13);
    sandbox.refuses(&format!("{TOUR} --any 1 --required wets"), &["--required", "\"west\""]);
}

#[test]
fn a_group_is_one_value_in_any_case_and_an_empty_cell_is_none() {
    let sandbox = targets(ORES);
    assert_eq!(rows_and_cost(&sandbox, "--column group=ore"), json!([[1, 2, 4], 7]));
    assert_eq!(rows_and_cost(&sandbox, "--column group=ore --required pit"), json!([[0, 2, 4], 13]));
    assert_eq!(rows_and_cost(&sandbox, "--column group=ore --any 2 --only west"), json!([[0, 3], 20]));
    assert!(
        reason(&sandbox, &format!("{TOUR} --column group=ore --any 4")).ends_with("the most is 3 targets")
    );
}

#[test]
fn a_group_that_looks_like_a_slip_gets_a_warning() {
    for (value, words) in [("tin.", "is another group than \"tin\""), ("-", "leave the cell empty")] {
        let warning = targets(&ORES.replace("Tin", value)).run(&format!("{TOUR} --column group=ore")).err;
        assert!(warning.contains("t.csv, line 5") && warning.contains(words), "{warning}");
    }
}

#[test]
fn group_and_score_count_only_when_they_are_asked_for() {
    let sandbox = targets(&ORES.replace("ore,worth", "group,score"));
    assert_eq!(rows_and_cost(&sandbox, "")[0], json!([0, 1, 2, 3, 4]));
    assert_eq!(sandbox.json(&format!("{TOUR} --budget 20"))["score"], 4);
    let warnings = sandbox.run(&format!("{TOUR} --budget 20")).err;
    assert!(warnings.contains("--column group=group") && warnings.contains("--column score=score"));
}

#[test]
fn a_budget_buys_the_highest_score_and_an_empty_score_is_1() {
    let sandbox = targets(ORES);
    let score = |flags: &str| {
        let answer = sandbox.json(&format!("{TOUR} --column score=worth {flags}"));
        assert!(answer["status"] == "optimal" && answer["lower_bound"].is_null());
        assert_eq!(answer["score"], answer["score_bound"]);
        answer["score"].clone()
    };
    assert_eq!(score("--budget 13"), 3.5);
    assert_eq!(score("--budget 20"), 11);
    assert_eq!(score("--budget 20 --any 4"), 3.5);
    assert_eq!(score("--budget 7 --required bank"), 1.5);
    assert_eq!(score("--budget 13 --column group=ore"), 2.5);
}

#[test]
fn a_budget_may_be_a_time() {
    let sandbox = targets("x,y\n90,0\n91,0\n5400,0\n5401,0\n");
    for (budget, score) in
        [("1:29.9", 0), ("1:30", 1), ("0:01:31", 2), ("90:00", 3), ("1:30:00", 3), ("5401", 4)]
    {
        assert_eq!(sandbox.json(&format!("{TOUR} --budget {budget}"))["score"], score, "{budget}");
    }
}

#[test]
fn the_least_budget_that_is_named_would_do() {
    for (flags, least) in
        [("", "1.42"), ("--clock", "0:00:02"), ("--speed 100", "0.015"), ("--any 1", "3.42")]
    {
        let (sandbox, tour) =
            (targets("x,y\n2,0\n"), format!("{TOUR} --to 1,1 --moves straight {flags} --budget"));
        assert!(reason(&sandbox, &format!("{tour} 0")).ends_with(&format!("would do is {least}")), "{flags}");
        sandbox.output(&format!("{tour} {least}"));
    }
}

#[test]
fn what_cannot_be_reached_is_not_chosen() {
    let sandbox = targets("name,x,y,layer,kind\nA,4,0,,a\nB,1,0,cave,a\nC,2,0,cave,c\n");
    assert_eq!(rows_and_cost(&sandbox, "--any 1"), json!([[0], 4]));
    assert_eq!(rows_and_cost(&sandbox, "--budget 99"), json!([[0], 4]));
    assert!(reason(&sandbox, &format!("{TOUR} --any 2")).ends_with("the most is 1 target"));
    assert!(reason(&sandbox, &format!("{TOUR} --column group=kind")).contains("C (2,0@cave)"));
}

#[test]
fn a_groups_value_is_a_word_where_nothing_else_is_called_that() {
    let quest = "name,x,y,group,after\nForge,1,0,,iron\nPit,-9,0,iron,\nBank,5,0,iron,\n";
    let flags = "--column group --column after";
    assert_eq!(rows_and_cost(&targets(quest), flags), json!([[0, 2], 9]));
    assert_eq!(rows_and_cost(&targets(quest), &format!("{flags} --only iron")), json!([[2], 5]));
    assert_eq!(rows_and_cost(&targets(&format!("{quest}Iron,0,0,,\n")), flags), json!([[0, 2, 3], 5]));
}

#[test]
fn a_skipped_member_is_done_for_its_group_and_a_skipped_target_is_no_longer_required() {
    for line in ["Pit", "-3,0"] {
        let sandbox = targets(ORES).with("done.txt", line);
        assert_eq!(rows_and_cost(&sandbox, "--column group=ore --skip done.txt"), json!([[2, 4], 7]));
        assert!(sandbox.run(&format!("{TOUR} --column group=ore --skip done.txt")).err.contains("\"iron\""));
        let flags = "--any 1 --required pit --skip done.txt";
        assert_eq!(rows_and_cost(&sandbox, flags), json!([[4], 1]));
        assert_eq!(sandbox.run(&format!("{TOUR} {flags}")).err, "");
    }
}

#[test]
fn what_has_no_effect_gets_a_warning() {
    for (flags, words) in [
        ("--required pit", "--required has no effect"),
        ("--any 2 --column score=worth", "scores have no effect without --budget"),
        ("--any 2 --required pit --only east", "t.csv, line 2: a filter leaves out 1 row that --required"),
    ] {
        let run = targets(ORES).run(&format!("{TOUR} {flags}"));
        assert!(run.status == Some(0) && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn under_given_costs_an_end_counts_unless_a_filter_left_it_out() {
    let sandbox = targets("name,x,y,kind\nDepot,0,0,\nMill,1,0,a\nFarm,2,0,a\n")
        .with("c.csv", "0,1,5\n1,0,2\n7,2,0\n")
        .with("done.txt", "Depot");
    let tour = "tour --targets t.csv --costs c.csv";
    let answer = |flags: &str| sandbox.json(&format!("{tour} --from Depot {flags}"));
    assert_eq!(answer("--any 2")["order"], json!([0, 1]));
    assert_eq!(answer("--any 2 --skip done.txt")["order"], json!([1, 2]));
    assert_eq!(answer("--budget 1")["score"], 2);
    let skipping = answer("--budget 1 --skip done.txt");
    assert_eq!(json!([skipping["score"], skipping["left_out"]]), json!([1, [2]]));
    assert!(
        reason(&sandbox, &format!("{tour} --from Depot --any 3 --skip done.txt")).ends_with("is 2 targets")
    );
    sandbox.refuses(&format!("{tour} --from Mill --to Farm --column group=kind"), &["group \"a\"", "ends"]);
}

#[test]
fn a_world_file_holds_the_same_rules_and_a_flag_overrides_them() {
    let world = |keys: &str| targets(ORES).with("w.toml", keys);
    assert_eq!(rows_and_cost(&world("any = 2\nrequired = 'pit'"), "--world w.toml"), json!([[0, 4], 5]));
    assert_eq!(rows_and_cost(&world("any = 2"), "--world w.toml --any 1"), json!([[4], 1]));
    for budget in ["20", "20.5", "'0:20'", "00:00:20"] {
        let sandbox = world(&format!("budget = {budget}\ncolumn = 'score=worth'"));
        assert_eq!(sandbox.json(&format!("{TOUR} --world w.toml"))["score"], 11, "{budget}");
        assert_eq!(sandbox.run("route --world w.toml --from 0,0 --to 1,1").err, "");
    }
    for (keys, value) in
        [("any = 0", "0"), ("any = 2.5", "2.5"), ("any = true", "true"), ("budget = -1", "-1")]
    {
        world(&format!("\n{keys}")).refuses(&format!("{TOUR} --world w.toml"), &["w.toml, line 2", value]);
    }
}

#[test]
fn bad_values_and_contradictions_are_refused_with_their_places() {
    let sandbox = targets(ORES);
    for count in ["0", "-2", "2.5", "1.000", "few"] {
        sandbox.refuses(&format!("{TOUR} --any {count}"), &["--any", count, "whole number"]);
    }
    for budget in ["-1", "1:60", "1:5", "-1:00", "1:00:00:00", "1h", "inf"] {
        sandbox.refuses(&format!("{TOUR} --budget {budget}"), &["--budget", budget]);
    }
    let words = ["group \"iron\"", "Pit (-3,0) [t.csv, line 2]", "Bank (5,0) [t.csv, line 3]", "--required"];
    sandbox.refuses(&format!("{TOUR} --column group=ore --required pit --required bank"), &words);
    let tour = format!("{TOUR} --column group=ore --column score=worth --budget 9");
    for (good, bad) in [("0.5", "-0.5"), ("0.5", "lots"), ("0.5", "2e12"), ("tin", "#N/A")] {
        targets(&ORES.replace(good, bad)).refuses(&tour, &["t.csv, line 4", bad]);
    }
}

#[test]
fn words_in_one_cell_that_name_members_of_a_group_need_just_one() {
    let sandbox = targets("name,x,y,group,after\nA,9,0,g,\nB,1,0,g,\nC,2,0,,\"A, B, D\"\nD,3,0,,\n");
    assert_eq!(rows_and_cost(&sandbox, "--column group --column after"), json!([[1, 2, 3], 4]));
    assert_eq!(rows_and_cost(&sandbox, "--column group --column after --budget 50"), json!([[1, 2, 3], 4]));
}

#[test]
fn what_may_not_be_meant_as_it_is_read_gets_a_warning() {
    let warns = |content: &str, flags: &str, words: &str| {
        let run = targets(content).with("u.csv", "x,y,worth\n5,5,500\n").run(&format!("{TOUR} {flags}"));
        assert!(run.status == Some(0) && run.err.contains(words), "{}", run.err);
    };
    warns(
        "x,y,value\n1,0,5\n",
        "--targets u.csv --budget 9 --column score=value",
        "no row of u.csv has a score",
    );
    warns("x,y,group\n1,0,a\n", "--targets u.csv --column group", "no row of u.csv has a group");
    warns("x,y,group\n1,0,N/A\n2,0,N/A\n", "--column group", "for none, leave the cell empty");
    warns("x,y,group\n1,0,tin\n2,0,\"iron, tin\"\n", "--column group", "a target can be in only one");
    warns("name,x,y,group\nKey,9,0,key\nSpare,1,0,key\n", "--column group --only key", "not the whole group");
}

#[test]
fn the_least_budget_is_not_raised_for_the_rounding_of_a_sum() {
    let sandbox = targets("x,y\n1,0\n3,0\n");
    assert!(reason(&sandbox, &format!("{TOUR} --speed 10 --any 2 --budget 0.1")).ends_with("is 0.3"));
    assert_eq!(rows_and_cost(&sandbox, "--speed 10 --any 2 --budget 0.3")[0], json!([0, 1]));
    sandbox.refuses(&format!("{TOUR} --budget 1,500"), &["thousands separator"]);
}

#[test]
fn a_target_that_would_have_to_lie_beyond_an_end_is_left_out() {
    let sandbox =
        targets("name,x,y\nA,0,0\nB,0,0\nC,0,0\n").with("m.csv", ",A,B,C\nA,0,4,1\nB,1,0,5\nC,1,1,0\n");
    let tour = "tour --targets t.csv --costs m.csv --in-order --any 2";
    assert_eq!(sandbox.json(&format!("{tour} --to B"))["order"], json!([0, 1]));
    assert_eq!(sandbox.json(&format!("{tour} --from B"))["order"], json!([1, 2]));
    sandbox.refuses(&format!("{tour} --to B --required C"), &["circle", "as the end comes last"]);
}
