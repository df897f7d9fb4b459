//! Recordings of a seeded game, read back in every way.

mod graph;
mod page;
mod reading;
mod replay;
mod server;
mod skirmish;

/// Written by the first release. It must never be edited: every later one has to open it.
const VERSION_1: &[u8] = include_bytes!("../version-1.jsonl");

/// The data that a page embeds.
fn data_of(page: &str) -> serde_json::Value {
    let (_, rest) = page.split_once(r#"<script id="data" type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn shown(recording: &[u8]) -> serde_json::Value {
    data_of(&goap_inspect::Recording::read(recording).unwrap().page(""))
}
