use goap_core::draft::{Action, Draft, Fact, Goal, fact};

#[test]
fn names_stay_text_and_the_plan_is_lit() {
    let definition = Draft::new("a\"{")
        .fact(Fact::bool("&lt;\\N\u{1b}"))
        .fact(Fact::bool("idle"))
        .action(Action::new("</script><b>").sets("&lt;\\N\u{1b}", true))
        .action(Action::new("rest").sets("idle", true))
        .goal(Goal::new("a\"]-->b", fact("&lt;\\N\u{1b}").is(true)))
        .check()
        .unwrap();
    let step = definition.actions()[0].id;
    insta::assert_snapshot!(goap_inspect::dot(&definition, Some((definition.goals()[0].id, &[step, step]))));
}
