//! `--fix`

use std::path::PathBuf;

use goap_validate::Disk;

use crate::kit::style::{GOOD, paint};
use crate::kit::text::{count, safe};
use crate::kit::{Outcome, atomic, files, note};

/// A parent's errors hide its children's, so it may take another pass to reach those.
const MOST_PASSES: usize = 8;

/// Mends each file, and says how on standard error, so that every format's output stays whole.
pub(super) fn apply(paths: &[PathBuf]) -> Outcome<()> {
    let mut edits = 0;
    for _ in 0..MOST_PASSES {
        let before = edits;
        // A stream can be read only once, and not replaced.
        for path in paths.iter().filter(|path| !files::is_open_stream(path)) {
            // The check that follows reports a file that cannot be read.
            let Some(fixed) = goap_validate::apply_fixes(&Disk, path).ok().filter(|it| !it.edits.is_empty()) else {
                continue;
            };
            atomic::replace(path, &fixed.source.bytes())?;
            for edit in &fixed.edits {
                let change = format!("{}: {} is now {}", edit.span(), edit.span().text(), edit.text());
                note(format_args!("{} {}", paint(GOOD, "fixed"), safe(&change)));
            }
            edits += fixed.edits.len();
        }
        if edits == before {
            break;
        }
    }
    note(if edits == 0 { "no file was changed".into() } else { format!("made {}", count(edits, "change")) });
    Ok(())
}
