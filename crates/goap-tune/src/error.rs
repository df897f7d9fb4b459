use goap_sim::LoadError;

/// Why a scenario cannot be tuned.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read, or has errors.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The scenario flaps without any noise of its own, so there is no clean run to compare with.
    #[error("the scenario's noise is in its recorded signal, so nothing says which switches are real")]
    NeedsSwitches,
    /// A switch names a goal that the archetype does not have.
    #[error("no goal is named {0:?}")]
    UnknownGoal(String),
    /// A switch is at a time that the scenario does not reach.
    #[error("a switch at {0} s is outside the scenario")]
    SwitchOutside(f64),
    /// The archetype's text cannot be edited.
    #[error("the archetype's file has changed or is not all text, so it cannot be edited")]
    CannotEdit,
}
