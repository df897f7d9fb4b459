//! Archetype files: layers are merged, tables multiplied out into a draft, and goap-core's problems put in their place.

mod actions;
mod conditions;
mod document;
mod explain;
mod facts;
mod goals;
mod layers;
mod locate;
mod merge;
mod outside;
mod rules;
pub(crate) mod tables;

pub use document::Document;
pub use layers::Layers;
pub use rules::{ArchetypeRule, Demand};
pub(crate) use tables::Row;

use crate::format::archetype as keys;
