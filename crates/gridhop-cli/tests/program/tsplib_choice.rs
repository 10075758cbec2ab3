//! TSPLIB files whose tours visit only some of the cities.

use serde_json::json;

use crate::sandbox::Sandbox;

const TOUR: &str = "tour --tsplib t";

const CITIES: &str =
    "DIMENSION : 4\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 10 0\n3 13 4\n4 -30 0\n";

fn with_sets() -> String {
    format!("TYPE : GTSP\nGTSP_SETS : 2\n{CITIES}GTSP_SET_SECTION\n1 1 2 -1\n2 3\n4 -1\nEOF\n")
}

fn with_scores() -> String {
    format!(
        "TYPE : OP\nCOST_LIMIT : 20\n{CITIES}NODE_SCORE_SECTION\n1 7\n2 1\n3 5\n4 90\nDEPOT_SECTION\n2\n-1\nEOF\n"
    )
}

#[test]
fn a_gtsp_visits_one_city_of_each_set() {
    let answer = Sandbox::new().with("t", with_sets()).json(TOUR);
    let with_order = |order| json!({"status": "optimal", "cost": 10, "lower_bound": 10, "order": order});
    assert!([[1, 2], [2, 1]].map(with_order).contains(&answer), "{answer}");
    let directed = "TYPE: AGTSP\nDIMENSION: 3\nGTSP_SETS: 2\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n\
                    EDGE_WEIGHT_SECTION\n999 1 4 9 999 0 4 0 999\nGTSP_SET_SECTION:\n2 2 3 -1 1 1 -1";
    assert_eq!(Sandbox::new().with("t", directed).json(TOUR)["cost"], 8);
}

#[test]
fn an_op_starts_at_its_depot_whose_score_counts() {
    let sandbox = Sandbox::new().with("t", with_scores());
    assert_eq!(
        sandbox.json(TOUR),
        json!({"status": "optimal", "cost": 20, "lower_bound": null, "score": 8, "score_bound": 8, "order": [1, 0]})
    );
    assert!(
        sandbox
            .output(TOUR)
            .starts_with("Closed tour of 2 nodes, by id\n\n2 1\n\nTotal cost 20, for a score of 8.")
    );
    sandbox.refuses(&format!("{TOUR} --budget 5"), &["--budget"]);
    let answer = Sandbox::new().with("t", with_scores().replace(": 20", ": 0")).json(TOUR);
    assert_eq!(json!([answer["order"], answer["score"]]), json!([[1], 1]));
}

#[test]
fn a_damaged_file_is_refused_with_its_fault() {
    let of_sets = [
        ("2 3\n", "2 3 2\n", "line 12: city 2 of set 2 is in set 1 already"),
        ("2 3\n", "2\n", "city 3 of 4 is in no set"),
        ("2 3\n", "2 5\n", "line 12: the id \"5\" is not between 1 and the DIMENSION"),
        ("2 3\n", "1 3\n", "line 12: there is a second set 1"),
        ("1 1 2 -1", "1 -1", "line 11: set 1 has no cities"),
        ("4 -1", "4", "set 2 does not end with -1"),
        ("SETS : 2", "SETS : 3", "GTSP_SETS is 3, but the GTSP_SET_SECTION has 2"),
        ("SETS : 2", "SETS : 1", "line 12: the id \"2\" is not between 1 and the GTSP_SETS"),
        ("SETS : 2", "SETS : 0", "line 2: GTSP_SETS \"0\""),
        ("GTSP_SETS : 2\n", "", "need a GTSP_SETS"),
        ("TYPE : GTSP", "TYPE : TSP", "GTSP_SETS is supported only with the TYPE GTSP or AGTSP"),
    ];
    let of_scores = [
        ("3 5\n", "3 -5\n", "line 13: the score -5 is negative"),
        ("3 5\n", "", "city 3 of 4 has no score"),
        ("3 5\n", "2 5\n", "line 13: city 2 has a second score"),
        ("COST_LIMIT", "TYPE: TSP\nCOST_LIMIT", "there is a second TYPE"),
        ("3 5\n", "3\n", "line 13: expected an id and a score"),
        ("2\n-1", "2\n3\n-1", "line 17: city 3 is a second depot"),
        ("2\n-1", "-1", "there is no depot"),
        ("COST_LIMIT : 20\n", "", "there is no COST_LIMIT"),
        (": 20", ": -20", "line 2: the cost -20 is negative"),
        ("TYPE : OP", "TYPE : TSP", "COST_LIMIT is supported only with the TYPE OP"),
    ];
    for (file, faults) in [(with_sets(), &of_sets[..]), (with_scores(), &of_scores)] {
        for (good, bad, words) in faults {
            Sandbox::new().with("t", file.replace(good, bad)).refuses(TOUR, &["error: t", words]);
        }
    }
}
