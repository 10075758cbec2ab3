use crate::sandbox::Sandbox;

const ROWS: &str = ".#.\n.#.\n...\n";

fn png() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 3);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    // Clear black is laid on white, and so is open.
    let pixels: Vec<u8> = ROWS
        .replace('\n', "")
        .bytes()
        .flat_map(|cell| if cell == b'#' { [127, 255] } else { [0, 0] })
        .collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn all_three_formats_give_the_same_walls() {
    let moving_ai = format!("type octile\nheight 3\nwidth 3\nmap\n{}", ROWS.replace('#', "T"));
    for content in [ROWS.into(), ROWS.replace('\n', "\r\n").into_bytes(), moving_ai.into_bytes(), png()] {
        let sandbox = Sandbox::new().with("walls", content);
        assert_eq!(sandbox.json("route --map walls --from 0,0 --to 2,0")["cost"], 6);
        assert_eq!(
            sandbox
                .json("route --map walls --map-origin -5,7 --moves king --cut-corners --from -5,7 --to -3,7")
                ["cost"],
            4
        );
    }
}

#[test]
fn a_scenario_serves_as_queries() {
    let sandbox = Sandbox::new().with("m", ROWS).with("m.scen", "version 1\n0\tm.map\t3\t3\t0\t0\t2\t0\t6");
    assert_eq!(sandbox.output("route --map m --queries m.scen"), "x1,y1,x2,y2,cost\n0,0,2,0,6\n");
    sandbox.with("m.scen", "").refuses("route --map m --queries m.scen", &["m.scen", "empty"]);
}

#[test]
fn bad_maps_and_points_are_named() {
    let sandbox = Sandbox::new().with("m", ROWS).with("ragged", "...\n..\n...\n").with("odd", "...\n.?.\n");
    sandbox.refuses("route --map ragged --from 0,0 --to 0,0", &["ragged, line 2", "column 3"]);
    sandbox.refuses("route --map odd --from 0,0 --to 0,0", &["odd, line 2", "column 2", "?"]);
    sandbox.refuses("route --map m --from 1,0 --to 0,0", &["--from", "1,0", "wall"]);
    sandbox.refuses("route --map m --from 0,0 --to 0,0 --link 0,0:3,0", &["3,0", "off the map"]);
    sandbox.refuses("route --map attic=m --from 0,0@attic --to 2,0", &["--to", "--open-layer"]);
    sandbox.refuses("route --map m --moves straight --from 0,0 --to 0,0", &["straight"]);
}

#[test]
fn a_scenario_for_a_map_of_another_size_gets_one_warning() {
    let sandbox =
        Sandbox::new().with("m", ROWS).with("m.scen", "version 1\n0 m 8 3 0 0 2 0 6\n0 m 8 3 0 0 2 0 6");
    let run = sandbox.run("route --map m --queries m.scen");
    assert!(
        run.err.lines().count() == 1 && run.err.contains("8 x 3") && run.err.contains("3 x 3"),
        "{run:?}"
    );
}

#[test]
fn in_a_batch_a_point_in_a_wall_leaves_its_cells_empty() {
    let sandbox = Sandbox::new().with("m", ROWS).with("q.csv", "x1,y1,x2,y2\n0,0,1,0\n0,0,2,0\n9,9,0,0\n");
    let run = sandbox.run("route --map m --queries q.csv");
    assert_eq!(run.out, "x1,y1,x2,y2,cost\n0,0,1,0,\n0,0,2,0,6\n9,9,0,0,\n");
    assert!(
        run.err.contains("q.csv, line 2: 1,0 is inside a wall") && run.err.contains("1 more row"),
        "{run:?}"
    );
    let sandbox = sandbox.with("p.csv", "x,y\n0,0\n1,1\n2,0\n").with("walls.csv", "x,y\n1,1\n");
    assert_eq!(sandbox.output("matrix --map m --origins p.csv"), ",0,1,2\n0,0,,6\n1,,,\n2,6,,0\n");
    assert_eq!(sandbox.output("matrix --map m --origins p.csv --destinations walls.csv"), ",0\n0,\n1,\n2,\n");
    sandbox.refuses("matrix --map attic=m --origins p.csv", &["line 2", "--open-layer"]);
}
