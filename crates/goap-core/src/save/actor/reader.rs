//! Reads tokens as a type that may have changed since they were written. No value is rounded or cut short to fit.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;
use core::{fmt, iter};

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, Visitor};

use super::Token;

/// Keeps a forged save from overflowing the stack.
const DEEPEST: usize = 256;

/// The paths of the fields on which the tokens and the type disagree.
#[derive(Default)]
pub(super) struct Unmatched {
    /// Saved, and not in the type.
    pub(super) unknown: Vec<String>,
    /// In the type, and not saved.
    pub(super) absent: Vec<String>,
}

pub(super) fn read<S: DeserializeOwned>(tokens: &[Token]) -> Result<(S, Unmatched), Error> {
    let (token, inner) = tokens.split_first().ok_or_else(|| Error::custom("nothing was saved"))?;
    let unmatched = RefCell::default();
    let actor = S::deserialize(Reader { token, inner, parent: None, depth: 0, unmatched: &unmatched })?;
    Ok((actor, unmatched.into_inner()))
}

#[derive(Debug)]
pub(super) struct Error {
    cause: String,
    path: Option<String>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    token: &'a Token,
    inner: &'a [Token],
    /// With this one's position in it.
    parent: Option<(&'a Reader<'a>, usize)>,
    depth: usize,
    unmatched: &'a RefCell<Unmatched>,
}

impl Reader<'_> {
    fn children(&self) -> impl Iterator<Item = Reader<'_>> {
        let mut rest = self.inner;
        (0..).map_while(move |position| {
            let (token, after) = rest.split_first()?;
            let length = if let Token::Some(it) | Token::List(it) | Token::Map(it) = *token { it } else { 0 };
            let inner;
            (inner, rest) = after.split_at_checked(length)?;
            Some(Reader { token, inner, parent: Some((self, position)), depth: self.depth + 1, ..*self })
        })
    }

    fn entries(&self) -> impl Iterator<Item = (Reader<'_>, Reader<'_>)> {
        let mut children = self.children();
        iter::from_fn(move || children.next().zip(children.next()))
    }

    fn text(&self) -> Option<&str> {
        if let Token::Text(text) = self.token { Some(text) } else { None }
    }

    /// As in `actor.bag[2].weight`.
    fn path(&self) -> String {
        let Some((parent, position)) = self.parent else { return "actor".into() };
        let path = parent.path();
        match parent.token {
            Token::List(_) => format!("{path}[{position}]"),
            Token::Map(_) if position % 2 == 1 => {
                let key = parent.children().nth(position - 1);
                format!("{path}.{}", key.as_ref().and_then(Reader::text).unwrap_or("_"))
            }
            _ => path,
        }
    }

    /// Gives an error the innermost place that it passes through.
    fn located<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        result.map_err(|Error { cause, path }| Error { cause, path: path.or_else(|| Some(self.path())) })
    }

    fn refuse<T>(&self, cause: impl fmt::Display) -> Result<T, Error> {
        self.located(Err(Error::custom(cause)))
    }

    /// Serde would round any number to a float.
    fn float<'de, V: Visitor<'de>>(self, round: fn(f64) -> f64, visitor: V) -> Result<V::Value, Error> {
        let whole = match *self.token {
            Token::F64(it) if round(it) != it && !it.is_nan() => {
                return self.refuse(format_args!("{it} would be rounded"));
            }
            Token::U32(it) => i128::from(it),
            Token::U64(it) => it.into(),
            Token::I32(it) => it.into(),
            Token::I64(it) => it.into(),
            _ => 0,
        };
        if round(whole as f64) as i128 != whole {
            return self.refuse(format_args!("{whole} would be rounded"));
        }
        self.deserialize_any(visitor)
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.located(match *self.token {
            _ if self.depth > DEEPEST => Err(Error::custom(format_args!("it is nested more than {DEEPEST} deep"))),
            Token::Unit => visitor.visit_unit(),
            Token::Bool(it) => visitor.visit_bool(it),
            Token::U8(it) => visitor.visit_u8(it),
            Token::U16(it) => visitor.visit_u16(it),
            Token::U32(it) => visitor.visit_u32(it),
            Token::U64(it) => visitor.visit_u64(it),
            Token::U128(it) => visitor.visit_u128(it),
            Token::I8(it) => visitor.visit_i8(it),
            Token::I16(it) => visitor.visit_i16(it),
            Token::I32(it) => visitor.visit_i32(it),
            Token::I64(it) => visitor.visit_i64(it),
            Token::I128(it) => visitor.visit_i128(it),
            Token::F32(it) => visitor.visit_f32(it),
            Token::F64(it) => visitor.visit_f64(it),
            Token::Char(it) => visitor.visit_char(it),
            Token::Text(ref it) => visitor.visit_str(it),
            Token::Bytes(ref it) => visitor.visit_bytes(it),
            Token::None => visitor.visit_none(),
            Token::Some(_) => match self.children().next() {
                Some(inner) => visitor.visit_some(inner),
                None => Err(Error::custom("nothing was saved")),
            },
            Token::List(_) => SeqDeserializer::new(self.children()).deserialize_any(visitor),
            Token::Map(_) => MapDeserializer::new(self.entries()).deserialize_any(visitor),
        })
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.float(|it| f64::from(it as f32), visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.float(|it| it, visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.token {
            Token::None | Token::Some(_) => self.deserialize_any(visitor),
            _ => self.located(visitor.visit_some(self)),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        self.located(visitor.visit_newtype_struct(self))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Error> {
        // Serde would fill the fields in order from a list, or by number from a map.
        if !matches!(self.token, Token::Map(_)) || self.entries().any(|(key, _)| key.text().is_none()) {
            return self.refuse(format_args!("expected {}, and no fields were saved", &visitor as &dyn de::Expected));
        }
        let unknown = self.entries().filter(|(key, _)| !fields.iter().any(|&field| key.text() == Some(field)));
        let absent = fields.iter().filter(|&&field| !self.entries().any(|(key, _)| key.text() == Some(field)));
        self.unmatched.borrow_mut().unknown.extend(unknown.map(|(_, value)| value.path()));
        self.unmatched.borrow_mut().absent.extend(absent.map(|field| format!("{}.{field}", self.path())));
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        let mut entries = self.entries();
        self.located(match (self.token, entries.next(), entries.next()) {
            (Token::Text(name), ..) => visitor.visit_enum(name.as_str().into_deserializer()),
            (Token::Map(_), Some((name, contents)), None) if name.text().is_some() && self.depth <= DEEPEST => {
                visitor.visit_enum(Variant { name, contents })
            }
            _ => self.deserialize_any(visitor),
        })
    }

    serde::forward_to_deserialize_any! {
        bool u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map identifier ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Variant<'a> {
    name: Reader<'a>,
    contents: Reader<'a>,
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Reader<'a>;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Reader<'a>), Error> {
        Ok((seed.deserialize(self.name)?, self.contents))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        de::Deserialize::deserialize(self)
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), path: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at `{}`, {}", self.path.as_deref().unwrap_or("actor"), self.cause)
    }
}

impl core::error::Error for Error {}
