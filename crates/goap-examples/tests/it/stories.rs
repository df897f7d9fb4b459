use goap_examples::{berries, crowd};

use crate::log;

/// One of the paragraphs that a story prints.
fn scene(story: &str, number: usize) -> String {
    log(story).split("\n\n").nth(number).expect("the story has that many scenes").to_owned()
}

/// Checks which actions succeed in a scene, and that it tells these things in this order.
#[track_caller]
fn check(story: &str, number: usize, actions: &str, told: &[&str]) {
    let scene = scene(story, number);
    let done: Vec<_> = scene.lines().filter_map(|line| line.strip_suffix(" done")?.rsplit(' ').next()).collect();
    assert_eq!(done.join(" "), actions, "in\n{scene}");
    told.iter().fold(scene.as_str(), |rest, part| match rest.split_once(part) {
        Some((_, rest)) => rest,
        None => panic!("{part:?} is missing or out of order in\n{scene}"),
    });
}

#[test]
fn the_woodsman_lights_a_fire_only_when_there_is_none() {
    let actions = "chop light cook eat sleep cook eat chop light cook eat";
    check("woodsman", 0, actions, &["be_rested", "Rain", "17 decisions in 750 frames"]);
}

#[test]
fn the_thief_takes_seven_steps_and_walks_for_as_long_as_the_corridor_is() {
    let actions = "walk_hall_store take_key walk_store_door unlock open enter_vault take_gold";
    check("locked-door", 0, actions, &["cost 14", "2.0 s    walk_hall_store", "5.5 s    walk_store_door"]);
}

#[test]
fn each_key_in_the_dungeon_leads_to_the_next() {
    let order = ["take_brass", "unlock_library", "take_iron", "unlock_tower", "take_silver", "14  take_crown"];
    check("locked-door", 1, "", &order);
}

#[test]
fn the_giant_throws_three_at_a_time_and_defends_when_the_curves_cross() {
    let actions = "pick_up pick_up pick_up throw pick_up pick_up put_down tackle pick_up pick_up pick_up throw";
    check("ball-game", 0, actions, &["pick_up interrupted", "attack 0.47, defend 0.57", "scored 2 times"]);
}

#[test]
fn the_guard_does_the_cheaper_thing_first_and_waits_for_the_gate() {
    let told = ["waits: no plan exists", "The gate opens", "charge interrupted", "survive: bandage (cost 9)"];
    check("guards", 0, "ring_bell draw_weapon bandage charge return_to_post", &told);
}

#[test]
fn enemies_that_extend_the_guard_find_their_own_way_past_the_gate() {
    check("guards", 1, "draw_weapon shoot bandage", &["shoot done", "The gate opens"]);
    check("guards", 2, "draw_weapon smash_gate charge return_to_post bandage", &["charge done", "The gate opens"]);
}

#[test]
fn the_forager_walks_to_the_nearest_ripe_bush_each_time() {
    let mut ripe: Vec<_> = berries::bushes().into_iter().enumerate().collect();
    let mut at = berries::START;
    let picks = [(); 5].map(|()| {
        ripe.sort_by_key(|(_, bush)| -(1e6 * ((bush[0] - at[0]).powi(2) + (bush[1] - at[1]).powi(2))) as i64);
        let (handle, bush) = ripe.pop().unwrap();
        at = bush;
        format!("picks bush {handle} at ({:.1}, {:.1})", at[0], at[1])
    });
    check("berries", 0, "", &picks.each_ref().map(String::as_str));
    assert_eq!(log("berries").matches("picks").count(), 5);
}

#[test]
fn the_seeker_replans_when_it_sees_the_key() {
    let told = ["plan for explore", "3.5 s    search interrupted", "looked 24 times", "path 5 times"];
    check("key-search", 0, "fetch_key go_outside", &told);
}

#[test]
fn the_blinded_seeker_walks_past_the_key() {
    check("key-search", 1, "fetch_key go_outside", &["9.5 s    search interrupted"]);
}

#[test]
fn a_lag_saves_the_second_grenade() {
    check("grenade", 0, "throw_grenade throw_grenade return_to_post", &["left: 1"]);
    check("grenade", 1, "throw_grenade return_to_post", &["1.2 s  plan for hold_post", "left: 2"]);
}

