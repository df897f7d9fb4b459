//! Writing a line of JSON into a buffer that is reused, so that a tick builds no tree.

use std::time::Duration;

use goap_core::definition::{FactDef, FactType};
use goap_core::{Moment, Value};

/// When a line was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp {
    pub(crate) tick: u64,
    pub(crate) time: Duration,
}

impl From<Moment> for Stamp {
    fn from(at: Moment) -> Self {
        Self { tick: at.tick(), time: at.time() }
    }
}

/// Something that has a JSON form.
pub(crate) trait Json {
    fn write(&self, out: &mut Vec<u8>);
}

macro_rules! through_serde {
    ($($kind:ty),*) => {$(
        impl Json for $kind {
            fn write(&self, out: &mut Vec<u8>) {
                serde_json::to_writer(out, self).expect("a plain value can always be written to memory");
            }
        }
    )*};
}

through_serde!(bool, i32, i64, u64, str, String, serde_json::Value);

/// JSON has no infinity, so a score that has overflowed is written as the largest number.
impl Json for f64 {
    fn write(&self, out: &mut Vec<u8>) {
        serde_json::Value::from(self.clamp(f64::MIN, f64::MAX)).write(out);
    }
}

impl<T: Json + ?Sized> Json for &T {
    fn write(&self, out: &mut Vec<u8>) {
        (**self).write(out);
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Some(value) => value.write(out),
            None => out.extend_from_slice(b"null"),
        }
    }
}

/// Seconds. Dividing the whole microseconds gives the shortest decimal, which adding up the parts does not.
impl Json for Duration {
    fn write(&self, out: &mut Vec<u8>) {
        (self.as_micros() as f64 / 1e6).write(out);
    }
}

/// A fact's value, as an archetype file would state it.
impl Json for (&FactDef, Value) {
    fn write(&self, out: &mut Vec<u8>) {
        match (self.1, &self.0.kind) {
            (Value::Bool(value), _) => value.write(out),
            (Value::Int(value), _) => value.write(out),
            (Value::Scalar(value), _) => value.write(out),
            (Value::Object(handle), _) => handle.write(out),
            (Value::Enum(index), FactType::Enum { values }) => values.get(index as usize).write(out),
            (Value::Enum(index), _) => u64::from(index).write(out),
        }
    }
}

/// An object whose members are being written.
pub(crate) struct Object<'a> {
    out: &'a mut Vec<u8>,
    empty: bool,
}

/// Appends a line without its opening, to which a trace adds the run and the agent.
pub(crate) fn line(out: &mut Vec<u8>, at: Stamp, event: &str, fill: impl FnOnce(&mut Object<'_>)) {
    fill(Object { out, empty: true }.put("tick", at.tick).put("event", event).put("time", at.time));
    out.extend_from_slice(b"}\n");
}

fn object(out: &mut Vec<u8>, fill: impl FnOnce(&mut Object<'_>)) {
    out.push(b'{');
    fill(&mut Object { out, empty: true });
    out.push(b'}');
}

impl Object<'_> {
    fn key(&mut self, key: &str) -> &mut Vec<u8> {
        if !std::mem::take(&mut self.empty) {
            self.out.push(b',');
        }
        key.write(self.out);
        self.out.push(b':');
        self.out
    }

    pub(crate) fn put(&mut self, key: &str, value: impl Json) -> &mut Self {
        value.write(self.key(key));
        self
    }

    /// Leaves the key out if there is no value.
    pub(crate) fn maybe(&mut self, key: &str, value: Option<impl Json>) -> &mut Self {
        if let Some(value) = value { self.put(key, value) } else { self }
    }

    /// Leaves the key out if it is false.
    pub(crate) fn flag(&mut self, key: &str, set: bool) -> &mut Self {
        self.maybe(key, set.then_some(true))
    }

    pub(crate) fn list(&mut self, key: &str, items: impl IntoIterator<Item: Json>) -> &mut Self {
        self.array(key, items, |out, item| item.write(out))
    }

    pub(crate) fn objects<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        fill: impl Fn(&mut Object<'_>, T),
    ) -> &mut Self {
        self.array(key, items, |out, item| object(out, |members| fill(members, item)))
    }

    /// An object of values by their facts' names.
    pub(crate) fn facts<'f>(&mut self, key: &str, values: impl IntoIterator<Item = (&'f FactDef, Value)>) -> &mut Self {
        object(self.key(key), |members| {
            for value in values {
                members.put(&value.0.name, value);
            }
        });
        self
    }

    fn array<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Vec<u8>, T),
    ) -> &mut Self {
        let out = self.key(key);
        out.push(b'[');
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                out.push(b',');
            }
            write(out, item);
        }
        out.push(b']');
        self
    }
}
