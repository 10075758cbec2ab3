//! What cells cost, in every kind of map.

use gridhop::Map;
use gridhop_formats::{Filter, GivenPlace, PlaceForm, ReachQuestion};
use png::{BitDepth, ColorType};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::fixtures::{compressed, png, tmx};
use crate::front::{Front, map};

const WALL: f64 = Map::WALL;

/// Row by row.
fn costs(content: impl AsRef<[u8]>, cells: impl Into<Value>) -> Vec<f64> {
    let scene = Front::with(&[("m", content)]).load(json!({"map": "m", "cell": cells.into()})).unwrap();
    let map = scene.world().map(0).unwrap();
    (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| map.cost(x, y))).collect()
}

#[test]
fn every_format_takes_costs() {
    let expected = [1.0, 2.5, WALL, 2.5];
    assert_eq!(costs(".~\n#~\n", "~=2.5"), expected);
    assert_eq!(costs(".≈\n#≈\n", "≈=2.5"), expected);
    assert_eq!(costs("type octile\nheight 2\nwidth 2\nmap\n.S\n@s\n", "S=2.5"), expected);
    assert_eq!(costs("0,7\n3,7\n", "7=2.5"), expected);
    assert_eq!(costs("-1,7\n0,7\n", "7=2.5"), expected);
    assert_eq!(costs(png(2, &[!0, 0x0000_ffff, 0xff, 0x0000_ffff]), "#0000ff=2.5"), expected);
    let layer = r#"<layer name="a" width="2" height="2"><data encoding="csv">0,7,3,7</data></layer>"#;
    assert_eq!(costs(tmx(r#"width="2" height="2""#, layer), "7=2.5"), expected);
    let tiles = json!([{"px": [8, 0], "t": 0}, {"px": [0, 8], "t": 3}]);
    let layer = json!({"__identifier": "a", "__type": "Tiles", "__cWid": 2, "__cHei": 2, "__gridSize": 8, "gridTiles": tiles});
    let level = json!({"identifier": "L", "layerInstances": [layer]}).to_string();
    assert_eq!(costs(level, ["-1=4", "0=2.5"]), [4.0, 2.5, WALL, 4.0]);
}

#[test]
fn there_may_be_more_costs_than_a_byte_can_number() {
    let tiles: Vec<_> = (1..=300).map(|tile| tile.to_string()).collect();
    let cells: Vec<_> = tiles.iter().map(|tile| format!("{tile}={tile}")).collect();
    assert_eq!(costs(tiles.join(","), cells), (1..=300).map(f64::from).collect::<Vec<_>>());
}

#[test]
fn an_interlaced_picture_takes_costs() {
    let mut info = png::Info::with_size(3, 3);
    (info.interlaced, info.color_type) = (true, ColorType::Grayscale);
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    let passes = [0, 255, 0, 9, 0, 0, 255, 0, 255, 0, 0, 0, 255, 9, 255];
    writer.write_chunk(png::chunk::IDAT, &compressed(&passes, "zlib")).unwrap();
    drop(writer);
    let expected = [1.0, 1.0, 3.0, 1.0, 3.0, 1.0, WALL, WALL, 1.0];
    assert_eq!(costs(&bytes, "#090909=3"), expected);
    let many = (4..300).map(|cost| format!("{cost}={cost}")).chain(["#090909=3".into()]);
    assert_eq!(costs(&bytes, many.collect::<Vec<_>>()), expected);
}

#[test]
fn packed_pixels_mean_what_the_decoder_spells_out() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..400 {
        let depth = [BitDepth::One, BitDepth::Two, BitDepth::Four, BitDepth::Eight][round % 4];
        let (width, mut picture) = (random.random_range(1..40_u32), Vec::new());
        let mut encoder = png::Encoder::new(&mut picture, width, 6);
        encoder.set_depth(depth);
        if random.random() {
            encoder.set_color(ColorType::Indexed);
            let colours = random.random_range(1..=1_usize << depth as u8);
            encoder.set_palette((0..3 * colours).map(|_| random.random()).collect::<Vec<u8>>());
            encoder.set_trns(
                (0..random.random_range(1..=colours)).map(|_| random.random()).collect::<Vec<u8>>(),
            );
        } else if random.random() {
            encoder.set_trns(vec![0, random.random_range(0..2)]);
        }
        // The first rows are of one colour, so that the others are met late.
        let (stride, first) = ((width as usize * depth as usize).div_ceil(8), [0, 255][round / 4 % 2]);
        let data: Vec<u8> =
            (0..6 * stride).map(|byte| if byte < 3 * stride { first } else { random.random() }).collect();
        encoder.write_header().unwrap().write_image_data(&data).unwrap();

        let mut decoder = png::Decoder::new(std::io::Cursor::new(&picture));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let channels = reader.next_frame(&mut samples).unwrap().color_type.samples();
        let rgba = |pixel: &[u8]| {
            u32::from_be_bytes(pixel.try_into().unwrap_or([pixel[0], pixel[0], pixel[0], pixel[1]]))
        };
        let spelled_out = png(width, &samples.chunks(channels).map(rgba).collect::<Vec<_>>());
        for cells in [vec![], vec!["#ffffff=2"], vec!["#ffffff=wall", "*=1"]] {
            assert_eq!(costs(&picture, cells.clone()), costs(&spelled_out, cells), "round {round}");
        }
    }
}

#[test]
fn only_a_movement_rule_that_steps_replace_is_called_idle() {
    let with_steps = |moves| map("..\n", "", json!({"step": "1,2", "moves": moves}));
    with_steps("king").is_doubted("..", &["no effect"]);
    let straight = with_steps("straight");
    straight.is_refused(&["straight moves"]);
    assert!(straight.warnings.is_empty());
}

#[test]
fn a_range_from_open_ground_says_that_it_lists_only_the_maps() {
    let front = Front::with(&[("m", "..\n")]);
    let scene = front.load(json!({"map": "m", "open_layer": "sky", "link": "0,0:5,5@sky=1"})).unwrap();
    for (start, cells, warnings) in [("0,0", 2, 0), ("5,6@sky", 1, 1)] {
        let question = ReachQuestion {
            start: GivenPlace { form: PlaceForm::Typed(start.into()), role: None },
            within: Some(2.0),
            targets: Vec::new(),
            filter: Filter::default(),
            cells: false,
            blocked: Vec::new(),
        };
        let reach = scene.reach(scene.read_reach(question, front.host()).unwrap()).unwrap();
        assert_eq!((reach.entries().count(), front.warnings.take().len()), (cells, warnings));
    }
}
