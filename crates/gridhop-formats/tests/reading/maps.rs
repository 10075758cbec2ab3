use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::fixtures::{compressed, in_base64, ldtk_level, png, tmx};
use crate::front::{Front, map};

const FLIPPED: u32 = 0x8000_0001;

#[test]
fn a_key_says_what_a_letter_is() {
    let read = |letters: &str, cells: &[&str]| map(letters, "", json!({"cell": cells}));
    read("oXo\r#.=\r", &["X=wall", "o=1", "==WALL"]).is(".#. #.#");
    read("oXo\n#. \n", &["X=wall", "*=1"]).is(".#. ...");
    read(" # \n01 \n", &[" =1", "0=1", "1=wall"]).is(".#. .#.");
    read("type octile\nheight 1\nwidth 3\nmap\nt@S\n", &["T=1", "S=wall"]).is(".##");
    read(".#\n", &["x=wall"]).is_doubted(".#", &["--cell \"x=wall\"", "# ."]);
    read(".X\n", &[]).is_refused(&["line 1", "--cell X=wall"]);
    for (cell, word) in [
        ("X", "KEY="),
        ("X=wal", "\"wal\""),
        ("X=0", "above 0"),
        ("X=-2", "-2 is not"),
        ("X=NaN", "\"NaN\""),
        ("X=1e13", "limits"),
        ("#fff=1", "#rrggbb"),
    ] {
        read(".", &[cell]).is_refused(&["--cell", word]);
    }
}

#[test]
fn a_coloured_picture_asks_what_its_colours_are() {
    let picture = png(4, &[0x9696_96ff, 0xffff_00ff, 0x3232_32ff, 0x0000_0000]);
    map(&picture, "", json!({}))
        .is_doubted("..#.", &["#ffff00 (25%, open)", "#323232 (25%, wall)", "--cell"]);
    map(&picture, "", json!({"cell": "#FFFF00=wall"})).is(".##.");
    map(&picture, "", json!({"cell": ["#ffff00=wall", "#ffffff=wall", "*=1"]})).is(".#.#");
    map(&picture, "", json!({"cell": "#ffff01=wall"})).is_doubted("..#.", &["fits no cell", "#ffff00"]);
}

#[test]
fn an_interlaced_picture_gives_the_same_walls() {
    let picture = |side: u32, passes: &[u8]| {
        let mut info = png::Info::with_size(side, side);
        (info.interlaced, info.color_type) = (true, png::ColorType::Grayscale);
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &compressed(passes, "zlib")).unwrap();
        drop(writer);
        bytes
    };
    // Adam7 sends 0,0; 2,0; 0,2 and 2,2; 1,0; 1,2; and then the middle row. Each run follows a filter's byte.
    let passes = [0, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 255];
    map(picture(3, &passes), "", json!({})).is("..# .#. ##.");
    map(picture(16_384, &passes), "", json!({})).is_refused(&["not a readable PNG"]);
    map(picture(16_385, &passes), "", json!({})).is_refused(&["limit"]);
}

#[test]
fn in_a_table_of_tiles_the_empty_one_is_0_or_else_minus_1() {
    for table in [
        "0,7,0\n0,0,1\n",
        "0,7,0,\r\n0,0,1",
        "Level\n\n0;7.0;0\n0;0;1\n",
        "0 7 0\n0 0 1\n",
        "-1,0,-1\n-1,-1,7\n",
    ] {
        map(table, "", json!({})).is(".#. ..#");
    }
    map("0,7\n7,-1\n", "", json!({})).is("## #.");
    map("0,-2147483641,7,-1\n", "", json!({"cell": ["7=1", "0=1"]})).is("....");
    map("3,4\n", "", json!({})).is_doubted("##", &["3 4", "--cell"]);
    map("0,7\n0\n", "", json!({})).is_refused(&["line 2", "2 wide"]);
    map("0,7,0\n0,,1\n", "", json!({})).is_refused(&["line 2", "column 2"]);
    Front::with(&[("a.csv", "#,.\n.,#\n")])
        .map("a.csv", json!({"cell": "*=1"}))
        .is_refused(&["tiles' numbers"]);
}

