use serde_json::json;

use crate::fixtures::{ods_parts, xlsx_parts, zipped};
use crate::front::costs;

/// From A to B, B to C, and C to A.
const ROUND: &str = "1.5 2 3";

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    for table in [
        ",A,B,C\nA,0,1.5,\nB,,0,2\nC,3,,0\n",
        "\u{feff}Minutes\r\n\r\nfrom/to;a;b;c\r\na;-;1,5;inf\r\nb;;x;2\r\nc;3;;\r\n;;;\r\nAs of May\r\n",
        ",0,1,2\n0,0,1.5,\n1,,0,2\n2,3,,0\n",
        "\tA\tB\tC\nA\t0\t1.5\t\nB\t\t0\t2\nC\t3\t\t0\n",
        "\"from\nto\",A,B,C\nA,0,1.5,\nB,,0,2\nC,3,,0\n",
        "0,1.5,\n,0,2\n3,,0\n",
        "0 1.5 inf\ninf  0  2\n3 inf 0\n",
    ] {
        costs(table, json!({})).is(ROUND);
    }
    let rows = "|A|B|C\nA|0|1.5\nB||0|2\nC|3";
    for parts in [xlsx_parts(&[("a", rows, "")]), ods_parts(&[("a", rows)])] {
        costs(zipped(&parts), json!({})).is(ROUND);
    }
}

#[test]
fn labels_in_another_order_are_doubted() {
    costs(",B,A,C\nB,0,1.5,\nA,,0,2\nC,3,,0\n", json!({})).is_doubted(ROUND, &["\"B\"", "by position"]);
}

#[test]
fn a_wrong_size_or_cell_is_refused_with_its_place() {
    for (table, words) in [
        (",A,B\nA,0,1\nB,1,0\n", &["line 2", "3 labels"][..]),
        (",A,B,C\nA,0,1,1\nB,1,0,1\n", &["after 2 rows"]),
        (",A,B,C\nA,0,1,1\nB,1,0\nC,1,1,0\n", &["line 3", "2 costs"]),
        (",A,B,C\nA,0,1,1,7\nB,1,0,1\nC,1,1,0\n", &["line 2", "\"7\""]),
        (",A,B,C\nA,0,1,1\nB,1,0,1\nC,1,1,0\nD,1,1,1\n", &["line 5", "row 4"]),
        (",A,B,C\nA,0,1,1\nB,1,0,far\nC,1,1,0\n", &["line 3", "\"C\"", "\"far\""]),
        (",A,B,C\nA,0,-1,1\nB,1,0,1\nC,1,1,0\n", &["line 2", "-1"]),
        // It could as well be the labelled table of two targets.
        (",0,1\n0,0,4\n1,4,0\n", &["line 1", "3 labels"]),
        ("A,0,1,1\nB,1,0,1\nC,1,1,0\n", &["taken for the header"]),
        ("A,B,C\nA,0,1,1\nB,1,0,1\nC,1,1,0\n", &["empty corner"]),
        ("n/a,1,1\n1,0,1\n1,1,0\n", &["line 1", "\"n/a\""]),
        (",A,B,C\n\"A,0,1,1\nB,1,0,1\nC,1,1,0\n", &["line 2", "quote"]),
        ("[[0,1,1],[1,0,1],[1,1,0]]", &["JSON"]),
        ("", &["file"]),
    ] {
        costs(table, json!({})).is_refused(words);
    }
}
