use serde_json::json;

use crate::support::{Folder, column, events};

const MARKUP: &str = "</script><b>a\"]-->b & ]]> 100%0A";
const CONTROL: &str = "x\n::error::y\r\u{1b}[31m\u{9b}2J\u{7}\u{202e}\u{ffff}";

/// The name is everywhere that one can be, in a scenario that fails and an archetype with a warning.
fn folder(name: &str) -> Folder {
    let archetype = json!({
        "name": name,
        "facts": { name: { "type": "enum", "values": ["before", name] } },
        "actions": { name: { "effects": { name: name } } },
        "goals": { name: { "wants": { name: name } } },
    });
    let scenario = json!({
        "description": name, "archetype": "a.goap.json", "duration": 2,
        "variants": { name: { "expect": { "actions": [], "final": { name: "before" } } } },
    });
    Folder::new()
        .with("a.goap.json", archetype.to_string())
        .with("a.scenario.json", scenario.to_string())
        .with("b.goap.json", json!({ "facts": { name: { "type": "bool" } } }).to_string())
        .with("idle.goap.json", "{}")
        .with("q.json", json!([{ "goal": name }]).to_string())
}

#[test]
fn no_name_can_drive_a_terminal_or_start_a_line() {
    let folder = folder(CONTROL);
    let lines = [
        "simulate .",
        "simulate . --format json",
        "simulate . --format junit",
        "validate .",
        "validate . --format json",
        "validate . --format github",
        "validate . --format sarif",
        "plan a.goap.json --queries q.json",
        "plan a.goap.json --goal other",
        "explain a.goap.json",
        "explain a.goap.json --format json",
        "survey a.goap.json",
        "diff a.goap.json idle.goap.json",
        "diff a.goap.json idle.goap.json --format markdown",
    ];
    let commands = lines.iter().map(|line| Vec::from_iter(line.split(' ')));
    for mut args in commands.chain([
        vec!["plan", "a.goap.json", "--goal", CONTROL],
        vec!["explain", "a.goap.json", "--goal", CONTROL, "--why-not", CONTROL],
        vec!["validate", CONTROL],
    ]) {
        // With colour off, escape codes would be stripped, which hides them and mangles the name.
        args.extend(["--color", "always"]);
        let ran = folder.run_args(&args);
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains("::error::y") && said.contains("[31m"), "{args:?}: {said}");
        assert!(
            !["\n::error::y", "\r", "\u{1b}[31m\\", "\u{9b}", "\u{7}", "\u{202e}"].iter().any(|it| said.contains(it)),
            "{args:?}: {said}"
        );
    }
}

#[test]
fn json_and_the_trace_give_names_back_as_typed() {
    for name in [MARKUP, CONTROL] {
        let folder = folder(name);
        let run = &folder.run("simulate . --format json --trace t.jsonl").json()["runs"][0];
        assert_eq!([&run["variant"], &run["final"][name]], [name, name]);
        assert_eq!(column(&events(&folder.read("t.jsonl")).into(), "action")[1], name);
    }
}

#[test]
fn junit_is_well_formed_and_shows_markup_as_typed() {
    for (name, shown) in [(MARKUP, MARKUP), (CONTROL, r"x\n::error::y\r\u{1b}[31m\u{9b}2J\u{7}\u{202e}\u{ffff}")] {
        let xml = folder(name).run("simulate . --format junit").exits(1).stdout;
        let document = roxmltree::Document::parse(&xml).unwrap();
        let elements = Vec::from_iter(document.descendants().filter(roxmltree::Node::is_element));
        let tags = Vec::from_iter(elements.iter().map(|element| element.tag_name().name()));
        assert_eq!(tags, ["testsuites", "testsuite", "testcase", "failure", "system-out"]);
        assert_eq!(elements[2].attribute("name"), Some(shown));
    }
}

#[test]
fn github_shows_markup_as_typed() {
    let said = folder(MARKUP).run("validate . --format github").stdout;
    assert!(said.lines().count() == 1 && said.contains("</script><b>a") && said.contains("100%250A"), "{said}");
}

#[cfg(unix)]
#[test]
fn printed_commands_can_be_pasted_whatever_the_names() {
    for name in ["-x", "--help", "it's $HOME `x` *", "a=b", "=~x", "##[x]", r"a\nb", CONTROL] {
        let [quick, slow] = ["1", "2"].map(|suffix| format!("{name}{suffix}"));
        let archetype = json!({
            "facts": { name: { "type": "enum", "values": ["before", name] }, "done": { "type": "bool" } },
            "actions": {
                quick: { "requires": { name: name }, "effects": { "done": true } },
                slow: { "requires": { name: name }, "effects": { "done": true }, "cost": 9 },
            },
            "goals": { name: { "wants": { "done": true } } },
        });
        let stem = name.replace('\\', "");
        let file = format!("{stem}.json");
        let folder = Folder::new().with(&file, archetype.to_string());
        let said = folder.run_args(&["survey", "--", &file]).stdout + &folder.run_args(&["new", "--", &stem]).stdout;
        let commands = Vec::from_iter(said.lines().filter_map(|line| line.trim_start().strip_prefix("goap-cli ")));
        assert_eq!(commands.len(), 5, "{said}");
        for command in commands {
            let mut shell = std::process::Command::new("bash");
            shell.args(["-c", &format!(r#""$0" {command}"#), env!("CARGO_BIN_EXE_goap-cli")]);
            let ran = crate::support::Ran::from(shell.current_dir(folder.path("")).output().unwrap());
            assert!(matches!(ran.status, Some(0 | 1)) && ran.stderr.is_empty(), "{command}: {}", ran.stderr);
        }
    }
}
