//! Cases with known answers, which are kept outside the project.

use std::path::{self, Path};

use crate::Result;
use crate::tool::{Tool, build_cli};

pub(crate) fn run(arguments: &[String]) -> Result {
    let [folder] = arguments else { return Err("give the folder that holds check.py".into()) };
    let script = path::absolute(Path::new(folder).join("check.py"))?;
    if !script.is_file() {
        return Err(format!("there is no {}", script.display()).into());
    }
    Tool::new("python3", "install Python 3").env("PYTHONDONTWRITEBYTECODE", "1").args([script, build_cli()?]).run()
}
