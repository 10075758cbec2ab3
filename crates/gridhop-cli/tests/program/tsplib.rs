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
    let layouts = [
        ("FULL_MATRIX", "0 1 20 4 1 0 2 30 20 2 0 3 4 30 3 0"),
        ("UPPER_ROW", "1 20 4\n2 30\n3"),
        ("UPPER_DIAG_ROW", "0 1 20 4 0 2 30 0 3 0"),
        ("LOWER_DIAG_ROW", "0 1 0 20 2 0 4 30 3 0"),
    ];
    for (layout, weights) in layouts {
        let header =
            format!("TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\n");
        assert_eq!(
            cost(&format!(
                "{header}EDGE_WEIGHT_SECTION\n{weights}\nDISPLAY_DATA_SECTION\n1 0 0\n2 0 1\n3 1 1\n4 1 0\n"
            )),
            10,
            "{layout}"
        );
    }
    let header = "TYPE: ATSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n";
    assert_eq!(cost(&format!("{header}EDGE_WEIGHT_SECTION\n9999 9 1 2 9999 9 9 3 9999")), 6);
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
