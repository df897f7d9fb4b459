//! Runs a release build of `goap-cli`, and reads what the system charged it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use wait4::Wait4;

use crate::Result;

/// A child's peak memory starts at its parent's, so a fresh copy of this program is the parent.
pub(crate) const USAGE_FLAG: &str = "--usage-of";
const TRIES: usize = 3;

pub(super) struct Program(PathBuf);

pub(super) struct Usage {
    /// Of the processor, in the program and in the kernel.
    pub(super) seconds: f64,
    /// Resident, at the peak.
    pub(super) bytes: f64,
}

impl Program {
    /// The one that `GOAP_CLI` names, or else a fresh build.
    pub(super) fn find() -> Result<Self> {
        if let Some(path) = std::env::var_os("GOAP_CLI") {
            return Ok(Self(std::path::absolute(path)?));
        }
        let built = Command::new(env!("CARGO"))
            .args(["build", "--release", "--package", "goap-cli", "--message-format", "json-render-diagnostics"])
            .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
            .stderr(Stdio::inherit())
            .output()?;
        let mut messages =
            serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>().map_while(|it| it.ok());
        let executable = messages.find_map(|message| message["executable"].as_str().map(PathBuf::from));
        Ok(Self(executable.ok_or("goap-cli did not build")?))
    }

    /// The least of a few runs, each of which must end with this exit status.
    pub(super) fn least_usage(&self, folder: &Path, arguments: &str, status: i32) -> Result<Usage> {
        let mut least = Usage { seconds: f64::MAX, bytes: f64::MAX };
        for _ in 0..TRIES {
            let mut command = Command::new(std::env::current_exe()?);
            command.arg(USAGE_FLAG).arg(&self.0).arg(arguments).current_dir(folder).stderr(Stdio::inherit());
            let (ended, seconds, bytes): (Option<i32>, f64, f64) = serde_json::from_slice(&command.output()?.stdout)?;
            if ended != Some(status) {
                return Err(format!("`goap-cli {arguments}` ended with {ended:?}, and not with {status}").into());
            }
            least = Usage { seconds: seconds.min(least.seconds), bytes: bytes.min(least.bytes) };
        }
        Ok(least)
    }
}

pub(crate) fn print_usage(program: &str, arguments: &str) -> Result {
    let ended = Command::new(program).args(arguments.split(' ')).stdout(Stdio::null()).spawn()?.wait4()?;
    let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    println!("{}", serde_json::json!([ended.status.code(), seconds, ended.rusage.maxrss]));
    Ok(())
}
