use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Scope;
use super::conditions::{Use, mismatch};
use super::report::Report;
use crate::definition::{ActionDef, ActionId, Change, CostDef, Effect, FactId, Hook, ResourceDef, ResourceId};
use crate::draft::{self, Cause, Segment};

impl Scope<'_> {
    pub(super) fn resource(&self, resource: &draft::Resource, index: u32, report: &mut Report) -> ResourceDef {
        if resource.slots == 0 {
            report.invalid("slots", "a resource needs at least one slot");
        }
        ResourceDef { id: ResourceId { index, owner: self.owner }, name: resource.name.clone(), slots: resource.slots }
    }

    pub(super) fn action(
        &self,
        action: &draft::Action,
        name: String,
        index: u32,
        resource: impl Fn(&str) -> Option<ResourceId>,
        report: &mut Report,
    ) -> ActionDef {
        let requires = report.at("requires", |report| self.condition(&action.requires, report));
        let mut effects = self.effects("effects", &action.effects, report);
        let on_start = self.effects("on_start", &action.on_start, report);
        let stated_effects = effects.len();
        let written_twice = self.written_twice(action, report);
        effects.extend(on_start.iter().filter(|effect| written_twice.binary_search(&effect.fact).is_err()));

        report.distinct("claims", &action.claims, |name| name);
        let claims = report.each("claims", &action.claims, |report, _, name| {
            resource(name).or_else(|| report.refuse(Cause::UnknownResource(name.clone())))
        });
        ActionDef {
            id: ActionId { index, owner: self.owner },
            name,
            parameters: action.parameters.as_slice().into(),
            requires,
            effects: effects.into(),
            on_start: on_start.into(),
            cost: self.cost(action, report),
            interruptible: action.interruptible,
            hook: action.hook.as_ref().map(|hook| report.at("hook", |report| self.hook(hook, report))),
            claims: claims.into(),
            kind: action.kind.clone(),
            stated_effects,
        }
    }

    fn effects(&self, key: &'static str, effects: &[draft::Effect], report: &mut Report) -> Vec<Effect> {
        report.distinct(key, effects, |effect| &effect.fact);
        report.each(key, effects, |report, _, effect| {
            let fact = report.at("fact", |report| self.fact(&effect.fact, report));
            if let Some(fact) = fact.filter(|fact| effect.change == Change::Add && fact.kind.bounds().is_none()) {
                let text =
                    format!("`add` needs an int or a scalar, and {:?} is of type {}", fact.name, fact.kind.name());
                return report.at("change", |report| mismatch(fact, text, report));
            }
            let operand = self.operand(fact, &effect.operand, Use::Effect, report)?;
            Some(Effect { fact: fact?.id, change: effect.change, operand })
        })
    }

    /// The facts in both `on_start` and `effects`, sorted.
    ///
    /// A plan takes an action as one step, so the later write must leave no trace of the earlier one, and a fact that
    /// a hook computes can have no other writer.
    fn written_twice(&self, action: &draft::Action, report: &mut Report) -> Vec<FactId> {
        if action.on_start.is_empty() && action.hook.is_none() {
            return Vec::new();
        }
        let mut writers = BTreeMap::new();
        for (key, effects) in [("on_start", &action.on_start), ("effects", &action.effects)] {
            for (index, effect) in effects.iter().enumerate() {
                let place = report.path_to(&[Segment::Key(key), Segment::Index(index)]);
                writers.insert(effect.fact.as_str(), (key, effect.change, place));
            }
        }
        let mut twice = report.each("on_start", &action.on_start, |report, _, early| {
            let (_, late_change, place) = writers.get(early.fact.as_str()).filter(|(key, ..)| *key == "effects")?;
            let fact = self.find(&early.fact)?;
            if early.change == Change::Add || *late_change == Change::Add || !fact.latches.is_empty() {
                let text = "can be in both on_start and effects only if both set it and it is no latch's source";
                report.conflict(place.clone(), Cause::InvalidValue(format!("{:?} {text}", fact.name)));
            }
            Some(fact.id)
        });
        report.at("hook", |report| {
            report.each("writes", action.hook.as_ref().map_or(&[], |hook| &hook.writes), |report, _, name| {
                let (key, _, place) = writers.get(name.as_str())?;
                report.conflict(place.clone(), Cause::InvalidValue(format!("both the hook and {key} write {name:?}")));
                None::<()>
            })
        });
        twice.sort_unstable();
        twice
    }

    fn cost(&self, action: &draft::Action, report: &mut Report) -> CostDef {
        report.not_negative("cost", action.cost);
        let per = report.each("per", &action.per, |report, _, (name, weight)| {
            report.finite("weight", *weight);
            Some((self.number(name, report)?.id, *weight))
        });
        CostDef { base: action.cost, per: per.into() }
    }

    fn hook(&self, hook: &draft::Hook, report: &mut Report) -> Hook {
        let [reads, writes] = [("reads", &hook.reads), ("writes", &hook.writes)].map(|(key, names)| {
            report.distinct(key, names, |name| name);
            report.each(key, names, |report, _, name| self.fact(name, report).map(|fact| fact.id)).into()
        });
        Hook { reads, writes }
    }
}
