use goap_core::{Definition, Error, Fact, FactValue};

use crate::sealed::Sealed;

/// Says which fact is meant: its name, which is looked up on each use, or a [`Fact`] handle, which outlives reloads.
pub trait FactKey<T: FactValue>: Sealed {
    /// The fact's handle in an archetype.
    fn resolve(self, definition: &Definition) -> Result<Fact<T>, Error>;
}

impl Sealed for &str {}

impl<T> Sealed for Fact<T> {}

impl<T: FactValue> FactKey<T> for &str {
    fn resolve(self, definition: &Definition) -> Result<Fact<T>, Error> {
        definition.fact(self)
    }
}

impl<T: FactValue> FactKey<T> for Fact<T> {
    fn resolve(self, definition: &Definition) -> Result<Fact<T>, Error> {
        definition.resolve(self).map(|_| self)
    }
}
