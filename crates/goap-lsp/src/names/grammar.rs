//! Every place in the two formats where a name can stand. Keys that lead to no name are not here.

use Shape::{Any, Either, Fields, List, Name, Names};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Fact,
    /// A value of the fact that is the subject there. Only an enum's values are names.
    Value,
    Action,
    Goal,
    Table,
    Column,
    Resource,
    /// A rule's code, in `allow`.
    Code,
    File,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    Declares,
    /// A patch's `null`.
    Removes,
    Uses(Fit),
}

/// Which names of a kind make sense in a place.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Any,
    /// Facts of these types.
    Types(&'static [&'static str]),
    /// Facts that the subject can be compared with.
    Comparable,
    /// Facts that can be copied or added to the subject.
    Assignable,
    /// Actions as they start: a table's copies, and not the name that they share.
    Started,
    /// Files with this ending.
    Ending(&'static str),
}

#[derive(Clone, Copy)]
pub(super) struct Role(pub(super) Kind, pub(super) Usage);

pub(super) enum Shape {
    /// A string that is a name.
    Name(Role),
    List(&'static Shape),
    /// An object with fixed keys.
    Fields(&'static [(&'static str, &'static Shape)]),
    /// An object whose keys are names.
    Names(Role, &'static Shape),
    /// An object whose keys are the user's own, and that nothing refers to.
    Any(&'static Shape),
    Either(&'static [&'static Shape]),
}

impl Kind {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Fact => "fact",
            Self::Value => "value",
            Self::Action => "action",
            Self::Goal => "goal",
            Self::Table => "table",
            Self::Column => "column",
            Self::Resource => "resource",
            Self::Code => "rule code",
            Self::File => "file",
        }
    }

    /// The key of an archetype under which names of this kind are declared.
    pub(crate) fn section(self) -> Option<&'static str> {
        match self {
            Self::Fact => Some("facts"),
            Self::Action => Some("actions"),
            Self::Goal => Some("goals"),
            Self::Table => Some("tables"),
            Self::Resource => Some("resources"),
            Self::Value | Self::Column | Self::Code | Self::File => None,
        }
    }
}

impl Shape {
    /// The first thing that `pick` finds among the alternatives.
    fn find<T>(&self, pick: &impl Fn(&Self) -> Option<T>) -> Option<T> {
        if let Either(shapes) = self { shapes.iter().find_map(|shape| shape.find(pick)) } else { pick(self) }
    }

    pub(super) fn name(&self) -> Option<Role> {
        self.find(&|shape| if let Name(role) = shape { Some(*role) } else { None })
    }

    pub(super) fn item(&self) -> Option<&'static Self> {
        self.find(&|shape| if let List(item) = shape { Some(*item) } else { None })
    }

    pub(super) fn field(&self, key: &str) -> Option<&'static Self> {
        self.find(&|shape| match shape {
            Fields(fields) => fields.iter().find(|field| field.0 == key).map(|field| field.1),
            Any(value) => Some(*value),
            _ => None,
        })
    }

    pub(super) fn names(&self) -> Option<(Role, &'static Self)> {
        self.find(&|shape| if let Names(role, value) = shape { Some((*role, *value)) } else { None })
    }
}

const fn declares(kind: Kind) -> Role {
    Role(kind, Usage::Declares)
}

pub(super) const fn uses(kind: Kind) -> Role {
    Role(kind, Usage::Uses(Fit::Any))
}

const fn fact(fit: Fit) -> Role {
    Role(Kind::Fact, Usage::Uses(fit))
}

const FACT: Role = uses(Kind::Fact);
const COUNTABLE: Role = fact(Fit::Types(&["bool", "int", "scalar"]));

static NOTHING: Shape = Fields(&[]);
static VALUE: Shape = Name(uses(Kind::Value));
static ALLOW: Shape = List(&Name(uses(Kind::Code)));
static PARENT: Shape = Name(Role(Kind::File, Usage::Uses(Fit::Ending(goap_schema::internal::walk::ARCHETYPE))));
static ACTION_NAME: Shape = Name(uses(Kind::Action));
static GOAL_NAME: Shape = Name(uses(Kind::Goal));

