use goap_core::definition::{Change, Curve, Response, Sensor, TieBreak};
use goap_core::draft::{Action, Condition, Effect, Fact, Goal, Hook, Latch, Resource, fact};
use goap_core::{Draft, Level, Value};
use goap_schema::{Kind, Report, Source, Tree};

use crate::support::{EVERYTHING, contents, read};

fn facts_in_rust() -> Draft {
    Draft::new("garde été")
        .fact(Fact::bool("armed").squad().private())
        .fact(Fact::int("ammo").range(0, 30).initial(6).clamp().sensor(Sensor::Lazy))
        .fact(Fact::scalar("health").range(0, 1).filter(0.5).precision(0.01))
        .fact(Fact::scalar("距離").filter(0.25).sensor(Sensor::Every(0.5)).triggers_replan(false))
        .fact(Fact::bool("low health"))
        .fact(Fact::enumeration("at", ["post", "armory"]).initial("armory"))
        .fact(Fact::object("target").initial(u64::MAX))
        .fact(Fact::object("aim"))
        .fact(Fact::bool("down").sensed().lag(0.2))
        .latch(Latch::new("health", "low health", 0.25, 0.4).initial(false))
}

#[test]
fn every_key_means_what_it_does_in_rust() {
    let only = |part| Condition::ALWAYS.and(part);
    let walk = |to: &str| Action::new(format!("walk_to_{to}")).kind("walk").parameter("to", to).sets("at", to);
    let shoot = Action::new("shoot")
        .requires(fact("armed").is(true))
        .requires(fact("ammo").at_least(1).and(fact("ammo").less_than(fact("距離"))))
        .requires(only(fact("at").one_of(["post"])).or(only(!only(fact("target").is(None)))))
        .requires(Condition::ALWAYS)
        .adds("ammo", -1)
        .sets("aim", fact("target"))
        .adds("health", fact("ammo"))
        .on_start(Effect::new("down", Change::Set, true))
        .cost(2)
        .per("距離", 0.1)
        .interruptible(false)
        .hook(Hook::new().reads("at").writes("距離"))
        .claims("cover");
    let attack = Goal::new("attack", only(fact("down").is(true)))
        .when(fact("target").is_not(None))
        .score(2)
        .considers("距離", Response::Range([50.0, 0.0], Curve::Power(2.0)))
        .considers("health", Response::Range([0.0, 1.0], Curve::Logistic { steepness: 10.0, midpoint: 0.5 }))
        .considers("armed", Response::Range([0.0, 1.0], Curve::Linear))
        .considers("ammo", Response::Points(vec![[0.0, 0.0], [5.0, 1.0]]));
    let draft = facts_in_rust()
        .resource(Resource::new("cover", 2))
        .resource(Resource::new("token", 1))
        .action(walk("post").parameter("length", 3).cost(3))
        .action(walk("armory").parameter("length", 4.5).cost(4.5))
        .action(shoot)
        .goal(attack.priority(-1).level(Level::Urgent).private())
        .goal(Goal::new("rest", only(fact("low health").is(false))).score(0.5))
        .settings(|it| {
            (it.momentum_bonus, it.min_commit_time, it.retry_delay) = (0.2, 0.5, 2.0);
            (it.tie_break, it.max_plan_depth, it.max_expansions) = (TieBreak::Cost, 12, 5000);
        });
    assert_eq!(contents(&read(EVERYTHING).unwrap()), contents(&draft.check().unwrap()));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 =
        |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{EVERYTHING}").encode_utf16().flat_map(to_bytes).collect();
    let saved: [Vec<u8>; 9] = [
        format!("\u{feff}{EVERYTHING}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        EVERYTHING.replace('\n', " // a note\r\n").into(),
        EVERYTHING.replace('\n', " // a note\r").into(),
        EVERYTHING.replace("\n  }", ", /* more */\n  }").into(),
        EVERYTHING
            .replace(": 6,", ": 6.0,")
            .replace(": 30,", ": 3e1,")
            .replace(": -1", ": -1.0")
            .replace(": 12", ": 12E0")
            .into(),
        EVERYTHING.replace("551615", "551615.0").replace(": 1,", ": 1.0,").replace(": 3 ", ": 3.0 ").into(),
        EVERYTHING.replace('é', "\\u00e9").replacen("距", "\\u8ddd", 1).into(),
    ];
    let clean = contents(&read(EVERYTHING).unwrap());
    for (index, bytes) in saved.into_iter().enumerate() {
        assert_eq!(contents(&read(bytes).unwrap()), clean, "variant {index}");
    }
}

#[test]
fn the_default_name_is_the_files() {
    assert_eq!(read("{}").unwrap().name(), "main");
}

#[test]
fn conditions_and_values_from_outside_are_checked_in_their_place() {
    let (definition, mut report) = (read(EVERYTHING).unwrap(), Report::new());
    let text = r#"[{"ammo": {">": 2}}, {"$any": [{"amo": 1}], "at": "pots"}, "at", "armory", "6", "zzz"]"#;
    let tree = Tree::parse(Source::new("other.json", text), &mut report).unwrap();
    let item = |position| tree.root().item(position).unwrap();

    assert!(report.condition(item(0), &definition).unwrap().holds_for(&|_| Value::Int(3)));
    assert!(report.condition(item(1), &definition).is_none());
    let at = report.fact(item(2), &definition).unwrap();
    assert_eq!(report.value(item(3), at), Some(Value::Enum(1)));
    assert_eq!(report.value(item(4), &definition.facts()[1]), None);
    assert!(report.fact(item(5), &definition).is_none());

    let mut problems = report.into_problems();
    let far_from_any = problems.pop().unwrap().help.unwrap();
    assert!(far_from_any.starts_with("use one of the archetype's facts: ") && far_from_any.contains(r#""ammo""#));
    let said: Vec<_> = problems.iter().map(|it| (it.kind, it.span.text(), it.help.as_deref().unwrap())).collect();
    let expected = [
        (Kind::UnknownFact, r#""amo""#, r#"did you mean "ammo"?"#),
        (Kind::TypeMismatch, r#""pots""#, r#"did you mean "post"?"#),
        (Kind::TypeMismatch, r#""6""#, "remove the quotes: write 6"),
    ];
    assert_eq!(said, expected);
}

#[test]
fn private_false_differs_from_no_key() {
    let file = r#"{ "facts": { "a": { "type": "bool", "private": false }, "b": { "type": "bool" } } }"#;
    assert_eq!(
        read(file).unwrap().to_draft().facts,
        [Fact::bool("a").public(), Fact::bool("b")].map(|it| it.initial(false))
    );
}
