//! Checks a value against the [shape](Shape) that the format gives it.

use crate::format::{Object, Shape};
use crate::suggest::one_of;
use crate::{Entry, Fields, Json, Kind, Node, Problem, Report};

/// Twice this still fits the clock's 64 bits of microseconds.
const MOST_SECONDS: f64 = 1e12;

impl Shape {
    pub(crate) fn is_number(&self) -> bool {
        use Shape::*;
        matches!(self, Number | NotNegative | Positive | Whole | WholeFrom(_) | Amount(_) | Interval | Count(..))
    }
}

impl Report {
    /// Reports all that is misshapen in the value of `key`, at any depth. What needs an archetype to be judged, such
    /// as a fact's value, a condition or a patch, is left for later.
    pub(crate) fn check(&mut self, node: Node<'_>, key: &str, shape: &Shape) {
        match shape {
            Shape::Anything | Shape::Value | Shape::Version | Shape::Archetype | Shape::Patch => {}
            Shape::Bool | Shape::True => _ = self.boolean(node),
            Shape::Number | Shape::NotNegative | Shape::Positive => _ = self.number(node),
            Shape::Whole => _ = self.whole::<i64>(node),
            Shape::WholeFrom(_) => _ = self.whole::<u64>(node),
            Shape::Amount(_) | Shape::Interval | Shape::Count(..) | Shape::Words(_) => {
                _ = self.allowed(node, key, shape)
            }
            Shape::Pair => _ = self.pair(node),
            Shape::Text | Shape::Name(_) => _ = self.text(node),
            Shape::List(item) => self.list(node).into_iter().flatten().for_each(|it| self.check(it, key, item)),
            Shape::Map(_, value) | Shape::Section(_, value) => {
                self.object(node).into_iter().flatten().for_each(|it| self.check(it.value, key, value));
            }
            Shape::Keys(object) => self.check_object(node, object),
            Shape::Either([.., Shape::Archetype]) => {}
            Shape::Either(shapes) => match shape.objects().next().filter(|_| node.json() == Json::Object) {
                Some(object) => self.check_object(node, object),
                None => self.check(node, key, &shapes[0]),
            },
        }
    }

    fn check_object(&mut self, node: Node<'_>, object: &'static Object) {
        if object.compares && node.json() == Json::Object && node.entries().len() == 0 {
            let problem = Problem::new(Kind::InvalidShape, node.span(), "an empty comparison tests nothing");
            return self.add(problem.with_help("write a number, or a comparison such as { \"<=\": 2 }"));
        }
        let before = self.len();
        let Some(fields) = (!object.has_own_check).then(|| self.fields(node, object)).flatten() else { return };
        let choices = || one_of(object.one_of.iter().copied());
        let mut chosen = fields.chosen();
        match (chosen.next(), chosen.next()) {
            (Some(first), Some(second)) => self.add(
                Problem::new(
                    Kind::InvalidShape,
                    second.key.span(),
                    format!("only one of {} can stand here", choices()),
                )
                .with_related(first.key.span(), "this is one already")
                .with_help("remove one of them"),
            ),
            // A key that was unknown may have been the one.
            (None, _) if !object.one_of.is_empty() && self.len() == before => self.add(
                Problem::new(Kind::InvalidShape, node.span(), format!("this needs {}", choices()))
                    .with_help("add one of them"),
            ),
            _ => {}
        }
        self.check_fields(&fields);
    }

    /// Checks each key of an object. Where several exclude one another, none of them is looked into.
    pub(crate) fn check_fields(&mut self, fields: &Fields<'_>) {
        let is_undecided = fields.chosen().count() > 1;
        for key in fields.object.keys.iter().filter(|key| !(is_undecided && fields.object.one_of.contains(&key.name))) {
            if let Some(value) = if key.is_required { fields.require(key.name, self) } else { fields.get(key.name) } {
                self.check(value, key.name, &key.shape);
            }
        }
    }

    /// `None`, with a problem, if the shape has bounds or words and the value of `key` is not within them.
    pub(crate) fn allowed(&mut self, node: Node<'_>, key: &str, shape: &Shape) -> Option<()> {
        let invalid = |message, help| Problem::new(Kind::InvalidValue, node.span(), message).with_help(help);
        let problem = match *shape {
            Shape::Words(words) => return self.choice(node, words).map(drop),
            Shape::Amount(what) if self.number(node)? < 0.0 => {
                invalid(format!("{what} cannot be negative, and this is {}", node.describe()), "use 0 or more")
            }
            Shape::Interval if self.number(node)? > MOST_SECONDS => {
                let message = format!("\"{key}\" is {}, and the limit is 10^12 seconds", node.describe());
                Problem::new(Kind::LimitExceeded, node.span(), message).with_help("use a shorter time")
            }
            Shape::Interval if goap_core::seconds(node.number()?).is_zero() => {
                let message = if node.number()? > 0.0 {
                    format!("\"{key}\" rounds to zero: {} is less than half a microsecond", node.describe())
                } else {
                    format!("\"{key}\" must be more than 0, not {}", node.describe())
                };
                invalid(message, "times are kept in whole microseconds, so use 0.000001 or more")
            }
            Shape::Count(what, Some(most)) if node.number().is_some_and(|number| number > most as f64) => {
                crate::scenario::too_many(node, what, most).with_help("use fewer")
            }
            Shape::Count(what, _) if self.number(node)? < 1.0 => {
                invalid(format!("nothing can run with {} {what}", node.describe()), "use 1 or more")
            }
            Shape::Count(..) => return self.whole::<u64>(node).map(drop),
            _ => return Some(()),
        };
        self.refuse(problem)
    }
}

impl<'a> Fields<'a> {
    /// The stated ones among the keys of which the object must have exactly one.
    pub(crate) fn chosen(&self) -> impl Iterator<Item = Entry<'a>> {
        self.object.one_of.iter().filter_map(|key| self.entry(key))
    }
}

/// For values that have been [checked](Report::check): what is absent or misshapen reads as nothing.
impl<'a> Node<'a> {
    pub(crate) fn entries_at(self, key: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.get(key).into_iter().flat_map(Node::entries)
    }

    /// The entries under a key whose values are objects.
    pub(crate) fn objects_at(self, key: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.entries_at(key).filter(|entry| entry.value.json() == Json::Object)
    }

    pub(crate) fn items_at(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Node::items)
    }

    /// The strings in the list under a key.
    pub(crate) fn names_at(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.items_at(key).filter(|item| item.text().is_some())
    }

    pub(crate) fn bool_at(self, key: &str) -> Option<bool> {
        if let Json::Bool(value) = self.get(key)?.json() { Some(value) } else { None }
    }

    pub(crate) fn number_at(self, key: &str) -> Option<f64> {
        self.get(key)?.number().filter(|number| number.is_finite())
    }

    pub(crate) fn seconds_at(self, key: &str) -> Option<std::time::Duration> {
        self.number_at(key).map(goap_core::seconds)
    }
}
