use goap_core::draft::{Action, Draft, Fact, FactType, Goal, Latch, fact};
use goap_replication::{Error, Fingerprint, Mirror};

use crate::rig::{Rig, guard};

type Edit = (&'static str, fn(&mut Draft));

fn fingerprint(edit: fn(&mut Draft)) -> Fingerprint {
    let mut draft = guard();
    edit(&mut draft);
    Fingerprint::of(&draft.check().unwrap())
}

fn fact_named<'a>(draft: &'a mut Draft, name: &str) -> &'a mut Fact {
    draft.facts.iter_mut().find(|fact| fact.name == name).unwrap()
}

#[test]
fn it_covers_all_that_gives_the_bytes_their_meaning() {
    let edits: &[Edit] = &[
        ("nothing", |_| {}),
        ("the name", |it| it.name.push('s')),
        ("a new fact", |it| it.facts.push(Fact::bool("awake"))),
        ("a fact's name", |it| fact_named(it, "score").name.push('s')),
        ("a fact's type", |it| fact_named(it, "target").kind = FactType::Bool),
        ("the order of facts", |it| it.facts.swap(1, 2)),
        ("a least value", |it| fact_named(it, "ammo").min = Some(-1.0)),
        ("a greatest value", |it| fact_named(it, "health").max = Some(9.0)),
        ("a precision", |it| fact_named(it, "health").precision = Some(0.5)),
        ("no precision", |it| fact_named(it, "health").precision = None),
        ("the order of values", |it| *fact_named(it, "at") = Fact::enumeration("at", ["post", "gate", "armory"])),
        ("a fact made private", |it| fact_named(it, "armed").private = true),
        ("a goal's name", |it| it.goals[1].name.push('s')),
        ("the order of goals", |it| it.goals.swap(1, 2)),
        ("a goal made public", |it| it.goals[0].private = false),
        ("a new action", |it| it.actions.push(Action::new("whistle"))),
        ("the order of actions", |it| it.actions.swap(0, 1)),
        ("an action's kind", |it| it.actions[0].kind = Some("run".into())),
        ("a parameter's column", |it| it.actions[0].parameters[0].0.push('s')),
        ("a parameter's text", |it| it.actions[0].parameters[0].1 = "3".into()),
        ("a whole parameter", |it| it.actions[0].parameters[0].1 = 3.into()),
        ("a real parameter", |it| it.actions[0].parameters[0].1 = 3.5.into()),
    ];
    let mut seen = std::collections::BTreeMap::new();
    for &(what, edit) in edits {
        assert_eq!(seen.insert(fingerprint(edit), what), None, "{what}");
    }
}

#[test]
fn it_ignores_secrets_and_tuning() {
    let edits: &[Edit] = &[
        ("a private fact", |it| it.facts.insert(0, Fact::int("bribes").private())),
        ("a private goal", |it| it.goals.insert(0, Goal::new("desert", fact("armed").is(false)).private())),
        ("no latch", |it| it.latches.clear()),
        ("a latch on a private fact", |it| it.latches.push(Latch::new("ammo", "traitor", 1.0, 2.0))),
        ("an initial value", |it| fact_named(it, "ammo").initial = Some(4.into())),
        ("a filter", |it| fact_named(it, "health").filter = Some(0.5)),
        ("a bound of -0", |it| fact_named(it, "health").min = Some(-0.0)),
        ("a cost", |it| it.actions[0].cost = 9.0),
        ("effects", |it| it.actions[0].effects.clear()),
        ("a score", |it| it.goals[1].score = 9.0),
        ("a setting", |it| it.settings.momentum_bonus = 0.5),
    ];
    for &(what, edit) in edits {
        assert_eq!(fingerprint(edit), fingerprint(|_| {}), "{what}");
    }
}

/// What a mirror with another archetype says to the server's.
fn refusal(on_server: &Draft, on_client: &Draft) -> Error {
    let mut mirror = Mirror::new(&[&on_client.check().unwrap()]);
    let error = mirror.receive(Default::default(), &Rig::new(on_server, 1).snapshot()[0]).unwrap_err();
    assert_eq!((mirror.agents().count(), mirror.acknowledgement()), (0, None));
    error
}

#[test]
fn a_different_archetype_is_refused_by_name() {
    let edited = guard().fact(Fact::bool("awake"));
    let [server, mirror] = [guard(), edited.clone()].map(|draft| Fingerprint::of(&draft.check().unwrap()));
    let message = format!(
        "the archetype \"guard\" has the fingerprint {server} on the server and {mirror} here: \
         their public facts, public goals or actions differ"
    );
    assert_eq!(refusal(&guard(), &edited).to_string(), message);
}

#[test]
fn an_unknown_archetype_is_refused_by_name_without_escape_codes() {
    let message = refusal(&Draft::new("wolf\x1b[2J"), &guard()).to_string();
    assert_eq!(message, r#"the server has an archetype "wolf\u{1b}[2J" that the mirror was not given"#);
}

#[test]
fn a_long_name_is_cut_between_characters() {
    let long = Draft::new("狼".repeat(1000));
    assert!(
        matches!(refusal(&long, &guard()), Error::UnknownArchetype { archetype, .. } if archetype == "狼".repeat(13))
    );
    assert!(matches!(refusal(&long, &long.clone().fact(Fact::bool("fed"))), Error::Mismatch { .. }));
}
