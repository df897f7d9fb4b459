//! What a game does.

use std::mem::MaybeUninit;
use std::{fs, ptr, slice};

use goap_ffi::*;

use crate::rig::*;

#[test]
fn facts_of_every_type_come_back_as_they_are_stored() {
    let rig = Rig::new();
    for (fact, value, stored) in [
        (c"alert", goap_value_bool(2), "true"),
        (c"ammo", goap_value_int(12), "9"),
        (c"fear", goap_value_scalar(1.0), "1.0"),
        (c"at", rig.place(c"tower"), "tower"),
        (c"enemy", goap_value_object(0), "#0"),
        (c"enemy", goap_value_null(), "null"),
    ] {
        ok(rig.set(fact, value));
        assert_eq!(rig.get(fact), stored);
    }
    rig.tick(0);
    ok(rig.set(c"fear", goap_value_int(0)));
    assert_eq!(rig.get(c"fear"), "1.0", "a filter takes a write in on the next tick");
    ok(goap_tick(rig.crowd, 100_000));
    assert_eq!(rig.get(c"fear"), "0.5");
    ok(goap_set_unfiltered(rig.crowd, rig.agent, rig.fact(c"fear"), goap_value_scalar(8.0)));
    assert_eq!(rig.get(c"fear"), "8.0");
}

#[test]
fn the_game_runs_each_step_with_its_parameters_and_its_aim() {
    let rig = Rig::alerted();
    let mind = rig.mind();
    assert_eq!((mind.actor, mind.archetype, mind.kind), (77, rig.archetype, rig.action(c"go")));
    let plan = list(|actions, room, count| unsafe { goap_plan(rig.crowd, rig.agent, actions, room, count) });
    assert_eq!(plan, [rig.action(c"go_to_wall"), rig.action(c"aim")]);
    let parameter = |action, name: &std::ffi::CStr| {
        rig.show(out(|value| unsafe { goap_parameter(rig.crowd, action, name.as_ptr(), value) }))
    };
    assert_eq!([parameter(mind.action, c"post"), parameter(mind.action, c"metres")], ["\"wall\"", "2"]);
    assert_eq!(parameter(rig.action(c"go_to_tower"), c"metres"), "3.5");

    rig.succeed();
    assert_eq!(rig.tick(1), ["ActionEnded go_to_wall Succeeded", "ActionStarted aim"]);
    let aim = |fact| rig.show(out(|value| goap_aim(rig.crowd, rig.agent, rig.fact(fact), value)));
    assert_eq!([aim(c"target"), aim(c"ammo")], ["#5", "none"]);

    ok(goap_report(rig.crowd, rig.agent, mind.ticket, GoapStatus::Failed as u32));
    assert!(rig.tick(2).is_empty(), "a late report is ignored");
    ok(goap_despawn(rig.crowd, rig.agent));
    assert_eq!(rig.events(), ["ActionEnded aim Interrupted", "GoalChanged"]);
}

