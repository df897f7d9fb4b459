//! goap-validate's tests, in one binary.

mod ambiguity;
mod catalogue;
mod loading;
mod proofs;
mod random;
mod rendering;
mod support;
mod warnings;
