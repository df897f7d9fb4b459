//! A crowd with one agent, and short ways to call it.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::ptr;

use goap_ffi::*;

pub(crate) const SOLDIER: &str = include_str!("soldier.goap.json");
pub(crate) const PATH: *const c_char = c"soldier.goap.json".as_ptr();

pub(crate) struct Rig {
    pub(crate) crowd: *mut GoapCrowd,
    pub(crate) archetype: GoapArchetype,
    pub(crate) agent: GoapAgent,
}

#[track_caller]
pub(crate) fn ok(result: GoapResult) {
    assert_eq!(result, GoapResult::Ok, "{}", last_error());
}

/// The call gave this code, and a text with these words in it.
#[track_caller]
pub(crate) fn refused(result: GoapResult, code: GoapResult, words: &str) {
    assert_eq!(result, code, "{}", last_error());
    assert!(last_error().contains(words), "{}", last_error());
}

/// What a call that succeeds puts in its last argument.
#[track_caller]
pub(crate) fn out<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> GoapResult) -> T {
    let mut value = MaybeUninit::uninit();
    ok(call(Some(&mut value)));
    unsafe { value.assume_init() }
}

/// What a call that succeeds puts in a buffer.
#[track_caller]
pub(crate) fn list<T: Clone + Default>(
    call: impl FnOnce(*mut T, usize, Option<&mut MaybeUninit<usize>>) -> GoapResult,
) -> Vec<T> {
    let mut items = vec![T::default(); 4096];
    let count = out(|count| call(items.as_mut_ptr(), items.len(), count));
    items[..count].to_vec()
}

pub(crate) fn string(text: *const c_char) -> String {
    unsafe { CStr::from_ptr(text) }.to_str().unwrap().to_owned()
}

fn last_error() -> String {
    string(goap_last_error())
}

pub(crate) fn file(text: &str) -> GoapFile {
    GoapFile { path: PATH, bytes: text.as_ptr().cast(), size: text.len() }
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::with(SOLDIER, &goap_default_options())
    }

    pub(crate) fn with(text: &str, options: &GoapOptions) -> Self {
        let crowd = out(|crowd| unsafe { goap_crowd_new(Some(options), crowd) });
        let archetype = out(|id| unsafe { goap_load(crowd, PATH, &file(text), 1, id) });
        Self { crowd, archetype, agent: out(|id| goap_spawn(crowd, archetype, 77, id)) }
    }

    /// A soldier who has seen enemy 5, and is on the way to the wall.
    pub(crate) fn alerted() -> Self {
        let rig = Self::new();
        ok(rig.set(c"alert", goap_value_bool(1)));
        ok(rig.set(c"enemy", goap_value_object(5)));
        rig.tick(0);
        rig
    }

    pub(crate) fn fact(&self, name: &CStr) -> GoapFact {
        out(|id| unsafe { goap_fact(self.crowd, self.archetype, name.as_ptr(), GoapType::None as u32, id) })
    }

    pub(crate) fn place(&self, name: &CStr) -> GoapValue {
        goap_value_enum(out(|id| unsafe { goap_choice(self.crowd, self.fact(c"at"), name.as_ptr(), id) }))
    }

    pub(crate) fn action(&self, name: &CStr) -> GoapAction {
        out(|id| unsafe { goap_action(self.crowd, self.archetype, name.as_ptr(), id) })
    }

    pub(crate) fn name(&self, id: u64) -> String {
        string(out(|name| goap_name(self.crowd, id, name)))
    }

    pub(crate) fn set(&self, fact: &CStr, value: GoapValue) -> GoapResult {
        goap_set(self.crowd, self.agent, self.fact(fact), value)
    }

    pub(crate) fn get(&self, fact: &CStr) -> String {
        self.show(out(|value| goap_get(self.crowd, self.agent, self.fact(fact), value)))
    }

    pub(crate) fn show(&self, value: GoapValue) -> String {
        let data = value.data;
        unsafe {
            match value.r#type {
                0 => "none".into(),
                1 => (data.boolean != 0).to_string(),
                2 => data.integer.to_string(),
                3 => format!("{:?}", data.scalar),
                4 => self.name(data.choice),
                5 => format!("#{}", data.object),
                6 => "null".into(),
                _ => format!("{:?}", string(data.text)),
            }
        }
    }

    pub(crate) fn mind(&self) -> GoapMind {
        out(|mind| goap_agent(self.crowd, self.agent, mind))
    }

    pub(crate) fn succeed(&self) {
        ok(goap_report(self.crowd, self.agent, self.mind().ticket, GoapStatus::Succeeded as u32));
    }

    pub(crate) fn reload(&self, text: &str, losses: Option<&mut MaybeUninit<GoapLosses>>) -> GoapResult {
        unsafe { goap_reload(self.crowd, self.archetype, PATH, &file(text), 1, losses) }
    }

    pub(crate) fn save(&self) -> Vec<u8> {
        list(|bytes: *mut u8, capacity, size| unsafe { goap_save(self.crowd, bytes.cast(), capacity, size) })
    }

    /// Ticks, and gives the events so far.
    pub(crate) fn tick(&self, second: u64) -> Vec<String> {
        ok(goap_tick(self.crowd, second * 1_000_000));
        self.events()
    }

    pub(crate) fn events(&self) -> Vec<String> {
        let line = |event: GoapEvent| {
            let names =
                [event.action, event.goal, event.fact].into_iter().filter(|&id| id != 0).map(|id| self.name(id));
            let codes = [format!("{:?}", event.outcome), format!("{:?}", event.reason), format!("{:?}", event.error)];
            let codes = codes.into_iter().filter(|code| code != "None" && code != "Ok");
            [format!("{:?}", event.r#type)].into_iter().chain(names).chain(codes).collect::<Vec<_>>().join(" ")
        };
        list(|events, room, count| unsafe { goap_drain_events(self.crowd, events, room, count) })
            .into_iter()
            .map(line)
            .collect()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        goap_crowd_free(self.crowd);
    }
}

pub(crate) fn c_path(path: &std::path::Path) -> CString {
    CString::new(path.to_str().unwrap()).unwrap()
}

pub(crate) fn empty_frame() -> GoapFrame {
    let (writes, reports, events) = (ptr::null(), ptr::null(), ptr::null_mut());
    GoapFrame { now: 0, writes, write_count: 0, reports, report_count: 0, events, event_capacity: 0, reserved: [0; 4] }
}
