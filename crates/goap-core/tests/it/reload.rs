use goap_core::draft::{Action, Draft, Fact, Goal, Latch, fact};
use goap_core::{Agent, Losses, Planner};

use crate::stage::{Stage, TICK};

pub(crate) fn smith() -> Draft {
    Draft::new("smith")
        .fact(Fact::scalar("heat").filter(0.5))
        .fact(Fact::enumeration("at", ["home", "mine", "forge"]).initial("forge"))
        .fact(Fact::int("ore").range(0, 9).initial(7))
        .fact(Fact::bool("forged"))
        .action(Action::new("forge").requires(fact("ore").at_least(1)).sets("forged", true))
        .action(Action::new("nap"))
        .goal(Goal::new("work", fact("forged").is(true)))
}

/// The smith with everything reordered, and some of it added or removed.
pub(crate) fn patched_smith() -> Draft {
    let mut draft = smith().fact(Fact::bool("hot")).latch(Latch::new("heat", "hot", 60.0, 40.0));
    draft.facts[1] = Fact::enumeration("at", ["inn", "forge", "home"]);
    draft.facts[2] = Fact::int("ore").range(0, 5);
    draft.facts.reverse();
    draft.actions[1] = Action::new("whistle");
    draft.actions.reverse();
    draft
}

pub(crate) fn dropped(losses: &Losses) -> Vec<String> {
    losses.dropped.iter().map(ToString::to_string).collect()
}

fn reload(stage: &mut Stage, draft: &Draft) -> Losses {
    let new = draft.build().unwrap();
    stage.crowd.reload(&std::mem::replace(&mut stage.archetype, new.clone()), &new, &mut stage.game)
}

#[test]
fn facts_filters_and_the_running_action_carry_over_by_name() {
    let mut stage = Stage::new(smith());
    let losses = reload(stage.set(0, "heat", 80.0).run(2), &patched_smith());
    assert_eq!(dropped(&losses), [r#"a value of the fact "ore" of "smith""#, r#"the action "nap" of "smith""#]);
    assert_eq!((stage.get(0, "ore"), stage.get(0, "hot")), (5_i64, true));
    assert_eq!(stage.set(0, "heat", 0.0).run(1).get::<f64>(0, "heat"), 40.0);
    assert_eq!(stage.run(1).log(0), ["0 start forge", "3 succeeded forge"]);
}

#[test]
fn handles_and_choices_outlive_a_reload() {
    let old = smith().build().unwrap();
    let (mut agent, at) = (Agent::new(&old), old.fact("at").unwrap());
    let [home, mine, forge] = ["home", "mine", "forge"].map(|name| old.choice(at, name).unwrap());
    agent.tick(TICK, &mut Planner::new(), &mut ());
    assert!(agent.reload(&patched_smith().build().unwrap(), &mut ()).interrupted.is_empty());

    assert_eq!(agent.get(at), Some(forge));
    assert!(agent.set(at, mine).is_err());
    agent.set(at, home).unwrap();
    assert_eq!(agent.get(at), Some(home));
}

#[test]
fn an_action_that_no_longer_fits_is_exited() {
    let misfits: [fn(Action) -> Action; 3] = [
        |action| action.requires(fact("ore").at_least(8)),
        |action| action.parameter("anvil", 2),
        |_| Action::new("cast").sets("forged", true),
    ];
    for misfit in misfits {
        let (mut stage, mut draft) = (Stage::new(smith()), smith());
        draft.actions[0] = misfit(draft.actions[0].clone());
        assert_eq!(reload(stage.run(1), &draft).interrupted, stage.ids);
        assert_eq!(stage.log(0), ["0 start forge", "1 interrupted forge"]);
    }
}

#[test]
fn a_resource_that_shrinks_leaves_its_slots_to_the_lowest_ids() {
    let mut stage = Stage::of(3, crate::squads::attacker(3)).in_one_squad();
    let losses = reload(stage.set(0, "alarm", true).run(1), &crate::squads::attacker(1));
    assert_eq!(losses.interrupted, stage.ids[1..]);
    assert_eq!(stage.run(1).doing(), ["do_attack", "do_patrol", "do_patrol"]);
}

#[test]
fn losses_print_as_one_line() {
    let mut stage = Stage::of(2, smith());
    assert_eq!(reload(stage.run(1), &smith()).to_string(), "lost nothing");
    let mut idler = smith();
    idler.actions.remove(0);
    let line = reload(&mut stage, &idler).to_string();
    assert_eq!(line, r#"lost the action "forge" of "smith", the running actions of 2 agents"#);
}
