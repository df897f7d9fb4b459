//! The inspector page: which agents fit in it, and the one file that holds its code and its data.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::Recording;
use crate::recording::{Run, Track};
use crate::tally::Counts;
use crate::timeline::Timeline;
use goap_record::format::Archetype;

/// Bytes of recording, shared by the worst agent of each run. Ten minutes of a decision per tick at 60 Hz take 22 MB.
pub(crate) const FOR_THE_WORST: usize = 96 << 20;
/// Bytes of recording, shared by all the other agents.
pub(crate) const FOR_THE_REST: usize = 24 << 20;
/// The most agents of one run that a page holds.
const AGENTS_PER_RUN: usize = 100;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Report<'a> {
    title: &'a str,
    whole: bool,
    live: Option<Live<'a>>,
    archetypes: BTreeMap<&'a str, &'a Archetype>,
    runs: Vec<RunReport<'a>>,
    /// How many more runs a simulation had.
    runs_left_out: usize,
}

/// What a page that follows a file needs besides the recording.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Live<'a> {
    /// Changes when the data does.
    pub(crate) revision: &'a str,
    /// Why the file cannot be read, or be read any further.
    pub(crate) problem: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Run"))]
struct RunReport<'a> {
    name: Option<&'a str>,
    variant: Option<&'a str>,
    population: u64,
    totals: Counts,
    /// Whether only the first part of the run is here.
    shortened: bool,
    /// Never empty. Those that flap or loop most come first.
    #[cfg_attr(test, ts(type = "[Agent, ...Agent[]]"))]
    agents: Vec<Timeline>,
}

impl Recording {
    /// The inspector, as one HTML file that needs no network.
    ///
    /// A run that is too large keeps its totals and the agents that flap or loop most, an agent that is too long keeps the
    /// details of its latest part, and the page says so.
    pub fn page(&self, title: &str) -> String {
        html(&self.data(title, None))
    }

    pub(crate) fn data(&self, title: &str, live: Option<Live<'_>>) -> String {
        let runs = self.runs.values().filter(|run| !run.tracks.is_empty());
        let sharers = runs.clone().count().max(1);
        let runs: Vec<_> = runs.map(|run| report(run, FOR_THE_WORST / sharers, FOR_THE_REST / sharers)).collect();
        let used = runs.iter().flat_map(|run| &run.agents).flat_map(Timeline::archetypes);
        let archetypes =
            used.filter_map(|id| self.archetypes.get_key_value(id)).map(|(id, it)| (id.as_str(), it)).collect();
        let runs_left_out = self.runs.values().filter(|run| run.tracks.is_empty() && run.totals.is_some()).count();
        serde_json::to_string(&Report { title, whole: self.whole, live, archetypes, runs, runs_left_out })
            .expect("a report is plain data")
    }
}

fn report(run: &Run, for_the_worst: usize, mut for_the_rest: usize) -> RunReport<'_> {
    let mut tracks: Vec<(&u64, &Track)> = run.tracks.iter().collect();
    tracks.sort_by_key(|(_, track)| Reverse(track.tally.counts.flaps + track.tally.counts.loops));
    let mut recorded = Counts::default();
    tracks.iter().for_each(|(_, track)| recorded += track.tally.counts);
    let (population, totals) = run.totals.unwrap_or((tracks.len() as u64, recorded));

    let mut agents = Vec::new();
    for (&number, track) in tracks.into_iter().take(AGENTS_PER_RUN) {
        if !agents.is_empty() {
            let Some(left) = for_the_rest.checked_sub(track.bytes()) else { break };
            for_the_rest = left;
        }
        agents.push(Timeline::new(run, number, track, for_the_worst));
    }
    let shortened = run.is_shortened() || agents.iter().any(|agent| agent.shortened);
    RunReport {
        name: run.info.name.as_deref(),
        variant: run.info.variant.as_deref(),
        population,
        totals,
        shortened,
        agents,
    }
}

/// Users' text is only ever inside the data's JSON strings, where no `<` is left to end the element.
pub(crate) fn html(data: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; connect-src 'self'; img-src data:">
<link rel="icon" href="data:,">
<title>GOAP inspector</title>
<style>{style}</style>
<body>
<noscript>The inspector needs JavaScript.</noscript>
<script id="data" type="application/json">{data}</script>
<script>{script}</script>
</html>
"#,
        style = include_str!("../assets/inspector.css"),
        script = include_str!("../assets/inspector.js"),
        data = data.replace('<', r"\u003c"),
    )
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn shown(for_the_worst: usize, for_the_rest: usize) -> Value {
        let recording = Recording::read(&include_bytes!("../tests/version-1.jsonl")[..]).unwrap();
        serde_json::to_value(report(&recording.runs[&0], for_the_worst, for_the_rest)).unwrap()
    }

    #[test]
    fn a_run_that_does_not_fit_keeps_its_totals_and_its_worst_agent() {
        let (whole, cut) = (shown(usize::MAX, usize::MAX), shown(usize::MAX, 0));
        assert_eq!(whole["agents"].as_array().unwrap().len(), 2);
        assert_eq!(cut["agents"], json!([whole["agents"][0]]));
        assert_eq!((&cut["population"], &cut["totals"]), (&whole["population"], &whole["totals"]));
    }

    #[test]
    fn an_agent_that_does_not_fit_keeps_its_actions_and_its_latest_values() {
        let [whole, cut] = [usize::MAX, 2000].map(|bytes| shown(bytes, 0)["agents"][0].take());
        let each = |list: &Value, pick: fn(&Value) -> Option<&Value>| -> Vec<Option<Value>> {
            list.as_array().unwrap().iter().map(|item| pick(item).cloned()).collect()
        };
        assert!(cut["detail_from"].as_u64() > Some(0));
        assert_eq!(each(&cut["actions"], |it| it.get("name")), each(&whole["actions"], |it| it.get("name")));
        let latest = |agent: &Value| each(&agent["facts"], |fact| fact[1]["stored"]["values"].as_array()?.last());
        assert_eq!(latest(&cut), latest(&whole));
    }
}
