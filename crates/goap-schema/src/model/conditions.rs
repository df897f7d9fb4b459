use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

/// A value of a fact: true or false, a number, one of an enum's values, or an object's handle or null.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Literal(Option<Constant>);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Constant {
    Bool(bool),
    Number(f64),
    Text(String),
}

/// In an action with "for": the row's value in this column.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Placeholder(#[schemars(pattern(r"^\{[^{}]+\}$"))] String);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub(super) enum OrCell<T> {
    Stated(T),
    Cell(Placeholder),
}

/// Tests of facts, which must all hold: { "armed": true, "ammo": { ">=": 1 } }. {} always holds.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(extend("propertyNames" = { "pattern": r"^([^$]|\$(any|all|not)$)" }))]
pub struct Condition {
    /// Holds if at least one of these does.
    #[serde(rename = "$any")]
    #[schemars(with = "OrCell<Vec<OrCell<Condition>>>", default, skip_serializing)]
    any: Option<OrCell<Vec<OrCell<Condition>>>>,
    /// Holds if all of these do.
    #[serde(rename = "$all")]
    #[schemars(with = "OrCell<Vec<OrCell<Condition>>>", default, skip_serializing)]
    all: Option<OrCell<Vec<OrCell<Condition>>>>,
    /// Holds if this does not.
    #[serde(rename = "$not")]
    #[schemars(with = "OrCell<Condition>", default, skip_serializing)]
    not: Option<Box<OrCell<Condition>>>,
    #[serde(flatten)]
    facts: BTreeMap<String, Test>,
}

/// The value that the fact must equal, or comparisons that must all hold.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Test {
    Equals(Literal),
    Compares(Box<Comparisons>),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(extend("minProperties" = 1, "additionalProperties" = false, "patternProperties" = { r"\{[^{}]+\}": {} }))]
struct Comparisons {
    /// The fact equals this.
    #[serde(rename = "==")]
    equal: Option<Operand>,
    /// The fact does not equal this.
    #[serde(rename = "!=")]
    not_equal: Option<Operand>,
    /// The int or scalar is below this.
    #[serde(rename = "<")]
    less: Option<Operand>,
    /// The int or scalar is this or less.
    #[serde(rename = "<=")]
    at_most: Option<Operand>,
    /// The int or scalar is above this.
    #[serde(rename = ">")]
    greater: Option<Operand>,
    /// The int or scalar is this or more.
    #[serde(rename = ">=")]
    at_least: Option<Operand>,
    /// The fact equals one of these.
    #[serde(rename = "in")]
    #[schemars(with = "OrCell<Vec<Literal>>", default, skip_serializing)]
    among: Option<OrCell<Vec<Literal>>>,
}

/// A value, or another fact's.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
pub(super) enum Operand {
    Value(Literal),
    Fact {
        /// The name of the fact whose value is used.
        fact: String,
    },
}
