//! How long an editor waits for the language server in a file of 5,000 actions, beside `goap-cli validate` on that file.
//!
//! `cargo bench -p goap-cli --bench editor` prints a table.

#[path = "../tests/it/lsp/client.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod client;

use std::process::Command;
use std::time::Instant;

use client::Client;
use serde_json::{Value, json};

const ACTIONS: usize = 5000;
const FACTS: usize = 500;
const RUNS: usize = 21;

/// Each fact is set by ten actions, which need earlier facts. Every action is on a line of its own.
fn archetype() -> String {
    let facts =
        Vec::from_iter((0..FACTS).map(|it| format!(r#"    "fact_{it}": {{ "type": "bool", "initial": {} }}"#, it < 2)));
    let action = |number: usize| {
        let (made, way) = (2 + number % (FACTS - 2), number / (FACTS - 2));
        let (first, second) = (made - 1, way * 7919 % (made - 1));
        let requires = format!(r#"{{ "fact_{first}": true, "fact_{second}": true }}"#);
        format!(
            r#"    "action_{number}": {{ "requires": {requires}, "effects": {{ "fact_{made}": true }}, "cost": {} }}"#,
            1 + way
        )
    };
    let (facts, actions) = (facts.join(",\n"), Vec::from_iter((0..ACTIONS).map(action)).join(",\n"));
    let goal = |name, fact| format!(r#"    "{name}": {{ "wants": {{ "fact_{fact}": true }} }}"#);
    let goals = [goal("near", 20), goal("far", FACTS - 1)].join(",\n");
    format!(
        "{{\n  \"facts\": {{\n{facts}\n  }},\n  \"actions\": {{\n{actions}\n  }},\n  \"goals\": {{\n{goals}\n  }}\n}}\n"
    )
}

struct Session {
    client: Client,
    uri: String,
    version: u32,
}

impl Session {
    /// Types a space after the file's first brace.
    fn edit(&mut self) {
        self.version += 1;
        let place = json!({ "line": 0, "character": 1 });
        let changes = json!([{ "range": { "start": place, "end": place }, "text": " " }]);
        let document = json!({ "uri": self.uri, "version": self.version });
        self.client.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    fn await_findings(&mut self) {
        let (version, early) = (self.version, std::mem::take(&mut self.client.notifications));
        let mut messages = early.into_iter().chain(std::iter::from_fn(|| self.client.next()));
        let findings = messages.find(|it| it["params"]["version"] == version).expect("findings come");
        assert_eq!(findings["params"]["diagnostics"], json!([]));
    }

    /// Each request follows an edit, so nothing is cached. Its answer must have the given text.
    fn time(&mut self, method: &str, position: &Value, expected: &str) -> f64 {
        median(|| {
            self.edit();
            let params = json!({ "textDocument": { "uri": self.uri }, "position": position, "newName": "renamed" });
            let (taken, answer) = milliseconds(|| self.client.ask(method, params));
            assert!(answer["result"].to_string().contains(expected), "{answer}");
            self.await_findings();
            taken
        })
    }
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed().as_secs_f64() * 1e3, result)
}

fn median(run: impl FnMut() -> f64) -> f64 {
    let mut times = Vec::from_iter(std::iter::repeat_with(run).take(RUNS));
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

/// The position two characters into the last occurrence of a word.
fn position(text: &str, word: &str) -> Value {
    let before = &text[..text.rfind(word).expect("the archetype has it") + 2];
    json!({ "line": before.lines().count() - 1, "character": before.lines().last().map(str::len) })
}

fn main() -> std::io::Result<()> {
    let (folder, text) = (tempfile::tempdir()?, archetype());
    let path = folder.path().join("large.goap.json");
    std::fs::write(&path, &text)?;
    let validate = || Command::new(env!("CARGO_BIN_EXE_goap-cli")).arg("validate").arg(&path).output();
    assert!(validate()?.status.success());
    let baseline = median(|| milliseconds(validate).0);

    let uri = format!("file:///{}", path.to_string_lossy().trim_start_matches('/'));
    let mut session = Session { client: Client::start(folder.path()), uri, version: 1 };
    session.client.ask("initialize", json!({ "capabilities": {} }));
    let document = json!({ "uri": session.uri, "languageId": "jsonc", "version": 1, "text": text });
    session.client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    session.await_findings();

    let mut edits = |count| {
        median(|| {
            let burst = || {
                (0..count).for_each(|_| session.edit());
                session.await_findings();
            };
            milliseconds(burst).0
        })
    };
    let (fact, goal) = (position(&text, "fact_250"), position(&text, "near"));
    let rows = [
        ("goap-cli validate", baseline),
        ("edit to findings", edits(1)),
        ("100 edits to findings", edits(100)),
        ("completion", session.time("textDocument/completion", &fact, "fact_499")),
        ("hover on a fact", session.time("textDocument/hover", &fact, "Written by")),
        ("hover on a goal", session.time("textDocument/hover", &goal, "Plan from")),
        ("rename", session.time("textDocument/rename", &fact, "renamed")),
    ];
    println!("{ACTIONS} actions, {} kB, median of {RUNS}", text.len() / 1000);
    rows.iter().for_each(|(name, time)| println!("{name:<22} {time:>7.1} ms {:>5.1}x", time / baseline));
    Ok(())
}
