use serde_json::json;

use super::{DRILL, DUNGEON, Editor, SOLDIER, family};

fn hover(editor: &mut Editor, name: &str, piece: &str) -> String {
    let at = editor.at(name, piece);
    let mut texts =
        std::iter::repeat_with(|| editor.ask("textDocument/hover", at.clone())["contents"]["value"].clone());
    texts
        .find_map(|text| Some(text.as_str().unwrap_or("").to_owned()).filter(|it| !it.contains("Still planning")))
        .unwrap()
}

#[track_caller]
fn check(editor: &mut Editor, name: &str, cases: &[(&str, &[&str])]) {
    for (piece, paragraphs) in cases {
        assert_eq!(hover(editor, name, piece), paragraphs.join("\n\n"), "{piece}");
    }
}

#[test]
fn a_fact_shows_its_type_its_latch_and_who_reads_and_writes_it() {
    let latch = "Latch: hurt turns true when health is below 0.25, and false when it is above 0.4.";
    check(
        &mut family(),
        SOLDIER,
        &[
            (
                r#"{ "ar‸med": true }"#,
                &[
                    "fact armed: bool, initially false",
                    "Has a rifle.",
                    "Read by the action shoot.",
                    "Written by the action take.",
                ],
            ),
            (
                r#""‸health""#,
                &[
                    "fact health: scalar from 0 up to 1, initially 1",
                    "Filtered with alpha 0.25, it follows 90% of a step in 9 samples.",
                    latch,
                    "Read by the action shoot.",
                    "Read by the goal attack.",
                    "No action writes it, so only the game does.",
                ],
            ),
            (r#""hurt"‸"#, &["fact hurt: bool, initially false", latch, "Read by the action shoot."]),
        ],
    );
}

#[test]
fn a_filter_shows_how_soon_it_follows_a_step() {
    let mut editor = family();
    for (alpha, expected) in [
        (
            "0.25",
            "With alpha 0.25, a follows 90% of a step in 9 samples.\n\nIt is halfway after 3, and at 99% after 17.",
        ),
        ("0.9", "With alpha 0.9, a follows 90% of a step in 1 sample.\n\nIt is halfway after 1, and at 99% after 2."),
        ("1", "With alpha 1, a follows 90% of a step in 1 sample.\n\nIt is halfway after 1, and at 99% after 1."),
        ("0", "The filter of a is off, since alpha is not above 0 and at most 1."),
    ] {
        editor.set(
            "a.goap.json",
            &format!(r#"{{ "facts": {{ "a": {{ "type": "scalar", "filter": {{ "alpha": {alpha} }} }} }} }}"#),
        );
        check(&mut editor, "a.goap.json", &[(r#""alpha": ‸"#, &[expected])]);
        assert!(hover(&mut editor, "a.goap.json", "fil‸ter").starts_with(expected));
    }
}

#[test]
fn a_goal_shows_its_plan_or_why_it_has_none() {
    let mut editor = family();
    let plan = [
        "goal attack: wants down",
        "Plan from the initial state, at a cost of 4.5:",
        "1. go(creep,2)\n2. take\n3. shoot",
    ];
    check(&mut editor, SOLDIER, &[(r#""att‸ack""#, &plan)]);
    check(&mut editor, DRILL, &[(r#"["att‸ack"]"#, &plan)]);
    let variant = r#""expect": { "goals": ["attack"], "final": { "hurt""#;
    editor.set(DRILL, &editor.text(DRILL).replace(r#""expect": { "final": { "hurt""#, variant));
    let text = hover(&mut editor, DRILL, r#"["att‸ack"], "final": { "hurt""#);
    assert!(
        text.contains("No plan from the initial state") && text.contains("armed is false and no action sets it"),
        "{text}"
    );
}

#[test]
fn the_search_for_a_hover_is_bounded_whatever_the_settings_say() {
    let mut editor = Editor::new(&[]);
    let endless = r#"{
        "facts": { "a": { "type": "int" }, "b": { "type": "int", "initial": 1 } },
        "actions": { "up": { "effects": { "a": { "add": 2 } } }, "down": { "effects": { "b": { "add": -2 } } } },
        "goals": { "meet": { "wants": { "a": { "==": { "fact": "b" } } } } },
        "settings": { "max_expansions": 4000000000, "max_plan_depth": 1000000 }
    }"#;
    editor.set("a.goap.json", endless);
    assert!(hover(&mut editor, "a.goap.json", "me‸et").contains("No plan was found in 50000 expansions"));
}

#[test]
fn keys_words_actions_and_tables_explain_themselves() {
    let mut editor = family();
    check(
        &mut editor,
        SOLDIER,
        &[
            (r#""co‸st""#, &["What a plan pays for it. The planner finds the cheapest plan.", "Default: 1"]),
            (r#""i‸nt""#, &[r#"A whole number from "min" to "max"."#]),
            (
                r#""ta‸ke""#,
                &["action take: costs 1", "Needs at to be armory.", "Effects: armed = true and ammo += spare."],
            ),
            (r#""g‸o""#, &["action go, with 2 copies: go(run,3) and go(creep,2)"]),
            ("{eff‸ort}", &["column effort of gaits: 3 and 2"]),
            (r#""for": "ga‸its""#, &["table gaits: 2 rows of gait and effort"]),
            (r#"["arm‸ory"]"#, &["at has the values post and armory."]),
            ("// ‸🐺", &[]),
        ],
    );
    let built = "The table makes the facts vault_open, library_open and tower_open.";
    check(&mut editor, DUNGEON.0, &[("{room}_op‸en", &[built])]);
}

#[test]
fn a_file_with_errors_still_gives_the_type() {
    let mut editor = family();
    editor.set("a.goap.json", r#"{ "extends": "soldier.goap.json", "goals": { "g": { "wants": { "armed": "#);
    let more = "There is more to see here once the archetype has no errors.";
    check(&mut editor, "a.goap.json", &[("arm‸ed", &["fact armed: bool", "Has a rifle.", more])]);
}

#[test]
fn users_text_stays_text_in_markdown() {
    let mut editor = Editor::able_to(json!({ "hover": { "contentFormat": ["markdown"] } }), &[]);
    let description = "# ![x](y) <b>*low_health*</b> a://b\n\n- `c`\u{1b}";
    editor.set(
        "a.goap.json",
        &json!({ "facts": { "`[a](b)`\n": { "type": "bool", "description": description } } }).to_string(),
    );
    check(
        &mut editor,
        "a.goap.json",
        &[(
            "[a‸]",
            &[
                r"fact `` `[a](b)`\n ``: bool, initially `false`",
                r"\# !\[x\](y) \<b>\*low_health\*\</b> a\://b - \`c\`\\u{1b}",
                "No action writes it, so only the game does.",
            ],
        )],
    );
}