#[test]
fn a_frame_runs_despite_a_refused_write_and_keeps_the_events_that_do_not_fit() {
    let rig = Rig::new();
    let write = |fact, value| GoapWrite { agent: rig.agent, fact: rig.fact(fact), value, unfiltered: 0 };
    let writes = [
        write(c"enemy", goap_value_object(5)),
        write(c"fear", goap_value_scalar(f64::NAN)),
        write(c"alert", goap_value_bool(1)),
    ];
    let (mut events, mut count) = ([GoapEvent::default(); 2], MaybeUninit::uninit());
    let frame = GoapFrame {
        writes: writes.as_ptr(),
        write_count: 3,
        events: events.as_mut_ptr(),
        event_capacity: 2,
        ..empty_frame()
    };
    refused(unsafe { goap_frame(rig.crowd, Some(&frame), Some(&mut count)) }, GoapResult::NotFinite, "writes[1]");
    assert_eq!(unsafe { count.assume_init() }, 2);
    assert_eq!((events[1].r#type, events[1].actor, events[1].cost), (GoapEventType::PlanMade, 77, 3.0));
    assert_eq!(rig.events(), ["ActionStarted go_to_wall"]);
}

#[test]
fn a_batch_of_reads_marks_the_one_that_is_refused() {
    let rig = Rig::alerted();
    let reads = [0, rig.agent].map(|agent| GoapRead { agent, fact: rig.fact(c"enemy") });
    let mut values = [goap_value_null(); 2];
    refused(
        unsafe { goap_get_many(rig.crowd, reads.as_ptr(), values.as_mut_ptr(), 2) },
        GoapResult::StaleId,
        "reads[0]",
    );
    assert_eq!(values.map(|value| rig.show(value)), ["none", "#5"]);
}

#[test]
fn a_copy_a_kind_and_a_goal_can_be_turned_off() {
    let rig = Rig::alerted();
    ok(goap_disable(rig.crowd, rig.agent, rig.action(c"go_to_wall")));
    assert_eq!(rig.tick(10).last().unwrap(), "ActionStarted go_to_tower");
    ok(goap_disable_until(rig.crowd, rig.agent, rig.action(c"go"), 30_000_000));
    assert_eq!(rig.tick(20).last().unwrap(), "NoPlan Impossible");
    assert_eq!(rig.tick(30).last().unwrap(), "ActionStarted go_to_wall");
    let goal = out(|id| unsafe { goap_goal(rig.crowd, rig.archetype, c"defend".as_ptr(), id) });
    ok(goap_disable(rig.crowd, rig.agent, goal));
    assert_eq!(rig.tick(40).last().unwrap(), "GoalChanged");
    ok(goap_enable(rig.crowd, rig.agent, goal));
    assert_eq!(rig.tick(50)[0], "GoalChanged defend");
}

#[test]
fn a_squad_shares_its_facts_and_a_budget_spreads_its_decisions() {
    let rig = Rig::new();
    let squad = out(|id| goap_add_squad(rig.crowd, id));
    let mut members = vec![rig.agent];
    members.extend((0..19).map(|actor| out(|id| goap_spawn(rig.crowd, rig.archetype, actor, id))));
    for &agent in &members {
        ok(goap_set_squad(rig.crowd, agent, squad));
        ok(goap_set(rig.crowd, agent, rig.fact(c"enemy"), goap_value_object(5)));
    }
    assert_eq!(list(|all, room, count| unsafe { goap_members(rig.crowd, squad, all, room, count) }), members);
    ok(rig.set(c"alert", goap_value_bool(1)));
    ok(goap_set_budget(rig.crowd, Some(&goap_default_budget(12))));
    let busy_after = |second| {
        rig.tick(second);
        let minds = list(|minds, room, count| unsafe { goap_agents(rig.crowd, minds, room, count) });
        minds.iter().filter(|mind| mind.action != 0 && mind.squad == squad).count()
    };
    assert!(busy_after(0) < 12);
    assert!((1..=12).contains(&out(|work| goap_work_spent(rig.crowd, work))));
    ok(goap_set_budget(rig.crowd, None));
    assert_eq!(busy_after(1), 20);
    ok(goap_disband(rig.crowd, squad));
    refused(goap_set_squad(rig.crowd, rig.agent, squad), GoapResult::StaleId, "no longer");
}

#[test]
fn ids_follow_their_names_through_a_reload() {
    let rig = Rig::alerted();
    let (ammo, fear, tower, walk) = (rig.fact(c"ammo"), rig.fact(c"fear"), rig.place(c"tower"), rig.mind().action);
    let edited = SOLDIER.replace(r#""camp", "wall", "tower""#, r#""tower", "camp", "gate""#).replace("wall", "gate");
    let edited = edited.replace(r#""ammo":  "#, r#""new": { "type": "bool" }, "rounds":"#);
    let losses = out(|losses| rig.reload(&edited, losses));

    assert!(string(losses.dropped).contains("the fact \"ammo\" of \"soldier\"\n"));
    assert_eq!(unsafe { slice::from_raw_parts(losses.interrupted, losses.interrupted_count) }, [rig.agent]);
    assert_eq!(rig.events(), ["ActionEnded go_to_wall Interrupted"]);
    assert_eq!(rig.fact(c"fear"), fear);
    ok(rig.set(c"at", tower));
    assert_eq!(rig.get(c"at"), "tower");
    refused(goap_set(rig.crowd, rig.agent, ammo, goap_value_int(1)), GoapResult::StaleId, "dropped \"ammo\"");

    refused(rig.reload("{ 7", None), GoapResult::InvalidArchetype, "soldier.goap.json:1:");
    refused(rig.reload(r#"{ "name": "spy" }"#, None), GoapResult::InvalidArgument, "cannot replace");
    ok(rig.reload(SOLDIER, None));
    assert_eq!((rig.fact(c"ammo"), rig.action(c"go_to_wall")), (ammo, walk));
}

#[test]
fn another_crowd_goes_on_from_a_save() {
    let (saved, loaded) = (Rig::alerted(), Rig::new());
    let bytes = saved.save();
    let restore =
        |size, losses: Option<&mut _>| unsafe { goap_restore(loaded.crowd, bytes.as_ptr().cast(), size, losses) };
    refused(restore(bytes.len() - 1, None), GoapResult::InvalidSave, "cut short");
    assert_eq!(string(out(|losses| restore(bytes.len(), losses)).dropped), "");
    loaded.succeed();
    assert_eq!(loaded.tick(1), ["ActionEnded go_to_wall Succeeded", "ActionStarted aim"]);
}

#[test]
fn a_trace_holds_the_agents_that_stream_and_those_in_rings() {
    let (rig, folder) = (Rig::alerted(), tempfile::tempdir().unwrap());
    let (path, other) = (folder.path().join("game.jsonl"), out(|id| goap_spawn(rig.crowd, rig.archetype, 0, id)));
    unsafe {
        refused(goap_record(rig.crowd, rig.agent, ptr::null()), GoapResult::InvalidArgument, "no trace");
        refused(goap_trace_create(rig.crowd, c_path(folder.path()).as_ptr(), 0), GoapResult::Io, "cannot write");
        ok(goap_record_ring(rig.crowd, other, c"idler".as_ptr(), GoapVerbosity::Full as u32, 1 << 16));
        ok(goap_trace_create(rig.crowd, c_path(&path).as_ptr(), GoapVerbosity::Events as u32));
        ok(goap_record(rig.crowd, rig.agent, c"hero".as_ptr()));
        ok(goap_note(rig.crowd, rig.agent, c"a horn sounds".as_ptr()));
    }
    rig.succeed();
    rig.tick(1);
    ok(goap_crowd_free(rig.crowd));

    let trace = fs::read_to_string(path).unwrap();
    for wanted in ["\"hero\"", "a horn sounds", "\"action_started\"", "\"idler\""] {
        assert!(trace.contains(wanted), "{wanted} is not in {trace}");
    }
    assert!(trace.lines().last().unwrap().contains("\"end\""));
}

#[test]
fn findings_come_as_text() {
    let validate = |text| {
        let bytes = list(|buffer, room, size| unsafe { goap_validate(PATH, &file(text), 1, buffer, room, size) });
        string(bytes.as_ptr())
    };
    assert_eq!(validate("{}"), "");
    assert!(validate(SOLDIER).contains("[unused-fact]"));
}

#[test]
fn a_game_that_drains_no_events_can_have_none_kept() {
    let rig = Rig::with(SOLDIER, &GoapOptions { keep_events: 0, ..goap_default_options() });
    ok(rig.set(c"alert", goap_value_bool(1)));
    ok(rig.set(c"enemy", goap_value_object(5)));
    assert!(rig.tick(0).is_empty() && rig.mind().action != 0);
}
