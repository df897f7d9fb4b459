use goap_sim::{LoadError, Memory, Scenario};
use serde_json::{Value, json};

use crate::support::{MAIN, idler, last, text, with};

/// The fact after each of four ticks. `keys` are added to the `csv`.
fn replay(fact: &str, keys: Value, csv: &[u8]) -> Result<String, LoadError> {
    let source = with(json!({ "file": "logs\\run 1.csv", "time": "t", "column": "Größe" }), keys);
    let sensors = json!([{ "fact": fact, "csv": source }]);
    let after = |duration| {
        let scenario = text(idler(), json!({ "duration": duration, "sensors": sensors }));
        let files = Memory::new().with(MAIN, scenario).with("logs/run 1.csv", csv);
        Ok(last(&Scenario::load_with(&files, MAIN)?.run().runs()[0], fact))
    };
    (1..=4).map(after).collect::<Result<Vec<_>, _>>().map(|values| values.join(" "))
}

#[track_caller]
fn assert_reads(fact: &str, csv: &str, expected: &str) {
    assert_reads_with(fact, json!({}), csv, expected);
}

#[track_caller]
fn assert_reads_with(fact: &str, keys: Value, csv: &str, expected: &str) {
    assert_eq!(replay(fact, keys, csv.as_bytes()).unwrap(), expected, "{csv}");
}

#[track_caller]
fn assert_refuses(fact: &str, csv: &str, words: &str) {
    assert_refuses_with(fact, json!({}), csv, words);
}

#[track_caller]
fn assert_refuses_with(fact: &str, keys: Value, csv: &str, words: &str) {
    let error = replay(fact, keys, csv.as_bytes()).unwrap_err();
    assert!(error.findings().len() == 1 && error.to_string().contains(words), "{csv}\n{error}");
}

/// The values 1, 2 and 3 at these times.
fn log(times: [&str; 3]) -> String {
    let [first, second, third] = times;
    format!("t;Größe\n{first};1\n{second};2\n{third};3\n")
}

#[test]
fn the_latest_row_at_or_before_now_counts_and_none_writes_nothing() {
    assert_reads("smooth", "t,Größe\n0.5,1\n1,8\n2.5,0\n", "100 8 8 0.0078125");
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
    assert_eq!(replay("x", json!({}), &utf16).unwrap(), "2 2 2 2");
}

#[test]
fn a_mark_before_three_digits_is_decimal_where_nothing_speaks_against_it() {
    for csv in [
        "t,Größe\n0,1.250\n",
        "t;Größe\n0;1,250\n",
        "t;Größe\n0.000;1.250\n",
        "t\tGröße\n0\t1.250\n",
        "t\tGröße\n0,000\t1,250\n",
    ] {
        assert_reads("x", csv, "1.25 1.25 1.25 1.25");
    }
}

