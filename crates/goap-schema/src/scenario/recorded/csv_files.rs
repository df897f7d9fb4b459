//! The CSV files of one scenario.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::scenario::setup::too_many;
use crate::{Files, Node, Report, Setup, Source};

/// Any number of sensors may name one long file, and each reads it for its own values.
const MOST_ROWS: usize = 20_000_000;

/// Each file's text, once, and its number of lines.
pub(in crate::scenario) struct CsvFiles<'f> {
    files: &'f dyn Files,
    sources: HashMap<PathBuf, (Arc<Source>, usize)>,
    /// How long the run is, unless that has a mistake.
    pub(super) duration: Option<Duration>,
}

impl<'f> CsvFiles<'f> {
    /// Reads the files that these sensors name. If their rows are past the limit, it is left empty.
    pub(in crate::scenario) fn new(
        files: &'f dyn Files,
        sensors: &[Node<'_>],
        setup: Option<Setup>,
        report: &mut Report,
    ) -> Self {
        let duration = setup.map(|setup| setup.duration);
        let (mut csv_files, mut rows) = (Self { files, sources: HashMap::new(), duration }, 0);
        for path in sensors.iter().filter_map(|sensor| sensor.get("csv")?.get("file")) {
            rows += csv_files.read(path, report).unwrap_or(0);
            if rows > MOST_ROWS {
                let problem = too_many(path, "CSV rows, counted for each sensor", MOST_ROWS as u64);
                report.add(problem.with_help("use fewer sensors, or shorter recordings"));
                csv_files.sources.clear();
                break;
            }
        }
        csv_files
    }

    /// The file whose path is the text at `path`, unless a problem with it has been reported.
    pub(super) fn source(&self, path: Node<'_>) -> Option<Arc<Source>> {
        self.sources.get(&self.identity(path)?).map(|(source, _)| Arc::clone(source))
    }

    fn identity(&self, path: Node<'_>) -> Option<PathBuf> {
        Some(self.files.identify(&path.source().resolve(path.text()?)))
    }

    /// How many lines a file has, which end in LF, CRLF or CR.
    fn read(&mut self, path: Node<'_>, report: &mut Report) -> Option<usize> {
        Some(match self.sources.entry(self.identity(path)?) {
            Entry::Occupied(known) => known.get().1,
            Entry::Vacant(place) => {
                let source = report.source(self.files, path)?;
                let count = |end| source.text().bytes().filter(|&byte| byte == end).count();
                let lines = count(b'\n').max(count(b'\r'));
                place.insert((source, lines)).1
            }
        })
    }
}
