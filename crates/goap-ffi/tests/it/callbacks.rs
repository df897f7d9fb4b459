//! Hooks and sensors.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::{ptr, slice, thread};

use goap_ffi::*;

use crate::rig::*;

const FORAGER: &str = r#"{
  "facts": {
    "hunger": { "type": "scalar", "sensor": { "every": 1 } },
    "night": { "type": "bool", "sensor": "shared" },
    "bush": { "type": "object" }
  },
  "actions": { "walk": { "hook": { "reads": ["hunger"], "writes": ["bush"] } } },
  "goals": { "eat": { "when": { "night": true }, "wants": { "bush": { "!=": null } } } }
}"#;

/// What the game answers, and what it was asked.
struct Meadow {
    crowd: Cell<*mut GoapCrowd>,
    hunger: GoapValue,
    bush: GoapValue,
    cost: f64,
    heard: RefCell<Vec<String>>,
    calls_back: RefCell<Vec<GoapResult>>,
}

unsafe extern "C" fn ask(user: *mut c_void, question: *const GoapQuestion) -> f64 {
    let (meadow, question) = unsafe { (&*user.cast::<Meadow>(), &*question) };
    let hunger = unsafe { slice::from_raw_parts(question.reads, question.read_count)[0].value.data.scalar };
    meadow.heard.borrow_mut().push(format!("{} asks with {hunger}", question.actor));
    unsafe { slice::from_raw_parts_mut(question.writes, question.write_count)[0].value = meadow.bush };

    let (crowd, handle) = (meadow.crowd.get(), meadow.crowd.get().addr());
    *meadow.calls_back.borrow_mut() = vec![
        goap_name(crowd, question.action, Some(&mut MaybeUninit::uninit())),
        goap_tick(crowd, 0),
        goap_despawn(crowd, question.agent),
        goap_crowd_free(crowd),
        thread::spawn(move || goap_tick(ptr::without_provenance_mut(handle), 0)).join().unwrap(),
    ];
    meadow.cost
}

unsafe extern "C" fn sense(user: *mut c_void, sensing: *const GoapSensing, value: *mut GoapValue) {
    let (meadow, sensing) = unsafe { (&*user.cast::<Meadow>(), &*sensing) };
    let name = string(out(|name| goap_name(meadow.crowd.get(), sensing.fact, name)));
    unsafe { *value = if sensing.agent == 0 { goap_value_bool(1) } else { meadow.hunger } };
    meadow.heard.borrow_mut().push(format!("{} senses {name}", sensing.actor));
}

/// The events of the first tick, and the game after it.
fn play(hunger: GoapValue, bush: GoapValue, cost: f64) -> (Vec<String>, Meadow) {
    let (crowd, heard, calls_back) = (Cell::new(ptr::null_mut()), RefCell::default(), RefCell::default());
    let meadow = Meadow { crowd, hunger, bush, cost, heard, calls_back };
    let game = GoapGame { user: ptr::from_ref(&meadow).cast_mut().cast(), ask: Some(ask), sense: Some(sense) };
    let rig = Rig::with(FORAGER, &GoapOptions { game, ..goap_default_options() });
    meadow.crowd.set(rig.crowd);
    let mut events = rig.tick(0);
    events.push(rig.show(out(|value| goap_aim(rig.crowd, rig.agent, rig.fact(c"bush"), value))));
    drop(rig);
    (events, meadow)
}

#[test]
fn sensors_and_hooks_are_asked_and_their_answers_are_planned_with() {
    let (events, meadow) = play(goap_value_scalar(0.75), goap_value_object(8), 2.0);
    assert_eq!(*meadow.heard.borrow(), ["0 senses night", "77 senses hunger", "77 asks with 0.75"]);
    assert_eq!(events[2..], ["ActionStarted walk", "#8"]);
}

#[test]
fn a_callback_may_look_names_up_and_no_more() {
    let (_, meadow) = play(goap_value_scalar(0.0), goap_value_object(8), 0.0);
    let busy = GoapResult::Busy;
    assert_eq!(*meadow.calls_back.borrow(), [GoapResult::Ok, busy, busy, busy, busy]);
}

#[test]
fn bad_answers_become_events() {
    let (hunger, bush) = (goap_value_scalar(0.0), goap_value_object(8));
    for (hunger, bush, cost, first_event) in [
        (hunger, bush, f64::INFINITY, "NoPlan Impossible"),
        (hunger, bush, -1.0, "BadCost walk"),
        (hunger, goap_value_int(8), 0.0, "BadReading walk bush WrongType"),
        (goap_value_scalar(f64::NAN), bush, 0.0, "BadReading hunger NotFinite"),
        (GoapValue { r#type: 99, ..hunger }, bush, 0.0, "BadReading hunger InvalidArgument"),
    ] {
        assert_eq!(play(hunger, bush, cost).0[0], first_event);
    }
}
