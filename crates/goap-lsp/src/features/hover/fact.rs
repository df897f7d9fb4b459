//! What there is to say of a fact and its filter.

use goap_core::Definition;
use goap_core::definition::{FactDef, FactType, LatchDef};
use goap_explain::words;

use super::markup::Markup;

pub(super) fn describe(markup: &mut Markup, definition: &Definition, fact: &FactDef, description: Option<&str>) {
    let initial = markup.code(&words::value(fact, fact.initial));
    markup.say(format!("fact {}: {}, initially {initial}", markup.code(&fact.name), kind(markup, fact)));
    description.into_iter().for_each(|text| markup.prose(text));
    if fact.sensed {
        markup.say("Sensed: plans count on effects on it, but only the game writes it.");
    }
    if let Some(alpha) = fact.smoothing() {
        markup.say(format!("Filtered with alpha {}, it {}.", words::number(alpha), following(alpha)));
    }
    for latch in definition.latch_for(fact).into_iter().chain(definition.latches_of(fact)) {
        markup.say(band(markup, definition, latch));
    }
    readers_and_writers(markup, definition, fact);
}

fn kind(markup: &Markup, fact: &FactDef) -> String {
    if let FactType::Enum { values } = &fact.kind {
        return format!("enum of {}", markup.list(values));
    }
    let (min, max) = goap_logic::stated_bounds(fact);
    let bound = |word, bound: Option<f64>| bound.map(|it| format!(" {word} {}", words::number(it))).unwrap_or_default();
    format!("{}{}{}", fact.kind.name(), bound("from", min), bound("up to", max))
}

fn band(markup: &Markup, definition: &Definition, latch: &LatchDef) -> String {
    let [source, output] = [latch.source, latch.output].map(|fact| markup.code(&definition[fact].name));
    let [enter, exit] = [latch.enter, latch.exit].map(words::number);
    let (enters, leaves) = if latch.is_inverse() { ("above", "below") } else { ("below", "above") };
    format!("Latch: {output} turns true when {source} is {enters} {enter}, and false when it is {leaves} {exit}.")
}

fn readers_and_writers(markup: &mut Markup, definition: &Definition, fact: &FactDef) {
    let (mut readers, mut writers, mut goals) = (Vec::new(), Vec::new(), Vec::new());
    for action in definition.actions() {
        action.for_each_read(&mut |read| readers.extend((read == fact.id).then(|| action.kind())));
        writers.extend(action.written_facts().any(|written| written == fact.id).then(|| action.kind()));
    }
    for goal in definition.goals() {
        goal.for_each_read(&mut |read| goals.extend((read == fact.id).then_some(goal.name.as_str())));
    }
    let is_the_games = writers.is_empty() && definition.latch_for(fact).is_none();
    for (title, mut names) in
        [("Read by the action", readers), ("Read by the goal", goals), ("Written by the action", writers)]
    {
        names.dedup();
        let plural = if names.len() > 1 { "s" } else { "" };
        if !names.is_empty() {
            markup.say(format!("{title}{plural} {}.", markup.list(&names)));
        }
    }
    if is_the_games {
        markup.say("No action writes it, so only the game does.");
    }
}

/// After n samples of a step, a filter has (1 - alpha)^n of it left to go.
pub(super) fn filter(markup: &mut Markup, fact: &FactDef) {
    let name = markup.code(&fact.name);
    let Some(alpha) = fact.smoothing() else {
        return markup.say(format!("The filter of {name} is off, since alpha is not above 0 and at most 1."));
    };
    let [half, most] = [50, 99].map(|percent| samples(alpha, percent));
    markup.say(format!("With alpha {}, {name} {}.", words::number(alpha), following(alpha)));
    markup.say(format!("It is halfway after {}, and at 99% after {}.", words::number(half), words::number(most)));
}

fn following(alpha: f64) -> String {
    let count = samples(alpha, 90);
    format!("follows 90% of a step in {} sample{}", words::number(count), if count > 1.0 { "s" } else { "" })
}

fn samples(alpha: f64, percent: u8) -> f64 {
    // Rounding must not turn an exact 2 into 3.
    ((-f64::from(percent) / 100.0).ln_1p() / (-alpha).ln_1p() - 1e-9).ceil().max(1.0)
}
