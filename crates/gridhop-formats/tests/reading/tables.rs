//! Text with separators: its lines, quotes, numbers and encodings.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::fixtures::{compressed, png, zipped};
use crate::front::{Front, links, map, points};

#[test]
fn a_file_without_a_header_gets_the_users() {
    points("3,0\n3,4\n", json!({"header": "x,y"})).is("3,0 3,4");
    points("My spots\n3,5;0;Mill; old\n", json!({"header": ["x", "y", "name"]})).is("Mill; old:3.5,0");
    let by_blanks = json!({"header": "word,x,y,name", "separator": "space"});
    points("/way 3 0 The old mill\n /way\t3  4\n\"a b\" 1 2\n", by_blanks).is("The old mill:3,0 3,4 1,2");
    points("a§3§4\n", json!({"header": "name,x,y", "separator": "§"})).is("a:3,4");
    points("x=y\n3=4\n", json!({"separator": "file=="})).is("3,4");
    points("east,north\n3,4\n", json!({"header": "file=y,x"})).is("4,3");
    points("3;0;Mill\n3,4\n5,6\n", json!({"header": "x,y"})).is_doubted("3,4 5,6", &["line 1", "title"]);
    points("3 0\n", json!({"header": "x,y"})).is_refused(&["line 1", "--separator space"]);
    points("3,0\n3,O\n", json!({"header": "x,y"})).is_refused(&["line 2", "\"O\""]);
}

#[test]
fn the_rest_of_a_line_is_never_a_number() {
    points("3,0,5\n", json!({"header": "x,y"})).is_refused(&["line 1", "--header x,y,other"]);
    points("3 1 200\n", json!({"header": "x,y", "separator": "space"})).is_refused(&["1 200"]);
    points("3,0,,\n", json!({"header": "x,y"})).is("3,0");
}

#[test]
fn a_header_or_a_separator_for_all_files_leaves_alone_those_that_have_their_own() {
    let front = Front::with(&[("bare", "3:4\n"), ("own", "y,x,name\n1,2,a:b\n")]);
    let keywords = json!({"header": "x,y", "separator": ":", "waypoints": "bare"});
    front.points("own", keywords).is("a:b:2,1");
    front.points("own", json!({"header": "x,y"})).is_doubted("a:b:2,1", &["--header", "stem"]);
    front.points("own", json!({"separator": "onw=;"})).is_doubted("a:b:2,1", &["--separator", "onw"]);
}

#[test]
fn a_refusal_teaches_the_next_command() {
    let cases: [(&str, &[&str]); 7] = [
        ("Parts\nPart,Mid X,Mid Y\nx,3,0\n", &["\"Part\"", "--column 'x=Mid X' --column 'y=Mid Y'"]),
        ("lat,lng\n1,2\n", &["--column x=lng --column y=lat"]),
        ("# Origin\tCost\n1 2 0\t5\n", &["--column x=Origin.0 --column y=Origin.1", "Origin.2"]),
        ("3,0,Mill\n", &["no header", "--header x,y,name"]),
        ("/way 3 0\n", &["--header other,x,y", "--separator space"]),
        ("#\n#waypoint:name:x:y\nwaypoint:a:3:4\n", &["--separator :"]),
        ("$(boom) x's,b\n1,2\n", &[r"'x=$(boom) x'\''s'"]),
    ];
    cases.into_iter().for_each(|(content, words)| points(content, json!({})).is_refused(words));
}

