use std::path::Path;
use std::{env, fs};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn interface() -> cbindgen::Bindings {
    let config = cbindgen::Config::from_file(Path::new(CRATE).join("cbindgen.toml")).unwrap();
    cbindgen::Builder::new().with_config(config).with_src(Path::new(CRATE).join("src/lib.rs")).generate().unwrap()
}

fn header() -> String {
    let mut header = Vec::new();
    interface().write(&mut header);
    String::from_utf8(header).unwrap()
}

fn assert_fresh(path: &str, fresh: &str) {
    let path = Path::new(CRATE).join(path);
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, fresh).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(fresh.lines()), "stale: run with UPDATE_GENERATED=1");
}

#[test]
fn the_header_is_fresh() {
    assert_fresh("include/goap.h", &header());
}

#[test]
fn the_csharp_declarations_are_fresh() {
    assert_fresh("../../bindings/csharp/src/Native.cs", &crate::csharp::declarations(&interface()));
}

#[test]
fn every_function_states_its_ownership_and_threads() {
    let header = header();
    let (_, functions) = header.split_once("extern \"C\" {").unwrap();
    let functions: Vec<_> = functions.split("\n\n").filter(|it| it.ends_with(");")).collect();
    assert!(functions.len() > 40, "{}", functions.len());
    for function in functions {
        let threads = ["any", "shared", "exclusive"].iter().any(|who| function.contains(&format!("Threads: {who}.")));
        assert!(function.contains("Ownership: ") && threads, "{function}");
    }
}
