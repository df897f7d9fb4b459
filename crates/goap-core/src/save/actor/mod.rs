//! The game's own state for an agent, saved with the names of its fields and the types of its values.
//!
//! CBOR and MessagePack have one null, so `Some(None)` would come back as `None`. An actor is therefore saved in serde's
//! own data model, a token at a time.

mod reader;
mod writer;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::SaveError;
use super::decode::whole;

#[derive(Serialize, Deserialize)]
pub(super) enum Actor {
    Described {
        tokens: Vec<Token>,
        /// The fields that the saved type itself writes and does not read, or reads and did not write.
        skipped: Vec<String>,
    },
    /// In postcard, which only the very same type can read.
    #[serde(skip)]
    Version1(Vec<u8>),
}

/// A value is a flat list of these, which loads without recursion. `Some`, `List` and `Map` say how many of the next
/// tokens are inside them.
///
/// As in JSON, a struct is a map, and a variant is its name or a map from its name to its contents. Serde's
/// attributes rely on that.
#[derive(Serialize, Deserialize)]
pub(super) enum Token {
    Unit,
    Bool(bool),
    U8(u8),
    U16(u16),
    U32(u32),
    U64(u64),
    U128(u128),
    I8(i8),
    I16(i16),
    I32(i32),
    I64(i64),
    I128(i128),
    F32(f32),
    F64(f64),
    Char(char),
    Text(String),
    Bytes(Vec<u8>),
    None,
    Some(usize),
    List(usize),
    /// Keys and values take turns.
    Map(usize),
}

/// Whether two values have as many tokens of each kind. Their order is not compared, since a hash map's changes, and nor
/// are their contents, since a type may round a number or write the time.
fn are_alike(one: &[Token], other: &[Token]) -> bool {
    let mut surplus = Vec::new();
    for (tokens, step) in [(one, 1_isize), (other, -1)] {
        for kind in tokens.iter().map(core::mem::discriminant) {
            match surplus.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, count)) => *count += step,
                None => surplus.push((kind, step)),
            }
        }
    }
    surplus.iter().all(|&(_, count)| count == 0)
}

impl Actor {
    /// Reads the actor back at once, so that a type which cannot be restored fails while the game still has it.
    pub(super) fn of<S: Serialize + DeserializeOwned>(actor: &S) -> Result<Self, SaveError> {
        let tokens = writer::write(actor).map_err(|error| SaveError::UnsavableActor(error.to_string()))?;
        let (read_back, fields) = reader::read::<S>(&tokens)
            .map_err(|error| SaveError::UnsavableActor(format!("its type cannot read what it writes: {error}")))?;
        if fields.unknown.is_empty() && !writer::write(&read_back).is_ok_and(|again| are_alike(&tokens, &again)) {
            let cause =
                "it would come back as another value, as when an earlier variant of an `untagged` enum fits too";
            return Err(SaveError::UnsavableActor(cause.into()));
        }
        Ok(Self::Described { tokens, skipped: [fields.unknown, fields.absent].concat() })
    }

    pub(super) fn read<S: DeserializeOwned>(&self) -> Result<S, SaveError> {
        let (tokens, skipped) = match self {
            Self::Described { tokens, skipped } => (tokens, skipped),
            Self::Version1(bytes) => return whole(bytes).ok_or(SaveError::Actor),
        };
        let (actor, fields) = reader::read(tokens).map_err(|error| SaveError::ChangedActor(error.to_string()))?;
        let first_change = |paths: Vec<String>| paths.into_iter().find(|path| !skipped.contains(path));
        // Serde would give a renamed field its default, and drop its value without a word.
        if let Some(gone) = first_change(fields.unknown)
            && let Some(new) = first_change(fields.absent)
        {
            return Err(SaveError::ChangedActor(format!(
                "`{gone}` is gone and `{new}` is new; give a renamed field `#[serde(alias)]`, or keep a removed one as \
                 an `IgnoredAny` with `#[serde(default, skip_serializing)]`"
            )));
        }
        Ok(actor)
    }
}
