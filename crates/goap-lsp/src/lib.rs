//! The language server for Stable GOAP's archetypes and scenarios, which `goap-cli lsp` runs.
//!
//! Findings come from goap-validate, and the format's keys from the JSON Schemas. What this crate adds is reading
//! half-typed text (`text`), knowing where names stand (`names`), and the protocol.
//!
//! ```
//! use goap_lsp::{Ending, serve};
//!
//! let exit = r#"{ "jsonrpc": "2.0", "method": "exit" }"#;
//! let input = std::io::Cursor::new(format!("Content-Length: {}\r\n\r\n{exit}", exit.len()));
//! assert_eq!(serve(input, std::io::sink())?, Ending::Abrupt);
//! # Ok::<(), std::io::Error>(())
//! ```

mod features;
mod names;
mod server;
mod text;
mod workspace;

pub use server::{Ending, serve};
