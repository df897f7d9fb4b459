//! Other platforms. They are built with the oldest Rust that the project supports.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::{env, fs};

use crate::tool::{Tool, cargo, root, target};
use crate::{Result, no_arguments, published};

const WASM: &str = "wasm32-unknown-unknown";
const ARM: &str = "aarch64-unknown-linux-gnu";
const INSTALL: &str = concat!(
    "run `rustup toolchain install ",
    env!("CARGO_PKG_RUST_VERSION"),
    " --target wasm32-unknown-unknown,aarch64-unknown-linux-gnu`, or name such a toolchain's folder in GOAP_OLDEST_RUST"
);

/// Every published crate of the workspace compiles, with all its features.
pub(crate) fn oldest_rust(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    let crates = published::in_workspace("Cargo.toml")?;
    let packages = crates.iter().map(|package| format!("--package={}", published::name(package)));
    oldest_cargo()?.args(["check", "--locked", "--all-features"]).args(packages).run()
}

/// Every platform and build gets the committed hashes.
pub(crate) fn determinism(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    let qemu = || Tool::new("qemu-aarch64", "install qemu's user mode (Debian: qemu-user)");
    let linker = "aarch64-linux-gnu-gcc";
    Tool::new(linker, "install it (Debian: gcc-aarch64-linux-gnu libc6-dev-arm64-cross)")
        .args(["--version"])
        .output()?;
    qemu().args(["--version"]).output()?;
    node().args(["--version"]).output()?;

    let committed = fs::read_to_string(root().join("checks/determinism/hashes.txt"))?;
    let check = |platform: &str, program: Tool| -> Result {
        let computed = program.output()?;
        if !computed.lines().eq(committed.lines()) {
            return Err(format!("{platform} computes\n{computed}and hashes.txt holds\n{committed}").into());
        }
        eprintln!("{platform}: the committed hashes");
        Ok(())
    };

    let package = ["--locked", "--package", "goap-determinism"];
    oldest_cargo()?
        .args(["rustc", "--lib", "--crate-type=cdylib", "--target", WASM])
        .args(package)
        .args(optimised())
        .run()?;
    let module = built(WASM, "goap_determinism.wasm");
    check("wasm32 under Node", node().args(["checks/determinism/run.mjs"]).args([module]))?;

    let for_arm = oldest_cargo()?.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker);
    for_arm.args(["build", "--target", ARM]).args(package).args(optimised()).run()?;
    cargo().args(["build", "--release"]).args(package).run()?;
    for threads in ["1", "4"] {
        let emulated = qemu().args(["-L", "/usr/aarch64-linux-gnu"]).args([built(ARM, "goap-hashes")]);
        check(&format!("aarch64 under qemu, threads: {threads}"), emulated.args([threads]))?;
        let native = Tool::new(target().join(format!("release/goap-hashes{EXE_SUFFIX}")), "build goap-determinism");
        check(&format!("{} in release, threads: {threads}", env::consts::ARCH), native.args([threads]))?;
    }
    Ok(())
}

/// goap-core links and runs without the standard library, and the check fails when that is smuggled in.
pub(crate) fn no_std(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    let link = |features: &str| {
        let command = ["rustc", "--locked", "--package=goap-no-std", "--crate-type=cdylib", "--target", WASM];
        oldest_cargo().map(|cargo| cargo.args(command).args([format!("--features={features}")]))
    };
    for features in ["", "serde"] {
        link(features)?.run()?;
        let steps = node().args(["checks/no-std/run.mjs"]).args([built(WASM, "goap_no_std.wasm")]).output()?;
        if steps.trim() != "2" {
            return Err(format!("without std, the plan has {} steps and not 2", steps.trim()).into());
        }
    }
    match link("serde,smuggle-std")?.complaint()? {
        complaint if complaint.contains("duplicate lang item `panic_impl`") => Ok(()),
        complaint => Err(format!("with std smuggled in, the build failed for another reason:\n{complaint}").into()),
    }
}

fn node() -> Tool {
    Tool::new("node", "install Node.js")
}

fn oldest_cargo() -> Result<Tool> {
    let tool = || match env::var_os("GOAP_OLDEST_RUST").map(|folder| PathBuf::from(folder).join("bin")) {
        Some(bin) => Tool::new(bin.join("cargo"), INSTALL).env("RUSTC", bin.join("rustc")),
        None => Tool::new("rustup", INSTALL).args(["run", env!("CARGO_PKG_RUST_VERSION"), "cargo"]),
    };
    tool().args(["--version"]).output().map_err(|_| format!("the oldest supported Rust was not found: {INSTALL}"))?;
    Ok(tool().env("CARGO_TARGET_DIR", target().join("oldest")).env("CARGO_PROFILE_DEV_DEBUG", "false"))
}

/// Optimises the crates that do arithmetic. The rest read and write text, and are left quick to build.
fn optimised() -> [String; 3] {
    ["goap-core", "goap-sim", "libm"].map(|name| format!("--config=profile.dev.package.{name}.opt-level=3"))
}

fn built(platform: &str, file: &str) -> PathBuf {
    target().join("oldest").join(platform).join("debug").join(file)
}
