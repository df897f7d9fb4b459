use crate::support::Folder;

#[test]
fn the_starter_is_clean_and_the_commands_that_it_suggests_work() {
    let folder = Folder::new();
    let said = folder.run("new ai/guard").exits(0).stdout;
    let suggested = Vec::from_iter(said.lines().filter_map(|line| line.trim().strip_prefix("goap-cli ")));
    assert_eq!(suggested.len(), 3);
    for line in suggested {
        folder.run(line).exits(0);
    }
    assert_eq!(folder.run("validate .").exits(0).stdout, "✓ 2 files checked: no findings\n");
}

#[test]
fn a_name_may_have_spaces_accents_backslashes_or_its_ending() {
    for (name, scenario) in [("garde d'élite", "garde d'élite"), ("ai\\orc", "ai/orc"), ("orc.goap.json", "orc")] {
        let folder = Folder::new();
        folder.run_args(&["new", name]).exits(0);
        folder.run_args(&["simulate", &format!("{scenario}.scenario.json")]).exits(0);
    }
    Folder::new().run("new ai/").fails_with("does not end in a name");
}

#[test]
fn nothing_is_overwritten_and_no_half_is_left() {
    for (taken, other) in [("orc.goap.json", "orc.scenario.json"), ("orc.scenario.json", "orc.goap.json")] {
        let folder = Folder::new().with(taken, "mine");
        folder.run("new orc").fails_with("exists already");
        assert_eq!(folder.read(taken), "mine");
        assert!(!folder.path(other).exists());
    }
}
