//! Every reader gives a damaged file an answer or an error that names it, and never panics.

use gridhop_formats::read::read_tsplib;
use gridhop_formats::{ErrorKind, Result, Source, TourQuestion};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::fixtures::{in_base64, ldtk_level, ods_parts, png, tmx, xlsx_parts, zipped};
use crate::front::{Front, costs, links, map, points};

const ROUNDS: usize = 400;

/// Bytes that mean something in some format.
const PIECES: [&[u8]; 24] = [
    b"\"",
    b"\n",
    b"\r",
    b",",
    b"#",
    b"-",
    b".",
    b" ",
    b"{",
    b"}",
    b"[",
    b"]",
    b"<",
    b">",
    b"\\",
    b"\0",
    b"\xff",
    b"\xef\xbb\xbf",
    "é".as_bytes(),
    b"0",
    b"null",
    b"4294967295",
    b"99999999999999999999",
    b"1e999",
];

fn damage(good: &[u8], random: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut bytes = good.to_vec();
    for _ in 0..random.random_range(1..4) {
        let mut start = random.random_range(0..=bytes.len());
        let mut end = bytes.len().min(start + random.random_range(0..6));
        let piece = match random.random_range(0..8) {
            0 => bytes[start..].iter().take(40).copied().collect(),
            1 => vec![random.random()],
            2 => {
                end = bytes.len();
                Vec::new()
            }
            3..=5 => {
                // Another number in a number's place keeps the file well-formed, and so reaches further in.
                start += bytes[start..].iter().position(u8::is_ascii_digit).unwrap_or(0);
                end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                ["0", "1", "-1", "7", "20000", "2147483647", "4294967295"][random.random_range(0..7)].into()
            }
            _ => PIECES[random.random_range(0..PIECES.len())].to_vec(),
        };
        bytes.splice(start..end, piece);
    }
    bytes
}

