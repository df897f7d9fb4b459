//! goap-cli's tests, in one binary. They drive the real program.

mod analysis;
#[cfg(target_os = "linux")]
mod capped;
mod ci;
mod conformance;
mod debugging;
mod fix;
mod fixtures;
mod listings;
mod lsp;
mod manual;
mod manual_links;
mod names_stay_text;
mod new;
mod plan;
mod reference;
mod simulate;
mod stored;
mod streams;
mod support;
mod tune;
mod validate;
#[cfg(unix)]
mod writing;
