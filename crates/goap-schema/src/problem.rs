//! What stops a file from loading, as data.

use crate::Span;

/// One mistake in a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// Which kind of mistake it is.
    pub kind: Kind,
    /// The key or value at fault.
    pub span: Span,
    /// The cause.
    pub message: String,
    /// What to do, where there is more to say than the kind's general advice.
    pub help: Option<String>,
    /// Other places that have a part in it.
    pub related: Vec<Label>,
    /// An edit that would probably mend it.
    pub fix: Option<Fix>,
}

/// A kind of mistake. Each is one of the validator's error codes, and is explained there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The text is not JSON.
    Syntax,
    /// A key is missing, or a value is of the wrong JSON kind.
    InvalidShape,
    /// The format has no such key here.
    UnknownKey,
    /// A key or a name stands twice.
    DuplicateKey,
    /// No fact has the name.
    UnknownFact,
    /// No action, goal, table, column or resource has the name.
    UnknownName,
    /// Something does not fit its fact's type.
    TypeMismatch,
    /// A value is outside what makes sense.
    InvalidValue,
    /// A file that another names cannot be read.
    MissingFile,
    /// The file is of a later format.
    UnsupportedVersion,
    /// The file is too large in some way.
    LimitExceeded,
    /// A latch's source is not a fact.
    LatchUnknownSource,
    /// A latch's source is not an int or a scalar.
    LatchSourceNotNumeric,
    /// A latch's output is not a bool fact.
    LatchBadOutput,
    /// Two latches have one output.
    LatchDuplicateOutput,
    /// A fact that is not a scalar has a filter.
    FilterOnNonScalar,
}

/// A place, and the part that it has in a problem.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub span: Span,
    /// A few words, such as "first declared here".
    pub text: String,
}

/// What an editor can offer to do about a problem.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fix {
    /// Put this JSON text in the place of the problem's span.
    Replace(String),
    /// Declare a fact of this name.
    DeclareFact(String),
    /// Exchange the text of these two spans.
    Swap(Span, Span),
}

/// A label for a place.
pub fn label(span: Span, text: impl Into<String>) -> Label {
    Label { span, text: text.into() }
}

impl Problem {
    /// A problem with no help, labels or fix.
    pub fn new(kind: Kind, span: Span, message: impl Into<String>) -> Self {
        Self { kind, span, message: message.into(), help: None, related: Vec::new(), fix: None }
    }

    /// Says what to do.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Points at another place too.
    #[must_use]
    pub fn with_related(mut self, span: Span, text: impl Into<String>) -> Self {
        self.related.push(label(span, text));
        self
    }

    /// Offers an edit.
    #[must_use]
    pub fn with_fix(self, fix: Fix) -> Self {
        Self { fix: Some(fix), ..self }
    }

    /// If there is a name that was probably meant, asks about it in place of the help, and offers it as the fix.
    #[must_use]
    pub fn with_suggestion(self, name: Option<&str>) -> Self {
        let Some(name) = name else { return self };
        let help = format!("did you mean {}?", crate::quoted(name));
        self.with_help(help).with_fix(Fix::Replace(crate::suggest::json_string(name)))
    }
}