#[track_caller]
fn survives_all<T>(
    good: &[u8],
    mut damaged: impl FnMut(&mut Xoshiro256PlusPlus) -> Vec<u8>,
    read: impl Fn(&[u8]) -> Result<T>,
) {
    assert_eq!(read(good).err(), None);
    let (mut random, mut refused) = (Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for _ in 0..ROUNDS {
        let Err(error) = read(&damaged(&mut random)) else { continue };
        // A name that is gone, or a point that is now in a wall, is no fault of the file alone.
        let message = error.to_string();
        assert!(message.starts_with("file") || error.kind() == ErrorKind::Unknown, "{error}");
        refused += 1;
    }
    assert!(refused > 0);
}

#[track_caller]
fn survives<T>(good: impl AsRef<[u8]>, read: impl Fn(&[u8]) -> Result<T>) {
    survives_all(good.as_ref(), |random| damage(good.as_ref(), random), read);
}

#[test]
fn tables() {
    let table = "sep=;\nTitle\nname;x1;y1;x2;y2;cost;\"a\nb\"\n# c\nA;1;2,5;3;4;1 200;\"d\"\"\n\"\n;;\n";
    survives(table, |bytes| links(bytes, json!({})).read);
    let keywords = json!({"header": "word,at,name", "separator": "space", "column": ["x=at.0", "y=at.1"]});
    survives("/way 3,0 \"The mill\"\n/way (3;4) é b\n", |bytes| points(bytes, keywords.clone()).read);
}

#[test]
fn visits_and_costs() {
    survives("Title\n;A;B;C\nA;0;1,5;\nB;inf;0;2\nC;3;1 200;0\n", |bytes| costs(bytes, json!({})).read);
    survives("name,x,y,x2,y2,stay,score,group,after\nA,1,2,3,4,5,8,,\nB,6,7,,,,,c,\"A, (1,2)\"\n", |bytes| {
        let front = Front::with(&[("file", bytes)]);
        let scene = front.load(json!({"column": ["x2", "y2", "stay", "after", "score", "group"]}))?;
        let targets = vec![Source::File("file".into())];
        scene.read_tour(TourQuestion { targets, ..TourQuestion::default() }, front.host())
    });
}

#[test]
fn json() {
    let nested = r#"{"a":{"b":[{"at":{"x":3,"y":[0]},"tags":["c"],"d":[{"at":{"x":"3","y":[4]}}]}]}}"#;
    survives(nested, |bytes| points(bytes, json!({"column": ["x=at.x", "y=at.y.0"]})).read);
    survives("{\"x\":3,\"y\":0,\"z\":1}\n{\"x\":3,\"y\":4}", |bytes| {
        points(bytes, json!({"column": "layer=z"})).read
    });
    let lines = json!({"type": "MultiLineString", "coordinates": [[[0, 0], [1, 1]], []]});
    let feature = json!({"properties": {"cost": 2, "label": "a"}, "geometry": {"type": "GeometryCollection", "geometries": [lines]}});
    survives(json!({"features": [feature]}).to_string(), |bytes| links(bytes, json!({})).read);
}

#[test]
fn workbooks() {
    let rows = "name|x|y|z\nA|3|0\n|3|4";
    let merged = r#"<dimension ref="A1:D3"/><mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#;
    let repeated = format!(
        r#"{rows}~table:number-columns-repeated="2" table:number-rows-spanned="2"|~~table:number-rows-repeated="2""#
    );
    let timed = format!("{rows}|<s=\"1\"><f t=\"shared\" ref=\"D3:D4\" si=\"0\">A1</f><v>1</v>");
    for parts in [xlsx_parts(&[("a", &timed, merged)]), ods_parts(&[("a", &repeated)])] {
        let read = |bytes: &[u8]| points(bytes, json!({"axes": "x,y"})).read;
        let within = |random: &mut Xoshiro256PlusPlus| {
            let mut parts: Vec<_> =
                parts.iter().map(|(name, content)| (name, content.clone().into_bytes())).collect();
            let largest = (0..parts.len()).max_by_key(|&part| parts[part].1.len()).unwrap();
            let part = [largest, random.random_range(0..parts.len())][random.random_range(0..2)];
            parts[part].1 = damage(&parts[part].1, random);
            zipped(&parts)
        };
        survives(zipped(&parts), read);
        survives_all(&zipped(&parts), within, read);
    }
}

#[test]
fn maps() {
    let chunk = format!(r#"<chunk x="-2" y="0" width="2" height="1">{}</chunk>"#, in_base64(&[0, 1], "zstd"));
    let data = format!(r#"<data encoding="base64" compression="zstd">{chunk}</data>"#);
    let layer =
        json!({"type": "tilelayer", "chunks": [{"x": 0, "y": -1, "width": 2, "height": 1, "data": [0, 1]}]});
    let good = [
        ("..#\n#..\n".into(), ""),
        ("type octile\nheight 2\nwidth 2\nmap\n.@\nTG\n".into(), ""),
        ("0,7,-1,\n0,0,1\n".into(), ""),
        (png(2, &[0xff, 0xffff_00ff, 0, 1]), ""),
        (
            tmx(
                r#"infinite="1""#,
                &format!(r#"<group name="g"><layer name="a" width="2" height="1">{data}</layer></group>"#),
            )
            .into(),
            "",
        ),
        (json!({"layers": [{"layers": [layer]}]}).to_string().into(), ""),
        (json!({"levels": [ldtk_level("a")]}).to_string().into(), "#Walls"),
        (ldtk_level("a").to_string().into(), "#Rocks"),
    ];
    for (content, part) in good {
        survives::<()>(content, |bytes| {
            Front::with(&[("file", bytes)]).load(json!({"map": format!("file{part}")})).map(drop)
        });
    }
    map("", "", json!({})).is_refused(&["file", "no cells"]);
}

#[test]
fn scenarios_tsplib_names_and_world_files() {
    survives("version 1\n0\tm.map\t3\t3\t0\t0\t2\t0\t6\n", |bytes| {
        let front = Front::with(&[("file", bytes)]);
        front.load(json!({}))?.read_queries(&Source::File("file".into()), front.host())
    });
    let explicit = "EXPLICIT\nEDGE_WEIGHT_FORMAT: LOWER_DIAG_ROW\nEDGE_WEIGHT_SECTION\n-1 2 -1";
    let ordered = "EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n2\n0 5\n-1 0";
    let sets = format!("{explicit}\nGTSP_SETS: 2\nGTSP_SET_SECTION\n1 2 -1\n2 1 -1");
    let scores = format!("{explicit}\nCOST_LIMIT: 9\nNODE_SCORE_SECTION\n1 0\n2 3\nDEPOT_SECTION\n1\n-1");
    let round = "GEO\nNODE_COORD_SECTION\n1 0 0\n2 1 1\nEOF";
    for (kind, rest) in
        [("TSP", round), ("TSP", explicit), ("SOP", ordered), ("GTSP", &sets), ("OP", &scores)]
    {
        let cities = format!("TYPE: {kind}\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: {rest}");
        survives(cities, |bytes| read_tsplib(&"file".into(), Front::with(&[("file", bytes)]).host().opener));
    }
    let load = |keyword: &str, bytes: &[u8]| {
        Front::with(&[("file", bytes), ("file2", b"x,y,name\n3,4,A\n")])
            .load(json!({keyword: "file", "waypoints": "file2"}))
    };
    survives("A\n\"A (3,4@b)\"\n(3, 4)\n", |bytes| load("unlocked", bytes));
    let world = "speed = 2\ncolumn = ['file2:x=x']\nseparator = 'file2=,'\ncell = '#ffff00=1'\npenalty = '3,4=1'\nlink = 'A:0,0'";
    survives(world, |bytes| load("world", bytes));
}
