//! Long random games, under a referee. `cargo test` plays a short one, and `cargo xtask soak` a million ticks.
//!
//! Each game is played from time zero with restores from saves, and a year in without. Both must go the same way. Only
//! the second can show a leak, since a restore builds everything anew, and only a large one, since buffers still grow.
//! So a third game repeats one stretch, after which nothing has a reason to grow.

mod ledger;
#[path = "../it/random.rs"]
mod random;
mod referee;
mod worlds;

use std::time::Duration;
use std::{env, thread};

use fastrand::Rng;
use goap_core::{Archetype, Budget, split_mix};

use referee::{Referee, Tally};
use worlds::{Hermit, Squads, World};

const HOUR: u64 = 60 * 60;
const YEAR: Duration = Duration::from_secs(365 * 24 * HOUR);
const STRETCHES: usize = 20;
const VERSIONS: usize = 16;
const TICKS_BETWEEN_RELOADS: u32 = 400;
const TICKS_BETWEEN_RESTORES: u32 = 200;
/// Each planner's buffers still grow when a larger search than any before comes along.
const SLACK_BYTES: i64 = 32 << 10;
/// What is left of the stretch before, such as a count of failures, can take a few repeats to settle.
const REPEATED_SLACK_BYTES: i64 = 512;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Restored,
    Unbroken,
    Repeated,
    /// Repeated, and it loses a byte on each tick.
    Leaking,
}

/// After each stretch of a game: all that has happened, and the bytes that are allocated.
fn play<W: World>(new: impl Fn(Archetype, &mut Rng) -> W, mode: Mode) -> [(Tally, i64); STRETCHES] {
    let (seed, ticks) = (setting("SOAK_SEED", 1), setting("SOAK_TICKS", 6000));
    let repeats = matches!(mode, Mode::Repeated | Mode::Leaking);
    let start = if mode == Mode::Restored { Duration::ZERO } else { YEAR };
    let (mut referee, mut when_to_save) = (Referee::new(seed, start), Rng::with_seed(seed));
    let versions = Vec::from_iter((0..VERSIONS).map(|_| random::archetype(&mut referee.rng)));
    let (mut world, mut bytes) = (new(versions[0].build().unwrap(), &mut referee.rng), 0);
    world.tick(&mut referee);
    [(); STRETCHES].map(|()| {
        let allocations = allocation_counter::measure(|| {
            if repeats {
                referee.rng.seed(seed);
                world.reset(&mut referee);
                // Every timer runs out, and each sensor is at the same point of its period.
                referee.now = Duration::from_secs((referee.now.as_secs() / HOUR + 2) * HOUR);
            }
            for tick in 0..ticks / STRETCHES as u64 {
                if repeats {
                    // Or else one draw more than last time would change all that follows.
                    referee.rng.seed(split_mix(seed, tick));
                }
                if mode == Mode::Leaking {
                    Box::leak(std::hint::black_box(Box::new(0_u8)));
                }
                world.meddle(&mut referee);
                if referee.rng.u32(..TICKS_BETWEEN_RELOADS) == 0 {
                    world.reload(referee.rng.choice(&versions).unwrap().build().unwrap(), &mut referee);
                }
                if when_to_save.u32(..TICKS_BETWEEN_RESTORES) == 0 && mode == Mode::Restored {
                    world.restore();
                }
                referee.pass_time();
                world.tick(&mut referee);
            }
            // Archetypes differ in size, so memory is always measured with the same one.
            world.reload(versions[0].build().unwrap(), &mut referee);
        });
        bytes += allocations.bytes_current;
        (referee.tally, bytes)
    })
}

fn assert_flat(game: [(Tally, i64); STRETCHES], slack: i64) {
    let (tally, bytes) = (game[STRETCHES - 1].0, game.map(|(_, bytes)| bytes));
    println!("{tally:?}\nbytes: {bytes:?}");
    let (early, late) =
        (bytes[..STRETCHES / 2].iter().max().unwrap(), bytes[STRETCHES * 3 / 4..].iter().min().unwrap());
    assert!(*late <= early + slack, "memory grows: {bytes:?}");
}

fn soak<W: World>(new: impl Fn(Archetype, &mut Rng) -> W + Sync) {
    let (restored, unbroken) = thread::scope(|scope| {
        let restored = scope.spawn(|| play(&new, Mode::Restored));
        let unbroken = play(&new, Mode::Unbroken);
        (restored.join().unwrap(), unbroken)
    });
    for (stretch, (restored, unbroken)) in restored.iter().zip(&unbroken).enumerate() {
        assert_eq!(restored.0, unbroken.0, "the two games part in stretch {stretch}");
    }
    let tally = unbroken[STRETCHES - 1].0;
    assert!(tally.ends.iter().all(|&ends| ends > 20) && tally.plans_followed > 20, "too little happened: {tally:?}");
    assert_flat(unbroken, SLACK_BYTES);
    assert_flat(play(&new, Mode::Repeated), REPEATED_SLACK_BYTES);
}

#[test]
#[should_panic = "memory grows"]
fn a_leak_of_one_byte_a_tick_is_caught() {
    assert_flat(play(|archetype, _| Hermit::new(archetype), Mode::Leaking), REPEATED_SLACK_BYTES);
}

#[test]
fn a_lone_agent() {
    soak(|archetype, _| Hermit::new(archetype));
}

#[test]
fn a_crowd_with_squads() {
    soak(|archetype, rng| Squads::new(archetype, rng, None));
}

#[test]
fn a_crowd_with_squads_on_a_budget() {
    soak(|archetype, rng| Squads::new(archetype, rng, Some(Budget::new(6))));
}