#[test]
fn a_number_with_two_readings_is_refused_until_the_sensor_names_the_mark() {
    for (csv, with_point, with_comma) in [
        ("t,Größe\n0,\"1,250\"\n", "1250", "1.25"),
        ("t,Größe\n0,\"1,250\"\n4,0.5\n", "1250", "1.25"),
        ("t,Größe\n0,\"1,250\"\n4,\"3,1\"\n", "1250", "1.25"),
        ("t,Größe\n0,1.250\n4,\"3,1\"\n", "1.25", "1250"),
        ("t;Größe\n0;1.250\n", "1.25", "1250"),
        ("t;Größe\n0;1.250\n4;0,5\n", "1.25", "1250"),
        ("t;Größe\n0;1,250\n4;0.5\n", "1250", "1.25"),
        ("t\tGröße\n0\t1,250\n", "1250", "1.25"),
    ] {
        assert_refuses("x", csv, "run 1.csv:2:1");
        assert_refuses(
            "x",
            csv,
            &format!(r#"add "decimal": "." for {with_point}, or "decimal": "," for {with_comma}"#),
        );
        for (mark, value) in [(".", with_point), (",", with_comma)] {
            assert_reads_with("x", json!({ "decimal": mark }), csv, &[value; 4].join(" "));
        }
    }
}

#[test]
fn times_read_alike_in_every_form() {
    for (keys, times) in [
        (json!({}), ["00:00.000", "00:01.250", "00:03"]),
        (json!({}), ["0:00:00", "00:00:01,25", "00:00:03.0000000"]),
        (json!({}), ["-00:01.5", "1.25", "0:03"]),
        (json!({}), ["2026-03-01T23:59:59Z", "2026-03-02T00:00:00.25Z", "2026-03-02T01:00:02+01:00"]),
        (json!({}), ["2026-03-01 10:00:00.1", "2026-03-01 10:00:01.350", "2026-03-01 10:00:03.1"]),
        (json!({ "unit": "ms" }), ["0", "1250", "3000"]),
        (json!({ "unit": "min" }), ["0", "0.02", "0.05"]),
        (json!({ "start": "first" }), ["1772359200.1", "1772359201.35", "1772359203.1"]),
        (json!({ "start": "first" }), ["75:59.5", "76:00.75", "76:02.5"]),
        (
            json!({ "start": "first", "unit": "ns" }),
            ["1772359200000000100", "1772359201250000100", "1772359203000000100"],
        ),
        (json!({ "start": 312_000, "unit": "ms" }), ["5000", "313250", "315000"]),
        (json!({ "start": "14:03:07" }), ["14:00:00", "14:03:08.25", "14:03:10"]),
        (
            json!({ "start": "2026-03-01T10:00Z" }),
            ["2026-03-01T09:00Z", "2026-03-01T10:00:02Z", "2026-03-01T10:00:03Z"],
        ),
    ] {
        assert_reads_with("x", keys, &log(times), "1 1 2 3");
    }
}

#[test]
fn a_log_counts_from_its_first_row_whichever_columns_that_fills() {
    assert_reads_with("x", json!({ "start": "first" }), "t,Größe,other\n312,,7\n314,5,\n", "0 0 5 5");
}

#[test]
fn a_log_that_barely_overlaps_the_run_is_refused_with_the_cure() {
    for (keys, times, words) in [
        (json!({}), ["312", "312.5", "313"], "from 312 s to 313 s, so it does not overlap the run of 1 s"),
        (json!({}), ["1772359200", "1772359201", "1772359202"], r#"add "start": "first", or"#),
        (json!({}), ["1772359200000", "1772359200016", "1772359200033"], r#""first", and "unit": "ms""#),
        (json!({}), ["14:03:07", "14:03:08", "14:03:09"], r#"add "start": "first""#),
        (json!({}), ["0.9", "1.9", "2.9"], "barely overlaps"),
        (json!({}), ["-9", "-8", "-7"], "does not overlap"),
        (json!({}), ["0", "16", "33"], r#"add "unit": "ms""#),
        (json!({ "start": "first" }), ["5000", "5016", "5033"], r#"add "unit": "ms""#),
        (json!({ "start": 312 }), ["0", "1", "2"], "write a time that the log has"),
        (json!({ "unit": "ms" }), ["0", "1", "2"], "check the unit"),
    ] {
        assert_refuses_with("x", keys, &log(times), words);
    }
}

#[test]
fn a_log_of_which_next_to_nothing_would_be_read_is_refused() {
    let rows = |times: Vec<String>| times.iter().fold("t,Größe\n".to_owned(), |log, time| log + time + ",1\n");
    let counted = |from: u32, to: u32| Vec::from_iter((from..to).map(|time| time.to_string()));
    assert_refuses("x", &rows(counted(0, 1000)), r#"add "unit": "ms""#);
    assert_refuses("x", &rows(counted(0, 60)), r#"add "unit": "ms""#);
    assert_refuses("x", "t,Größe\n0,1\n1500,2\n", r#"add "unit": "ms""#);
    assert_refuses("x", "t,Größe\n0,1\n312,1\n312.5,2\n313,3\n", "the time of the log's second row");
    assert_refuses("x", "t,Größe,note\n0,,begun\n312,1,\n313,2,\n", "the time of the log's second row");
    assert_refuses_with("x", json!({ "start": 8.99 }), &rows(counted(0, 10)), "barely overlaps");
    assert_reads_with("x", json!({ "unit": "s" }), &rows(counted(0, 1000)), "1 1 1 1");
}

#[test]
fn a_clock_may_have_points_where_the_values_have_commas() {
    let csv = "t;Größe\n0.000;1,5\n0.500;2,5\n1.000;9,500\n";
    assert_reads("x", csv, "1.5 9.5 9.5 9.5");
    assert_reads_with("x", json!({ "decimal": "," }), csv, "1.5 9.5 9.5 9.5");
}

#[test]
fn a_run_may_play_the_opening_of_a_long_log_or_outlast_a_short_one() {
    assert_reads("x", &log(["0", "1", "3600"]), "1 2 2 2");
    assert_reads("x", "t,Größe\n0,1\n100,2\n", "1 1 1 1");
    assert_reads("x", &log(["0", "0.001", "0.002"]), "1 3 3 3");
    assert_reads_with("x", json!({ "unit": "s" }), &log(["0", "60", "120"]), "1 1 1 1");
}

#[test]
fn times_that_do_not_fit_together_are_refused() {
    for (keys, times, words) in [
        (json!({}), ["00:00:000", "00:01:250", "00:02:500"], "\"00:00:000\" is not a time"),
        (json!({}), ["2026-03-01", "2026-03-02", "2026-03-03"], "is not a time"),
        (json!({}), ["0", "2026-03-01T10:00Z", "2"], "has a date"),
        (json!({}), ["2026-03-01T10:00+01:00", "2026-03-01T10:01", "2026-03-01T10:02"], "has an offset"),
        (json!({ "unit": "ms" }), ["0:00", "0:01", "0:02"], "remove \"unit\""),
        (json!({ "start": "2026-03-01T10:00Z" }), ["0", "1", "2"], "write it as the log does"),
        (json!({ "start": "soon" }), ["312", "313", "314"], "\"soon\" is not a time"),
        (json!({ "strat": "first" }), ["312", "313", "314"], "did you mean \"start\""),
    ] {
        assert_refuses_with("x", keys, &log(times), words);
    }
}

#[test]
fn a_stray_quote_is_refused_and_a_cell_of_several_lines_is_not() {
    for csv in [
        "t,Größe,note\n0,1,ok\n1,2,\"who goes there\n2,3,ok\n",
        "t,Größe,note\n0,1,ok\n1,2,\"who goes there\n2,3,\"halt\n3,4,ok\n",
        "t,Größe,note\r0,1,ok\r1,2,\"who goes there\r2,3,he is 6'2\"\r3,4,ok\r",
        "note,t,Größe\nok,0,1\n\"who,1,2\nthere\",2,3\n",
        "note,t,Größe\nok,0,1\n\"who,1,2",
        "t,Größe,note\n0,1,ok\n1,2,\"\n2,3,ok\n",
        "t,Größe,note\n0,1,ok\n1,2,\"\n2,3,\"\n",
        "t,Größe,a,b\n0,1\n1,2,\"x\ny\",\"open\n2,3\n",
        "t,Größe,note,more\n0,1,ok\n1,2,\"who\n2,3,there\"\n",
        "note,t,Größe\nok,0,1\n\"who, me,1,2\nthere\",2,3\n",
        "log\n\nt,Größe,\"note\n0,1,ok\n",
    ] {
        assert_refuses("x", csv, "csv:3:1: error[invalid-value]: a quote in this row is not closed");
    }
    assert_reads("x", "t,Größe,note\n0,1,\"one,\n2, \"\"three\"\"\"\n1,2,6'2\"\n2,3,\"Halt\" he said\n", "1 2 3 3");
}

#[test]
fn cells_take_their_facts_type() {
    assert_reads("on", "t,Größe\n0,TRUE\n1,0\n2,1\n3,false\n", "true false true false");
    assert_reads("n", "t;Größe\n0;3,0\n1;−2\n2;9e9\n", "3 -2 5000 5000");
    assert_reads("at", "t,Größe\n0,\n1,armory\n3,post\n", r#""post" "armory" "armory" "post""#);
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
    assert_refuses("x", "t,Größe\n0,1\n,2\n", "this row has a value and no time");
    assert_refuses("x", "t,Größe\n2,1\n1,1\n", "rows must ascend in time, and 1 comes after 2");
    assert_refuses("x", "t,Größe\n0,1\n1;9\n", "does not separate its cells with ','");
    assert_refuses("x", "t,Größe,note\n0, 1, \"a, b\"\n", "opening quote right after the separator");
    assert_refuses("x", "t,Größe\n0,1,5\n", "more cells than the 2 of the header");
}

#[test]
fn a_missing_or_doubtful_column_is_named() {
    assert_refuses("x", "", "is empty");
    assert_refuses("x", "t,Größe\n", "has no values under");
    assert_refuses("x", "Run 1\nt;Grösse\n0;1\n", "has no column \"Größe\"");
    assert_refuses("x", "t;speed\n0;1\n", r#"name a column of its header: "t" or "speed""#);
    assert_refuses("x", "t,größe,GRÖßE\n0,1,2\n", "has two columns");
    assert!(replay("x", json!({}), b"t,Gr\xf6\xdfe\n0,1\n").unwrap_err().to_string().contains("CSV UTF-8"));
}
