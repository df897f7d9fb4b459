//! Keeps the page's TypeScript types the same as the data that it is given.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use crate::page::Report;
use crate::timeline::Timeline;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page/src/data.ts");
const HEADING: &str = "\
// Generated from the Rust types by `UPDATE_GENERATED=1 cargo test -p goap-inspect`.
// A frame is a position in an agent's `ticks` and `times`.
";

/// The declaration of each type that has been reached, by its name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some() {
            let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
            if self.1.insert(T::ident(&self.0), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

#[test]
fn the_pages_types_are_fresh() {
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    declarations.visit::<Report<'_>>();
    declarations.visit::<Timeline>();
    let text = String::from_iter(declarations.1.into_values());
    let fresh = format!("{HEADING}{}", String::from_iter(text.lines().flat_map(|line| [line.trim_end(), "\n"])));
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(PATH, &fresh).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == fresh, "run `UPDATE_GENERATED=1 cargo test`");
}
