//! Positions in a definition's lists, and the look-up from a name to one.

use alloc::boxed::Box;
use core::ops::Index;

use super::{ActionDef, Definition, FactDef, GoalDef, ResourceDef};
use crate::Error;

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident => $item:ident in $list:ident, $own:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// Other archetypes refuse it, and so does this one after a reload that changes a name or a type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id {
            pub(crate) index: u32,
            pub(crate) owner: u32,
        }

        impl $id {
            /// The position in declaration order.
            #[inline]
            pub fn index(self) -> usize {
                self.index as usize
            }
        }

        impl Definition {
            #[inline]
            pub(crate) fn $own(&self, id: $id) -> Result<&$item, Error> {
                self.$list().get(id.index()).filter(|_| id.owner == self.owner()).ok_or(Error::ForeignHandle)
            }
        }

        impl Index<$id> for Definition {
            type Output = $item;

            #[inline]
            #[track_caller]
            fn index(&self, id: $id) -> &$item {
                self.$own(id).expect("an id should index the archetype that it came from")
            }
        }
    )*};
}

ids! {
    /// A fact of any type in one archetype.
    FactId => FactDef in facts, own_fact;
    /// An action, or one copy of a table action, in one archetype.
    ActionId => ActionDef in actions, own_action;
    /// A goal in one archetype.
    GoalId => GoalDef in goals, own_goal;
    /// A resource in one archetype.
    ResourceId => ResourceDef in resources, own_resource;
}

/// The positions of a list's items, sorted by name. The names stay in the list.
pub(crate) struct NameIndex(Box<[u32]>);

impl NameIndex {
    pub(crate) fn new<T>(items: &[T], name_of: impl Fn(&T) -> &str) -> Self {
        let mut order: Box<[u32]> = (0..items.len() as u32).collect();
        order.sort_by_key(|&index| name_of(&items[index as usize]));
        Self(order)
    }

    /// The position of the first item of that name.
    pub(crate) fn position<T>(&self, items: &[T], name_of: impl Fn(&T) -> &str, name: &str) -> Option<usize> {
        let first = self.0.partition_point(|&index| name_of(&items[index as usize]) < name);
        self.0.get(first).map(|&index| index as usize).filter(|&index| name_of(&items[index]) == name)
    }

    pub(crate) fn find<'a, T>(
        &self,
        items: &'a [T],
        name_of: impl Fn(&T) -> &str,
        name: &str,
        what: &'static str,
    ) -> Result<&'a T, Error> {
        self.position(items, name_of, name).map(|index| &items[index]).ok_or_else(|| Error::unknown(what, name))
    }
}