#[test]
fn an_interrupted_throw_has_still_left_the_post() {
    check("grenade", 2, "return_to_post", &["throw_grenade interrupted", "left: 3"]);
}

#[test]
fn the_squad_shares_a_sighting_two_tokens_and_three_spots() {
    let timelines = scene("squad", 1);
    let members: Vec<Vec<char>> = timelines.lines().map(|line| line.chars().skip(10).collect()).collect();
    let doing = |symbol, frame| members.iter().filter(|member| member.get(frame) == Some(&symbol)).count();
    let most = |symbol| (0..70).map(|frame| doing(symbol, frame)).max().unwrap();

    assert_eq!((doing('·', 4), doing('·', 5)), (5, 0), "one sighting wakes all five\n{timelines}");
    assert_eq!(['█', 'c', 'p'].map(most), [2, 1, 1], "\n{timelines}");
    assert!(most('w') <= 1 && members.iter().all(|member| member.contains(&'█')), "\n{timelines}");
    assert_eq!(members[2][28..], ['█'], "one falls while it fires\n{timelines}");
    assert_eq!((doing('█', 28), doing('█', 29)), (2, 2), "its token passes on at once\n{timelines}");
}

#[test]
fn a_toggle_holds_for_one_agent_and_for_its_time() {
    check("toggles", 0, "ring_bell", &[]);
    check("toggles", 1, "ring_bell draw_weapon shoot", &["waits", "3.0 s  plan for fight"]);
    check("toggles", 2, "draw_weapon shoot", &[]);
}

#[test]
fn the_state_machine_retries_a_failure_and_drops_an_interrupted_step() {
    let retry = ["take_key", "reports Failed", "1.8 s  no step", "2.8 s  take_key", "reports Succeeded"];
    let interruption = ["unlock", "from inside.\n   5.2 s  enter_vault", "take_gold", "reports Succeeded", "no step"];
    check("state-machine", 0, "", &[retry.as_slice(), &interruption].concat());
}

#[test]
fn a_client_barks_and_animates_from_events_alone() {
    check("rpcs", 0, "", &["To arms", "ring_bell.anim", "can't get at him", "Have at you", "charge.anim", "All quiet"]);
}

#[test]
fn a_loaded_save_goes_on_as_the_unbroken_run_did() {
    let (unbroken, loaded) = (scene("saves", 0), scene("saves", 1));
    assert_eq!(unbroken.split_once("Saved.").unwrap().1, loaded.strip_prefix("Loaded").unwrap());
    check("saves", 1, "light cook eat", &[]);
}

#[test]
fn a_save_loads_after_an_update_and_says_what_was_dropped() {
    let told = ["the fact \"meal\"", "the action \"cook\"", "2.0 s    light done"];
    check("saves", 2, "light fetch_water make_stew eat", &told);
    check("saves", 3, "", &["Refused", "cut short"]);
}

#[test]
fn only_a_file_without_errors_is_reloaded() {
    let told = ["old archetype stays", "guard.goap.json:3:", "interrupted 0", "1.0 s    ring_bell done", "100 guards"];
    check("hot-reload", 0, "ring_bell draw_weapon throw_spear", &told);
}

#[test]
fn the_crowd_keeps_its_budget_and_serves_the_emergency_first() {
    let table = scene("crowd", 1);
    let numbers = |line: &str| line.split_whitespace().filter_map(|word| word.parse().ok()).collect::<Vec<usize>>();
    let frames: Vec<_> = table.lines().skip(1).map(numbers).collect();

    for frame in &frames {
        assert!(frame[0] as u64 <= crowd::WORK_PER_FRAME, "over budget\n{table}");
        assert_eq!(frame[1..].iter().sum::<usize>(), crowd::VILLAGERS, "somebody is idle\n{table}");
    }
    assert!(frames[0][1] > 0 && frames[0][3] == 1, "the last villager flees while others wait\n{table}");
    assert_eq!(frames[frames.len() - 1][1..], [0, crowd::VILLAGERS - 1, 1], "\n{table}");
}

#[test]
fn a_mirror_over_udp_catches_up_after_an_outage() {
    let told = ["raise_alarm: ring_bell", "a packet is lost", "fight: draw_weapon, 0.6 s in", "fight: charge", "idle"];
    check("udp", 0, "", &told);
}
