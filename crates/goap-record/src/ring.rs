//! Lines kept in memory. The oldest are forgotten a whole segment at a time, and each segment opens with the agent's
//! state, so whatever is left can be read.

use std::collections::VecDeque;

use goap_core::Definition;

use crate::format::Stamp;

/// A full ring forgets about this fraction of itself at a time.
const SEGMENTS: usize = 8;

pub(crate) struct Segment {
    pub(crate) definition: Definition,
    pub(crate) opened: Stamp,
    pub(crate) lines: Vec<u8>,
}

pub(crate) struct Ring {
    segments: VecDeque<Segment>,
    capacity: usize,
    bytes: usize,
}

impl Ring {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { segments: VecDeque::new(), capacity, bytes: 0 }
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.segments.iter()
    }

    /// Whether the next line should open a segment. A tick is split only if it is very long.
    pub(crate) fn wants_segment(&self, between_ticks: bool) -> bool {
        let share = self.capacity / if between_ticks { SEGMENTS } else { 2 };
        self.segments.back().is_some_and(|segment| segment.lines.len() >= share.max(1))
    }

    /// Adds lines, which open a segment if they come with a definition.
    pub(crate) fn push(&mut self, opening: Option<&Definition>, at: Stamp, lines: &[u8]) {
        if let Some(definition) = opening {
            self.segments.back_mut().into_iter().for_each(|full| full.lines.shrink_to_fit());
            self.segments.push_back(Segment { definition: definition.clone(), opened: at, lines: Vec::new() });
        }
        if let Some(segment) = self.segments.back_mut() {
            segment.lines.extend_from_slice(lines);
            self.bytes += lines.len();
        }
        while self.bytes > self.capacity && self.segments.len() > 1 {
            self.bytes -= self.segments.pop_front().map_or(0, |oldest| oldest.lines.len());
        }
    }
}
