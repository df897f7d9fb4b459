//! The user's files stay whole, whatever stops a command.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::Folder;

#[test]
fn a_replaced_file_keeps_its_link_and_permissions_and_no_draft_is_left() {
    let folder = Folder::with_starter().with("out/real.jsonl", "old");
    fs::set_permissions(folder.path("out/real.jsonl"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("out/real.jsonl", folder.path("link.jsonl")).unwrap();
    symlink("out/page.html", folder.path("dangling.html")).unwrap();
    folder.run("simulate . --trace link.jsonl --report dangling.html").exits(0);

    assert!(folder.path("link.jsonl").is_symlink() && folder.read("out/real.jsonl").contains("goal_changed"));
    assert!(folder.path("dangling.html").is_symlink() && folder.read("out/page.html").contains("<html"));
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode("out/real.jsonl"), 0o640);
    fs::write(folder.path("usual"), "").unwrap();
    assert_eq!([mode("out/page.html"), mode("guard.goap.json")], [mode("usual"); 2]);
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 2);
}

#[test]
fn a_write_that_fails_half_way_is_status_2_and_changes_nothing() {
    let folder = Folder::with_starter().with("old.html", "mine");
    folder.run("simulate . --trace old.jsonl").exits(0);
    let slipped = folder.read("guard.goap.json").replace("\"requires\"", "\"Requires\"");
    let folder = folder.with("slipped.json", slipped);
    let contents = || Vec::from_iter(folder.names().into_iter().map(|name| (folder.read(&name), name)));
    let before = contents();
    for line in [
        "simulate . --trace old.jsonl",
        "simulate . --trace new.jsonl",
        "simulate . --report old.html",
        "inspect old.jsonl --output old.html",
        "validate slipped.json --fix",
        "new ai/orcs/orc",
    ] {
        folder.run_limited("-f 1", line).fails_with("File too large");
        assert!(contents() == before, "{line}");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let folder = Folder::with_starter()
        .with("long.json", r#"{ "archetype": "guard.goap.json", "duration": 1e9 }"#)
        .with("locked.html", "mine");
    fs::set_permissions(folder.path("locked.html"), fs::Permissions::from_mode(0o444)).unwrap();
    for output in ["locked.html", "nowhere/page.html", "nowhere/", "."] {
        folder.run(&format!("simulate long.json --report {output}")).fails_with("cannot write");
    }
}

#[test]
fn an_output_that_leads_to_an_input_is_refused() {
    let folder = Folder::with_starter()
        .with("base.json", "{}")
        .with("run.json", r#"{ "archetype": { "extends": "base.json" }, "duration": 1 }"#);
    symlink("base.json", folder.path("link.jsonl")).unwrap();
    for output in ["run.json", "./base.json", "link.jsonl", "guard.goap.json"] {
        for flag in ["--trace", "--report"] {
            folder.run(&format!("simulate run.json {flag} {output}")).fails_with("an input, so it is not written");
        }
    }
    folder.run("simulate run.json --trace out --report ./out").fails_with("both name");
    folder.run("simulate run.json --trace game.html").exits(0);
    folder.run("inspect game.html").fails_with("is an input");
    folder.run("inspect /dev/stdin").fails_with("add --output");
}

#[test]
fn inspect_replaces_its_own_page_and_another_only_if_it_is_named() {
    let export = "<!doctype html><title>The game</title>";
    let folder = Folder::with_starter().with("game.html", export);
    folder.run("simulate . --trace game.jsonl").exits(0);
    folder.run("inspect game.jsonl").fails_with("game.html is not an inspector's page");
    assert_eq!(folder.read("game.html"), export);
    folder.run("inspect game.jsonl --output game.html").exits(0);
    folder.run("inspect game.jsonl").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_that_is_killed_while_it_writes_leaves_the_old_file_and_no_draft() {
    let long = r#"{ "archetype": "guard.goap.json", "duration": 1e9 }"#;
    let folder = Folder::with_starter().with("long.json", long).with("trace.jsonl", "mine");
    let before = folder.names();
    let mut child = folder.command(&["simulate", "long.json", "--trace", "trace.jsonl"]).spawn().unwrap();
    let open_files = format!("/proc/{}/fd", child.id());
    let is_draft = |path: std::path::PathBuf| {
        fs::read_link(&path).is_ok_and(|it| it.starts_with(folder.path("").canonicalize().unwrap()))
            && fs::metadata(&path).is_ok_and(|it| it.len() > 50_000)
    };
    while !fs::read_dir(&open_files).unwrap().flatten().any(|file| is_draft(file.path())) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((folder.names(), folder.read("trace.jsonl")), (before, "mine".into()));
}
