//! The one description of each file format: its objects, their keys, and what each key holds.
//!
//! The readers, the JSON Schemas, the language server and the manual's tables all work from it.
//!
//! ```
//! let settings = goap_schema::format::ARCHETYPE.field("settings").unwrap();
//! let key = settings.key("momentum_bonus").unwrap();
//! assert_eq!(key.default, Some("0.15"));
//! assert!(key.about().starts_with("The share by which a rival must beat"));
//! ```

/// Describes objects, each as a static [`Object`]:
///
/// ```text
/// /// What the object is.
/// STATIC("NameInTheSchema", "its name in messages", field_of_object: value) for TypeThatItFills {
///     /// What the key means, in Markdown.
///     "key": Shape, default(1) => field;
///     /// Another.
///     "other": Shape, required;
/// } + SHARED_KEY
/// ```
///
/// A key with `=> field` is read into that field by [`Fill`](crate::fill::Fill). Any other is read by hand.
macro_rules! objects {
    ($(
        $(#[doc = $about:literal])*
        $object:ident($name:literal, $what:literal $(, $option:ident: $value:expr)*) $(for $target:path)? {$(
            $(#[doc = $meaning:literal])+
            $key:literal: $shape:expr $(, $presence:ident $(($default:expr))?)? $(=> $field:ident)?;
        )*} $(+ $shared:ident)*
    )*) => {$(
        pub(crate) static $object: Object = Object {
            name: $name,
            what: $what,
            markdown: concat!($($about),*),
            keys: &[
                $(Key::new($key, concat!($($meaning),+), $shape)$(.$presence($(stringify!($default))?))?,)*
                $($shared,)*
            ],
            $($option: $value,)*
            ..Object::PLAIN
        };
        objects!(@fill [$($target)?] $($($key $field)?)*);
    )*};
    (@fill []) => {};
    (@fill [$target:path] $($key:literal $field:ident)*) => {
        impl crate::fill::Fill for $target {
            fn fill<'a>(&mut self, fields: &crate::Fields<'a>, row: crate::archetype::Row<'_, 'a>, report: &mut crate::Report) {
                $(fields.read_into(&mut self.$field, $key, row, report);)*
            }
        }
    };
}

pub(crate) mod archetype;
#[cfg(feature = "json-schema")]
mod json_schema;
mod names;
pub(crate) mod scenario;

#[cfg(feature = "json-schema")]
pub use json_schema::{archetype_schema, scenario_schema};
pub use names::{Fit, NameKind, Role, Usage};

/// What a `*.goap.json` file holds.
pub static ARCHETYPE: Shape = Shape::Archetype;
/// What a `*.scenario.json` file holds.
pub static SCENARIO: Shape = Shape::Keys(&scenario::FILE);

/// What may stand in some place of a file.
///
/// An archetype's numbers are judged by goap-core, as those of a draft from Rust are, so their bounds are stated here
/// only for editors. The bounds of `Amount`, `Interval` and `Count` are checked as the file is read.
#[derive(Debug)]
#[non_exhaustive]
pub enum Shape {
    /// Any JSON value.
    Anything,
    /// `true` or `false`.
    Bool,
    /// Only `true`.
    True,
    /// The format's version.
    Version,
    /// Any number.
    Number,
    /// A number of 0 or more.
    NotNegative,
    /// A number above 0.
    Positive,
    /// A whole number.
    Whole,
    /// A whole number of at least this, which is 0 or more.
    WholeFrom(u64),
    /// A number of 0 or more, and what messages call it.
    Amount(&'static str),
    /// Seconds that come to at least a microsecond.
    Interval,
    /// A number of some things, from 1 to a limit.
    Count(&'static str, Option<u64>),
    /// A list of two numbers.
    Pair,
    /// Text that names nothing.
    Text,
    /// One of some words, each with its meaning.
    Words(&'static [(&'static str, &'static str)]),
    /// Text that is a name.
    Name(Role),
    /// A value of the fact that is the subject there.
    Value,
    /// A list.
    List(&'static Shape),
    /// An object with fixed keys.
    Keys(&'static Object),
    /// An object whose keys are the user's: names with this role, or labels that nothing refers to.
    Map(Option<Role>, &'static Shape),
    /// A map that a patch changes name by name.
    Section(Option<Role>, &'static Shape),
    /// Any of several shapes.
    Either(&'static [Shape]),
    /// An archetype, which is a patch if it extends another.
    Archetype,
    /// Changes to an archetype.
    Patch,
}

/// A kind of object with fixed keys, such as an action.
#[derive(Debug)]
#[non_exhaustive]
pub struct Object {
    /// Its name in the JSON Schemas, such as `Action`.
    pub name: &'static str,
    /// Its keys, in the order in which they are offered.
    pub keys: &'static [Key],
    /// What messages call it, such as "an action".
    pub(crate) what: &'static str,
    markdown: &'static str,
    /// It has exactly one of these keys, if any are listed.
    pub(crate) one_of: &'static [&'static str],
    /// The names that it may have beside its keys, as a [`Shape::Map`].
    others: Option<&'static Shape>,
    /// Whether it is a set of comparisons, of which it needs at least one.
    pub(crate) compares: bool,
    /// Whether a table's placeholders may stand for its values.
    pub(crate) has_placeholders: bool,
    /// Whether [`Report::check`](crate::Report::check) leaves it to a reader of its own.
    pub(crate) has_own_check: bool,
    /// Whether a patch changes it key by key, and does not replace it whole.
    #[cfg_attr(not(feature = "json-schema"), expect(dead_code))]
    merges: bool,
    /// What else its reader demands, as JSON Schema.
    #[cfg_attr(not(feature = "json-schema"), expect(dead_code))]
    demands: Option<&'static str>,
}

/// One key of an [`Object`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Key {
    /// The key as it is written.
    pub name: &'static str,
    /// What it means, as the manual says it.
    pub markdown: &'static str,
    /// What it holds.
    pub shape: Shape,
    /// The JSON value that its absence stands for, if there is one.
    pub default: Option<&'static str>,
    /// Whether the object must have it, once patches are applied.
    pub is_required: bool,
}

const DESCRIPTION: Key = Key::new("description", "A note for people.", Shape::Text);

impl Object {
    const PLAIN: Self = Self {
        name: "",
        keys: &[],
        what: "",
        markdown: "",
        one_of: &[],
        others: None,
        compares: false,
        has_placeholders: false,
        has_own_check: false,
        merges: false,
        demands: None,
    };

    /// What it is, in plain text. It is empty where the key that holds it says all.
    pub fn about(&self) -> String {
        plain(self.markdown.trim_start())
    }

    pub(crate) fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.keys.iter().map(|key| key.name)
    }
}

impl Key {
    const fn new(name: &'static str, markdown: &'static str, shape: Shape) -> Self {
        Self { name, markdown: markdown.trim_ascii_start(), shape, default: None, is_required: false }
    }

    const fn default(self, json: &'static str) -> Self {
        Self { default: Some(json), ..self }
    }

    const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    /// What it means, in plain text.
    pub fn about(&self) -> String {
        plain(self.markdown)
    }
}

impl Shape {
    /// Itself, or each of the shapes that it allows.
    pub fn alternatives(&self) -> &[Self] {
        if let Self::Either(shapes) = self { shapes } else { std::slice::from_ref(self) }
    }

    /// The objects with fixed keys that may stand here.
    pub fn objects(&self) -> impl Iterator<Item = &'static Object> {
        self.alternatives().iter().filter_map(|shape| match shape {
            Self::Keys(object) => Some(*object),
            Self::Archetype | Self::Patch => Some(&archetype::FILE),
            _ => None,
        })
    }

    /// One of the fixed keys of an object here.
    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.objects().find_map(|object| object.key(name))
    }

    /// If an object here may have keys of the user's own: their role as names, and what they hold.
    pub fn map(&self) -> Option<(Option<Role>, &'static Self)> {
        self.alternatives().iter().find_map(|shape| match shape {
            Self::Map(role, value) | Self::Section(role, value) => Some((*role, *value)),
            Self::Keys(object) => object.others?.map(),
            _ => None,
        })
    }

    /// What an object here holds under a key, fixed or not.
    pub fn field(&self, name: &str) -> Option<&'static Self> {
        self.key(name).map(|key| &key.shape).or_else(|| Some(self.map()?.1))
    }

    /// What a list here holds.
    pub fn item(&self) -> Option<&'static Self> {
        self.alternatives().iter().find_map(|shape| if let Self::List(item) = shape { Some(*item) } else { None })
    }

    /// The role of text here, if it is a name.
    pub fn role(&self) -> Option<Role> {
        self.alternatives().iter().find_map(|shape| match shape {
            Self::Name(role) => Some(*role),
            Self::Value => Some(NameKind::Value.used()),
            _ => None,
        })
    }
}

/// Markdown without its code marks and its links' targets.
fn plain(markdown: &str) -> String {
    let (mut text, mut rest) = (String::new(), markdown);
    while let Some((before, after)) = rest.split_once("](") {
        text.extend(before.rsplit_once('[').map_or([before, ""], <[&str; 2]>::from));
        rest = after.split_once(')').map_or("", |(_, after)| after);
    }
    (text + rest).replace('`', "")
}
