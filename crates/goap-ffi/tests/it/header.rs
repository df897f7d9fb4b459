use std::path::Path;
use std::{env, fs};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn generated() -> String {
    let config = cbindgen::Config::from_file(Path::new(CRATE).join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(Path::new(CRATE).join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

#[test]
fn the_header_is_fresh() {
    let (path, header) = (Path::new(CRATE).join("include/goap.h"), generated());
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, &header).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(header.lines()), "stale: run with UPDATE_GENERATED=1");
}

#[test]
fn every_function_states_its_ownership_and_threads() {
    let header = generated();
    let (_, functions) = header.split_once("extern \"C\" {").unwrap();
    let functions: Vec<_> = functions.split("\n\n").filter(|it| it.ends_with(");")).collect();
    assert!(functions.len() > 40, "{}", functions.len());
    for function in functions {
        let threads = ["any", "shared", "exclusive"].iter().any(|who| function.contains(&format!("Threads: {who}.")));
        assert!(function.contains("Ownership: ") && threads, "{function}");
    }
}
