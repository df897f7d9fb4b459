//! What a game gets wrong.

use std::mem::MaybeUninit;
use std::ptr::{self, null, null_mut};

use goap_ffi::GoapResult::*;
use goap_ffi::*;

use crate::rig::*;

#[test]
fn null_pointers_are_named() {
    let rig = Rig::new();
    let (crowd, archetype, agent, id) = (rig.crowd, rig.archetype, rig.agent, &mut MaybeUninit::uninit());
    unsafe {
        refused(goap_tick(null_mut(), 0), NullPointer, "`crowd`");
        refused(goap_crowd_new(None, None), NullPointer, "`crowd`");
        refused(goap_spawn(crowd, archetype, 0, None), NullPointer, "`agent`");
        refused(goap_load(crowd, null(), null(), 0, Some(id)), NullPointer, "`path`");
        refused(goap_load(crowd, PATH, null(), 1, Some(id)), NullPointer, "`files`");
        refused(goap_load(crowd, PATH, &GoapFile { bytes: null(), ..file("{}") }, 1, Some(id)), NullPointer, "bytes");
        refused(goap_fact(crowd, archetype, null(), 0, Some(id)), NullPointer, "`name`");
        refused(goap_get(crowd, agent, rig.fact(c"ammo"), None), NullPointer, "`value`");
        refused(goap_set_many(crowd, null(), 1), NullPointer, "`writes`");
        refused(goap_frame(crowd, None, None), NullPointer, "`frame`");
        refused(goap_restore(crowd, null(), 1, None), NullPointer, "`bytes`");
        ok(goap_set_many(crowd, null(), 0));
    }
    ok(goap_crowd_free(null_mut()));
    assert_eq!(list(|minds, room, count| unsafe { goap_agents(crowd, minds, room, count) }).len(), 1);
}

#[test]
fn stale_handles_are_caught() {
    let rig = Rig::new();
    ok(goap_despawn(rig.crowd, rig.agent));
    out(|id| goap_spawn(rig.crowd, rig.archetype, 0, id));
    refused(rig.set(c"ammo", goap_value_int(1)), StaleId, "no longer exists");
    refused(goap_stop(rig.crowd, u64::MAX), StaleId, "no longer exists");
    ok(goap_crowd_free(rig.crowd));
    let _next = Rig::new();
    refused(goap_tick(rig.crowd, 0), StaleId, "freed");
    refused(goap_crowd_free(rig.crowd), StaleId, "freed");
    refused(goap_tick(ptr::without_provenance_mut(usize::MAX), 0), StaleId, "never made");
}

#[test]
fn foreign_ids_are_caught() {
    let (rig, other) = (Rig::new(), Rig::new());
    let set = |agent, fact| goap_set(rig.crowd, agent, fact, goap_value_int(1));
    refused(set(rig.agent, other.fact(c"ammo")), ForeignHandle, "in this crowd");
    refused(set(rig.agent, 0), ForeignHandle, "in this crowd");
    refused(set(rig.agent, rig.action(c"aim")), ForeignHandle, "\"aim\" in \"soldier\" is not a fact");
    refused(goap_disable(rig.crowd, rig.agent, rig.fact(c"ammo")), ForeignHandle, "not an action or a goal");

    let child = GoapFile { path: c"spy.goap.json".as_ptr(), ..file(r#"{ "extends": "soldier.goap.json" }"#) };
    let spy = out(|id| unsafe { goap_load(rig.crowd, child.path, [child, file(SOLDIER)].as_ptr(), 2, id) });
    refused(set(out(|id| goap_spawn(rig.crowd, spy, 0, id)), rig.fact(c"ammo")), ForeignHandle, "of \"spy\"");
}

#[test]
fn values_of_the_wrong_type_change_nothing() {
    let rig = Rig::new();
    let before = rig.save();
    let typed = |r#type| GoapValue { r#type, ..goap_value_int(1) };
    for (fact, value, code, words) in [
        (c"ammo", goap_value_scalar(1.0), WrongType, "int"),
        (c"alert", goap_value_int(1), WrongType, "bool"),
        (c"ammo", rig.place(c"wall"), WrongType, "int"),
        (c"at", goap_value_enum(1), ForeignHandle, "a choice"),
        (c"enemy", typed(GoapType::None as u32), WrongType, "object"),
        (c"at", typed(GoapType::Text as u32), WrongType, "enum"),
        (c"ammo", typed(99), InvalidArgument, "99 is not a GoapType"),
        (c"fear", goap_value_scalar(f64::INFINITY), NotFinite, "infinity"),
    ] {
        refused(rig.set(fact, value), code, words);
    }
    refused(goap_report(rig.crowd, rig.agent, 0, 3), InvalidArgument, "3 is not a GoapStatus");
    assert_eq!(rig.save(), before);
}

#[test]
fn bad_names_and_files_say_what_is_wrong() {
    let (rig, id) = (Rig::new(), &mut MaybeUninit::uninit());
    unsafe {
        refused(goap_fact(rig.crowd, rig.archetype, c"\xff".as_ptr(), 0, Some(id)), BadUtf8, "`name`");
        refused(goap_fact(rig.crowd, rig.archetype, c"amo".as_ptr(), 0, Some(id)), UnknownName, "\"amo\"");
        refused(
            goap_fact(rig.crowd, rig.archetype, c"ammo".as_ptr(), GoapType::Bool as u32, Some(id)),
            WrongType,
            "int",
        );
        refused(goap_load(rig.crowd, c"nowhere.goap.json".as_ptr(), null(), 0, Some(id)), Io, "nowhere.goap.json");
        refused(goap_load(rig.crowd, PATH, &file(r#"{ "name": 7 }"#), 1, Some(id)), InvalidArchetype, ":1:11: error[");
        refused(goap_load(rig.crowd, PATH, &file(SOLDIER), 1, Some(id)), InvalidArgument, "loaded already");
    }
}

#[test]
fn a_buffer_that_is_too_small_is_left_alone_and_told_the_size() {
    let (rig, mut bytes, mut size) = (Rig::alerted(), [0_u8; 8], MaybeUninit::uninit());
    refused(unsafe { goap_save(rig.crowd, bytes.as_mut_ptr().cast(), 8, Some(&mut size)) }, BufferTooSmall, "holds 8");
    assert_eq!((bytes, unsafe { size.assume_init() }), ([0; 8], rig.save().len()));
    refused(unsafe { goap_restore(rig.crowd, bytes.as_ptr().cast(), usize::MAX, None) }, InvalidArgument, "array");
}

#[test]
fn options_must_start_from_the_defaults() {
    let (defaults, mut crowd) = (goap_default_options(), MaybeUninit::uninit());
    for (options, words) in [
        (GoapOptions { cookie: 0, ..defaults }, "goap_default_options"),
        (GoapOptions { reserved: [1; 8], ..defaults }, "reserved"),
        (GoapOptions { agents: u32::MAX, ..defaults }, "`options.agents`"),
    ] {
        refused(unsafe { goap_crowd_new(Some(&options), Some(&mut crowd)) }, InvalidArgument, words);
        assert!(unsafe { crowd.assume_init() }.is_null());
    }
}
