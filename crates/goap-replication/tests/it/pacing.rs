//! Rates, tiers and limits on size.

use std::time::Duration;

use goap_core::draft::{Draft, Fact};
use goap_replication::{Change, Error, Options, Server, Subject};

use crate::rig::{INTERVAL, Rig, guard, options};

fn counter() -> Draft {
    Draft::new("counter").fact(Fact::int("n"))
}

/// How many snapshots are taken of an agent that changes on every frame.
fn snapshots(interval: Duration, frames: impl IntoIterator<Item = Duration>) -> usize {
    let mut rig = Rig::with_options(&counter(), 1, options(|it| it.interval = interval));
    let sent = frames.into_iter().zip(1..).map(|(now, n): (_, i64)| {
        rig.set(0, "n", n);
        rig.server.update(now, Subject::all(&rig.crowd)).unwrap().len()
    });
    sent.sum()
}

#[test]
fn the_rate_holds_whatever_the_frame_time() {
    let ten_seconds = |frame: usize| (0..10_000).step_by(frame).map(Duration::from_millis);
    assert_eq!([7, 16, 33, 100].map(|frame| snapshots(INTERVAL, ten_seconds(frame))), [100; 4]);
    assert_eq!(snapshots(INTERVAL / 2, ten_seconds(16)), 200);
    assert_eq!(snapshots(Duration::ZERO, ten_seconds(20)), 500);
}

#[test]
fn a_stall_or_a_clock_that_jumps_brings_no_burst_and_no_silence() {
    assert_eq!(snapshots(INTERVAL, [0, 5000, 5010, 5020].map(Duration::from_millis)), 2);
    assert_eq!(snapshots(INTERVAL, [9000, 0, 100, 200].map(Duration::from_millis)), 3);
    assert_eq!(snapshots(Duration::MAX, [Duration::ZERO, Duration::from_secs(1), Duration::MAX]), 2);
}

#[test]
fn a_slow_tier_is_sent_less_often_and_takes_turns() {
    let (mut rig, mut updates) = (Rig::new(&counter(), 9), [0; 9]);
    rig.sync();
    for n in 1..=20 {
        (0..9).for_each(|agent| rig.set(agent, "n", i64::from(n)));
        let subjects = Subject::all(&rig.crowd).map(|it| it.every(if it.id() == rig.ids[8] { 0 } else { 4 }));
        let packets = rig.server.update(INTERVAL * n, subjects).unwrap();
        let changes = rig.deliver(&[packets[0].bytes().to_vec()]);
        assert_eq!(changes.len(), 3);
        (0..9).for_each(|agent| updates[agent] += usize::from(changes.contains(&Change::Updated(rig.ids[agent]))));
    }
    assert_eq!(updates, [5, 5, 5, 5, 5, 5, 5, 5, 20]);
}

#[test]
fn a_late_join_of_thousands_is_split_and_busy_agents_starve_nobody() {
    let mut rig = Rig::with_options(&counter(), 5000, options(|it| it.packets_per_snapshot = 2));
    let mut changes = Vec::new();
    for n in 1..10 {
        (0..1500).for_each(|agent| rig.set(agent, "n", n));
        let packets = rig.snapshot();
        assert!(packets.len() <= 2 && packets.iter().all(|packet| packet.len() <= 1200));
        changes.extend(rig.deliver(&packets));
    }
    // Nobody has a second turn before everybody has had a first.
    assert!(changes[..5000].iter().copied().eq(rig.ids.iter().copied().map(Change::Spawned)));
    (0..5).for_each(|_| drop(rig.sync()));
    rig.assert_converged();
}

#[test]
fn the_largest_packets_hold_the_smallest_agents() {
    let mut rig = Rig::with_options(&Draft::new("dust"), 10_000, options(|it| it.packet_bytes = 65_535));
    assert_eq!(rig.sync().len(), 10_000);
}

#[test]
fn an_archetype_that_might_not_fit_is_refused_with_a_size_that_does() {
    let wide = (0..200).fold(guard(), |draft, n| draft.fact(Fact::object(format!("item_{n}"))));
    let mut rig = Rig::new(&wide, 1);
    let refusal = rig.server.update(rig.now, Subject::all(&rig.crowd));
    let Err(Error::TooLarge { needed, limit: 1200, .. }) = refusal else { panic!("{refusal:?}") };

    let mut rig = Rig::with_options(&wide, 2, options(|it| it.packet_bytes = needed));
    for handle in [u64::MAX, u64::MAX - 1] {
        (0..400).for_each(|n| rig.set(n % 2, &format!("item_{}", n / 2), Some(handle)));
        rig.sync();
        rig.assert_converged();
    }
}

#[test]
fn options_out_of_range_are_refused_by_name() {
    let refusal = |change: fn(&mut Options)| Server::with_options(1, options(change)).unwrap_err().to_string();
    assert_eq!(refusal(|it| it.packet_bytes = 0), "the option packet_bytes must be from 64 to 65535");
    assert_eq!(refusal(|it| it.packets_per_snapshot = 0), "the option packets_per_snapshot must be from 1 to 128");
}
