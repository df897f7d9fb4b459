//! The keys of an archetype.

use goap_core::{definition, draft};

use super::NameKind::{self, Action, Code, Column, Fact, File, Goal, Resource, Table};
use super::Shape::{self, *};
use super::{DESCRIPTION, Fit, Key, Object, Role};

pub(super) const PATH: Shape = Name(File.fitting(Fit::Ending(".goap.json")));
const COUNTABLE: Role = Fact.fitting(Fit::Types(&["bool", "int", "scalar"]));
const ALLOW: Key = Key::new(
    "allow",
    "The codes of [warnings](rules.md) to silence here, such as `\"unused-fact\"`.",
    List(&Name(Code.used())),
);

static EFFECT: Shape = Either(&[Value, Keys(&COPY), Keys(&ADD)]);

impl Shape {
    pub(crate) fn is_condition(&self) -> bool {
        matches!(self, Keys(object) if std::ptr::eq(*object, &CONDITION))
    }

    pub(crate) fn is_effects(&self) -> bool {
        matches!(self, Map(_, value) if std::ptr::eq(*value, &EFFECT))
    }
}

objects! {
    /// One kind of agent: what it knows, what it can do, and what it wants.
    FILE("Archetype", "an archetype", merges: true) {
        /// The JSON Schema that editors check this file against.
        "$schema": Text;
        /// The version of the format. A later one is refused.
        "version": Version, default(1);
        /// The archetype's name, by which saves and reloads know it. By default, the file's, without `.goap.json`.
        "name": Text;
        /// A note for people.
        "description": Text;
        /// The files that this one [patches](#extending-and-patching): a path from this file's folder, or a list.
        "extends": Either(&[PATH, List(&PATH)]);
        /// The codes of [warnings](rules.md) to silence in the whole archetype, such as `"unused-fact"`.
        "allow": List(&Name(Code.used()));
        /// What the agent [knows](#facts), by name.
        "facts": Section(Some(Fact.declared()), &Keys(&FACT));
        /// A list of [bools that follow a number](#latches), which noise does not flip.
        "latches": List(&Either(&[Keys(&LATCH), Keys(&LATCH_REMOVAL)]));
        /// What only so many of a squad may hold at once, by name: `{ "cover": { "slots": 2 } }`.
        "resources": Section(Some(Resource.declared()), &Keys(&RESOURCE));
        /// [Lists of rows](#tables), by name. An action with `for` exists once for each row.
        "tables": Section(Some(Table.declared()), &List(&Map(Some(Column.declared()), &Anything)));
        /// What the agent [can do](#actions), by name.
        "actions": Section(Some(Action.declared()), &Keys(&ACTION));
        /// What the agent [can want](#goals), by name.
        "goals": Section(Some(Goal.declared()), &Keys(&GOAL));
        /// What must always be true of the agent's decisions, by name. [`goap-cli survey`](analysis.md#rules) checks it.
        "rules": Section(None, &Keys(&RULE));
        /// [How steadily](#settings) the agent keeps to its choices, and how far it searches.
        "settings": Keys(&SETTINGS);
    }

    /// Something that the agent knows. The game writes it, and so do the effects of actions.
    FACT("Fact", "a fact", merges: true, demands: Some(r#"{
        "properties": { "values": { "minItems": 1, "uniqueItems": true } },
        "if": { "required": ["type"], "properties": { "type": { "const": "enum" } } },
        "then": { "required": ["values"] }
    }"#)) for draft::Fact {
        /// What it holds.
        "type": Words(&[
            ("bool", "True or false. Costs and scores read it as 1 or 0."),
            ("int", "A whole number from \"min\" to \"max\"."),
            ("scalar", "A real number, which stops at \"min\" and \"max\"."),
            ("enum", "One of the names in \"values\"."),
            ("object", "Null, or a handle of the game's, such as an entity. It is only compared and copied."),
        ]), required;
        /// An enum's values.
        "values": List(&Name(NameKind::Value.declared()));
        /// The least value of an int or a scalar. An int's default is -2147483648.
        "min": Number => min;
        /// The greatest value of an int or a scalar. An int's default is 2147483647.
        "max": Number => max;
        /// For an int: an effect that would leave the range stops at the bound, instead of ruling its action out.
        "clamp": Bool, default(false) => clamp;
        /// Its value in a new agent. By default false, 0 or the bound nearest to it, an enum's first value, or null.
        "initial": Value => initial;
        /// [Smooths](#filters) the game's writes to a scalar.
        "filter": Keys(&FILTER);
        /// If false, a change does not wake the agent.
        "triggers_replan": Bool, default(true) => triggers_replan;
        /// Plans count on effects on it, but only the game writes it.
        "sensed": Bool, default(false) => sensed;
        /// For a `sensed` fact: seconds that the agent [waits](runtime.md#sensor-lag) to see an action's result in it.
        "lag": NotNegative => lag;
        /// The agent [asks the game](runtime.md#sensors) for it: `"lazy"`, `"shared"` or `{ "every": 0.5 }`.
        "sensor": Either(&[
            Words(&[
                ("lazy", "Asked only when a decision reads the fact, and at most once a tick."),
                ("shared", "Asked once a tick, for all agents."),
            ]),
            Keys(&SENSOR),
        ]);
        /// A [squad](runtime.md#squads)'s members share one value.
        "squad": Bool, default(false) => squad;
        /// Replication [keeps it from clients](networking.md#secrets). By default, only if it derives from a private fact.
        "private": Bool => private;
        /// The step in which replication sends a scalar. Without one it is sent exactly.
        "precision": Positive => precision;
    } + DESCRIPTION + ALLOW

    FILTER("Filter", "a filter", merges: true) {
        /// The share of each new sample: a write stores `alpha * new + (1 - alpha) * old`. Smaller is calmer and later.
        /// Unless it is above 0 and at most 1, the filter is off.
        "alpha": Number, default(0.25);
    }

    SENSOR("Periodic", "a sensor", merges: true) {
        /// Seconds between readings. A crowd's readings are spread over the interval.
        "every": Positive, required;
    }

    /// Derives a bool from a number. With `enter <= exit` it is true when the number is low, and else when it is high.
    LATCH("Latch", "a latch", demands: Some(r#"{ "not": { "required": ["remove"] } }"#)) for draft::Latch {
        /// The int or scalar that it follows, after any filter.
        "source": Name(Fact.fitting(Fit::Types(&["int", "scalar"]))), required => source;
        /// The bool that it writes.
        "output": Name(Fact.fitting(Fit::Types(&["bool"]))), required => output;
        /// The output turns true when the source goes past this.
        "enter": Number, required => enter;
        /// The output turns false again when the source comes back past this.
        "exit": Number, required => exit;
        /// The output until the source is first written.
        "initial": Bool => initial;
        /// In a [patch](#extending-and-patching), beside `output` alone: takes away the earlier latch with that output.
        "remove": True;
    } + DESCRIPTION + ALLOW

    LATCH_REMOVAL("LatchRemoval", "the removal of a latch") {
        /// The bool that the earlier latch writes.
        "output": Name(Fact.used()), required;
        /// Takes that latch away.
        "remove": True, required;
    } + DESCRIPTION

    /// Something that only so many members of a squad may hold at once.
    RESOURCE("Resource", "a resource", merges: true) for draft::Resource {
        /// How many may hold it at once.
        "slots": WholeFrom(1), default(1) => slots;
    } + DESCRIPTION + ALLOW

    /// Something that the agent can do. The planner chains actions by what they require and what they change.
    ACTION("Action", "an action", merges: true, has_placeholders: true,
        demands: Some(r#"{ "dependencies": { "as": ["for"] } }"#)) for draft::Action {
        /// The [condition](#conditions) in which it can start.
        "requires": Keys(&CONDITION) => requires;
        /// What has changed once it succeeds, by fact.
        "effects": Map(Some(Fact.used()), &EFFECT) => effects;
        /// What a plan pays for it. The planner finds the cheapest plan.
        "cost": Either(&[NotNegative, Keys(&COST)]), default(1);
        /// If false, only a goal of a higher level stops it.
        "interruptible": Bool, default(true) => interruptible;
        /// The name of a [table](#tables). The action exists once for each row, with `{column}` replaced by its value.
        "for": Name(Table.used());
        /// The pattern of each copy's name, such as `"walk_to_{to}"`.
        "as": Name(Action.declared());
        /// Effects that land as it starts, and stay if it fails or is interrupted. A plan counts them with its other
        /// effects, and they are part of its own progress.
        "on_start": Map(Some(Fact.used()), &EFFECT) => on_start;
        /// Planning [asks the game's code](runtime.md#hooks) about it: `{ "reads": […], "writes": […] }`, or just `{}`.
        "hook": Keys(&HOOK) => hook;
        /// A list of resources, of each of which it holds a slot while it runs.
        "claims": List(&Name(Resource.used())) => claims;
    } + DESCRIPTION + ALLOW

    COPY("Copy", "an operand") {
        /// The fact whose value is used.
        "fact": Name(Fact.fitting(Fit::Assignable)), required;
    }

    ADD("Add", "an effect") {
        /// What is added to the int or scalar: a number, which may be negative, or `{ "fact": NAME }`.
        "add": Either(&[Value, Keys(&COPY)]), required;
    }

    /// A base, plus a weight times each of some facts. It is never below 0.
    COST("WeightedCost", "a cost", has_placeholders: true) {
        /// The fixed part.
        "base": NotNegative, default(1);
        /// A weight for each bool, int or scalar, read in the state that the plan has reached: `{ "distance": 0.1 }`.
        "per": Map(Some(COUNTABLE), &Number);
    }

    HOOK("Hook", "a hook", has_placeholders: true) for draft::Hook {
        /// The facts that the game's code sees, in the state that the plan has reached.
        "reads": List(&Name(Fact.used())) => reads;
        /// The facts whose values the game's code computes.
        "writes": List(&Name(Fact.used())) => writes;
    }

    /// Tests of facts, which must all hold: `{ "armed": true, "ammo": { ">=": 1 } }`. `{}` always holds.
    CONDITION("Condition", "a condition", has_placeholders: true, has_own_check: true,
        others: Some(&Map(Some(Fact.used()), &Either(&[Value, Keys(&COMPARISONS)]))),
        demands: Some(r#"{ "propertyNames": { "pattern": "^([^$]|\\$(any|all|not)$)" } }"#)) {
        /// Holds if at least one of these does.
        "$any": List(&Keys(&CONDITION));
        /// Holds if all of these do.
        "$all": List(&Keys(&CONDITION));
        /// Holds if this does not.
        "$not": Keys(&CONDITION);
    }

    /// Comparisons that must all hold.
    COMPARISONS("Comparisons", "a comparison", compares: true, has_placeholders: true,
        demands: Some(r#"{ "patternProperties": { "\\{[^{}]+\\}": {} } }"#)) {
        /// The fact equals this.
        "==": Either(&[Value, Keys(&OPERAND)]);
        /// The fact does not equal this.
        "!=": Either(&[Value, Keys(&OPERAND)]);
        /// The int or scalar is below this.
        "<": Either(&[Value, Keys(&OPERAND)]);
        /// The int or scalar is this or less.
        "<=": Either(&[Value, Keys(&OPERAND)]);
        /// The int or scalar is above this.
        ">": Either(&[Value, Keys(&OPERAND)]);
        /// The int or scalar is this or more.
        ">=": Either(&[Value, Keys(&OPERAND)]);
        /// The fact equals one of these.
        "in": List(&Value);
    }

    OPERAND("Operand", "an operand") {
        /// The fact whose value is used.
        "fact": Name(Fact.fitting(Fit::Comparable)), required;
    }

    /// Something that the agent can want. Unmet goals rank by level, then priority, then score.
    GOAL("Goal", "a goal", merges: true) for draft::Goal {
        /// The [condition](#conditions) that a plan ends in. While it holds, the goal is not pursued.
        "wants": Keys(&CONDITION), required => wants;
        /// The goal is considered only while this holds.
        "when": Keys(&CONDITION) => when;
        /// Within a priority, the higher wins. A written 0 ranks last of all, and considerations that give 0 turn the goal off.
        "score": Either(&[NotNegative, Keys(&SCORE)]), default(1);
        /// A whole number. Within a level, the lower wins, whatever the scores.
        "priority": Whole, default(0) => priority;
        /// `"urgent"` and `"critical"` outrank lower levels, and interrupt them at once.
        "level": Words(&[
            ("normal", "Everyday work."),
            ("urgent", "Interrupts everyday work."),
            ("critical", "Interrupts everything else."),
        ]), default("normal") => level;
        /// Replication [keeps it from clients](networking.md#secrets).
        "private": Bool, default(false) => private;
    } + DESCRIPTION + ALLOW

    /// A base times every consideration.
    SCORE("CurvedScore", "a score") {
        /// The score before considerations.
        "base": NotNegative, default(1);
        /// Factors that each follow one fact.
        "considerations": List(&Keys(&CONSIDERATION));
    }

    /// One factor of a score: either `"points"`, or a `"range"` and a `"curve"`.
    CONSIDERATION("Consideration", "a consideration", demands: Some(r#"{
        "properties": { "points": { "minItems": 1 } },
        "dependencies": { "points": { "not": { "anyOf": [{ "required": ["range"] }, { "required": ["curve"] }] } } }
    }"#)) {
        /// The bool, int or scalar that it reads.
        "fact": Name(COUNTABLE), required;
        /// `[value, factor]` pairs with the values ascending: straight lines between them, and flat outside.
        "points": List(&Pair);
        /// `[from, to]`: the values that count as 0 and as 1. Put the greater first to favour low values.
        "range": Pair, default([0, 1]);
        /// How the place in the range, `x` from 0 to 1, becomes the factor.
        "curve": Either(&[Words(&[("linear", "The factor is x.")]), Keys(&CURVE)]), default("linear");
    }

    CURVE("Curve", "a curve", one_of: &["power", "logistic"]) {
        /// The factor is `x` to this power. Above 1 it rises late, and below 1 early.
        "power": NotNegative;
        /// An S-shaped curve, which comes near 0 and 1 and never reaches them.
        "logistic": Keys(&LOGISTIC);
    }

    LOGISTIC("Logistic", "a logistic curve") {
        /// How sharply it rises. 10 is a clear step.
        "steepness": Number, required;
        /// The `x`, from 0 to 1, at which the factor is one half.
        "midpoint": Number, required;
    }

    /// What a new agent must decide in every state that meets `"given"`: one of `"goal_wins"`, `"plan_exists"` and
    /// `"never_chosen"`.
    RULE("Rule", "a rule", merges: true, one_of: &["goal_wins", "plan_exists", "never_chosen"]) {
        /// The states that the rule is about. By default, all.
        "given": Keys(&CONDITION);
        /// The goal that must win, unless it is met already.
        "goal_wins": Name(Goal.used());
        /// `true`: if there are candidate goals, one must have a plan. A goal's name: that goal must have one.
        "plan_exists": Either(&[True, Name(Goal.used())]);
        /// The action that the chosen plan must not have. A table action's name stands for all its copies.
        "never_chosen": Name(Action.used());
    } + DESCRIPTION

    SETTINGS("Settings", "\"settings\"", merges: true) for definition::Settings {
        /// The share by which a rival must beat the active goal's score, or the current plan's cost. 0 turns it off.
        "momentum_bonus": NotNegative, default(0.15) => momentum_bonus;
        /// Seconds for which a started action is safe from all but goals of a higher level.
        "min_commit_time": NotNegative, default(0.3) => min_commit_time;
        /// Seconds for which a failed action rests. Each further failure doubles it, up to 32 times.
        "retry_delay": NotNegative, default(1) => retry_delay;
        /// Between goals that rank equal, the first declared wins; with `"cost"`, the cheapest plan.
        "tie_break": Words(&[
            ("order", "The active goal wins, and else the one declared first."),
            ("cost", "The goal with the cheapest plan wins."),
        ]), default("order") => tie_break;
        /// The most steps in a plan.
        "max_plan_depth": WholeFrom(0), default(256) => max_plan_depth;
        /// The most states that one search expands, before it gives up with the status `budget`.
        "max_expansions": WholeFrom(0), default(200000) => max_expansions;
    }
}
