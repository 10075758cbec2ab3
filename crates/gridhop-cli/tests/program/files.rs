//! Tables, GeoJSON and world files, as people save and type them.

use crate::sandbox::Sandbox;

const TRIP: &str = "route --from 0,0 --to 5000,5000 --teleports links";
const CLEAN: &str = "name,x1,y1,x2,y2,cost\n#1 Tör,1,1,4998,5000,2.5\n";

fn feature(kind: &str, coordinates: &str, properties: &str) -> String {
    format!(
        r#"{{"type":"Feature","properties":{properties},"geometry":{{"type":"{kind}","coordinates":{coordinates}}}}}"#
    )
}

fn collection(features: &[String]) -> String {
    format!("{{\"type\":\"FeatureCollection\",\"features\":[\n{}\n]}}", features.join(",\n"))
}

#[test]
fn every_way_to_save_a_table_gives_the_clean_result() {
    let utf16 =
        format!("\u{feff}{}", CLEAN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace('.', ","),
        format!("sep=|\n{}", CLEAN.replace(',', "|")),
        format!("My portals, all of them\n\n{}", CLEAN.replace('\n', "\n,,,,,\n")),
        format!("# a comment\n{}", CLEAN.replace('\n', "\n# another, with a comma\n")),
        ",Label, Duration ,FROM_X,from-y,,End X,To Y\n,#1 Tör,2.5,1.0,+1,,4998,5.0E+03".into(),
        collection(&[feature(
            "LineString",
            "[[1,1,64],[7,7,64],[4998,5000,70]]",
            r##"{"label":"#1 Tör","cost":2.5,"x1":9}"##,
        )]),
    ];
    for content in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let answer = Sandbox::new().with("links", &content).json(TRIP);
        let teleport = &answer["legs"][1]["teleport"];
        assert!(answer["cost"] == 6.5 && teleport["name"] == "#1 Tör" && teleport["row"] == 0, "{answer}");
    }
    assert!(Sandbox::new().feed(&TRIP.replace("links", "-"), CLEAN).out.contains("Total cost 6.5."));
}

#[test]
fn a_bad_table_is_refused_with_its_file_line_and_value() {
    let cases: [(&str, &[&str]); 13] = [
        ("x1,y1,x2,y2\n#N/A,1,2,2\n", &["line 2", "#N/A"]),
        ("x1,y1,x2,y2\n#REF!,#REF!,#REF!,#REF!\n", &["line 2", "#REF!"]),
        ("x1,y1,x2,y2\n1,1,2,2\n\n1,1,2O,2\n", &["line 4", "2O"]),
        ("x1,y1,x2\n1,1,2\n", &["y2"]),
        ("x1,y1,x2,y2\n1,1,2\n", &["line 2", "y2"]),
        ("x1,y1,x2,y2,cost\n1,1,2,2,-4\n", &["line 2", "-4"]),
        ("x1,y1,x2,y2,cost\n1,1,2,2,NaN\n", &["line 2", "NaN"]),
        ("x1,y1,x2,y2\n1.5,1,2,2\n", &["line 2", "1.5"]),
        ("x1,y1,x2,y2\n1,1,2,1000000000001\n", &["line 2", "1000000000001"]),
        ("x1;y1;x2;y2\n1,234;1;2;2\n", &["line 2", "1,234", "--decimal-mark"]),
        ("x1,from x,y1,x2,y2\n1,1,1,2,2\n", &["x1", "from x"]),
        ("x1,y1,x2,y2,one_way\n1,1,2,2,maybe\n", &["line 2", "maybe"]),
        ("x1,y1,z1,x2,y2,z2\n1,1,1,2,2,2\n", &["--axes", "x,z"]),
    ];
    for (content, words) in cases {
        Sandbox::new().with("links", content).refuses(TRIP, &[&["links"], words].concat());
    }
}

#[test]
fn a_near_miss_and_skipped_features_get_warnings() {
    let run = Sandbox::new().with("links", CLEAN.replace("cost", "costs")).run(TRIP);
    assert!(run.err.contains("\"costs\"") && run.out.contains("Total cost 14."), "{run:?}");
    let features = [
        feature("Point", "[1,1]", "null"),
        feature("MultiLineString", "[[[9,9],[9,8]],[[1,1],[4998,5000]]]", "null"),
    ];
    let sandbox = Sandbox::new().with("links", collection(&features));
    assert!(sandbox.run(TRIP).err.contains("skipped 1"));
    assert_eq!(sandbox.json(TRIP)["legs"][1]["teleport"]["row"], 1);
}

#[test]
fn what_looks_meant_otherwise_gets_a_warning() {
    for (old, new, word) in [
        ("cost", "Cost in seconds", "\"cost\""),
        ("name", "is_one_way", "\"one_way\""),
        ("#1", "#", "reads as data"),
    ] {
        let run = Sandbox::new().with("links", CLEAN.replace(old, new)).run(TRIP);
        assert!(run.status == Some(0) && run.err.contains(word), "{run:?}");
    }
}

#[test]
fn any_error_in_a_world_file_has_its_line() {
    let values = [
        ("link = '0,0:1,1=x'", "\"x\""),
        ("avoid = ['zzz']", "zzz"),
        ("map = 'no.txt'", "no.txt"),
        ("places = \"a\\t.csv\"", "single quotes"),
        (r#"places = "C:\Users\me\a.csv""#, "single quotes"),
    ];
    for (line, word) in values {
        Sandbox::new()
            .with("w.toml", format!("\n{line}"))
            .refuses("route --world w.toml --from 0,0 --to 1,1", &["w.toml, line 2", word]);
    }
}

#[test]
fn axes_choose_and_flip_columns_for_one_stem_or_for_all() {
    let sandbox = Sandbox::new().with("a.csv", "x,y,z\n1,50,7\n").with("b.csv", "x,y\n1,-4\n");
    assert_eq!(
        sandbox.output("matrix --origins a.csv --destinations b.csv --axes a=x,z --axes x,-y"),
        ",0\n0,3\n"
    );
}

#[test]
fn a_world_file_is_read_from_its_own_folder_and_flags_go_on_top() {
    let sandbox = Sandbox::new()
        .with("game/links.csv", CLEAN)
        .with("game/world.toml", "moves = \"king\"\nteleports = \"links.csv\"\n");
    let trip = "route --world game/world.toml --from 0,0 --to 5000,5000";
    assert_eq!(sandbox.json(trip)["cost"], 5.5);
    assert_eq!(sandbox.json(&format!("{trip} --moves orthogonal --link 4998,5000:5000,5000=0"))["cost"], 4.5);
    sandbox
        .with("game/world.toml", "\nteleport = \"links.csv\"\n")
        .refuses(trip, &["world.toml, line 2", "\"teleports\""]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_name_of_a_file_need_not_be_utf_8() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new().with("game/links.csv", CLEAN).with("game/m", ".\n");
    let sandbox =
        sandbox.with("game/world.toml", "teleports = 'links.csv'\nmap = 'attic=m'\nopen-layer = ''");
    let folder = sandbox.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    std::fs::rename(sandbox.path("game"), &folder).unwrap();
    for (flag, file) in [("--teleports", "links.csv"), ("--world", "world.toml")] {
        let mut command = sandbox.command(&format!("route --from 0,0 --to 5000,5000 {flag}"));
        let output = command.arg(folder.join(file)).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("Total cost 6.5."), "{output:?}");
    }
}
