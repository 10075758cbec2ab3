//! Terrain, ranges, partial routes and leaps, in the picture and in the page's data.

use base64::Engine;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const MARSH: &str = "--map m.txt --cell ~=4 --cell r=0.5";

fn marsh() -> Sandbox {
    Sandbox::new().with("m.txt", ".~~#.\nrr.#.\n")
}

/// The picture's texts, and the page's view.
fn drawn(sandbox: &Sandbox, command: &str) -> (Vec<String>, Value) {
    sandbox.output(&format!("{command} --svg p.svg --html p.html"));
    let (picture, page) = (sandbox.read("p.svg"), sandbox.read("p.html"));
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let texts = picture.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    (texts.map(|text| text.trim().into()).collect(), serde_json::from_str(data).unwrap())
}

/// Line by line, what the key says of each pixel of a patch. It is empty for a clear one.
fn meanings(patch: &Value, key: &Value) -> Vec<Vec<String>> {
    let address = patch[2].as_str().unwrap().strip_prefix("data:image/png;base64,").unwrap();
    let file = base64::engine::general_purpose::STANDARD.decode(address).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut pixels).unwrap().line_size;
    let meaning = |pixel: &[u8]| {
        let colour = format!("#{:08x}", u32::from_be_bytes(pixel.try_into().unwrap()));
        let shade = key.as_array().unwrap().iter().find(|shade| shade["colour"] == colour);
        shade.filter(|_| pixel[3] > 0).map_or("", |shade| shade["meaning"].as_str().unwrap()).to_owned()
    };
    pixels.chunks(line).map(|line| line.chunks(4).map(meaning).collect()).collect()
}

fn has_all(texts: &[String], wanted: &[&str]) -> bool {
    wanted.iter().all(|wanted| texts.iter().any(|text| text == wanted))
}

#[test]
fn each_cell_has_the_shade_that_the_key_gives_its_cost() {
    let mut rows = [["", "cost 4", "cost 4", "", ""], ["cost 0.5", "cost 0.5", "", "", ""]];
    for flag in ["", "--y-up"] {
        let (texts, view) = drawn(&marsh(), &format!("route {MARSH} --from 0,0 --to 2,1 {flag}"));
        assert!(has_all(&texts, &["cost 0.5", "cost 1", "cost 4"]), "{texts:?}");
        let terrain = &view["layers"][0]["terrain"];
        assert_eq!(meanings(&terrain["whole"], &terrain["key"]), rows);
        rows.reverse();
    }
    let (texts, view) = drawn(&marsh(), "route --map m.txt --cell ~=1 --cell r=1 --from 0,0 --to 2,1");
    assert!(!has_all(&texts, &["cost 1"]) && view["layers"][0].get("terrain").is_none());
}

#[test]
fn a_short_route_on_a_large_map_has_its_ground_cell_for_cell_in_a_small_picture() {
    let letter = |x: usize, y: usize| ['.', '~', 'r'][(x * x + 7 * y * y + x * y) % 1009 % 3];
    let map: String = (0..200).flat_map(|y| (0..5000).map(move |x| letter(x, y)).chain(['\n'])).collect();
    let sandbox = Sandbox::new().with("m.txt", map);
    let (_, view) = drawn(&sandbox, &format!("route {MARSH} --from 3000,100 --to 3010,105"));
    let terrain = &view["layers"][0]["terrain"];
    assert_eq!(meanings(&terrain["whole"], &terrain["key"])[0].len(), 1024);
    let close_up = meanings(&terrain["closeUp"], &terrain["key"]);
    let [left, top] = [0, 1].map(|axis| terrain["closeUp"][0][axis].as_u64().unwrap() as usize);
    assert!((3000..3010).all(|x| (close_up[100 - top][x - left] == "cost 4") == (letter(x, 100) == '~')));
    assert!(sandbox.read("p.svg").len() < 20_000);
}

