use goap_logic::{amounts, may_hold};

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "unbounded-fact",
    summary: "An action adds to a number that has no bound in that direction.",
    why: "Each repeat of the action then gives a new state. A search for a goal that has no plan may never run out of \
        states, and ends in \"budget\" instead of \"no_plan\". A bound is advised only where it helps: not for a tally \
        that no plan reads, nor where the action's `requires` stops it already, nor for an int that another action \
        moves back, since making room would then be a reason to try that action. It can be allowed on the fact or on \
        the action.",
    advice: "give the fact a bound",
    good: examples::AMMO,
    mistake: &[(r#", "max": 30"#, "")],
    check: Check::Proof(Severity::Info, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let (definition, facts) = (analysis.definition, &lint.document.draft().facts);
    let (uses, mut reported) = (uses(definition), vec![false; facts.len()]);
    for (index, action) in definition.actions().iter().enumerate() {
        for (key, effects) in [("effects", action.on_success()), ("on_start", &action.on_start)] {
            for (position, effect) in effects.iter().enumerate().filter(|(_, effect)| effect.change == Change::Add) {
                let (fact, (least, most)) = (effect.fact.index(), amounts(effect, definition));
                let (moves, bound, is_moved_back, stop) = match &facts[fact] {
                    stated if most > 0.0 && stated.max.is_none() => {
                        ("raises", "max", uses[fact].is_lowered, Comparison::Less)
                    }
                    stated if least < 0.0 && stated.min.is_none() => {
                        ("lowers", "min", uses[fact].is_raised, Comparison::Greater)
                    }
                    _ => continue,
                };
                let needs_room = matches!(definition[effect.fact].kind, FactType::Int { clamp: false, .. });
                if reported[fact] || !uses[fact].is_read || (needs_room && is_moved_back) {
                    continue;
                }
                if stops(&action.requires, effect.fact, stop) || lint.is_allowed(at!["actions", [index]]) {
                    continue;
                }
                reported[fact] = true;
                let (name, action) = (quoted(&facts[fact].name), quoted(action.kind()));
                lint.report(
                    at!["facts", [fact]],
                    format!("{name} has no {bound}, and {action} {moves} it, so a search may run out of budget"),
                )
                .help(format!("give the fact a \"{bound}\""))
                .related(at!["actions", [index], key, [position]], &format!("{moves} it"));
            }
        }
    }
}

#[derive(Clone, Default)]
struct Use {
    /// Whether its value can bear on a plan.
    is_read: bool,
    is_raised: bool,
    is_lowered: bool,
}

fn uses(definition: &Definition) -> Vec<Use> {
    let mut uses = vec![Use::default(); definition.facts().len()];
    let mut read = |fact: FactId| uses[fact.index()].is_read = true;
    definition.goals().iter().for_each(|goal| goal.wants.for_each_fact(&mut read));
    definition.latches().iter().for_each(|latch| read(latch.source));
    for action in definition.actions() {
        action.requires.for_each_fact(&mut read);
        let operands = action.effects.iter().filter_map(|effect| effect.operand.fact());
        let hooked = action.hook.iter().flat_map(|hook| hook.reads.iter().copied());
        action.cost.per.iter().map(|&(fact, _)| fact).chain(operands).chain(hooked).for_each(&mut read);
    }
    for effect in definition.actions().iter().flat_map(|it| &it.effects).filter(|it| it.change == Change::Add) {
        let ((least, most), used) = (amounts(effect, definition), &mut uses[effect.fact.index()]);
        used.is_raised |= most > 0.0;
        used.is_lowered |= least < 0.0;
    }
    uses
}

/// Whether a condition holds only while the fact is on one side of something: `Less` or `Greater`.
fn stops(condition: &Condition, fact: FactId, side: Comparison) -> bool {
    let or_equal = if side == Comparison::Less { Comparison::AtMost } else { Comparison::AtLeast };
    let stopping = [side, or_equal, Comparison::Equal];
    !may_hold(condition, |it, comparison, _| it != fact || !stopping.contains(&comparison))
}
