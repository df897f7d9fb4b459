use goap_validate::{Finding, Memory, validate_archetype};

pub(crate) const GUARD: &str = "guard.goap.json";

/// The findings in a file, which may extend `soldier.goap.json`.
pub(crate) fn validate(text: &str) -> Vec<Finding> {
    let files = Memory::new().with(GUARD, text).with("soldier.goap.json", "{}");
    validate_archetype(&files, GUARD.as_ref()).unwrap()
}

pub(crate) fn codes(text: &str) -> Vec<&'static str> {
    validate(text).iter().map(Finding::code).collect()
}
