use goap_sim::{LoadError, Memory, Scenario};
use serde_json::json;

use crate::support::{MAIN, idler, last, text};

/// The fact after each of four ticks.
fn replay(fact: &str, csv: &[u8]) -> Result<String, LoadError> {
    let sensors = json!([{ "fact": fact, "csv": { "file": "logs\\run 1.csv", "time": "t", "column": "Größe" } }]);
    let after = |ticks| {
        let scenario = text(idler(), json!({ "duration": ticks, "sensors": sensors }));
        let files = Memory::new().with(MAIN, scenario).with("logs/run 1.csv", csv);
        Ok(last(&Scenario::load_with(&files, MAIN)?.run().runs()[0], fact))
    };
    (1..=4).map(after).collect::<Result<Vec<_>, _>>().map(|values| values.join(" "))
}

#[track_caller]
fn assert_reads(fact: &str, csv: &str, expected: &str) {
    assert_eq!(replay(fact, csv.as_bytes()).unwrap(), expected, "{csv}");
}

#[track_caller]
fn assert_refuses(fact: &str, csv: &str, words: &str) {
    let error = replay(fact, csv.as_bytes()).unwrap_err();
    assert!(error.findings().len() == 1 && error.to_string().contains(words), "{csv}\n{error}");
}

#[test]
fn the_latest_row_at_or_before_now_counts_and_none_writes_nothing() {
    assert_reads("smooth", "t,Größe\n0.5,1\n1,8\n2.5,0\n", "100 8 8 4");
    assert_reads("x", "t,Größe\n-1,5\n1,6\n1,7\n", "5 7 7 7");
}

#[test]
fn files_as_people_save_them_read_alike() {
    for csv in [
        "t,Größe\n0,1.5\n1.5,1234.25\n",
        "\u{feff}t,Größe\r\n0,1.5\r\n1.5,1234.25",
        "t,Größe\r0,1.5\r1.5,1234.25\r",
        "t;Größe\n0;1,5\n1,5;1234,25\n",
        "sep=;\nt;Größe\n0;1,500\n1,500;1.234,25\n",
        "t\tGröße\n0\t1,5\n1,5\t1 234,25\n",
        "Playtest 7, level 2\nexported on Tuesday;;\n\nt,Größe\n0,1.5\n\n,\n1.5,1234.25\n\n",
        "T , GRÖßE \n 0 , 1.5 \n1.5e0,+1234.25\n",
        "\"note\",\"größe\",\"t\",\n\"a, \"\"b\"\"\nc\",\"1,5\",\"0\",\n,\"1234,25\",\"1,5\",\n",
        "t,Größe\n0,1.5\n1.5,\"1,234.25\"\n",
        "t,Größe,other\n0,1.5,\n1,,7\nt,Größe,other\n1.5,1234.25\n",
    ] {
        assert_reads("x", csv, "1.5 1.5 1234.25 1234.25");
    }
    let utf16: Vec<u8> = "\u{feff}t\tGröße\r\n0\t2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(replay("x", &utf16).unwrap(), "2 2 2 2");
}

#[test]
fn other_cells_settle_whether_a_mark_is_decimal() {
    assert_reads("x", "t,Größe\n0,1.234\n", "1.234 1.234 1.234 1.234");
    assert_reads("x", "t;Größe\n0;1,234\n", "1.234 1.234 1.234 1.234");
    assert_reads("x", "t;Größe\n0;1.234\n1;0,5\n", "1234 0.5 0.5 0.5");
    assert_reads("x", "t,Größe\n0,\"1,234\"\n1,0.5\n", "1234 0.5 0.5 0.5");
    assert_refuses(
        "x",
        "t,Größe\n0,\"1,234\"\n",
        "run 1.csv:2:1: error[invalid-value]: \"1,234\" may have a decimal mark",
    );
    assert_refuses("x", "t;Größe\n0;0.5\n1;0,5\n2;1.234\n", "csv:4:1");
}

#[test]
fn cells_take_their_facts_type() {
    assert_reads("on", "t,Größe\n0,TRUE\n1,0\n2,1\n3,false\n", "true false true false");
    assert_reads("n", "t;Größe\n0;3,0\n1;−2\n2;9e9\n", "3 -2 5000 5000");
    assert_reads("at", "t,Größe\n1,armory\n3,post\n", r#""post" "armory" "armory" "post""#);
    assert_reads("target", "t,Größe\n0,18446744073709551615\n1,NULL\n", "18446744073709551615 null null null");
}

#[test]
fn a_mistake_is_reported_at_its_row() {
    assert_refuses(
        "x",
        "t,Größe\r\n0,1\r\n\r\n1,abc\r\n2,def\r\n",
        "csv:4:1: error[type-mismatch]: \"abc\" is not a value",
    );
    assert_refuses("x", "t,Größe\n0,NaN\n", "write a finite number");
    assert_refuses("n", "t,Größe\n0,2.5\n", "write a whole number");
    assert_refuses("at", "t,Größe\n0,roof\n", r#"write "post" or "armory""#);
    assert_refuses("x", "t,Größe\n0,1\nTotal,1\n", "csv:3:1: error[invalid-value]: \"Total\" is not a time");
    assert_refuses("x", "t,Größe\n2,1\n1,1\n", "rows must ascend in time, and 1 comes after 2");
    assert_refuses("x", "t,Größe\n0,1,5\n", "more cells than the 2 of the header");
}

#[test]
fn a_missing_or_doubtful_column_is_named() {
    assert_refuses("x", "", "is empty");
    assert_refuses("x", "t,Größe\n", "has no values under");
    assert_refuses("x", "Run 1\nt;Grösse\n0;1\n", "has no column \"Größe\"");
    assert_refuses("x", "t;speed\n0;1\n", r#"name a column of its header: "t" or "speed""#);
    assert_refuses("x", "t,größe,GRÖßE\n0,1,2\n", "has two columns");
    assert!(replay("x", b"t,Gr\xf6\xdfe\n0,1\n").unwrap_err().to_string().contains("CSV UTF-8"));
}
