use std::process::Command;

use goap_examples::STORIES;

/// The exit status, standard output and standard error.
fn run(arguments: &[&str]) -> (Option<i32>, String, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_goap-examples")).args(arguments).output().unwrap();
    (done.status.code(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn without_a_name_it_lists_the_stories() {
    let (status, output, _) = run(&[]);
    assert_eq!(status, Some(0));
    assert!(STORIES.iter().all(|story| output.contains(story.0)), "{output}");
}

#[test]
fn a_name_plays_its_story() {
    assert_eq!(run(&["patrol-chase"]), (Some(0), crate::log("patrol-chase"), String::new()));
}

#[test]
fn an_unknown_name_is_a_usage_error() {
    let (status, output, errors) = run(&["patrol"]);
    assert_eq!((status, output.as_str()), (Some(2), ""));
    assert!(errors.starts_with("error: no story is named \"patrol\""), "{errors}");
}
