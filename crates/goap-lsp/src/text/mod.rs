//! From an editor's text, which is often not JSON, to a syntax tree and back to the editor's positions.

mod buffer;
mod file;
pub(crate) mod positions;
mod repair;
mod site;
mod tokens;

pub(crate) use buffer::Buffer;
pub(crate) use file::File;
pub(crate) use site::Site;
