//! Cases with known answers, which are kept outside the project.

use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path};

use crate::tool::{Tool, target};
use crate::{Result, platforms};

pub(crate) fn run(arguments: &[String]) -> Result {
    let [folder] = arguments else { return Err("give the folder that holds check.py".into()) };
    let script = path::absolute(Path::new(folder).join("check.py"))?;
    if !script.is_file() {
        return Err(format!("there is no {}", script.display()).into());
    }
    platforms::build_release()?;
    let cli = target().join(format!("release/goap-cli{EXE_SUFFIX}"));
    Tool::new("python3", "install Python 3").env("PYTHONDONTWRITEBYTECODE", "1").args([script, cli]).run()
}
