//! The crates that are published.

use std::ffi::OsStr;

use serde_json::Value;

use crate::Result;
use crate::tool::cargo;

/// What `cargo metadata` says of each published crate of a workspace.
pub(crate) fn in_workspace(manifest: impl AsRef<OsStr>) -> Result<Vec<Value>> {
    let command = ["metadata", "--no-deps", "--format-version=1", "--manifest-path"];
    let mut metadata: Value = serde_json::from_str(&cargo().args(command).args([manifest]).output()?)?;
    let Value::Array(packages) = metadata["packages"].take() else { return Err("cargo lists no packages".into()) };
    Ok(packages.into_iter().filter(|package| package["publish"].is_null()).collect())
}

pub(crate) fn name(package: &Value) -> &str {
    package["name"].as_str().unwrap_or_default()
}
