use goap_core::draft::{Action, Draft, Fact, Resource, fact};
use goap_core::{Crowd, Error};

use crate::stage::{Stage, chore, plain};

pub(crate) fn attacker(tokens: u32) -> Draft {
    let draft = Draft::new("attacker")
        .fact(Fact::bool("alarm").squad())
        .fact(Fact::int("ammo").range(0, 9).initial(9).squad())
        .resource(Resource::new("token", tokens));
    let draft = chore(draft, "attack", |action, goal| {
        (action.claims("token").adds("ammo", -1), goal.when(fact("alarm").is(true)).score(2))
    });
    chore(draft, "patrol", plain)
}

fn alarmed(agents: usize) -> Stage {
    let mut stage = Stage::of(agents, attacker(2)).in_one_squad();
    stage.game.endless = vec!["do_patrol"];
    stage.run(5).set(agents - 1, "alarm", true).run(1);
    stage
}

#[test]
fn one_write_wakes_the_squad_and_the_lowest_ids_win_the_slots() {
    let stage = alarmed(4);
    assert_eq!(stage.doing(), ["do_attack", "do_attack", "do_patrol", "do_patrol"]);
    assert_eq!(stage.log(3), ["0 start do_patrol"], "a loser's action is not interrupted for nothing");
}

#[test]
fn a_freed_slot_wakes_those_who_wanted_it_and_both_spenders_pay() {
    let mut stage = alarmed(4);
    assert_eq!(stage.run(4).doing(), ["do_patrol", "do_patrol", "do_attack", "do_attack"]);
    assert_eq!([0, 1, 2, 3].map(|agent| stage.get::<i64>(agent, "ammo")), [7; 4]);
}

#[test]
fn a_slot_is_freed_on_every_way_out() {
    let ways_out: [fn(&mut Stage); 5] = [
        |stage| stage.crowd.despawn(stage.ids[0], &mut stage.game).map(drop).unwrap(),
        |stage| stage.crowd.set_squad(stage.ids[0], None, &mut stage.game).unwrap(),
        |stage| stage.game.failing = vec!["do_attack"],
        |stage| {
            let goal = stage.archetype.goal("attack").unwrap();
            stage.agent(0).disable(goal).unwrap();
        },
        |stage| {
            stage.crowd.stop(stage.ids[0], &mut stage.game).unwrap();
            stage.set(0, "attack", true);
        },
    ];
    for (way, leave) in ways_out.into_iter().enumerate() {
        let mut stage = alarmed(3);
        if way != 2 {
            stage.game.endless.push("do_attack");
        }
        leave(&mut stage);
        assert_eq!(stage.run(4).doing().last(), Some(&"do_attack"), "way {way}");
    }
}

#[test]
fn a_newcomer_takes_the_squads_facts_and_cannot_bring_a_claim_that_has_no_slot() {
    let mut stage = alarmed(2);
    let (squad, newcomer) = (stage.mind(0).squad(), stage.crowd.spawn(&stage.archetype, ()));
    stage.ids.push(newcomer);
    stage.set(2, "alarm", true).set(2, "ammo", 1_i64).run(1);
    stage.crowd.set_squad(newcomer, squad, &mut stage.game).unwrap();
    assert_eq!(stage.log(2), ["6 start do_attack", "7 interrupted do_attack"]);
    assert_eq!(stage.get::<i64>(2, "ammo"), 9);
}

#[test]
fn other_archetypes_share_facts_and_resources_by_name() {
    let mut stage = Stage::new(attacker(1)).in_one_squad();
    let medic = Draft::new("medic").resource(Resource::new("bed", 1)).resource(Resource::new("token", 1));
    let medic =
        chore(medic, "cover", |action: Action, goal| (action.claims("token"), goal.when(fact("alarm").is(true))));
    stage.ids.push(stage.crowd.spawn(&medic.fact(Fact::bool("alarm").squad()).build().unwrap(), ()));
    stage.crowd.set_squad(stage.ids[1], stage.mind(0).squad(), &mut ()).unwrap();
    assert_eq!(stage.set(0, "alarm", true).run(1).doing(), ["do_attack", "-"]);
    assert_eq!(stage.run(4).doing(), ["do_patrol", "do_cover"]);
}

#[test]
fn a_disbanded_squad_is_stale_and_its_members_go_on_alone() {
    let mut stage = alarmed(3);
    let squad = stage.mind(0).squad().unwrap();
    stage.crowd.disband(squad).unwrap();
    assert_eq!(stage.run(1).doing(), ["do_attack"; 3]);
    assert_ne!(stage.crowd.add_squad(), squad);
    assert_eq!(Crowd::set_squad(&mut stage.crowd, stage.ids[0], Some(squad), &mut ()), Err(Error::StaleId));
}
