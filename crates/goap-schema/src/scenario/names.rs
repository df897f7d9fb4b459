//! Checks the names of actions and goals. Variants and reloads add and remove those freely, so a name is good if any of
//! the scenario's archetypes has it.

use std::collections::BTreeSet;

use goap_core::Definition;

use super::Script;
use crate::{Json, Node, Report};

#[derive(Default)]
struct Declared<'d> {
    /// Actions as they start, which for a table are its copies.
    started: BTreeSet<&'d str>,
    /// Those, and the names that copies share.
    actions: BTreeSet<&'d str>,
    hooked: BTreeSet<&'d str>,
    goals: BTreeSet<&'d str>,
}

pub(super) fn check<'d>(script: &Script<'_>, definitions: impl Iterator<Item = &'d Definition>, report: &mut Report) {
    let mut declared = Declared::default();
    for definition in definitions {
        declared.goals.extend(definition.goals().iter().map(|goal| goal.name.as_str()));
        for action in definition.actions() {
            declared.started.insert(&action.name);
            declared.actions.extend([&action.name, action.kind()]);
            declared.hooked.extend(action.hook.iter().flat_map(|_| [&action.name, action.kind()]));
        }
    }

    for action in script.root.objects_at("actions") {
        declared.action(action.key, action.value.get("hook").is_some_and(|it| it.json() == Json::Object), report);
    }
    for event in &script.events {
        event.node.objects_at("hooks").for_each(|hook| declared.action(hook.key, true, report));
        for switch in ["disable", "enable"].into_iter().filter_map(|key| event.node.get(key)) {
            switch.names_at("actions").for_each(|name| declared.action(name, false, report));
            switch.names_at("goals").for_each(|name| known(name, "goal", &declared.goals, report));
        }
    }
    for expect in script.variants.iter().filter_map(|variant| variant.expect).chain(script.root.get("expect")) {
        expect.names_at("actions").for_each(|name| known(name, "action", &declared.started, report));
        expect.names_at("goals").for_each(|name| known(name, "goal", &declared.goals, report));
    }
}

impl Declared<'_> {
    fn action(&self, node: Node<'_>, needs_hook: bool, report: &mut Report) {
        let name = node.text().unwrap_or_default();
        known(node, "action", &self.actions, report);
        if needs_hook && self.actions.contains(name) && !self.hooked.contains(name) {
            let message = format!("the action {} has no hook, so this answer is never asked for", node.describe());
            report.invalid(node, message, "give the action \"hook\": {} in the archetype");
        }
    }
}

fn known(node: Node<'_>, what: &str, declared: &BTreeSet<&str>, report: &mut Report) {
    if !declared.contains(node.text().unwrap_or_default()) {
        report.unknown_name(node, what, declared.iter().copied());
    }
}
