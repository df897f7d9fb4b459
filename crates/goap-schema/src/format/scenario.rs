//! The keys of a scenario.

use super::NameKind::{Action, Fact, File, Goal};
use super::Shape::{self, *};
use super::archetype::{CONDITION, PATH};
use super::{DESCRIPTION, Fit, Key, Object};
use crate::scenario::{MOST_AGENTS, MOST_AGENTS_TOGETHER, Setup};

const TIME: Shape = Amount("a time");
const WRITES: Shape = Map(Some(Fact.used()), &Value);
const DRIFT: Shape = Map(Some(Fact.fitting(Fit::Types(&["scalar"]))), &Number);
static COUNT: [Shape; 2] = [WholeFrom(0), Keys(&COMPARISONS)];

objects! {
    /// Runs agents without a game, against scripted signals, and states what must happen.
    FILE("Scenario", "a scenario") for Setup {
        /// The JSON Schema that editors check this file against.
        "$schema": Text;
        /// The version of the format. A later one is refused.
        "version": Version, default(1);
        /// A note for people, which `simulate` shows above the results.
        "description": Text;
        /// The agents' archetype: a path from this file's folder, or the archetype itself.
        "archetype": Either(&[PATH, Archetype]), required;
        /// Seconds. Ticks run at 0, `dt`, 2 `dt`, … while the time is less than this.
        "duration": Interval, required => duration;
        /// Seconds from one tick to the next.
        "dt": Interval, default(0.1) => dt;
        /// How many agents run, each with noise of its own.
        "agents": Count("agents", Some(MOST_AGENTS)), default(1) => agents;
        /// What the noise is drawn from.
        "seed": WholeFrom(0), default(1) => seed;
        /// An action that starts at most this many seconds after it was interrupted counts as a flap.
        "flap_window": TIME, default(2) => flap_window;
        /// So many consecutive agents form a [squad](#squads-and-a-frame-budget).
        "squad_size": Count("agents in a squad", Some(MOST_AGENTS_TOGETHER)) => squad_size;
        /// A [frame budget](#squads-and-a-frame-budget): units of work per tick for all agents together.
        "budget": Count("units of work", None) => budget;
        /// Facts that are written before the first tick. For a filtered fact this is the first sample.
        "initial": WRITES;
        /// What the game does [at given times](#events).
        "events": List(&Keys(&EVENT));
        /// [Signals](#signals) that feed facts.
        "sensors": List(&Keys(&SENSOR));
        /// Seconds that an action takes, unless `actions` says otherwise.
        "action_duration": TIME, default(1);
        /// Change per second of scalar facts: `{ "hunger": 0.01 }`.
        "drift": DRIFT;
        /// How the game [carries out](#scripted-actions) each action.
        "actions": Map(Some(Action.used()), &Keys(&ACTION));
        /// [What must hold](#expectations) for every agent.
        "expect": Keys(&EXPECT);
        /// [Patches](#variants) of the archetype. The scenario runs once for each, and not on its own.
        "variants": Map(None, &Keys(&VARIANT));
    }

    EVENT("Event", "an event") {
        /// Seconds. It happens on the first tick at or after this time.
        "at": TIME, required;
        /// Facts to write together: `{ "health": 0.1 }`.
        "set": WRITES;
        /// If true, the agent decides again, though no fact has changed.
        "replan": Bool, default(false);
        /// New [answers of hooks](#scripted-actions): `{ "ride": { "possible": false } }`. They wake no agent, so you may
        /// want `replan` too.
        "hooks": Map(Some(Action.used()), &Keys(&ANSWER));
        /// What to turn off: `{ "actions": ["shoot"], "goals": ["rest"], "for": 3 }`. Without `for`, until it is enabled.
        "disable": Keys(&DISABLE);
        /// What to turn on again: `{ "actions": ["shoot"] }`.
        "enable": Keys(&ENABLE);
        /// A patch of the archetype, on top of earlier reloads. It is hot-reloaded before the rest of this event.
        "reload": Patch;
    } + DESCRIPTION

    DISABLE("Disable", "\"disable\"") {
        /// The actions to leave out of plans.
        "actions": List(&Name(Action.used()));
        /// The goals to leave out of decisions.
        "goals": List(&Name(Goal.used()));
        /// Seconds until they are on again. Without this they stay off.
        "for": Interval;
    }

    ENABLE("Enable", "\"enable\"") {
        /// The actions to plan with again.
        "actions": List(&Name(Action.used()));
        /// The goals to consider again.
        "goals": List(&Name(Goal.used()));
    }

    SENSOR("ScriptedSensor", "a sensor", one_of: &["samples", "points", "csv"],
        demands: Some(r#"{ "properties": { "points": { "minItems": 1 } } }"#)) {
        /// The fact that it writes.
        "fact": Name(Fact.used()), required;
        /// Seconds between writes. Without this it answers the archetype's `sensor` for the fact, or writes on every tick.
        "every": Interval;
        /// A list of values: the next one each time. After the last it stops writing.
        "samples": List(&Value);
        /// `[time, value]` pairs, with straight lines between them and flat outside.
        "points": List(&Pair);
        /// A signal that was [recorded](#recorded-signals) in a game: the latest row at or before now, and before the
        /// first row nothing.
        "csv": Keys(&CSV);
        /// A random amount that is added to each value: `{ "uniform": half_width }` or `{ "gaussian": sigma }`.
        "noise": Keys(&NOISE);
    } + DESCRIPTION

    CSV("Csv", "\"csv\"", has_own_check: true) {
        /// A path from this file's folder.
        "file": Name(File.fitting(Fit::Ending(".csv"))), required;
        /// The heading of the column that holds the time: numbers, clock times or ISO 8601 timestamps.
        "time": Text, required;
        /// The heading of the column that holds the values.
        "column": Text, required;
        /// What a number in the time column counts: `"min"`, `"s"`, `"ms"`, `"us"` or `"ns"`. Without this, seconds.
        "unit": Words(&[
            ("min", "Minutes."),
            ("s", "Seconds."),
            ("ms", "Milliseconds."),
            ("us", "Microseconds."),
            ("ns", "Nanoseconds."),
        ]);
        /// The log's time at which the run begins: `"first"` for its first row, a number in `unit`, a clock time or a
        /// timestamp.
        "start": Either(&[Number, Text]);
        /// The log's decimal mark, `"."` or `","`, which decides what 1,250 and 1.250 are.
        "decimal": Words(&[(".", "1.250 is one and a quarter."), (",", "1,250 is one and a quarter.")]);
    }

    NOISE("Noise", "\"noise\"", one_of: &["uniform", "gaussian"]) {
        /// Evenly spread, up to this far either way.
        "uniform": Amount("noise");
        /// Normally distributed, with this standard deviation.
        "gaussian": Amount("noise");
    }

    ACTION("ActionScript", "an action in a scenario") {
        /// Seconds. It finishes on the first tick at or after this, and never on the tick that it starts.
        "duration": TIME;
        /// A list of `"succeed"` and `"fail"`: the next one each time that it finishes. The last repeats, and by default
        /// it succeeds.
        "outcomes": List(&Words(&[
            ("succeed", "Its effects are written."),
            ("fail", "The plan is dropped, and the action rests."),
        ]));
        /// Facts that the game writes as it starts.
        "on_start": WRITES;
        /// Change per second of scalar facts while it runs, on top of the scenario's drift.
        "drift": DRIFT;
        /// What the game answers when planning asks about it. The action needs a `hook` in the archetype.
        "hook": Keys(&ANSWER);
    } + DESCRIPTION

    ANSWER("Answer", "a hook's answer") {
        /// Whether the action can be done.
        "possible": Bool, default(true);
        /// What it costs on top of the archetype's cost.
        "cost": Amount("a cost"), default(0);
        /// Values for the facts that the hook writes.
        "values": WRITES;
    }

    VARIANT("Variant", "a variant") {
        /// Changes to the archetype: objects merge key by key, and `null` removes a key.
        "patch": Patch;
        /// Replaces the scenario's `expect`.
        "expect": Keys(&EXPECT);
    } + DESCRIPTION

    EXPECT("Expect", "\"expect\"") {
        /// How often it adopts a goal other than its last one.
        "goal_switches": Either(&COUNT);
        /// How often an action starts again within `flap_window` of being interrupted.
        "flaps": Either(&COUNT);
        /// How often it returns to a goal after a round of work that changed nothing.
        "loops": Either(&COUNT);
        /// How many actions start.
        "actions_started": Either(&COUNT);
        /// How many actions succeed.
        "actions_succeeded": Either(&COUNT);
        /// How many actions fail.
        "actions_failed": Either(&COUNT);
        /// How many actions are interrupted.
        "actions_interrupted": Either(&COUNT);
        /// How often it reports that no goal that it wants has a plan.
        "no_plans": Either(&COUNT);
        /// A [condition](#conditions) on the facts after the last tick.
        "final": Keys(&CONDITION);
        /// The exact list of actions started, in order.
        "actions": List(&Name(Action.fitting(Fit::Started)));
        /// The exact list of goals adopted, in order.
        "goals": List(&Name(Goal.used()));
    }

    COMPARISONS("CountComparisons", "a comparison", compares: true) {
        /// Exactly this many.
        "==": Number;
        /// Any number but this.
        "!=": Number;
        /// Fewer than this.
        "<": Number;
        /// At most this many.
        "<=": Number;
        /// More than this.
        ">": Number;
        /// At least this many.
        ">=": Number;
        /// One of these numbers.
        "in": List(&Number);
    }
}
