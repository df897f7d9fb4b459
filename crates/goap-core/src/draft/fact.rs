use alloc::string::String;
use alloc::vec::Vec;

use super::Literal;
use crate::definition::Sensor;

/// A fact as it is written. [`FactDef`](crate::definition::FactDef) says what each part means.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fact {
    /// Any text that is not empty and does not start with `$`.
    pub name: String,
    /// Its type.
    pub kind: FactType,
    /// A number's least value.
    pub min: Option<f64>,
    /// A number's greatest value.
    pub max: Option<f64>,
    /// Whether an effect on an int stops at a bound.
    pub clamp: bool,
    /// Its value in a new agent.
    pub initial: Option<Literal>,
    /// The `alpha` of a scalar's filter.
    pub filter: Option<f64>,
    /// Whether a change wakes the agent.
    pub triggers_replan: bool,
    /// Whether only the game writes it.
    pub sensed: bool,
    /// The lag of a `sensed` fact's sensor, in seconds.
    pub lag: Option<f64>,
    /// When the agent asks the game for it; an interval is in seconds.
    pub sensor: Option<Sensor<f64>>,
    /// Whether the members of a squad share one value.
    pub squad: bool,
    /// Whether replication keeps it from clients.
    pub private: bool,
    /// Whether replication sends it even if it derives from a private fact, as `"private": false` says in a file.
    /// `private` outranks it.
    pub public: bool,
    /// The step in which replication sends a scalar.
    pub precision: Option<f64>,
}

/// A fact's type, without its bounds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FactType {
    /// True or false.
    Bool,
    /// A whole number.
    Int,
    /// A finite real number.
    Scalar,
    /// One of these names.
    Enum(Vec<String>),
    /// Null, or a handle of the game's.
    Object,
}

impl Fact {
    /// The `alpha` of a filter that states none.
    #[doc(hidden)]
    pub const DEFAULT_ALPHA: f64 = 0.25;

    /// A fact of any type, with every default.
    pub fn new(name: impl Into<String>, kind: FactType) -> Self {
        Self {
            name: name.into(),
            kind,
            min: None,
            max: None,
            clamp: false,
            initial: None,
            filter: None,
            triggers_replan: true,
            sensed: false,
            lag: None,
            sensor: None,
            squad: false,
            private: false,
            public: false,
            precision: None,
        }
    }

    /// A bool, false at first.
    pub fn bool(name: impl Into<String>) -> Self {
        Self::new(name, FactType::Bool)
    }

    /// An int in the `i32` range, 0 at first.
    pub fn int(name: impl Into<String>) -> Self {
        Self::new(name, FactType::Int)
    }

    /// A scalar without bounds, 0 at first.
    pub fn scalar(name: impl Into<String>) -> Self {
        Self::new(name, FactType::Scalar)
    }

    /// An enum, which starts as its first value.
    pub fn enumeration(name: impl Into<String>, values: impl IntoIterator<Item: Into<String>>) -> Self {
        Self::new(name, FactType::Enum(values.into_iter().map(Into::into).collect()))
    }

    /// An object, null at first.
    pub fn object(name: impl Into<String>) -> Self {
        Self::new(name, FactType::Object)
    }

    /// Bounds a number.
    #[must_use]
    pub fn range(self, min: impl Into<f64>, max: impl Into<f64>) -> Self {
        Self { min: Some(min.into()), max: Some(max.into()), ..self }
    }

    /// Makes effects on an int stop at its bounds.
    #[must_use]
    pub fn clamp(self) -> Self {
        Self { clamp: true, ..self }
    }

    /// Sets its value in a new agent.
    #[must_use]
    pub fn initial(self, value: impl Into<Literal>) -> Self {
        Self { initial: Some(value.into()), ..self }
    }

    /// Smooths the game's writes to a scalar.
    ///
    /// A sample is kept within the bounds, and has the weight `1 - (1 - alpha)^(t / 0.1)`, where `t` is the seconds
    /// since the filter's last step. After each 0.1 s of silence the last sample repeats, until the value is within a
    /// millionth of it and snaps to it. For the next sample after that, `t` is at most 0.1 s, or one tick if that is
    /// longer.
    ///
    /// An effect, `set_unfiltered` or a squadmate's write ends the repeats. The repeats of a lazy fact do not wake its
    /// agent. When several facts are written at once, latches run after them all.
    #[must_use]
    pub fn filter(self, alpha: f64) -> Self {
        Self { filter: Some(alpha), ..self }
    }

    /// Sets whether a change wakes the agent.
    #[must_use]
    pub fn triggers_replan(self, triggers_replan: bool) -> Self {
        Self { triggers_replan, ..self }
    }

    /// Leaves writing it to the game, although plans count on effects on it.
    #[must_use]
    pub fn sensed(self) -> Self {
        Self { sensed: true, ..self }
    }

    /// Makes an agent wait up to so many seconds, after a success, to see the result in this `sensed` fact.
    #[must_use]
    pub fn lag(self, seconds: f64) -> Self {
        Self { lag: Some(seconds), ..self }
    }

    /// Makes the agent ask the game for it.
    #[must_use]
    pub fn sensor(self, sensor: Sensor<f64>) -> Self {
        Self { sensor: Some(sensor), ..self }
    }

    /// Gives the members of a squad one value between them.
    #[must_use]
    pub fn squad(self) -> Self {
        Self { squad: true, ..self }
    }

    /// Keeps it from clients.
    #[must_use]
    pub fn private(self) -> Self {
        Self { private: true, public: false, ..self }
    }

    /// Sends it to clients even if it derives from a private fact.
    #[must_use]
    pub fn public(self) -> Self {
        Self { private: false, public: true, ..self }
    }

    /// Sets the step in which a scalar is sent to clients.
    #[must_use]
    pub fn precision(self, step: f64) -> Self {
        Self { precision: Some(step), ..self }
    }
}

/// A latch as it is written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Latch {
    /// The int or scalar that it reads.
    pub source: String,
    /// The bool that it writes.
    pub output: String,
    /// Past this the output turns true.
    pub enter: f64,
    /// Past this the output turns false.
    pub exit: f64,
    /// The output until the source is first written.
    pub initial: Option<bool>,
}

impl Latch {
    /// A latch that is true when the source is low if `enter <= exit`, and else when it is high.
    pub fn new(source: impl Into<String>, output: impl Into<String>, enter: f64, exit: f64) -> Self {
        Self { source: source.into(), output: output.into(), enter, exit, initial: None }
    }

    /// Sets the output until the source is first written.
    #[must_use]
    pub fn initial(self, output: bool) -> Self {
        Self { initial: Some(output), ..self }
    }
}
