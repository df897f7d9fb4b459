//! A mirror feeds the inspector.

use goap_record::{Trace, Verbosity};
use goap_replication::MirrorTrace;

use crate::rig::{Rig, guard};

#[test]
fn a_mirrors_recording_opens_and_tells_what_it_showed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("client.jsonl");
    let trace = Trace::create(&path, Verbosity::Full).unwrap();
    let (mut rig, mut recording) = (Rig::new(&guard(), 1), MirrorTrace::new(&trace));
    rig.sync();

    let steps: [fn(&mut Rig); 3] =
        [|_| {}, |rig| rig.set(0, "health", 1.1), |rig| _ = rig.crowd.despawn(rig.ids[0], &mut ()).unwrap()];
    for step in steps {
        step(&mut rig);
        let changes = rig.sync();
        recording.record(&rig.mirror, &changes);
    }
    trace.finish().unwrap();

    let text = std::fs::read_to_string(path).unwrap();
    let opened = goap_inspect::Recording::read(text.as_bytes()).unwrap();
    assert_eq!((opened.agent_count(), opened.is_whole()), (1, true));
    assert!(opened.page("client").contains("guard 0"));

    let lines = text.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let told: Vec<_> = lines
        .filter(|line| line["event"] != "tick")
        .map(|line| {
            let detail = ["name", "facts", "to", "action", "text"].into_iter().find_map(|key| line.get(key));
            format!("{} {} {}", line["time"], line["event"].as_str().unwrap(), detail.unwrap_or_default())
        })
        .collect();
    let expected = [
        "0.0 recording null",
        "0.0 archetype null",
        r#"0.0 state "guard 0""#,
        concat!(
            r#"0.0 facts {"armed":false,"hurt":false,"ammo":0,"score":0,"health":8.0,"distance":0.0,"heading":0.0,"#,
            r#""at":"post","target":null}"#
        ),
        r#"0.0 goal_changed "arm""#,
        r#"0.0 action_started "walk_armory""#,
        r#"0.2 facts {"hurt":true,"health":1.0}"#,
        r#"0.2 action_ended "walk_armory""#,
        r#"0.2 goal_changed "recover""#,
        r#"0.2 action_started "bandage""#,
        r#"0.3 action_ended "bandage""#,
        "0.3 goal_changed null",
        r#"0.3 note "despawned""#,
        "0.3 last_seen null",
        "0.3 end null",
    ];
    assert_eq!(told, expected);
}