static CONDITION: Shape = Either(&[
    &Fields(&[("$any", &List(&CONDITION)), ("$all", &List(&CONDITION)), ("$not", &CONDITION)]),
    &Names(FACT, &Either(&[&VALUE, &COMPARISONS])),
]);
static COMPARISONS: Shape = Fields(&[
    ("==", &OPERAND),
    ("!=", &OPERAND),
    ("<", &OPERAND),
    ("<=", &OPERAND),
    (">", &OPERAND),
    (">=", &OPERAND),
    ("in", &List(&VALUE)),
]);
static OPERAND: Shape = Either(&[&VALUE, &Fields(&[("fact", &Name(fact(Fit::Comparable)))])]);
static COPY: Shape = Either(&[&VALUE, &Fields(&[("fact", &Name(fact(Fit::Assignable)))])]);
static EFFECTS: Shape = Names(FACT, &Either(&[&COPY, &Fields(&[("add", &COPY)])]));

pub(super) static ARCHETYPE: Shape = Fields(&[
    ("extends", &Either(&[&PARENT, &List(&PARENT)])),
    ("allow", &ALLOW),
    ("facts", &Names(declares(Kind::Fact), &FACT_DECLARATION)),
    ("latches", &List(&LATCH)),
    ("resources", &Names(declares(Kind::Resource), &Fields(&[("allow", &ALLOW)]))),
    ("tables", &Names(declares(Kind::Table), &List(&Names(declares(Kind::Column), &NOTHING)))),
    ("actions", &Names(declares(Kind::Action), &ACTION)),
    ("goals", &Names(declares(Kind::Goal), &GOAL)),
    ("rules", &Any(&RULE)),
]);
static FACT_DECLARATION: Shape =
    Fields(&[("values", &List(&Name(declares(Kind::Value)))), ("initial", &VALUE), ("allow", &ALLOW)]);
static LATCH: Shape = Fields(&[
    ("source", &Name(fact(Fit::Types(&["int", "scalar"])))),
    ("output", &Name(fact(Fit::Types(&["bool"])))),
    ("allow", &ALLOW),
]);
static ACTION: Shape = Fields(&[
    ("for", &Name(uses(Kind::Table))),
    ("as", &Name(declares(Kind::Action))),
    ("requires", &CONDITION),
    ("effects", &EFFECTS),
    ("on_start", &EFFECTS),
    ("cost", &Fields(&[("per", &Names(COUNTABLE, &NOTHING))])),
    ("hook", &Fields(&[("reads", &List(&Name(FACT))), ("writes", &List(&Name(FACT)))])),
    ("claims", &List(&Name(uses(Kind::Resource)))),
    ("allow", &ALLOW),
]);
static GOAL: Shape = Fields(&[
    ("wants", &CONDITION),
    ("when", &CONDITION),
    ("score", &Fields(&[("considerations", &List(&Fields(&[("fact", &Name(COUNTABLE))])))])),
    ("allow", &ALLOW),
]);
static RULE: Shape = Fields(&[
    ("given", &CONDITION),
    ("goal_wins", &GOAL_NAME),
    ("plan_exists", &GOAL_NAME),
    ("never_chosen", &ACTION_NAME),
]);