#[test]
fn what_is_not_text_is_named() {
    let jpeg = [&b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01"[..], &[0; 64]].concat();
    map(&jpeg, "", json!({})).is_refused(&["JPEG", "PNG"]);
    points(compressed(b"x,y\n", "gzip"), json!({})).is_refused(&["gzip", "unpack", "CSV"]);
    points(zipped(&[("a.csv", "x,y\n")]), json!({})).is_refused(&["zip", "unpack", ".xlsx"]);
    points(png(1, &[0]), json!({})).is_refused(&["PNG picture", "CSV"]);
    points("<?xml version=\"1.0\"?>\n<kml/>", json!({})).is_refused(&["XML"]);
    points("var markers = [\n{\"x\": 1}];", json!({})).is_refused(&["JavaScript"]);
    points(b"x\0,\0y\0", json!({})).is_refused(&["--encoding utf-16le"]);
}

#[test]
fn only_a_value_that_is_used_must_be_text() {
    let ansi = b"name,x,y,note\nCaf\xe9,3,0,a\n";
    points(ansi, json!({})).is_refused(&["line 2", "\"name\"", "--encoding windows-1252"]);
    points(ansi, json!({"encoding": "windows-1252"})).is("Café:3,0");
    points(b"name,x,y,n\xf6te\nA,3,0,\xe9\n", json!({})).is("A:3,0");
    points(b"[{\"x\":3,\"y\":0,\"note\":\"\xe9\"}]", json!({})).is("3,0");
    points("name,x,y\n\u{fffd},3,0\n", json!({})).is("\u{fffd}:3,0");
    points("\u{feff}name,x,y\né,3,0\n\u{feff}\né,3,4", json!({"encoding": "latin1"})).is("é:3,0 é:3,4");
    points(ansi, json!({"encoding": "ansi"})).is_refused(&["--encoding \"ansi\"", "windows-1252"]);
}

#[test]
fn quotes_may_hold_line_breaks_but_must_close() {
    for end in ["\n", "\r\n", "\r"] {
        let read = |table: &str| points(table.replace('\n', end), json!({}));
        read("\"Drop\nlevel\",name,\"x\n\",y\n10,A,3,0\n").is("A:3,0");
        read("x,y,name,notes\n3,0,A,\"also at\n\n10,20\"\n3,4,B,\n").is("A:3,0 B:3,4");
        read("\"My title\n\"name\",\"x\",\"y\"\nA,3,0\n").is("A:3,0");
        read("x,y,notes\n3,0,\"a\nb\"\n3,O,\n").is_refused(&["line 4", "\"O\""]);
        read("x,y,notes\n3,0,\"a\n3,4,b\n").is_refused(&["line 2", "not closed"]);
        read("x,y,notes\n3,0,\"a\n3,4,\"b\"\n").is_refused(&["line 2", "not closed"]);
        read("x,y,\"notes\n3,0,a\n").is_refused(&["line 1", "not closed"]);
        read("x,y,notes\n3,0,\"a\n3,4,b\"\n").is_doubted("3,0", &["line 2", "look like rows"]);
    }
}

#[test]
fn thousands_are_read_where_they_are_clear() {
    let cost = |cells: &[&str], keywords| {
        links(
            cells.iter().fold("x1,y1,x2,y2,cost\n".to_owned(), |table, cell| {
                table + &format!("0,0,1,1,\"{cell}\"\n")
            }),
            keywords,
        )
    };
    let clear = [
        ("1,200.50", 1200.5),
        ("1.200,50", 1200.5),
        ("1 200", 1200.0),
        ("1\u{202f}200,500", 1200.5),
        ("1'200", 1200.0),
        ("1’200.5", 1200.5),
        ("1,200,300", 1_200_300.0),
        ("0,200", 0.2),
    ];
    clear.into_iter().for_each(|(cell, value)| cost(&[cell], json!({})).is(&format!("0,0-1,1={value}")));
    cost(&["1,200", "1,000.5"], json!({})).is("0,0-1,1=1200 0,0-1,1=1000.5");
    cost(&["1,200", "2,5"], json!({})).is("0,0-1,1=1.2 0,0-1,1=2.5");
    cost(&["1,200"], json!({"decimal_mark": "point"})).is("0,0-1,1=1200");
    cost(&["1,200", "2.5"], json!({})).is_refused(&["line 2", "--decimal-mark"]);
    for cell in ["1 20", "12 3456", "1,20.5", "1 200'300", "1.2.3"] {
        cost(&[cell], json!({})).is_refused(&[cell, "not a number"]);
    }
}

#[test]
fn a_long_table_reads_as_a_short_one_wherever_a_buffer_ends() {
    for shift in 0..16 {
        let table = format!(
            "x,y,name\r\n0,0,{}\r\n{}",
            "é".repeat(shift / 2) + &"a".repeat(shift % 2),
            "\"1,200\",5,é\r\n".repeat(5000)
        );
        points(&table, json!({})).is_refused(&["line 3", "1,200", "ambiguous"]);
        points(table + "1,O,", json!({"decimal_mark": "point"})).is_refused(&["line 5003", "\"O\""]);
    }
    let late_proof = format!("x;y\n2,5;1,200\n{}2.5;0\n", "0;0\n".repeat(20_000));
    points(late_proof, json!({})).is_refused(&["line 20003", "\"1,200\"", "--decimal-mark"]);
}

#[test]
fn a_spreadsheets_error_is_named_and_a_comment_is_not() {
    for row in
        ["###,4,B", "4,###,B", "###,###,B", "#,#,B", "#I/T,#I/T,B", "#HIÁNYZIK,4,", "#FEL,#FEL,B", "#FEL,4,B"]
    {
        points(format!("x,y,name\n3,0,A\n{row}\n"), json!({})).is_refused(&["line 3", "\"#"]);
    }
    points("name,x,y\n#1,#N/A,#N/A\n", json!({})).is_refused(&["line 2", "#N/A"]);
    for row in [
        "###",
        "###,,",
        "### Caves ###",
        "#3,4,B",
        "#TODO",
        "# old,#N/A,",
        "#X,Y,NAME",
        "```",
        "#NPC/VENDORS",
        "#3,#3",
        "# 4,# 4",
        "#,,",
    ] {
        points(format!("x,y,name\n3,0,A\n{row}\n"), json!({})).is("A:3,0");
    }
    for layer in ["#N/A", "#¡REF!", "###", "Err:502"] {
        points(format!("x,y,layer\n3,0,{layer}\n"), json!({})).is_refused(&["line 2", layer]);
    }
    points("x,y,layer\n3,0,#2022\n", json!({})).is("3,0@#2022");
}

#[test]
fn a_row_without_coordinates_is_spoken_of() {
    points("name,x,y\nForest,,\nA,3,0\nCaves,,\n", json!({}))
        .is_doubted("A:3,0", &["2 rows", "line 2", "Forest"]);
    points("name,x,y\nA;3;0\n", json!({})).is_refused(&["line 2", "missing"]);
    points("name,x,y\nA,3,\n", json!({})).is_refused(&["line 2", "\"y\""]);
}

#[test]
fn whatever_the_csv_library_writes_reads_back() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..300 {
        let ends = [csv::Terminator::CRLF, csv::Terminator::Any(b'\n'), csv::Terminator::Any(b'\r')];
        let mut writer = csv::WriterBuilder::new()
            .delimiter(b",;\t|"[random.random_range(0..4)])
            .terminator(ends[random.random_range(0..3)])
            .quote_style([csv::QuoteStyle::Always, csv::QuoteStyle::NonNumeric][random.random_range(0..2)])
            .from_writer(Vec::new());
        let mut text = || {
            let letters = (0..random.random_range(0..6))
                .map(|_| [',', ';', '"', '\n', 'é', ' ', '1'][random.random_range(0..7)]);
            format!("a{}b", letters.collect::<String>())
        };
        writer.write_record([&text(), "name", "x", "y"]).unwrap();
        let rows: Vec<_> = (0..4).map(|x| [text(), text(), x.to_string(), "7".into()]).collect();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let expected: Vec<_> = rows.iter().map(|[_, name, x, _]| format!("{name}:{x},7")).collect();
        points(writer.into_inner().unwrap(), json!({})).is(&expected.join(" "));
    }
}

