//! One batch's part of a trace, written by the recorder that games use.

use std::io::{self, Write};

use goap_record::{Recorder, Tape, Trace, Verbosity};

use crate::job::Job;

const IN_MEMORY: &str = "writing to memory cannot fail";

/// Writes the first line of a trace, and the last too if there is nothing to come.
pub(crate) fn begin(output: &mut dyn Write, is_empty: bool) -> io::Result<()> {
    let tape = Tape::default();
    let trace = Trace::new(tape.clone(), Verbosity::default());
    if is_empty { trace.finish() } else { trace.flush() }.expect(IN_MEMORY);
    output.write_all(&tape.take())
}

pub(crate) struct Part {
    trace: Trace,
    tape: Tape,
    /// What has been written and not handed on.
    lines: Vec<u8>,
}

impl Part {
    pub(crate) fn new(job: &Job<'_>, first_agent: u32, verbosity: Verbosity) -> Self {
        let tape = Tape::default();
        let trace = Trace::part(tape.clone(), verbosity, job.index as u64, first_agent.into());
        if first_agent == 0 {
            // Forward slashes give the same bytes on every platform.
            let name = job.run.path().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let run = goap_record::Run::new(name).flap_window(job.setup.flap_window);
            trace.begin_run(&job.run.variant().into_iter().fold(run, goap_record::Run::variant));
        }
        Self { trace, tape, lines: Vec::new() }
    }

    /// The recorder of the batch's next agent.
    pub(crate) fn recorder(&self) -> Recorder {
        self.trace.recorder()
    }

    pub(crate) fn lines(&mut self) -> &mut Vec<u8> {
        self.lines.append(&mut self.tape.take());
        &mut self.lines
    }

    /// The rest of the lines, with the trace's last if this is its last part.
    pub(crate) fn finish(mut self, is_last: bool) -> Vec<u8> {
        if is_last { self.trace.finish() } else { self.trace.flush() }.expect(IN_MEMORY);
        self.lines.append(&mut self.tape.take());
        self.lines
    }
}
