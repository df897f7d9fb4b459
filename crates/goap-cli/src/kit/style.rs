//! The palette. Colour never carries meaning alone.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};
use goap_validate::{Finding, Severity};

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const HINT: Style = AnsiColor::Cyan.on_default();

/// Shows something in a style. Users' text goes through [`safe`](super::text::safe) first.
pub(crate) fn paint(style: Style, text: impl Display) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
}

/// Applies `--color` to both output streams.
pub(crate) fn choose_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Findings with their source lines. They are always coloured, since the streams drop colour where it is off.
pub(crate) fn rendered(findings: &[Finding], width: usize) -> String {
    let mut style = goap_validate::Style::default();
    (style.color, style.width) = (true, width);
    goap_validate::render(findings, style)
}

pub(crate) fn severity(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD,
        Severity::Warning => WARNING,
        Severity::Info => HINT,
    }
}