#[test]
fn every_way_in_which_tiled_stores_a_layer_gives_the_same_walls() {
    let tiles = [0, FLIPPED, 0, 0x1000_0000, 0, 3];
    let mut in_xml = vec![
        r#"<data encoding="csv">0,2147483649,0,&#10;
           268435456,0,3</data>"#
            .to_owned(),
        r#"<data><tile/><tile gid="1"/><tile gid="0"/> <tile/><tile/><tile gid="3"/></data>"#.into(),
    ];
    let mut in_json = vec![json!({"data": tiles})];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = in_base64(&tiles, compression);
        in_xml.push(format!("<data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data>"));
        in_json.push(json!({"data": data, "encoding": "base64", "compression": compression}));
    }
    let in_xml =
        in_xml.iter().map(|data| tmx("", &format!(r#"<layer name="a" width="3" height="2">{data}</layer>"#)));
    let in_json = in_json.into_iter().map(|mut layer| {
        (layer["width"], layer["height"]) = (3.into(), 2.into());
        json!({"layers": [{"type": "objectgroup"}, {"type": "group", "layers": [layer]}]}).to_string()
    });
    for level in in_xml.chain(in_json) {
        map(&level, "", json!({})).is(".#. ..#");
        map(&level, "", json!({"cell": "1=1"})).is("... ..#");
    }
}

#[test]
fn a_layer_is_chosen_by_its_name_or_its_path() {
    let layer = |name: &str, tiles: &str| {
        format!(r#"<layer name="{name}" width="2" height="1"><data encoding="csv">{tiles}</data></layer>"#)
    };
    let layers = format!(
        r#"{}<group name="Up">{}{}</group>"#,
        layer("Walls", "1,0"),
        layer("Walls", "0,1"),
        layer("A &amp; B", "0,0")
    );
    let level = tmx("", &layers);
    [("#Walls", "#."), ("#up/walls", ".#"), ("#A & B", "..")]
        .into_iter()
        .for_each(|(part, walls)| map(&level, part, json!({})).is(walls));
    map(&level, "", json!({})).is_refused(&["\"Walls\", \"Up/Walls\", \"Up/A & B\"", "'file#Walls'"]);
    let decorated = tmx("", &(layer("Grass", "1,1") + &layer("Collision", "1,0")));
    map(decorated, "", json!({})).is_refused(&["'file#Collision'"]);
    map(&level, "#Wall", json!({})).is_refused(&["\"Wall\"", "\"Up/Walls\""]);
    map(level.replace("orthogonal", "hexagonal"), "#Walls", json!({})).is_refused(&["hexagonal"]);
    map("..", "#Walls", json!({})).is_refused(&["no sheets or layers"]);
    let front = Front::with(&[("game/w", "map = 'cave=a.tmx#Up/Walls'"), ("game/a.tmx", &level)]);
    assert!(front.load(json!({"world": "game/w"})).unwrap().world().map(1).unwrap().is_wall(1, 0));
}

#[test]
fn a_layer_must_hold_as_many_tiles_as_it_claims() {
    let level = |side: u32, tiles: usize| {
        let data = in_base64(&vec![0; tiles], "zlib");
        tmx(
            "",
            &format!(
                r#"<layer name="a" width="{side}" height="{side}"><data encoding="base64" compression="zlib">{data}</data></layer>"#
            ),
        )
    };
    for (side, tiles, word) in [
        (3, 8, "8 tiles"),
        (3, 100_000, "more than the 9"),
        (9000, 1, "256 MiB"),
        (4_000_000_000, 1, "16384"),
    ] {
        map(level(side, tiles), "", json!({})).is_refused(&["layer \"a\"", word]);
    }
    map(tmx("", &"<group>".repeat(100_000)), "", json!({})).is_refused(&["127"]);
    map(r#"{"layers":["#.repeat(100_000), "", json!({})).is_refused(&["line 1"]);
}

/// The `tiled` crate has no limits and needs every tileset, so it serves only as the plain reader here.
#[test]
fn infinite_maps_agree_with_the_tiled_crate() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..20 {
        let corners =
            [[-32, 16], [0, -16], [16, 16]].map(|[x, y]| [x + 64 * random.random_range(0..2) - 64, y]);
        let chunks = corners.map(|[x, y]| {
            let tiles: Vec<_> = (0..256).map(|_| [0, 0, 2, FLIPPED][random.random_range(0..4)]).collect();
            format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#, in_base64(&tiles, "gzip"))
        });
        let data = format!(r#"<data encoding="base64" compression="gzip">{}</data>"#, chunks.concat());
        let level = tmx(
            r#"width="5" height="5" infinite="1""#,
            &format!(r#"<layer id="1" width="5" height="5">{data}</layer>"#),
        );
        let bytes = level.clone().into_bytes();
        let open = move |_: &std::path::Path| Ok::<_, std::io::Error>(std::io::Cursor::new(bytes.clone()));
        let plain = tiled::Loader::with_reader(open).load_tmx_map("level.tmx").unwrap();
        let plain = plain.get_layer(0).unwrap().as_tile_layer().unwrap();
        let [left, right] =
            [corners.map(|[x, _]| x).into_iter().min(), corners.map(|[x, _]| x + 16).into_iter().max()]
                .map(Option::unwrap);
        let row = |y| {
            (left..right).map(|x| if plain.get_tile(x, y).is_some() { '#' } else { '.' }).collect::<String>()
        };
        map(level, "", json!({}))
            .is(&format!("{left},-16 {}", (-16..32).map(row).collect::<Vec<_>>().join(" ")));
    }
}

#[test]
fn ldtk_has_levels_and_layers_in_one_file_or_in_many() {
    let apart = json!({"identifier": "Cave", "layerInstances": null, "externalRelPath": "p/Cave.ldtkl"});
    let levels = json!([ldtk_level("Town"), apart]);
    let front = Front::with(&[
        ("game/p.ldtk", json!({"levels": levels, "worlds": []}).to_string()),
        (
            "game/worlds.ldtk",
            json!({"levels": [], "worlds": [{"identifier": "Earth", "levels": levels}]}).to_string(),
        ),
        ("game/p/Cave.ldtkl", ldtk_level("Cave").to_string()),
    ]);
    for file in ["p.ldtk#Town/Walls", "p.ldtk#cave/walls", "worlds.ldtk#Cave/Walls", "p/Cave.ldtkl#Walls"] {
        front.map(&format!("game/{file}"), json!({})).is(".#. .#.");
    }
    front.map("game/p.ldtk#Town/Walls", json!({"cell": "2=1"})).is(".#. ...");
    front.map("game/p.ldtk#Town/Rocks", json!({})).is("#.. ..#");
    front.map("game/p.ldtk#Walls", json!({})).is_refused(&["\"Town/Walls\", \"Cave/Walls\";"]);
    front.map("game/p.ldtk#Town", json!({})).is_refused(&["\"Town/Walls\", \"Town/Rocks\";"]);
}

#[test]
fn a_level_in_its_own_file_has_the_same_limit_of_objects() {
    let project = json!({"levels": [{"identifier": "Cave", "externalRelPath": "Cave.ldtkl"}]});
    let level = format!("{{\"levels\": [{}{{}}]}}", "{},".repeat(1_000_000));
    let front = Front::with(&[("p.ldtk", project.to_string()), ("Cave.ldtkl", level)]);
    for file in ["p.ldtk", "Cave.ldtkl"] {
        front.map(file, json!({})).is_refused(&["Cave.ldtkl", "a million objects"]);
    }
}

#[test]
fn no_row_of_tiles_is_lost_in_silence() {
    map("0,0,0\n,,\n1,1,1\n", "", json!({})).is_refused(&["line 2", "write 0"]);
    map("0,0,0\n\n1,1,1\n,,\n", "", json!({})).is("... ###");
    map("W,W,W\n0,1,0\n", "", json!({})).is_doubted(".#.", &["\"W,W,W\"", "title"]);
}

#[test]
fn walls_that_may_be_lost_or_moved_are_spoken_of() {
    map(png(2, &[0xffff_ffff, 0]), "", json!({})).is_doubted("..", &["no pixel dark enough"]);
    map(png(2, &[0xffff_ffff; 2]), "", json!({})).is("..");
    let layer = r#"<layer name="a" width="2" height="1"><data encoding="csv">1,0</data></layer>"#;
    let in_json = json!({"layers": [{"offsety": 8, "layers": [{"width": 2, "height": 1, "data": [1, 0]}]}]});
    for level in [tmx("", &format!(r#"<group offsetx="8">{layer}</group>"#)), in_json.to_string()] {
        map(level, "", json!({})).is_doubted("#.", &["offset"]);
    }
}

#[test]
fn a_level_with_endless_names_or_layers_is_refused() {
    let name = "a".repeat(501);
    let levels = [
        tmx("", &format!(r#"<group name="{name}"/>"#)),
        json!({"layers": [{"name": name}]}).to_string(),
        json!({"levels": [ldtk_level(&name)]}).to_string(),
        format!(r#"{{"layers":[{}{{}}]}}"#, "{},".repeat(1_000_000)),
    ];
    levels.into_iter().for_each(|level| map(level, "", json!({})).is_refused(&["limit"]));
}
