//! Each story does what it says.

mod patrol_chase;
mod program;
mod stories;

use goap_examples::{STORIES, Stage};

/// What a story prints.
fn log(name: &str) -> String {
    let (_, _, run) = STORIES.iter().find(|story| story.0 == name).expect("the story is listed");
    let mut stage = Stage::default();
    run(&mut stage).unwrap();
    stage.log().to_owned()
}
