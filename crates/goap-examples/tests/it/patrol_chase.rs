use goap_examples::patrol_chase::{GUARDS, chasing, readings};

/// The frame on which the player stops idling.
const APPROACH: usize = 100;

#[test]
fn without_layers_every_crossing_is_a_switch() {
    let readings = readings();
    let inside: Vec<bool> = readings.iter().map(|&metres| metres < 5.0).collect();
    assert!(inside.windows(2).filter(|pair| pair[0] != pair[1]).count() > 20);
    assert_eq!(chasing(GUARDS[0].1, &readings).unwrap(), inside);
}

#[test]
fn each_layer_ignores_the_noise_and_follows_the_approach_within_a_second() {
    for (name, file) in &GUARDS[1..] {
        let frames = chasing(file, &readings()).unwrap();
        let first = frames.iter().position(|&chasing| chasing).expect(name);
        assert!((APPROACH..APPROACH + 10).contains(&first), "{name} first chases on frame {first}");
        assert!(!frames[first..].contains(&false), "{name} gives up the chase");
    }
}

#[test]
fn the_readme_shows_the_real_output() {
    let readme = include_str!("../../../../README.md").replace("\r\n", "\n");
    assert!(readme.contains(&crate::log("patrol-chase")), "README.md is out of date");
}
