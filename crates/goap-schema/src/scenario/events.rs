//! What the game does at given times.

use std::time::Duration;

use super::bind::Binder;
use super::script::{WrittenAnswer, answer, entries, items, names};
use super::setup::{interval, time, too_many};
use super::{Event, HookChange, Switch, keys};
use crate::{Entry, Fields, Node, Report};

/// Each reload keeps a whole archetype, and is a patch on all before it.
const MOST_RELOADS: usize = 256;
/// An event takes some forty times the memory of its shortest text.
const MOST_EVENTS: usize = 2_000_000;

pub(super) struct WrittenEvent<'a> {
    pub(super) at: Duration,
    pub(super) reload: Option<Node<'a>>,
    set: Vec<Entry<'a>>,
    pub(super) hooks: Vec<WrittenAnswer<'a>>,
    pub(super) disable: WrittenSwitch<'a>,
    pub(super) enable: WrittenSwitch<'a>,
    replan: bool,
}

#[derive(Default)]
pub(super) struct WrittenSwitch<'a> {
    pub(super) actions: Vec<Node<'a>>,
    pub(super) goals: Vec<Node<'a>>,
    lasts: Option<Duration>,
}

pub(super) fn read<'a>(file: &Fields<'a>, report: &mut Report) -> Vec<WrittenEvent<'a>> {
    if let Some(event) = file.get("events").and_then(|list| list.item(MOST_EVENTS)) {
        report.add(too_many(event, "events", MOST_EVENTS as u64).with_help("write a long signal as a sensor"));
        return Vec::new();
    }
    let nodes = items(file, "events", report);
    let mut events = Vec::with_capacity(nodes.len());
    events.extend(nodes.into_iter().filter_map(|it| event(it, report)));
    events.sort_by_key(|event| event.at);
    if let Some(reload) = events.iter().filter_map(|event| event.reload).nth(MOST_RELOADS) {
        report.add(too_many(reload, "reloads", MOST_RELOADS as u64).with_help("split it into several scenarios"));
        events.clear();
    }
    events
}

fn event<'a>(node: Node<'a>, report: &mut Report) -> Option<WrittenEvent<'a>> {
    let fields = report.fields(node, "an event", keys::EVENT)?;
    Some(WrittenEvent {
        at: fields.require("at", report).and_then(|node| time(node, report)).unwrap_or_default(),
        reload: fields.get("reload"),
        set: entries(&fields, "set", report),
        hooks: entries(&fields, "hooks", report).into_iter().filter_map(|entry| answer(entry, report)).collect(),
        disable: fields
            .get("disable")
            .and_then(|it| switch(it, "\"disable\"", keys::DISABLE, report))
            .unwrap_or_default(),
        enable: fields.get("enable").and_then(|it| switch(it, "\"enable\"", keys::ENABLE, report)).unwrap_or_default(),
        replan: fields.get("replan").and_then(|node| report.boolean(node)).unwrap_or(false),
    })
}

fn switch<'a>(
    node: Node<'a>,
    what: &'static str,
    keys: &[&'static str],
    report: &mut Report,
) -> Option<WrittenSwitch<'a>> {
    let fields = report.fields(node, what, keys)?;
    Some(WrittenSwitch {
        actions: names(&fields, "actions", report),
        goals: names(&fields, "goals", report),
        lasts: fields.get("for").and_then(|node| interval(node, "for", report)),
    })
}

impl Binder<'_> {
    pub(super) fn event(&self, event: &WrittenEvent<'_>, report: &mut Report) -> Event {
        Event {
            at: event.at,
            set: self.writes_now(&event.set, report),
            hooks: self.hook_changes(event, report),
            disable: self.switch(&event.disable),
            disable_for: event.disable.lasts,
            enable: self.switch(&event.enable),
            replan: event.replan,
        }
    }

    /// The answer for one copy comes after that for all copies, and so outranks it.
    pub(super) fn hook_changes(&self, event: &WrittenEvent<'_>, report: &mut Report) -> Vec<HookChange> {
        let change = |written: &WrittenAnswer<'_>| {
            let actions = self.actions_named(written.name)?;
            Some(HookChange { answer: self.answer(written, &actions, report), actions })
        };
        let mut changes: Vec<HookChange> = event.hooks.iter().filter_map(change).collect();
        changes.sort_by_key(|change| change.actions.len() == 1);
        changes
    }

    fn switch(&self, written: &WrittenSwitch<'_>) -> Switch {
        Switch {
            actions: written.actions.iter().filter_map(|&name| self.actions_named(name)).collect(),
            goals: written.goals.iter().filter_map(|name| self.definition.goal(name.text()?).ok()).collect(),
        }
    }
}
