use alloc::string::String;
use core::fmt;

/// A constant as it is written. Its fact gives it a type: see [`FactDef::parse`](crate::definition::FactDef::parse).
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// An object without a handle.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number, kept exactly because it may be an object's handle.
    Whole(i128),
    /// Any other number.
    Real(f64),
    /// An enum's value, or a parameter's text.
    Text(String),
}

impl Literal {
    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Real(real) => Some(real),
            _ => None,
        }
    }

    /// The number, if it is whole. `3.0` is.
    pub fn whole(&self) -> Option<i128> {
        match *self {
            Self::Whole(whole) => Some(whole),
            Self::Real(real) if real.is_finite() && libm::trunc(real) == real => Some(real as i128),
            _ => None,
        }
    }

    /// The text, if it is text.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// Text is quoted, with control characters escaped.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Whole(value) => value.fmt(f),
            Self::Real(value) => value.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
        }
    }
}

macro_rules! literals {
    ($($rust:ty => $variant:ident),*) => {$(
        impl From<$rust> for Literal {
            fn from(value: $rust) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

literals!(bool => Bool, i32 => Whole, i64 => Whole, u64 => Whole, f64 => Real, &str => Text, String => Text);

impl From<Option<u64>> for Literal {
    fn from(handle: Option<u64>) -> Self {
        handle.map_or(Self::Null, Self::from)
    }
}
