//! The C and C++ examples: built through CMake against both libraries, and run under valgrind.

use std::fs;

use crate::bindings::{Opening, PatrolChase};
use crate::tool::{Tool, root, target};
use crate::{Result, no_arguments};

pub(crate) fn run(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    let cmake = || Tool::new("cmake", "install CMake and a C and a C++ compiler (Debian: cmake make gcc g++)");
    let valgrind = || Tool::new("valgrind", "install valgrind");
    cmake().args(["--version"]).output()?;
    valgrind().args(["--version"]).output()?;

    let build = target().join("c");
    fs::create_dir_all(&build)?;
    let manual = Opening::extract("c", build.join("manual.c"))?;
    let settings = [("GOAP_TARGET_DIR", &target()), ("MORE_SOURCES", &manual.source)]
        .map(|(name, path)| format!("-D{name}={}", path.display()));
    cmake().args(["-S", "crates/goap-ffi/examples", "-DGOAP_PROFILE=dev", "-B"]).args([&build]).args(settings).run()?;
    cmake().args(["--build"]).args([&build]).run()?;

    let simulated = PatrolChase::simulate(&build)?;
    let checked = |program: &str| {
        let options = ["--quiet", "--error-exitcode=1", "--leak-check=full"];
        valgrind().folder(root().join("fixtures")).args(options).args([build.join(program)]).output()
    };
    for linkage in ["static", "shared"] {
        manual.compare(&checked(&format!("manual_c_{linkage}"))?)?;
        for program in ["c", "cpp"].map(|language| format!("patrol_chase_{language}_{linkage}")) {
            simulated.compare(&program, &checked(&program)?)?;
        }
    }
    Ok(())
}
