//! Values, conditions, effects and the rules of the ranking, in words.
//!
//! The text is plain and holds names as they were typed, so whoever shows it escapes it for the page or the terminal.
//! Every function panics on an id of another archetype.
//!
//! ```
//! use goap_core::draft::{Draft, Fact, fact};
//! use goap_explain::words;
//!
//! let guard = Draft::new("guard").fact(Fact::bool("armed")).fact(Fact::int("ammo")).check()?;
//! let condition = guard.condition(&!fact("armed").is(true).or(fact("ammo").less_than(1)))?;
//! assert_eq!(words::condition(&guard, &condition), "armed is false and ammo >= 1");
//! # Ok::<(), goap_core::draft::Problems>(())
//! ```

use goap_core::definition::{Change, Comparison, Condition, Effect, FactDef, Operand};
use goap_core::draft::Literal;
use goap_core::{ActionId, Candidate, Defeat, Definition, FactId, NoPlan, State, Value};
use goap_logic::{facts_in, normal};

/// A value of a fact: `true`, `3`, `armory` or `null`.
pub fn value(fact: &FactDef, value: Value) -> String {
    match fact.literal(value) {
        Literal::Text(name) => name,
        Literal::Real(real) => number(real),
        other => other.to_string(),
    }
}

/// Facts with their values: `armed is false and ammo is 0`.
pub fn values(definition: &Definition, values: &[(FactId, Value)]) -> String {
    let each = |&(fact, it): &(FactId, Value)| format!("{} is {}", definition[fact].name, value(&definition[fact], it));
    list(values.iter().map(each), "and")
}

/// A condition as a statement: `armed is true and (ammo >= 1 or at is armory)`.
pub fn condition(definition: &Definition, condition: &Condition) -> String {
    phrase(definition, &normal(condition), Mood::Statement)
}

/// A plan's steps, with repeats counted: `go_to_armory, take_rifle, shoot x3`.
pub fn steps(definition: &Definition, steps: &[ActionId]) -> String {
    let runs = steps.chunk_by(PartialEq::eq).map(|run| match run.len() {
        1 => definition[run[0]].name.clone(),
        times => format!("{} x{times}", definition[run[0]].name),
    });
    runs.collect::<Vec<_>>().join(", ")
}

/// Why a candidate lost, with the figures: `attack scores more (0.8 against 0.5)`.
pub fn defeat(definition: &Definition, defeat: Defeat, loser: &Candidate, winner: Option<&Candidate>) -> String {
    let is_unopposed = winner.is_none_or(|winner| winner.score <= 0.0);
    let winner = winner.unwrap_or(loser);
    let name = &definition[winner.goal].name;
    let against = |figure: fn(&Candidate) -> String| format!("({} against {})", figure(winner), figure(loser));
    match defeat {
        Defeat::NoPlan(NoPlan::Budget) => "its search ran out of budget".into(),
        Defeat::NoPlan(_) => "it has no plan".into(),
        Defeat::ZeroScore if is_unopposed => "it scores 0".into(),
        Defeat::SetUp => "it waits, since it would undo what the active goal has set up".into(),
        Defeat::ZeroScore => format!("it scores 0, and {name} does not"),
        Defeat::Level => format!("{name} has a higher level {}", against(|it| it.level.name().into())),
        Defeat::Priority => format!("{name} has a more urgent priority {}", against(|it| it.priority.to_string())),
        Defeat::Score => format!("{name} scores more {}", scores(winner, loser)),
        Defeat::Momentum => format!("momentum keeps {name} ahead {}", scores(winner, loser)),
        Defeat::Cost => {
            let cost = |it: &Candidate| it.plan.and_then(Result::ok).unwrap_or_default().to_string();
            format!("{name} ranks the same and has a cheaper plan {}", against(cost))
        }
        Defeat::Active => format!("{name} ranks the same and is the active goal"),
        Defeat::Order => format!("{name} ranks the same and is declared first"),
        _ => format!("{name} ranks higher"),
    }
}

