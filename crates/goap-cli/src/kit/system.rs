//! The limits that the operating system puts on the process.

/// Makes a limit that is reached end the command with a message and exit status 2, where the default is a signal.
pub(crate) fn survive_limits() {
    #[cfg(unix)]
    {
        use std::sync::Arc;

        use signal_hook::consts::{SIGABRT, SIGXFSZ};
        use signal_hook::flag;

        // With any handler, a write past the limit on a file's size fails as on a full disk.
        let _ = flag::register(SIGXFSZ, Arc::default());
        // When memory runs out, Rust says so and aborts.
        let _ = flag::register_conditional_shutdown(SIGABRT, super::Failure::STATUS.into(), Arc::new(true.into()));
    }
}

/// The bytes that `ulimit -v` and `ulimit -d` allow.
#[cfg(target_os = "linux")]
pub(super) fn memory_cap() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn memory_cap() -> Option<u64> {
    None
}
