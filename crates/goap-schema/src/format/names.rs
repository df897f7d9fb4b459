//! The names that files declare and use.

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameKind {
    /// A fact.
    Fact,
    /// A value of the fact that is the subject there. Only an enum's values are names.
    Value,
    /// An action, or a copy of one.
    Action,
    /// A goal.
    Goal,
    /// A table.
    Table,
    /// A table's column.
    Column,
    /// A resource.
    Resource,
    /// A rule of the validator, in `allow`.
    Code,
    /// Another file.
    File,
}

/// What a name does in some place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Role(pub NameKind, pub Usage);

/// Whether a place gives a name its meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    /// It does.
    Declares,
    /// It is a declaration whose value is a patch's `null`.
    Removes,
    /// It refers to a name from elsewhere.
    Uses(Fit),
}

/// Which names of a kind make sense in a place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fit {
    /// All.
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

impl NameKind {
    /// What messages call it.
    pub fn noun(self) -> &'static str {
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
    pub fn section(self) -> Option<&'static str> {
        let declares = |key: &&super::Key| key.shape.map().is_some_and(|(role, _)| role == Some(self.declared()));
        super::archetype::FILE.keys.iter().find(declares).map(|key| key.name)
    }

    /// The role of a declaration.
    pub const fn declared(self) -> Role {
        Role(self, Usage::Declares)
    }

    /// The role of a use of any name of this kind.
    pub const fn used(self) -> Role {
        self.fitting(Fit::Any)
    }

    pub(super) const fn fitting(self, fit: Fit) -> Role {
        Role(self, Usage::Uses(fit))
    }
}
