//! Writes a value as tokens.

use alloc::vec::Vec;

use serde::de::value::Error;
use serde::ser::{self, Serialize};

use super::Token;

pub(super) fn write(actor: &impl Serialize) -> Result<Vec<Token>, Error> {
    let mut writer = Writer::default();
    actor.serialize(&mut writer)?;
    Ok(writer.tokens)
}

#[derive(Default)]
struct Writer {
    tokens: Vec<Token>,
    /// The positions of the tokens whose contents are being written.
    open: Vec<usize>,
}

impl Writer {
    fn push(&mut self, token: Token) -> Result<(), Error> {
        self.tokens.push(token);
        Ok(())
    }

    fn open(&mut self, token: fn(usize) -> Token) -> &mut Self {
        self.open.push(self.tokens.len());
        self.tokens.push(token(0));
        self
    }

    fn open_variant(&mut self, name: &str) -> &mut Self {
        self.open(Token::Map).tokens.push(Token::Text(name.into()));
        self
    }

    fn close(&mut self, levels: usize) -> Result<(), Error> {
        for start in self.open.drain(self.open.len() - levels..) {
            let inside = self.tokens.len() - start - 1;
            if let Token::Some(length) | Token::List(length) | Token::Map(length) = &mut self.tokens[start] {
                *length = inside;
            }
        }
        Ok(())
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $token:ident,)*) => {$(
        fn $method(self, value: $type) -> Result<(), Error> {
            self.push(Token::$token(value.into()))
        }
    )*};
}

// It counts as human-readable, serde's default, because serde reads whatever is tagged or flattened that way.
impl ser::Serializer for &mut Writer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars! {
        serialize_bool(bool) => Bool, serialize_f32(f32) => F32, serialize_f64(f64) => F64,
        serialize_u8(u8) => U8, serialize_u16(u16) => U16, serialize_u32(u32) => U32, serialize_u64(u64) => U64,
        serialize_i8(i8) => I8, serialize_i16(i16) => I16, serialize_i32(i32) => I32, serialize_i64(i64) => I64,
        serialize_u128(u128) => U128, serialize_i128(i128) => I128,
        serialize_char(char) => Char, serialize_str(&str) => Text, serialize_bytes(&[u8]) => Bytes,
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.push(Token::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self.open(Token::Some))?;
        self.close(1)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.push(Token::Unit)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<(), Error> {
        self.push(Token::Unit)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<(), Error> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self.open_variant(variant))?;
        self.close(1)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self.open(Token::List))
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self.open(Token::List))
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        Ok(self.open(Token::List))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Self, Error> {
        Ok(self.open_variant(variant).open(Token::List))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self.open(Token::Map))
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        Ok(self.open(Token::Map))
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Self, Error> {
        Ok(self.open_variant(variant).open(Token::Map))
    }
}

/// Serde has a trait for each kind of compound. Here they differ in their methods' names, and in the levels they close.
macro_rules! compounds {
    ($($kind:ident { $($method:ident($($name:ident)?)),* } closes $levels:literal;)*) => {$(
        impl ser::$kind for &mut Writer {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Result<(), Error> {
                $($name.serialize(&mut **self)?;)?
                value.serialize(&mut **self)
            })*

            fn end(self) -> Result<(), Error> {
                self.close($levels)
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() } closes 1;
    SerializeTuple { serialize_element() } closes 1;
    SerializeTupleStruct { serialize_field() } closes 1;
    SerializeTupleVariant { serialize_field() } closes 2;
    SerializeMap { serialize_key(), serialize_value() } closes 1;
    SerializeStruct { serialize_field(name) } closes 1;
    SerializeStructVariant { serialize_field(name) } closes 2;
}