#[test]
fn a_comment_says_nothing_of_the_decimal_mark() {
    for table in ["x,y\n#4,\"1.200,5\"\n1.200,3", "y,x\n# 4,\"1.200,5\"\n3,1.200"] {
        points(table, json!({})).is("1.2,3");
    }
}

#[test]
fn a_stray_quote_takes_no_row_in_silence() {
    points("x,y,name,note\n1,2,\"A\n3,4,6 inch\"\n", json!({"column": "name="}))
        .is_doubted("1,2", &["line 2"]);
    points("name,x,y\n\"A,1,2\n\"B\",3,4\n", json!({"column": "name="}))
        .is_doubted("3,4", &["line 2", "not closed"]);
    points("name,x,y\n\"A\n\"B\",x\",3,4\n", json!({"column": "name="})).is_refused(&["line 2"]);
}

#[test]
fn items_that_may_be_out_of_step_are_spoken_of() {
    let read = |cells: &str, mark: Option<&str>| {
        points(format!("at\tname\n{cells}"), json!({"column": ["x=at.0", "y=at.2"], "decimal_mark": mark}))
    };
    read("800 / 70 / 80", None).is_doubted("800,70", &["\"800\", \"/\", \"70\""]);
    read("1 2 3\n1 200 2 3", None).is_doubted("1,3 1,2", &["\"1 200 2 3\"", "has 3"]);
    read("1,200, 64, -300", None).is_doubted("1,64", &["thousands", "--decimal-mark point"]);
    read("1,200, 64, -300", Some("point")).is("1200,-300");
    read("1\u{a0}200;64;300", None).is("1200,300");
    read("1\u{a0}64\u{a0}300\n#\t\n", None).is("1,300");
}

#[test]
fn a_direction_may_be_in_words() {
    let table = "x1,y1,x2,y2,Direction\n0,0,1,1,One-way\n0,0,2,2,both";
    links(table, json!({})).is_doubted("0,0-1,1=10 0,0-2,2=10", &["--column one_way=Direction"]);
    for choice in ["one_way=Direction", "two_way=Direction"] {
        links(table, json!({"column": choice})).is("0,0>1,1=10 0,0-2,2=10");
    }
}

#[test]
fn an_odd_table_gets_advice_that_works() {
    points("# At\n3 4 0\n5 6 0", json!({})).is_refused(&["--column x=At.0 --column y=At.1"]);
    points("name:A,x:3,z:4\n", json!({})).is_refused(&["key:value"]);
    let repeated = "Name,X,Y,X,Y\nA,0,0,1,1";
    points(repeated, json!({})).is_refused(&["--header STEM=name,x,y,other"]);
    points(repeated, json!({"header": "file=name,x,y,other"})).is("A:0,0");
    links(repeated, json!({})).is_refused(&["--header STEM=name,x1,y1,x2,y2,other"]);
}
