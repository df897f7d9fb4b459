use goap_core::definition::Sensor;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "missing-lag",
    summary: "An action spends from a small stock for a result that is sensed, and has no \"lag\".",
    why: "The agent decides again on the tick on which the action ends. If the game reports the result even a frame \
        later, the action has started again and spends a second time. A stock is a number without which the action \
        cannot run, or a step that readies it, and it is small if a new agent has enough for at most 25 runs. A lazy \
        sensor needs no lag. It can be allowed on the fact or on the action.",
    advice: "give the sensed fact a \"lag\" as long as the game may take to report it",
    good: r#"{
  "facts": {
    "grenades": { "type": "int", "min": 0, "max": 3, "initial": 3 },
    "enemy_down": { "type": "bool", "sensed": true, "lag": 0.5 }
  },
  "actions": { "throw": { "effects": { "enemy_down": true, "grenades": { "add": -1 } } } },
  "goals": { "attack": { "wants": { "enemy_down": true } } }
}"#,
    mistake: &[(r#", "lag": 0.5"#, "")],
    check: Check::Proof(Severity::Warning, check),
};

/// One run too many is no loss from a stock that lasts for more than this many, such as a magazine.
const MOST_RUNS: f64 = 25.0;

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let definition = analysis.definition;
    let mut is_awaited = vec![false; definition.facts().len()];
    let mut mark = |fact: FactId| {
        let source = definition.latch_for(&definition[fact]).map(|latch| latch.source);
        source.into_iter().chain([fact]).for_each(|fact| is_awaited[fact.index()] = true);
    };
    definition.goals().iter().for_each(|goal| goal.wants.for_each_fact(&mut mark));
    definition.actions().iter().for_each(|action| action.requires.for_each_fact(&mut mark));
    if !definition.facts().iter().any(|fact| fact.sensed) {
        return;
    }
    // A bool such as `grenade_in_hand` stands for the stock that is spent to set it.
    let mut paid_with = vec![None; definition.facts().len()];
    for action in definition.actions() {
        let stock = small_stock(analysis, action);
        flags(action, true).for_each(|flag| paid_with[flag.index()] = paid_with[flag.index()].or(stock));
    }

    for (index, action) in definition.actions().iter().enumerate() {
        let sensed = || action.written_facts().map(|fact| &definition[fact]).filter(|fact| fact.sensed);
        if sensed().next().is_none() || sensed().any(|fact| !fact.lag.is_zero()) {
            continue;
        }
        let ready = analysis.states(&action.requires);
        let used_up =
            flags(action, false).filter(|&flag| ready.bounds(flag).0 == 1.0).find_map(|it| paid_with[it.index()]);
        let Some(stock) = small_stock(analysis, action).or(used_up) else { continue };
        let result = sensed().find(|it| it.id != stock && is_awaited[it.id.index()] && it.sensor != Some(Sensor::Lazy));
        let Some(result) = result.filter(|_| !lint.is_allowed(at!["actions", [index]])) else { continue };
        // One lag is the cure for every action with this result.
        is_awaited[result.id.index()] = false;
        let [name, step, spent] = [&result.name, action.kind(), &definition[stock].name].map(quoted);
        let message = format!("if the game reports {name} late, {step} runs again and spends {spent} a second time");
        lint.report(at!["facts", [result.id.index()]], message)
            .help(format!("give {name} a \"lag\", such as 0.5: the seconds that the game may take to report it"))
            .related(at!["actions", [index]], "spends for this result");
    }
}

/// A number that each run of the action takes nearer to where it cannot run, and that lasts for only a few runs.
fn small_stock(analysis: &Analysis<'_>, action: &ActionDef) -> Option<FactId> {
    let mut adds = action.effects.iter().filter(|effect| effect.change == Change::Add).peekable();
    let ready = adds.peek().map(|_| analysis.states(&action.requires))?;
    adds.find_map(|effect| {
        let fact = &analysis.definition[effect.fact];
        let Operand::Value(amount) = effect.operand else { return None };
        let (amount, initial, (least, most)) = (amount.number()?, fact.initial.number()?, fact.kind.bounds()?);
        let (low, high) = ready.bounds(fact.id);
        let stops_at_min = stated_bounds(fact).0.is_some() && matches!(fact.kind, FactType::Int { clamp: false, .. });
        let (runs_out, end) = if amount < 0.0 { (low > least || stops_at_min, low) } else { (high < most, high) };
        (amount != 0.0 && runs_out && (end - initial) / amount <= MOST_RUNS).then_some(fact.id)
    })
}

/// The bools that an action sets to a value.
fn flags(action: &ActionDef, value: bool) -> impl Iterator<Item = FactId> {
    action.effects.iter().filter(move |it| it.operand == Operand::Value(value.into())).map(|it| it.fact)
}
