//! The limits on preparing and searching. All are counts, so results are the same on every machine.

/// Tests shrink these, so that small archetypes take the paths of large ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// The alternatives that all conditions together may be split into, beyond one each.
    pub(super) terms: usize,
    /// The latches on one source that are analysed one by one.
    pub(super) most_latches: usize,
    /// The entries that may be looked at to give goals models of their own. Later goals share one.
    pub(super) model_work: u64,
    /// The transitions that may be followed to fill tables, over all goals.
    pub(super) table_work: u64,
    /// The entries of all tables together, less what the models themselves take. An entry is two bytes.
    pub(super) table_entries: u64,
    /// The entries of one table.
    pub(super) largest_table: u64,
    /// The expansions after which a search is analysed.
    pub(super) hard_after: u64,
    /// The bytes of nodes at which a search ends.
    pub(super) search_bytes: u64,
}

impl Effort {
    pub(super) const DEFAULT: Self = Self {
        terms: 1 << 16,
        most_latches: 16,
        model_work: 1 << 20,
        table_work: 12_000_000,
        table_entries: 850_000,
        largest_table: 1 << 15,
        hard_after: 16,
        search_bytes: 1 << 30,
    };
}
