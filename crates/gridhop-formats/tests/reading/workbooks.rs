use serde_json::json;

use crate::fixtures::{ods_parts, xlsx_parts, zipped};
use crate::front::{Front, links, points};

fn both(sheets: &[(&str, &str)]) -> [Vec<u8>; 2] {
    let plain: Vec<_> = sheets.iter().map(|&(title, rows)| (title, rows, "")).collect();
    [zipped(&xlsx_parts(&plain)), zipped(&ods_parts(sheets))]
}

#[test]
fn a_sheet_is_a_table() {
    let chests = "\n|My chests\n\n|Name|X|Y\n|A|1.234|'4,5||a note beside\n\n|7|3|0";
    for book in both(&[("Notes", "Read me"), ("Chests #1", chests), ("Bad", "x|y\n\n3|O")]) {
        let front = Front::with(&[("a.b", book)]);
        front.points("a.b#chests #1", json!({"decimal_mark": "comma"})).is("A:1.234,4.5 7:3,0");
        front.points("a.b#Chests #1", json!({"column": "chests #1:name="})).is("1.234,4.5 3,0");
        front.points("a.b", json!({})).is_refused(&["\"Read me\"", "\"Bad\"", "'a.b#Chests #1'"]);
        front.points("a.b#Chest", json!({})).is_refused(&["no sheet", "\"Notes\""]);
        front.points("a.b#Bad", json!({})).is_refused(&["a.b#Bad, line 3", "\"O\""]);
    }
    both(&[("a", "3|0\n3|4")])
        .into_iter()
        .for_each(|book| points(book, json!({"header": "x,y"})).is("3,0 3,4"));
    Front::with(&[("a", "x,y\n")]).points("a#b", json!({})).is_refused(&["no sheets"]);
}

#[test]
fn a_merged_cell_counts_for_each_of_its_rows() {
    let rows = "layer|x|y\ncave|1|0\n|2|0\n|3|0";
    let merged = r#"<mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#;
    let spanned = rows.replace("cave", r#"cave~table:number-rows-spanned="2""#);
    for parts in [xlsx_parts(&[("a", rows, merged)]), ods_parts(&[("a", &spanned)])] {
        points(zipped(&parts), json!({})).is("1,0@cave 2,0@cave 3,0");
    }
}

#[test]
fn a_cell_that_only_looks_like_a_number_or_like_nothing_is_refused() {
    for (cell, word) in [
        (r#"<t="e"><v>#N/A</v>"#, "#N/A"),
        ("<><f>A2+1</f>", "no saved result"),
        (r#"<s="1"><v>0.0625</v>"#, "1:30:00"),
    ] {
        let rows = format!("x1|y1|x2|y2|cost\n0|0|1|1|{cell}");
        links(zipped(&xlsx_parts(&[("a", &rows, "")])), json!({})).is_refused(&["line 2", word]);
    }
}

#[test]
fn a_workbook_that_would_grow_past_the_limit_is_refused() {
    let (wide, tall) =
        (r#"~table:number-columns-repeated="16000""#, r#"|~~table:number-rows-repeated="1000000""#);
    for rows in
        [format!("1{wide}{tall}"), format!("1\n{tall}\n{wide}|1"), format!("{}{tall}", "a".repeat(1000))]
    {
        points(zipped(&ods_parts(&[("a", &rows)])), json!({})).is_refused(&["limit of 256 MiB"]);
    }
    // Programs pad a sheet out with empty cells.
    points(zipped(&ods_parts(&[("a", &format!("x|y\n3|4|{wide}\n{wide}{tall}"))])), json!({})).is("3,4");
    let mut book = zipped(&xlsx_parts(&[("a", "x|y", "")]));
    let directory = book.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    book[directory + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    points(book, json!({})).is_refused(&["limit of 256 MiB"]);
}

#[test]
fn a_layer_merged_across_counts_for_both_ends() {
    let rows = "x1|y1|x2|y2|layer1|layer2\n0|0|1|1|cave\n0|0|2|2|cave";
    let merged = r#"<mergeCells><mergeCell ref="E2:F2"/></mergeCells>"#;
    let spanned = rows.replacen("cave", r#"cave~table:number-columns-spanned="2""#, 1);
    for parts in [xlsx_parts(&[("a", rows, merged)]), ods_parts(&[("a", &spanned)])] {
        links(zipped(&parts), json!({})).is("0,0@cave-1,1@cave=10 0,0@cave-2,2=10");
    }
}

#[test]
fn what_the_eye_cannot_see_is_spoken_of() {
    let mut parts = xlsx_parts(&[("Old", "x|y\n9|9", ""), ("New", "x|y\n3|4", "")]);
    parts.iter_mut().for_each(|(_, xml)| *xml = xml.replace(r#""Old""#, r#""Old" state="hidden""#));
    points(zipped(&parts), json!({})).is_doubted("3,4", &["hidden", "file#Old"]);
    let rows = "x1|y1|x2|y2|cost\n0|0|1|1|~table:formula=\"of:=1+1\"";
    links(zipped(&ods_parts(&[("a", rows)])), json!({}))
        .is_doubted("0,0-1,1=10", &["line 2", "no saved result"]);
}
