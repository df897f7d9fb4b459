//! Archetypes as assets, with real files and Bevy's own watcher.

use std::fs;

use bevy_asset::{AssetServer, Handle};
use bevy_ecs::prelude::*;
use goap_bevy::prelude::*;
use tempfile::TempDir;

use crate::support::{Game, logged};

/// An archetype whose one action has this name.
fn doer(action: &str) -> String {
    format!(
        r#"{{
  "facts": {{ "done": {{ "type": "bool" }}, "coins": {{ "type": "int", "min": 0, "max": 9 }} }},
  "actions": {{ "{action}": {{ "effects": {{ "done": true }} }} }},
  "goals": {{ "finish": {{ "wants": {{ "done": true }} }} }}
}}"#
    )
}

/// The same with a mistake on line 3.
fn broken(typo: &str) -> String {
    doer("dig").replace(r#""effects": { "done""#, &format!(r#""effects": {{ "{typo}""#))
}

fn extends(parent: &str) -> String {
    format!(r#"{{ "extends": "{parent}" }}"#)
}

/// A watched folder of assets, and an agent of its `ai/child.goap.json`.
struct Project {
    game: Game,
    agent: Entity,
    archetype: Handle<ArchetypeAsset>,
    folder: TempDir,
}

impl Project {
    fn new(files: &[(&str, String)]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir_all(folder.path().join("assets/ai")).unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(format!("assets/{name}.goap.json")), text).unwrap();
        }
        let assets = folder.path().canonicalize().unwrap().join("assets");
        let mut game = Game::with(GoapPlugin::default(), &assets, true, &["dig", "sow", "reap"]);
        let archetype = game.load("ai/child.goap.json");
        Self { agent: game.spawn(&archetype), game, archetype, folder }
    }

    fn save(&mut self, name: &str, text: impl AsRef<[u8]>) -> &mut Self {
        fs::write(self.folder.path().join(format!("assets/{name}.goap.json")), text).unwrap();
        self
    }

    fn comes_to(&mut self, action: &str) -> &mut Self {
        self.game.until(&format!("the agent does {action}"), |game| game.doing(self.agent) == action);
        self
    }

    fn logs(&mut self, words: &str) -> &mut Self {
        self.game.until(&format!("the log has {words}"), |_| logged(words) > 0);
        self
    }
}

#[test]
fn an_agent_waits_for_its_archetype_and_all_that_it_extends() {
    let mut game = Game::new(&[]);
    let archetype = game.load("gunner.goap.json");
    let (gunner, gone) = (game.spawn(&archetype), game.spawn(&archetype));
    assert!(game.world().get::<Member>(gunner).is_none());
    game.world_mut().despawn(gone);
    game.until("it joins", |game| game.world().get::<Member>(gunner).is_some());
    assert_eq!((game.crowd().len(), game.get::<i64>(gunner, "magazines")), (1, 30));
}

#[test]
fn saving_a_file_reloads_running_agents_and_keeps_their_facts() {
    let mut project = Project::new(&[("ai/child", doer("dig"))]);
    let agent = project.comes_to("dig").agent;
    project.game.set(agent, "coins", 7_i64);
    project.save("ai/child", doer("sow")).comes_to("sow");
    assert_eq!(project.game.get::<i64>(agent, "coins"), 7);
}

#[test]
fn saving_a_grandparent_reloads_its_descendants() {
    let (child, parent) = (extends("parent.goap.json"), extends("../base.goap.json"));
    let mut project = Project::new(&[("ai/child", child), ("ai/parent", parent), ("base", doer("dig"))]);
    project.comes_to("dig").save("base", doer("sow")).comes_to("sow").save("base", doer("reap")).comes_to("reap");
}

#[test]
fn an_error_is_logged_with_its_source_line_and_the_old_archetype_runs_on() {
    let mut project = Project::new(&[("ai/child", doer("dig"))]);
    project.comes_to("dig").game.frames(0);
    project.save("ai/child", broken("dune")).logs(r#"3 │   "actions": { "dig": { "effects": { "dune": true } } },"#);
    assert!(logged("ai/child.goap.json:3:") > 0);
    assert!(project.game.frames(3).is_empty(), "the action was not touched");

    let newcomer = project.game.spawn(&project.archetype);
    project.game.frames(1);
    assert_eq!([project.game.doing(project.agent), project.game.doing(newcomer)], ["dig", "dig"]);
    project.save("ai/child", doer("sow")).comes_to("sow");
}

#[test]
fn mending_a_parent_revives_a_child_that_never_loaded() {
    let mut project = Project::new(&[("ai/child", extends("cracked.goap.json")), ("ai/cracked", broken("dome"))]);
    project.logs("ai/cracked.goap.json:3:").save("ai/cracked", doer("sow")).comes_to("sow");
}

#[test]
fn a_missing_parent_is_reported_and_may_be_written_later() {
    let mut project = Project::new(&[("ai/child", extends("late.goap.json"))]);
    project.logs(r#"1 │ { "extends": "late.goap.json" }"#).save("ai/late", doer("dig")).comes_to("dig");
}

#[test]
fn a_parent_and_its_child_may_swap_places_by_way_of_a_circle() {
    let mut project = Project::new(&[("ai/child", extends("twin.goap.json")), ("ai/twin", doer("dig"))]);
    let twin = project.game.load("ai/twin.goap.json");
    let twin = project.game.spawn(&twin);
    project.comes_to("dig").save("ai/twin", extends("child.goap.json")).logs("goes in a circle");
    for action in ["sow", "reap"] {
        project.save("ai/child", doer(action)).comes_to(action);
        project.game.until("the twin follows", |game| game.doing(twin) == action);
    }
}

#[test]
fn a_parent_outside_the_assets_folder_is_refused() {
    let mut project = Project::new(&[("ai/child", extends("../../outer.goap.json")), ("../outer", doer("dig"))]);
    let archetype = project.logs("outside the assets folder").archetype.clone();
    project.game.until("it fails", |game| game.world().resource::<AssetServer>().load_state(&archetype).is_failed());
    assert!(project.game.crowd().is_empty());
}

#[test]
fn files_load_as_windows_saves_them() {
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut project = Project::new(&[("ai/child", windows(extends(r"..\\base.goap.json"))), ("base", doer("dig"))]);
    let utf16: Vec<u8> = windows(doer("sow")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.comes_to("dig").save("base", utf16).comes_to("sow");
}
