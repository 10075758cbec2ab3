use serde_json::json;

use crate::sandbox::Sandbox;

fn cost(content: &str) -> serde_json::Value {
    let answer = Sandbox::new().with("t.tsp", content).json("tour --tsplib t.tsp");
    assert!(answer["status"] == "optimal" && answer.get("legs").is_none());
    answer["cost"].clone()
}

#[test]
fn each_kind_of_distance_rounds_in_its_own_way() {
    // The triangle's sides are 10.2, 20.2 and 22.63 long; on the globe, 10°20′, 20°20′ and about 22°42′.
    for (kind, expected) in
        [("EUC_2D", 53), ("CEIL_2D", 55), ("ATT", 19), ("MAN_2D", 60), ("MAX_2D", 50), ("GEO", 5944)]
    {
        let header = format!(
            "NAME : t\nCOMMENT: a\nCOMMENT: b\nTYPE: TSP (made up)\nDIMENSION:3\nEDGE_WEIGHT_TYPE : {kind}\n"
        );
        assert_eq!(
            cost(&format!("{header}NODE_COORD_SECTION\n001 0 0\n002 1.02e+01 0\n003 0 20.2\n  EOF")),
            expected,
            "{kind}"
        );
    }
}

#[test]
fn every_layout_of_a_table_is_the_same_problem() {
    // It takes five cities: with four, the two triangles give tours of the same costs.
    let (upper, lower) = ("1 20 30 5\n2 40 50\n3 60\n4", "1\n20 2\n30 40 3\n5 50 60 4");
    let (upper_diagonal, lower_diagonal) =
        ("0 1 20 30 5 0 2 40 50 0 3 60 0 4 0", "0 1 0 20 2 0 30 40 3 0 5 50 60 4 0");
    let layouts = [
        ("FULL_MATRIX", "0 1 20 30 5 1 0 2 40 50 20 2 0 3 60 30 40 3 0 4 5 50 60 4 0"),
        ("UPPER_ROW", upper),
        ("LOWER_COL", upper),
        ("LOWER_ROW", lower),
        ("UPPER_COL", lower),
        ("UPPER_DIAG_ROW", upper_diagonal),
        ("LOWER_DIAG_COL", upper_diagonal),
        ("LOWER_DIAG_ROW", lower_diagonal),
        ("UPPER_DIAG_COL", lower_diagonal),
    ];
    for (layout, weights) in layouts {
        let header =
            format!("TYPE: TSP\nDIMENSION: 5\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\n");
        let display = "DISPLAY_DATA_SECTION\n1 0 0\n2 0 1\n3 1 1\n4 1 0\n5 2 2\n";
        let with_diagonal =
            |entry| weights.split(' ').map(move |word| if word == "0" { entry } else { word });
        for weights in ["0", "-1", "1e99"].map(|entry| with_diagonal(entry).collect::<Vec<_>>().join(" ")) {
            assert_eq!(cost(&format!("{header}EDGE_WEIGHT_SECTION\n{weights}\n{display}")), 15, "{layout}");
        }
    }
}

/// Only the order shows it, as the reversed tour costs the same with rows and columns swapped.
#[test]
fn a_row_of_a_directed_table_holds_the_costs_from_its_city() {
    let file = "TYPE: ATSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n\
                EDGE_WEIGHT_SECTION\n9999 9 1 2 9999 9 9 3 9999";
    let answer = Sandbox::new().with("t.atsp", file).json("tour --tsplib t.atsp");
    let rotations = [json!([0, 2, 1]), json!([2, 1, 0]), json!([1, 0, 2])];
    assert!(answer["cost"] == 6 && rotations.contains(&answer["order"]), "{answer}");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let file = "TYPE: TSP\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n";
    let fixed = format!("{file}FIXED_EDGES_SECTION\n1 2\n-1\n");
    for (content, word) in [
        (file.replace("EUC_2D", "XRAY1"), "XRAY1"),
        (file.replace("TSP", "CVRP"), "CVRP"),
        (fixed, "FIXED_EDGES_SECTION"),
    ] {
        Sandbox::new().with("t.tsp", content).refuses("tour --tsplib t.tsp", &["t.tsp", word]);
    }
}

#[test]
fn a_sop_is_a_path_that_keeps_its_order() {
    let header = "TYPE: SOP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n\
                  EDGE_WEIGHT_SECTION\n";
    let weights = "0 1 5 1000000\n-1 0 -1 7\n-1 3 0 1\n-1 -1 -1 0\nEOF";
    // Published files state the size again before the weights.
    for size in ["4\n", ""] {
        let sandbox = Sandbox::new().with("t.sop", format!("{header}{size}{weights}"));
        let answer = sandbox.json("tour --tsplib t.sop");
        assert_eq!(
            answer,
            json!({"status": "optimal", "cost": 15, "lower_bound": 15, "order": [0, 2, 1, 3]})
        );
        assert!(sandbox.output("tour --tsplib t.sop").starts_with("Path of 4 nodes, by id\n\n1 3 2 4\n"));
        sandbox.refuses("tour --tsplib t.sop --in-order", &["--in-order"]);
        sandbox.refuses("tour --tsplib t.sop --return", &["--return", "path"]);
    }
    for (bad, words) in [("-1 -1 0 1", ["t.sop", "circle"]), ("-1 -2 0 1", ["t.sop, line 8", "-2"])] {
        let file = header.to_owned() + &weights.replace("-1 3 0 1", bad);
        Sandbox::new().with("t.sop", file).refuses("tour --tsplib t.sop", &words);
    }
}
