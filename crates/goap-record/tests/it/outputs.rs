use std::io::{self, ErrorKind, Write};
use std::thread;

use goap_record::{Tape, Trace, Verbosity};

use crate::{dine, events, parse};

/// A disk with so many bytes free.
struct Disk(usize);

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(ErrorKind::StorageFull)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_full_disk_is_reported_and_the_game_goes_on() {
    for free in [0, 100, 5_000] {
        let trace = Trace::new(Disk(free), Verbosity::Full);
        assert_eq!(dine(trace.recorder(), 50).decisions(), 100);
        assert_eq!(trace.flush().unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!(trace.finish().unwrap_err().kind(), ErrorKind::StorageFull);
    }
}

#[test]
fn a_file_that_cannot_be_made_is_reported() {
    assert_eq!(Trace::create("no such folder/game.jsonl", Verbosity::Full).unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn a_crash_loses_only_the_last_frame() {
    let tape = Tape::default();
    let trace = Trace::new(tape.clone(), Verbosity::Events);
    let _alive = dine(trace.recorder(), 3);
    let lines = parse(&tape.take());
    assert_eq!(lines.last().unwrap()["tick"], 4);
}

#[test]
fn nothing_follows_the_end() {
    let tape = Tape::default();
    let trace = Trace::new(tape.clone(), Verbosity::Events);
    let recorder = trace.recorder();
    trace.finish().unwrap();
    drop(dine(recorder, 2));
    assert_eq!(events(&parse(&tape.take())), "recording end");
}

#[test]
fn agents_on_many_threads_keep_their_lines_whole_and_in_order() {
    let tape = Tape::default();
    let trace = Trace::new(tape.clone(), Verbosity::Full);
    thread::scope(|scope| {
        for recorder in (0..8).map(|_| trace.recorder()) {
            scope.spawn(|| drop(dine(recorder, 100)));
        }
    });
    trace.finish().unwrap();
    let mut lines = parse(&tape.take());
    lines.retain(|line| !["recording", "archetype", "end"].iter().any(|it| line["event"] == *it));
    let of = |agent: u64| events(&Vec::from_iter(lines.iter().filter(|line| line["agent"] == agent).cloned()));
    assert_eq!(of(0).matches("action_started").count(), 100);
    assert!((1..8).all(|agent| of(agent) == of(0)));
}