/// Two scores, with all their digits if rounding would hide the difference.
fn scores(winner: &Candidate, loser: &Candidate) -> String {
    let (ours, theirs) = (winner.boosted_score, loser.boosted_score);
    let show = if rounded(ours) == rounded(theirs) { number } else { rounded };
    format!("({} against {})", show(ours), show(theirs))
}

/// A number with all its digits, and with an exponent if it is very large or small.
pub fn number(number: f64) -> String {
    if number == 0.0 || (1e-7..1e16).contains(&number.abs()) { number.to_string() } else { format!("{number:e}") }
}

/// A score or a factor, to four significant digits.
pub fn rounded(score: f64) -> String {
    number(format!("{score:.3e}").parse().unwrap_or(score))
}

/// Items in a row, with a word such as `and` before the last: `a, b and c`.
pub fn list(items: impl IntoIterator<Item: Into<String>>, last_joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_joint} {last}", items.join(", ")) }
}

/// What a state holds in the facts that a condition reads: `ammo is 0`.
pub fn values_in(state: &State, condition: &Condition) -> String {
    let read: Vec<_> = facts_in(condition).into_iter().map(|fact| (fact, state.value(fact))).collect();
    values(state.definition(), &read)
}

/// A condition as what is needed or wanted: `flour and at to be oven and heat >= 3`.
pub fn need(definition: &Definition, condition: &Condition) -> String {
    phrase(definition, &normal(condition), Mood::Need)
}

/// An effect: `armed = true`, or `ammo += 6`.
pub fn effect(definition: &Definition, effect: &Effect) -> String {
    let symbol = if effect.change == Change::Add { "+=" } else { "=" };
    format!("{} {symbol} {}", definition[effect.fact].name, operand(definition, effect.fact, effect.operand))
}

/// What a fact is compared with, set to or raised by: a value, or another fact's name.
pub(crate) fn operand(definition: &Definition, of: FactId, operand: Operand) -> String {
    match operand {
        Operand::Value(constant) => value(&definition[of], constant),
        Operand::Fact(other) => definition[other].name.clone(),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Statement,
    Need,
}

/// Words a condition that is in normal form.
fn phrase(definition: &Definition, condition: &Condition, mood: Mood) -> String {
    let (is, is_not) = if mood == Mood::Need { ("to be", "not to be") } else { ("is", "is not") };
    let joined = |parts: &[Condition], joint| {
        let part = |part: &Condition| match part {
            Condition::All(_) | Condition::Any(_) => format!("({})", phrase(definition, part, mood)),
            _ => phrase(definition, part, mood),
        };
        parts.iter().map(part).collect::<Vec<_>>().join(joint)
    };
    let among = |fact: &FactDef, verb, values: &[Value]| {
        let values: Vec<_> = values.iter().map(|&it| value(fact, it)).collect();
        format!("{} {verb} one of [{}]", fact.name, values.join(", "))
    };
    match condition {
        Condition::All(parts) if parts.is_empty() => if mood == Mood::Need { "nothing" } else { "always" }.into(),
        Condition::Any(parts) if parts.is_empty() => if mood == Mood::Need { "the impossible" } else { "never" }.into(),
        Condition::All(parts) => joined(parts, " and "),
        Condition::Any(parts) => joined(parts, " or "),
        Condition::In(fact, values) => among(&definition[*fact], is, values),
        Condition::Not(part) => match &**part {
            Condition::In(fact, values) => among(&definition[*fact], is_not, values),
            other => format!("not ({})", phrase(definition, other, mood)),
        },
        &Condition::Compare(fact, Comparison::Equal, Operand::Value(Value::Bool(true))) if mood == Mood::Need => {
            definition[fact].name.clone()
        }
        &Condition::Compare(fact, comparison, other) => {
            let verb = match comparison {
                Comparison::Equal => is,
                Comparison::NotEqual => is_not,
                order => order.symbol(),
            };
            format!("{} {verb} {}", definition[fact].name, operand(definition, fact, other))
        }
    }
}
