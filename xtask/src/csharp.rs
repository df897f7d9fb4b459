//! The C# binding: built for netstandard2.1 by the .NET SDK, then tested on .NET and on Mono.

use std::fs;
use std::path::Path;

use crate::bindings::{Opening, PatrolChase};
use crate::tool::{Tool, cargo, root, target};
use crate::{Result, no_arguments};

fn dotnet() -> Tool {
    let tool = Tool::new("dotnet", "install the .NET 8 SDK (conda-forge: dotnet-sdk=8)");
    tool.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
        .env("DOTNET_NOLOGO", "1")
        .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
}

fn mono(program: &str) -> Tool {
    Tool::new(program, "install Mono and its C# compiler (Debian: mono-devel)")
}

pub(crate) fn run(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    dotnet().args(["--version"]).output()?;
    mono("mcs").args(["--version"]).output()?;
    cargo().args(["build", "--locked", "--package", "goap-ffi"]).run()?;

    let build = target().join("csharp");
    fs::create_dir_all(&build)?;
    let simulated = PatrolChase::simulate(&build)?;
    let check = |name: &str, runtime: &dyn Fn() -> Tool| {
        in_fixtures(runtime()).args(["tests"]).run()?;
        simulated.compare(name, &in_fixtures(runtime()).args(["patrol-chase"]).output()?)
    };

    let project = ["build", "bindings/csharp/tests", "--configuration", "Release", "--disable-build-servers"];
    dotnet().args(project).args(["--artifacts-path"]).args([&build]).run()?;
    let built = build.join("bin/StableGoap.Tests/release");
    check(".NET", &|| dotnet().args([built.join("StableGoap.Tests.dll")]))?;

    // Mono runs the same netstandard2.1 assembly, as Unity would.
    fs::copy(built.join("StableGoap.dll"), build.join("StableGoap.dll"))?;
    let manual = Opening::extract("csharp", build.join("Manual.cs"))?;
    compile(&build, "Manual.exe").args([&manual.source]).run()?;
    manual.compare(&in_fixtures(mono("mono")).args([build.join("Manual.exe")]).output()?)?;
    compile(&build, "Tests.exe").args(["-recurse:bindings/csharp/tests/*.cs"]).run()?;
    check("Mono", &|| mono("mono").args([build.join("Tests.exe")]))
}

fn compile(build: &Path, program: &str) -> Tool {
    let paths =
        [format!("-r:{}", build.join("StableGoap.dll").display()), format!("-out:{}", build.join(program).display())];
    mono("mcs").args(["-warnaserror", "-optimize", "-r:Facades/netstandard.dll"]).args(paths)
}

fn in_fixtures(runtime: Tool) -> Tool {
    runtime.folder(root().join("fixtures")).env("LD_LIBRARY_PATH", target().join("debug"))
}
