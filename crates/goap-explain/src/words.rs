//! Values, conditions and the rules of the ranking, in words.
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

use goap_core::definition::{Condition, FactDef};
use goap_core::draft::Literal;
use goap_core::{ActionId, Candidate, Defeat, Definition, FactId, NoPlan, Value};
use goap_logic::normal;

use crate::prose::{Mood, list, number, phrase, rounded};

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