pub(super) static SCENARIO: Shape = Fields(&[
    ("archetype", &Either(&[&PARENT, &ARCHETYPE])),
    ("initial", &WRITES),
    ("events", &List(&EVENT)),
    ("sensors", &List(&SENSOR)),
    ("drift", &DRIFT),
    ("actions", &Names(uses(Kind::Action), &Fields(&[("on_start", &WRITES), ("drift", &DRIFT), ("hook", &ANSWER)]))),
    ("expect", &EXPECT),
    ("variants", &Any(&Fields(&[("patch", &ARCHETYPE), ("expect", &EXPECT)]))),
]);
static WRITES: Shape = Names(FACT, &VALUE);
static DRIFT: Shape = Names(fact(Fit::Types(&["scalar"])), &NOTHING);
static ANSWER: Shape = Fields(&[("values", &WRITES)]);
static SWITCH: Shape = Fields(&[("actions", &List(&ACTION_NAME)), ("goals", &List(&GOAL_NAME))]);
static EVENT: Shape = Fields(&[
    ("set", &WRITES),
    ("hooks", &Names(uses(Kind::Action), &ANSWER)),
    ("disable", &SWITCH),
    ("enable", &SWITCH),
    ("reload", &ARCHETYPE),
]);
static SENSOR: Shape = Fields(&[
    ("fact", &Name(FACT)),
    ("samples", &List(&VALUE)),
    ("csv", &Fields(&[("file", &Name(Role(Kind::File, Usage::Uses(Fit::Ending(".csv")))))])),
]);
static EXPECT: Shape = Fields(&[
    ("final", &CONDITION),
    ("actions", &List(&Name(Role(Kind::Action, Usage::Uses(Fit::Started))))),
    ("goals", &List(&GOAL_NAME)),
]);

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};
    use std::ptr;

    use goap_schema::internal::model::{archetype_schema, scenario_schema};
    use serde_json::{Value, json};

    use super::*;

    /// The keys whose text is the user's own, and names nothing that these files declare.
    const FREE_TEXT: [&str; 5] = ["$schema", "column", "description", "name", "time"];

    /// Goes through a JSON Schema and the grammar side by side.
    struct Walk<'a> {
        root: &'a Value,
        seen: HashSet<(*const Value, *const Shape, &'a str)>,
        /// The keys under which the schema allows any text, or any key, and the grammar knows no name.
        unknown: BTreeSet<&'a str>,
    }

    impl<'a> Walk<'a> {
        fn visit(&mut self, schema: &'a Value, shape: &'static Shape, key: &'a str) {
            if !schema.is_object() || !self.seen.insert((ptr::from_ref(schema), ptr::from_ref(shape), key)) {
                return;
            }
            // A placeholder may stand anywhere, and is filled before the grammar applies.
            let reference = schema["$ref"].as_str().filter(|path| !path.ends_with("/Placeholder"));
            let target = reference.map(|path| self.root.pointer(&path[1..]).unwrap());
            let parts = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|it| schema[it].as_array()).flatten();
            target.into_iter().chain(parts).for_each(|part| self.visit(part, shape, key));

            let is = |kind: &str| {
                schema["type"] == kind || schema["type"].as_array().is_some_and(|it| it.contains(&json!(kind)))
            };
            let is_any_text = is("string") && !is("object") && schema.get("const").or(schema.get("enum")).is_none();
            let others = &schema["additionalProperties"];
            let has_any_keys = is("object") && others.is_object() && others.get("not").is_none();
            let below_name = shape.names().map(|(_, value)| value).or(shape.field("any key"));
            if (is_any_text && shape.name().is_none()) || (has_any_keys && below_name.is_none()) {
                self.unknown.insert(key);
            }

            self.visit(&schema["items"], shape.item().unwrap_or(&NOTHING), key);
            self.visit(others, below_name.unwrap_or(&NOTHING), key);
            for (key, property) in schema["properties"].as_object().into_iter().flatten() {
                self.visit(property, shape.field(key).unwrap_or(&NOTHING), key);
            }
        }
    }

    fn unknown<'a>(root: &'a Value, shape: &'static Shape) -> BTreeSet<&'a str> {
        let mut walk = Walk { root, seen: HashSet::new(), unknown: BTreeSet::new() };
        walk.visit(root, shape, "");
        walk.unknown.retain(|key| !FREE_TEXT.contains(key));
        walk.unknown
    }

    #[test]
    fn every_key_that_can_hold_a_name_is_in_the_grammar() {
        assert_eq!(unknown(&archetype_schema(), &ARCHETYPE), BTreeSet::new());
        assert_eq!(unknown(&scenario_schema(), &SCENARIO), BTreeSet::new());
    }

    #[test]
    fn a_new_key_that_the_grammar_lacks_is_noticed() {
        let mut schema = scenario_schema();
        let keys = &mut schema["definitions"]["Goal"]["properties"];
        keys["rivals"] = json!({ "type": "array", "items": { "type": "string" } });
        keys["weights"] = json!({ "type": "object", "additionalProperties": { "type": "number" } });
        assert_eq!(unknown(&schema, &SCENARIO), ["rivals", "weights"].into());
    }
}
