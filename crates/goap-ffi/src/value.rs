//! Values of any type, as they cross the boundary.

use std::ffi::c_char;

use goap_core::definition::{FactDef, FactType};
use goap_core::draft::Literal;
use goap_core::{Definition, Error, FactId, Value};

use crate::catalog::{Catalog, Entry, Target};
use crate::error::{Failure, Result};
use crate::{GoapChoice, GoapResult};

/// What a `GoapValue` holds.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoapType {
    /// No value at all.
    None = 0,
    /// `data.boolean`, for a `bool` fact.
    Bool = 1,
    /// `data.integer`, for an `int` fact. A `scalar` fact takes it too.
    Int = 2,
    /// `data.scalar`, for a `scalar` fact.
    Scalar = 3,
    /// `data.choice`, for an `enum` fact.
    Enum = 4,
    /// `data.object`, for an `object` fact that holds a handle.
    Object = 5,
    /// An `object` fact that holds none.
    Null = 6,
    /// `data.text`, which only an action's parameter can be.
    Text = 7,
}

/// The contents of a `GoapValue`.
#[repr(C)]
#[derive(Clone, Copy)]
pub union GoapData {
    /// 0 is false, and anything else true.
    pub boolean: u32,
    /// A whole number.
    pub integer: i64,
    /// A finite number.
    pub scalar: f64,
    /// From `goap_choice`.
    pub choice: GoapChoice,
    /// Any number of the game's, 0 included.
    pub object: u64,
    /// The crowd's, until it is freed.
    pub text: *const c_char,
}

// SAFETY: `text` is only handed out, never followed, and what it points to is never changed.
unsafe impl Send for GoapData {}

/// A value of any type. `goap_value_bool` and its kin make one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapValue {
    /// A `GoapType`.
    pub r#type: u32,
    /// The member that `type` names.
    pub data: GoapData,
}

/// A value for a `bool` fact, which is true unless `value` is 0.
///
/// Ownership: none. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_value_bool(value: u32) -> GoapValue {
    let mut made = GoapValue::empty(GoapType::Bool);
    made.data.boolean = u32::from(value != 0);
    made
}

/// A value for an `int` fact.
///
/// Ownership: none. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_value_int(value: i64) -> GoapValue {
    GoapValue { r#type: GoapType::Int as u32, data: GoapData { integer: value } }
}

/// A value for a `scalar` fact.
///
/// Ownership: none. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_value_scalar(value: f64) -> GoapValue {
    GoapValue { r#type: GoapType::Scalar as u32, data: GoapData { scalar: value } }
}

/// A value for an `enum` fact.
///
/// Ownership: none. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_value_enum(choice: GoapChoice) -> GoapValue {
    GoapValue { r#type: GoapType::Enum as u32, data: GoapData { choice } }
}

/// A value for an `object` fact.
///
/// Ownership: none. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_value_object(object: u64) -> GoapValue {
    GoapValue { r#type: GoapType::Object as u32, data: GoapData { object } }
}

/// The value of an `object` fact that holds nothing.
///
/// Ownership: none. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_value_null() -> GoapValue {
    GoapValue::empty(GoapType::Null)
}

impl GoapType {
    pub(crate) fn from_number(number: u32) -> Result<Self> {
        let all = [Self::None, Self::Bool, Self::Int, Self::Scalar, Self::Enum, Self::Object, Self::Null, Self::Text];
        let found = all.get(number as usize).copied();
        found.ok_or_else(|| GoapResult::InvalidArgument.because(format!("{number} is not a GoapType")))
    }

    pub(crate) fn of(fact: &FactDef) -> Self {
        match fact.kind {
            FactType::Bool => Self::Bool,
            FactType::Int { .. } => Self::Int,
            FactType::Scalar { .. } => Self::Scalar,
            FactType::Enum { .. } => Self::Enum,
            FactType::Object => Self::Object,
        }
    }
}

impl GoapValue {
    pub(crate) fn empty(kind: GoapType) -> Self {
        Self { r#type: kind as u32, data: GoapData { object: 0 } }
    }

    pub(crate) fn is_none(&self) -> bool {
        self.r#type == GoapType::None as u32
    }

    pub(crate) fn of_fact(entry: &Entry, fact: FactId, value: Option<Value>) -> Self {
        match value {
            None => Self::empty(GoapType::None),
            Some(Value::Bool(value)) => goap_value_bool(value.into()),
            Some(Value::Int(value)) => goap_value_int(value),
            Some(Value::Scalar(value)) => goap_value_scalar(value),
            Some(Value::Enum(index)) => goap_value_enum(entry.choice(fact, index)),
            Some(Value::Object(object)) => object.map_or(goap_value_null(), |object| goap_value_object(object)),
        }
    }

    pub(crate) fn of_parameter(catalog: &Catalog, literal: &Literal) -> Self {
        match *literal {
            Literal::Null => goap_value_null(),
            Literal::Bool(value) => goap_value_bool(value.into()),
            Literal::Whole(whole) => match (i64::try_from(whole), u64::try_from(whole)) {
                (Ok(integer), _) => goap_value_int(integer),
                (_, Ok(object)) => goap_value_object(object),
                _ => goap_value_scalar(whole as f64),
            },
            Literal::Real(real) => goap_value_scalar(real),
            Literal::Text(ref text) => {
                Self { r#type: GoapType::Text as u32, data: GoapData { text: catalog.text(text) } }
            }
        }
    }

    /// The value as goap-core takes it, which then checks it against the fact.
    pub(crate) fn for_fact(&self, catalog: &Catalog, definition: &Definition, fact: FactId) -> Result<Value> {
        let kind = GoapType::from_number(self.r#type)?;
        // SAFETY: the member that is read is the one that `type` names, and any bits are a valid number.
        Ok(unsafe {
            match kind {
                GoapType::Bool => Value::Bool(self.data.boolean != 0),
                GoapType::Int => Value::Int(self.data.integer),
                GoapType::Scalar => Value::Scalar(self.data.scalar),
                GoapType::Enum => choice(catalog, definition, fact, self.data.choice)?,
                GoapType::Object => Value::Object(Some(self.data.object)),
                GoapType::Null => Value::Object(None),
                GoapType::None | GoapType::Text => return Err(wrong_type(&definition[fact])),
            }
        })
    }
}

fn choice(catalog: &Catalog, definition: &Definition, fact: FactId, id: GoapChoice) -> Result<Value> {
    match catalog.resolve_in(definition, id, "a choice")? {
        Target::Choice(owner, index) if owner == fact => Ok(Value::Enum(index)),
        _ => Err(wrong_type(&definition[fact])),
    }
}

pub(crate) fn wrong_type(fact: &FactDef) -> Failure {
    Error::WrongType { fact: fact.name.clone(), expected: fact.kind.name() }.into()
}
