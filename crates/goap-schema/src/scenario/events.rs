//! What the game does at given times.

use std::time::Duration;

use super::bind::Binder;
use super::setup::too_many;
use super::{Event, HookChange, Switch};
use crate::{Entry, Fields, Json, Node, Report};

/// Each reload keeps a whole archetype, and is a patch on all before it.
const MOST_RELOADS: usize = 256;
/// An event takes some forty times the memory of its shortest text.
const MOST_EVENTS: usize = 2_000_000;

/// An event's object, and what each variant or stage would otherwise look up in it again.
pub(super) struct WrittenEvent<'a> {
    pub(super) node: Node<'a>,
    pub(super) at: Duration,
    pub(super) reload: Option<Node<'a>>,
    pub(super) has_hooks: bool,
}

/// Events that are too many to read are taken out of the file.
pub(super) fn read<'a>(file: &mut Fields<'a>, report: &mut Report) -> Vec<WrittenEvent<'a>> {
    if let Some(event) = file.get("events").and_then(|list| list.item(MOST_EVENTS)) {
        report.add(too_many(event, "events", MOST_EVENTS as u64).with_help("write a long signal as a sensor"));
        file.remove("events");
    }
    let event = |node: Node<'a>| WrittenEvent {
        node,
        at: node.seconds_at("at").unwrap_or_default(),
        reload: node.get("reload"),
        has_hooks: node.get("hooks").is_some(),
    };
    let nodes = file.get("events").into_iter().flat_map(Node::items);
    let mut events = Vec::from_iter(nodes.filter(|node| node.json() == Json::Object).map(event));
    events.sort_by_key(|event| event.at);
    if let Some(reload) = events.iter().filter_map(|event| event.reload).nth(MOST_RELOADS) {
        report.add(too_many(reload, "reloads", MOST_RELOADS as u64).with_help("split it into several scenarios"));
        events.clear();
    }
    events
}

impl Binder<'_> {
    pub(super) fn event(&self, &WrittenEvent { node, at, .. }: &WrittenEvent<'_>, report: &mut Report) -> Event {
        let switch = |key| node.get(key).map(|it| self.switch(it)).unwrap_or_default();
        Event {
            at,
            set: self.writes_now(node.entries_at("set"), report),
            hooks: self.hook_changes(node, report),
            disable: switch("disable"),
            disable_for: node.get("disable").and_then(|it| it.seconds_at("for")),
            enable: switch("enable"),
            replan: node.bool_at("replan").unwrap_or(false),
        }
    }

    /// The answer for one copy comes after that for all copies, and so outranks it.
    pub(super) fn hook_changes(&self, event: Node<'_>, report: &mut Report) -> Vec<HookChange> {
        let change = |hook: Entry<'_>| {
            let actions = self.actions_named(hook.key)?;
            Some(HookChange { answer: self.answer(hook.key, hook.value, &actions, report), actions })
        };
        let mut changes: Vec<HookChange> = event.objects_at("hooks").filter_map(change).collect();
        changes.sort_by_key(|change| change.actions.len() == 1);
        changes
    }

    fn switch(&self, node: Node<'_>) -> Switch {
        Switch {
            actions: node.names_at("actions").filter_map(|name| self.actions_named(name)).collect(),
            goals: node.names_at("goals").filter_map(|name| self.definition.goal(name.text()?).ok()).collect(),
        }
    }
}
