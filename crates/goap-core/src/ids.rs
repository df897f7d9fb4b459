//! Ids that go stale: a slot and the generation of its occupant.

macro_rules! generational_ids {
    ($($(#[$doc:meta])* $id:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $id {
            pub(crate) index: u32,
            pub(crate) generation: u32,
        }

        impl $id {
            /// Its slot: a small number, unique among the living, that suits a side table.
            #[inline]
            pub fn index(self) -> usize {
                self.index as usize
            }

            /// The id as a number that is never 0, to cross a language boundary.
            pub fn to_bits(self) -> u64 {
                u64::from(self.generation) << 32 | u64::from(self.index)
            }

            /// The id that [`Self::to_bits`] made a number of. Any other number is an id that is stale.
            pub fn from_bits(bits: u64) -> Self {
                Self { index: bits as u32, generation: (bits >> 32) as u32 }
            }

            pub(crate) const fn first_in(index: usize) -> Self {
                Self { index: index as u32, generation: 1 }
            }

            /// The id of the slot's next occupant.
            pub(crate) fn next(self) -> Self {
                Self { generation: self.generation.checked_add(1).unwrap_or(1), ..self }
            }
        }
    )*};
}

generational_ids! {
    /// An agent in a [`Crowd`](crate::Crowd). It survives a save and a reload, and is stale after a despawn.
    AgentId;
    /// A squad in a [`Crowd`](crate::Crowd). It is stale once the squad is disbanded.
    SquadId;
}

impl AgentId {
    /// The id of an agent that is on its own.
    pub(crate) const FIRST: Self = Self::first_in(0);
}
