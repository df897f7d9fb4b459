//! The C functions, called as C would call them. `cargo xtask c` runs real C and C++ against the libraries.

#![allow(unsafe_code, reason = "the functions under test take raw pointers; each is given null or a live value")]

mod callbacks;
mod csharp;
mod header;
mod mistakes;
mod play;
mod rig;
