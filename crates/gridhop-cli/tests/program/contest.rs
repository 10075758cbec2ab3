use crate::sandbox::Sandbox;

#[test]
fn teleport3_sums_pass_32_bits_and_points_may_coincide() {
    let far = "0 0\t1000000000 1000000000\r\n\n999999999 999999999 5 5\n999999990 0 0 999999990\n7 7 7 7";
    for method in ["planner", "permutations", "floyd-warshall"] {
        assert_eq!(Sandbox::new().feed(&format!("judge 12908 --method {method}"), far).out, "22\n");
    }
}

#[test]
fn eighty_six_answers_and_explains() {
    let judge = |input: &str| Sandbox::new().feed("judge eighty-six --explain", input);
    assert_eq!(judge("1 2").out, "Undertaker\n0\n");
    let other_colour = judge("2 2 1 0 0");
    assert!(
        other_colour.status == Some(0)
            && other_colour.out == "Shorei\n"
            && other_colour.err.contains("target at 1,0")
    );
    // Along either edge, the zigzag has to bend into the board.
    for board in ["3 2 0 1 0 0 0 0 0 0", "3 0 0 0 0 0 0 2 0 1"] {
        let along_the_edge = judge(board);
        assert!(
            along_the_edge.out == "Undertaker\n2\n" && along_the_edge.err.contains("turn at 1,1"),
            "{along_the_edge:?}"
        );
    }
}

#[test]
fn bad_input_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    sandbox.feed("judge teleport3", "0 0\n1 1\n2 2 3").is_refusal(&["line 3", "y2 of teleport 1"]);
    sandbox.feed("judge teleport3", "0 0\n1 -1").is_refusal(&["line 2", "-1"]);
    sandbox.feed("judge teleport3", "0 O").is_refusal(&["line 1", "\"O\""]);
    sandbox.feed("judge eighty-six", "2\n2 0\n0 2").is_refusal(&["line 3", "second 2"]);
    sandbox.feed("judge eighty-six", "1\n0").is_refusal(&["no mover"]);
    sandbox.feed("judge eighty-six", "1\n2\n0").is_refusal(&["line 3", "more than"]);
    sandbox.feed("judge eighty-six --method permutations", "1 2").is_refusal(&["backtracking"]);
}