#[test]
fn a_range_shades_its_cells_by_cost_on_every_layer() {
    let world = format!("{MARSH} --map up=m.txt --link 1,1:4,0@up=1");
    let (texts, view) = drawn(&marsh(), &format!("reach {world} --from 0,0 --within 2"));
    assert!(has_all(&texts, &["Range from 0,0", "within 0.5", "within 2", "up"]), "{texts:?}");
    let (key, patches) = (&view["range"]["key"], &view["range"]["patches"]);
    let ground = [["within 0.5", "", ""], ["within 0.5", "within 1", "within 2"]];
    assert_eq!(meanings(&patches[0][1], key), ground);
    assert_eq!((&patches[1][0], &patches[1][1][0]), (&json!(1), &json!([4, 0])));
    assert_eq!(meanings(&patches[1][1], key), [["within 2"]]);
}

#[test]
fn a_range_of_targets_names_them_as_text_and_may_be_empty() {
    let sandbox = Sandbox::new().with("t.csv", "name,x,y\n</script><b>,3,0\nFar,90,0\n");
    let (texts, view) = drawn(&sandbox, "reach --from 0,0 --within 5 --targets t.csv");
    assert!(has_all(&texts, &["</script><b>: 3"]) && !sandbox.read("p.html").contains("<b>"), "{texts:?}");
    assert_eq!(view["range"]["targets"].as_array().unwrap().len(), 1);
    let (texts, _) = drawn(&sandbox, "reach --from 0,0 --within 0 --targets t.csv");
    assert!(has_all(&texts, &["0 targets within a cost of 0."]), "{texts:?}");
}

#[test]
fn a_partial_route_shows_its_end_and_the_goal_that_it_misses() {
    for (goal, at) in [("4,1", json!([4, 1, 0])), ("40,1", json!([40, 1, 0]))] {
        let (texts, view) = drawn(&marsh(), &format!("route {MARSH} --from 0,0 --to {goal} --closest"));
        assert!(has_all(&texts, &["E", "G", "goal, not reached"]), "{texts:?}");
        assert_eq!((&view["stops"][1]["badge"], &view["missed"]["at"]), (&json!("E"), &at));
    }
}

#[test]
fn a_knight_s_landings_are_marked() {
    let sandbox = Sandbox::new().with("m.txt", "........\n".repeat(8));
    let (texts, view) = drawn(&sandbox, "route --map m.txt --step 1,2 --from 0,0 --to 7,7");
    assert!(has_all(&texts, &["landing of a step"]) && view["legs"][0]["leaps"] == true);
    assert_eq!(view["legs"][0]["points"].as_array().unwrap().len(), 7);
}

#[test]
fn each_panel_has_what_lies_on_its_layer() {
    let sandbox = Sandbox::new().with("t.csv", "name,x,y,layer\nKey,9,0,\nGem,0,9,up\nFar,0,25,up\n");
    let links = "--link 9,9:0,0@up --link 0,3@up:0,4@up=90";
    sandbox.output(&format!("tour --targets t.csv --from 0,0 --any 2 {links} --svg p.svg"));
    let picture = sandbox.read("p.svg");
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let marks = |panel: roxmltree::Node| {
        let names = panel.children().filter(|mark| mark.has_tag_name("text")).filter_map(|mark| mark.text());
        let classes = panel.children().filter_map(|mark| mark.attribute("class"));
        let wanted = ["Key", "Gem", "to up", "from unnamed layer", "left-out", "unused"];
        let found: Vec<_> = names.map(str::trim).chain(classes).collect();
        wanted.into_iter().filter(|mark| found.contains(mark)).collect::<Vec<_>>()
    };
    let panels = picture.root_element().descendants().skip(1).filter(|node| node.has_tag_name("svg"));
    assert_eq!(
        panels.map(marks).collect::<Vec<_>>(),
        [&["Key", "to up"][..], &["Gem", "from unnamed layer", "left-out", "unused"]]
    );
}
