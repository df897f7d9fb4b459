use goap_inspect::Recording;
use goap_record::Verbosity;
use serde_json::{Value, json};

use crate::skirmish::{DUEL, Skirmish};
use crate::{VERSION_1, data_of, shown};

fn agent(skirmish: Skirmish) -> Value {
    shown(&skirmish.record())["runs"][0]["agents"][0].take()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// The facts, the goal and the action once a tick is over.
fn on_tick(agent: &Value, tick: &Value) -> Value {
    let frame = items(&agent["ticks"]).iter().position(|it| it == tick).map(|it| it as u64);
    let value = |series: &Value| {
        series["values"][items(&series["frames"]).iter().rposition(|it| it.as_u64() <= frame).unwrap()].clone()
    };
    let is_open =
        |span: &&Value| span["from"].as_u64() <= frame && (span["to"].is_null() || span["to"].as_u64() > frame);
    let open = |spans: &str| items(&agent[spans]).iter().find(is_open).map(|span| &span["name"]);
    let facts = items(&agent["facts"]).iter().map(|fact| json!([fact[0], value(&fact[1]["stored"])]));
    json!([facts.collect::<Value>(), open("goals"), open("actions")])
}

#[test]
fn a_ring_that_has_wrapped_shows_the_right_values_from_its_first_tick() {
    let whole = agent(DUEL);
    for ring in (3_000..30_000).step_by(2_300) {
        let wrapped = agent(Skirmish { ring, ..DUEL });
        assert_eq!(wrapped["joined_late"], true);
        for tick in items(&wrapped["ticks"]) {
            assert_eq!(on_tick(&wrapped, tick), on_tick(&whole, tick), "a ring of {ring}, tick {tick}");
        }
    }
}

#[test]
fn a_lower_verbosity_shows_the_same_decisions_and_actions() {
    let [full, decisions, events] = [Verbosity::Full, Verbosity::Decisions, Verbosity::Events]
        .map(|verbosity| agent(Skirmish { verbosity, ..DUEL }));
    assert_eq!(decisions["decisions"]["values"], full["decisions"]["values"]);
    assert_eq!((&events["counts"], &events["detail_from"]), (&full["counts"], &Value::Null));
    assert_eq!(items(&events["times"]).last(), items(&full["times"]).last());
}

#[test]
fn agents_come_by_flaps_and_a_crowd_keeps_its_totals() {
    let run =
        shown(&Skirmish { agents: 120, ticks: 30, verbosity: Verbosity::Events, ..DUEL }.record())["runs"][0].take();
    let flaps = Vec::from_iter(items(&run["agents"]).iter().map(|agent| agent["counts"]["flaps"].as_u64().unwrap()));
    assert_eq!((flaps.len(), &run["population"]), (100, &json!(120)));
    assert!(flaps[0] > 0 && flaps.is_sorted_by(|a, b| a >= b));
}

#[test]
fn a_filtered_fact_shows_what_the_game_wrote_beside_each_step_of_its_filter() {
    let scenario = r#"{ "duration": 0.5, "initial": { "health": 8 }, "events": [{ "at": 0.2, "set": { "health": 0 } }],
        "archetype": { "facts": { "health": { "type": "scalar", "filter": { "alpha": 0.5 } } } } }"#;
    let report = goap_sim::Scenario::load_str("hit.scenario.json", scenario).unwrap().run();
    let page = data_of(&Recording::of_simulation(&report, goap_sim::Simulator::new()).page(""));
    let expected = json!({
        "stored": { "frames": [0, 2, 3, 4], "values": [8.0, 4.0, 2.0, 1.0] },
        "raw": { "frames": [2], "values": [0.0] },
    });
    assert_eq!(page["runs"][0]["agents"][0]["facts"][0][1], expected);
}

#[test]
fn a_large_handle_is_not_rounded() {
    assert!(agent(DUEL)["facts"].to_string().contains(r#""18446744073709551615""#));
}

#[test]
fn no_text_can_leave_the_data() {
    let title = "</script><!--<script><b>";
    let page = Recording::read(VERSION_1).unwrap().page(title);
    assert_eq!(data_of(&page)["title"], title);
    assert_eq!((page.matches("</script").count(), page.matches("<!--").count()), (2, 0));
}
