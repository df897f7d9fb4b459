//! A player idles where "patrol" and "chase" score the same, and then walks up. Four guards watch through the same
//! noisy sensor: one with no anti-flap layer, and three with one layer each.

use std::time::Duration;

use goap_core::{Agent, Planner};
use goap_validate::load;

use crate::{FRAME, Result, Stage, fixture};

/// Each guard's name and file.
pub const GUARDS: [(&str, &str); 4] = [
    ("no layers", "patrol-chase.goap.json"),
    ("momentum", "patches/patrol-chase-momentum.goap.json"),
    ("filter", "patches/patrol-chase-filter.goap.json"),
    ("latch", "patches/patrol-chase-latch.goap.json"),
];

/// What the distance sensor reads on each frame, in metres.
pub fn readings() -> Vec<f64> {
    let mut random = fastrand::Rng::with_seed(1);
    let distance = |time: f64| 7.0 - 1.85 * time.min(1.0) - 3.15 * (time - 10.0).clamp(0.0, 1.0);
    (0..120).map(|frame| distance((FRAME * frame).as_secs_f64()) + 0.9 * (random.f64() - 0.5)).collect()
}

/// Runs one guard, and says for each frame whether it was chasing.
pub fn chasing(file: &str, readings: &[f64]) -> Result<Vec<bool>> {
    let guard = load(fixture(file))?;
    let distance = guard.fact::<f64>("distance")?;
    let chase = guard.goal("chase")?;
    let (mut agent, mut planner) = (Agent::new(&guard), Planner::new());

    let mut now = Duration::ZERO;
    let mut frames = Vec::new();
    for &reading in readings {
        agent.set(distance, reading)?;
        agent.tick(now, &mut planner, &mut ());
        frames.push(agent.goal().is_some_and(|goal| goal.id == chase));
        now += FRAME;
    }
    Ok(frames)
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let readings = readings();
    stage.scene("A player idles at the 5 m threshold, and after 10 s walks up.   · patrol  █ chase\n");
    stage.print(format!("{:10}{}", "distance", sparkline(&readings)));
    for (name, file) in GUARDS {
        let frames = chasing(file, &readings)?;
        let switches = frames.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let noun = if switches == 1 { "switch" } else { "switches" };
        stage.print(format!("{name:10}{} {switches:2} {noun}", timeline(&frames)));
    }
    let axis: String = (0..12).step_by(2).map(|second| format!("{:10}", format!("{second} s"))).collect();
    stage.print(format!("{:10}{}", "", axis.trim_end()));
    Ok(())
}

/// Draws two frames in each character.
fn timeline(chasing: &[bool]) -> String {
    let draw = |pair: &[bool]| match pair {
        [true, true] => '█',
        [true, false] => '▌',
        [false, true] => '▐',
        _ => '·',
    };
    chasing.chunks(2).map(draw).collect()
}

fn sparkline(metres: &[f64]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    metres.iter().step_by(2).map(|&metres| BARS[(metres as usize).min(BARS.len() - 1)]).collect()
}
