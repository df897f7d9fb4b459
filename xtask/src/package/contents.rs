//! What every published package must hold.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::Result;
use crate::tool::root;

/// `package` is its metadata, and `folder` its unpacked archive. An error goes on from the package's name.
pub(super) fn check(package: &Value, folder: &Path) -> Result {
    for key in ["description", "license", "readme", "rust_version", "keywords", "categories"] {
        if package[key].is_null() || package[key].as_array().is_some_and(Vec::is_empty) {
            return Err(format!("has no {key} in its Cargo.toml").into());
        }
    }
    if !folder.join("README.md").is_file() {
        return Err("has no README.md".into());
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        if fs::read(folder.join(licence)).ok() != Some(fs::read(root().join(licence))?) {
            return Err(format!("lacks the text of {licence}: link to the repository's").into());
        }
    }
    check_includes(folder, &folder.canonicalize()?)
}

/// Building a package does not compile its tests, its examples or every feature, so their includes are checked here.
fn check_includes(path: &Path, package: &Path) -> Result {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| check_includes(&entry?.path(), package));
    }
    if path.extension().is_some_and(|extension| extension == "rs") {
        for included in includes(&fs::read_to_string(path)?) {
            if !path.with_file_name(included).canonicalize().is_ok_and(|file| file.starts_with(package)) {
                return Err(format!("does not hold {included}, which {} includes", path.display()).into());
            }
        }
    }
    Ok(())
}

fn includes(source: &str) -> impl Iterator<Item = &str> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let after = code.flat_map(|line| ["include_str!(\"", "include_bytes!(\""].map(|start| line.split(start).skip(1)));
    after.flatten().filter_map(|rest| rest.split('"').next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_include_from_outside_the_package_is_named() {
        let crate_ = root().join("crates/goap-inspect").canonicalize().unwrap();
        assert!(check_includes(&crate_.join("src"), &crate_).is_ok());
        let fault = check_includes(&crate_.join("src"), &crate_.join("src")).unwrap_err().to_string();
        assert!(fault.starts_with("does not hold ../"), "{fault}");
    }

    #[test]
    fn missing_metadata_is_named() {
        let fault = check(&serde_json::json!({ "description": "A crate" }), root()).unwrap_err();
        assert_eq!(fault.to_string(), "has no license in its Cargo.toml");
    }
}
