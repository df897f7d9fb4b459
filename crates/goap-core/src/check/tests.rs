//! What only a draft built in Rust can show. goap-schema's tests reach the rest through files.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::Value;
use crate::definition::{Change, Operand};
use crate::draft::{Action, Condition, Draft, Effect, Fact, Goal, Latch, fact};

fn base() -> Draft {
    Draft::new("test").fact(Fact::bool("armed")).fact(Fact::int("ammo"))
}

fn problems(draft: &Draft) -> String {
    draft.check().unwrap_err().to_string()
}

#[test]
fn each_problem_says_where_it_is() {
    let loop_of_nots = (0..200).fold(Condition::ALWAYS, |inner, _| !inner);
    let early_and_late = Action::new("a").on_start(Effect::new("ammo", Change::Add, 1)).sets("ammo", 0);
    for (draft, start) in [
        (base().fact(Fact::int("armed")), "facts[2]: \"armed\" appears twice"),
        (base().fact(Fact::bool("")), "facts[2].name: a name cannot be empty"),
        (base().fact(Fact::scalar("s").range(0, f64::INFINITY)), "facts[2].max: max must be a finite number"),
        (base().fact(Fact::scalar("s").initial(f64::NAN)), "facts[2].initial: NaN is not a value"),
        (base().latch(Latch::new("ammo", "armed", f64::NAN, 1.0)), "latches[0].enter: enter must be a finite"),
        (base().action(Action::new("a").cost(f64::NAN)), "actions[0].cost: cost must be a finite"),
        (base().action(Action::new("a").sets("ammo", 1).sets("ammo", 2)), "actions[0].effects[1]: \"ammo\" appears"),
        (base().action(early_and_late), "actions[0].on_start[0]: \"ammo\" can be in both"),
        (base().goal(Goal::new("g", !fact("amo").is(1))), "goals[0].wants[0].fact: no fact is named"),
        (base().goal(Goal::new("g", loop_of_nots)), "goals[0].wants[0][0]"),
    ] {
        let said = problems(&draft);
        assert!(said.starts_with(start) && said.lines().count() == 1, "{said}");
    }
}

#[test]
fn a_latchs_output_starts_as_the_latch_says_then_the_fact_then_the_source() {
    for (of_latch, of_output, of_source, expected) in [
        (Some(false), Some(true), Some(0), false),
        (None, Some(false), Some(0), false),
        (None, None, Some(0), true),
        (None, None, Some(3), false),
        (None, None, None, false),
    ] {
        let mut draft = base().latch(Latch::new("ammo", "armed", 2.0, 4.0));
        draft.latches[0].initial = of_latch;
        (draft.facts[0].initial, draft.facts[1].initial) = (of_output.map(Into::into), of_source.map(Into::into));
        assert_eq!(draft.check().unwrap().facts()[0].initial, Value::Bool(expected));
    }
}

#[test]
fn long_enums_are_checked_like_short_ones() {
    for length in [3, 300] {
        let values: Vec<_> = (0..length).map(|index| format!("room{index}")).collect();
        let draft = Draft::new("test")
            .fact(Fact::enumeration("at", &values))
            .fact(Fact::enumeration("home", &values))
            .fact(Fact::enumeration("other", &values[1..]))
            .action(Action::new("a").sets("at", "room2").sets("home", fact("at")));
        assert_eq!(draft.check().unwrap().actions()[0].effects[0].operand, Operand::Value(Value::Enum(2)));
        let mistaken = draft.action(Action::new("b").sets("at", "roof").sets("home", fact("other")));
        assert_eq!(problems(&mistaken).lines().count(), 2);
    }
}

#[test]
fn enums_that_list_the_same_values_in_another_order_compare_and_copy_by_name() {
    let draft = Draft::new("test")
        .fact(Fact::enumeration("at", ["hall", "yard"]))
        .fact(Fact::enumeration("home", ["yard", "hall"]))
        .action(Action::new("go").requires(fact("at").is_not(fact("home"))).sets("at", fact("home")));
    let definition = draft.check().unwrap();
    let (mut state, go) = (crate::State::new(&definition), definition.action("go").unwrap());
    assert_eq!([state.apply(go).is_some(), state.apply(go).is_some()], [true, false]);
    assert_eq!(format!("{state:?}"), r#"{"at": Text("yard"), "home": Text("yard")}"#);
    assert_eq!(definition.to_draft().check().unwrap().action("go"), Ok(go));
}
