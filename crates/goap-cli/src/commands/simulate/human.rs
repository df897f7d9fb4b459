//! The results for people: for each scenario a table of its variants, and then what was missed.

use std::time::Duration;

use goap_sim::{Count, Miss, Report, RunReport};

use super::timeline::{NO_GOAL, Painter, SEVERAL};
use crate::kit::style::{BAD, FAINT, GOOD, PLAIN, STRONG, WARNING, paint};
use crate::kit::table::{Align, Cell, Table};
use crate::kit::text::{count, grouped, safe, wrapped};
use crate::kit::{Out, Outcome, facts};

const MOST_FACTS_SHOWN: usize = 60;

/// A count's heading, and whether its column is shown even if it is all zeros.
const COLUMNS: [(Count, &str, bool); 6] = [
    (Count::GoalSwitches, "switches", true),
    (Count::Flaps, "flaps", true),
    (Count::Loops, "loops", true),
    (Count::ActionsStarted, "actions", true),
    (Count::ActionsFailed, "failed", false),
    (Count::NoPlans, "no plan", false),
];

pub(super) fn write(report: &Report, out: &mut Out) -> Outcome<()> {
    for runs in report.runs().chunk_by(|one, next| one.run().path() == next.run().path()) {
        heading(&runs[0], out)?;
        table(runs, out)?;
        for run in runs {
            run.misses().iter().try_for_each(|missed| miss(run, missed, out))?;
        }
        writeln!(out)?;
    }
    let all = count(report.runs().len(), "run");
    match report.runs().iter().filter(|run| !run.passed()).count() {
        0 => writeln!(out, "{} {all} passed", paint(GOOD, "✓")),
        failed => writeln!(out, "{} {failed} of {all} failed", paint(BAD, "✗")),
    }
}

fn seconds(time: Duration) -> String {
    format!("{} s", time.as_micros() as f64 / 1e6)
}

fn heading(first: &RunReport, out: &mut Out) -> Outcome<()> {
    let (run, setup) = (first.run(), first.run().setup());
    let agents = count(setup.agents, "agent") + if setup.agents > 1 { " (counts are totals)" } else { "" };
    let size = format!("{agents}, {}, seed {}", count(setup.ticks(), "tick"), setup.seed);
    writeln!(out, "{}  {}", paint(STRONG, safe(run.path().display())), paint(FAINT, size))?;
    let words = run.description().unwrap_or_default().split_whitespace().map(safe);
    wrapped(words, " ", out.width()).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out)
}

fn table(runs: &[RunReport], out: &mut Out) -> Outcome<()> {
    let setup = runs[0].run().setup();
    let columns = COLUMNS.iter().filter(|&&(count, _, always)| always || runs.iter().any(|run| run.count(count) > 0));
    let columns = Vec::from_iter(columns);
    let named = if runs[0].run().variant().is_some() { "  variant" } else { "" };
    let counted = columns.iter().map(|&&(_, heading, _)| (heading, Align::Right));
    let mut table = Table::new(&Vec::from_iter([(named, Align::Left)].into_iter().chain(counted)));
    for run in runs {
        let mark = if run.passed() { Cell::new(GOOD, "✓") } else { Cell::new(BAD, "✗") };
        let name = run.run().variant().into_iter().fold(mark, |mark, name| mark.and(PLAIN, " ").and(PLAIN, name));
        let counts = columns.iter().map(|&&(count, ..)| match (count, run.count(count)) {
            (Count::Flaps | Count::Loops | Count::NoPlans, number @ 1..) => Cell::new(WARNING, grouped(number)),
            (_, number) => Cell::plain(grouped(number)),
        });
        table.row([name].into_iter().chain(counts));
    }

    let start = table.next_column_start();
    let (width, end) = (out.width().saturating_sub(start).clamp(30, 100), seconds(setup.duration));
    let title = if setup.agents == 1 { "goals" } else { "goals of agent 0" };
    let axis = format!("0{title:^gap$}{end}", gap = width.saturating_sub(1 + end.len()));
    let mut painter = Painter::default();
    table.add_column(&axis, runs.iter().map(|run| painter.draw(run.timeline(), setup.ticks(), width)));
    table.write(out)?;

    let signs = [(painter.drew_several, SEVERAL, "several changes"), (painter.drew_no_goal, NO_GOAL, "no goal")];
    let legend =
        Vec::from_iter(signs.iter().filter(|sign| sign.0).map(|(_, sign, meaning)| format!("{sign} {meaning}")));
    if legend.is_empty() {
        return Ok(());
    }
    let indent = " ".repeat(start);
    writeln!(out, "{indent}{}", paint(FAINT, legend.join("   ")))
}

fn miss(run: &RunReport, miss: &Miss, out: &mut Out) -> Outcome<()> {
    let variant = run.run().variant().map(|name| format!("{}: ", safe(name))).unwrap_or_default();
    writeln!(out, "\n  {} {}", paint(BAD, "✗"), paint(STRONG, format_args!("{variant}{}", miss.expectation)))?;
    let width = out.width().saturating_sub(14);
    let mut line = |label: &str, text: &str| writeln!(out, "    {}  {text}", paint(FAINT, format!("{label:8}")));
    line("expected", &safe(&miss.expected))?;
    line("got", &safe(&miss.got))?;
    let setup = run.run().setup();
    let last = if miss.tick + 1 == setup.ticks() { ", the last" } else { "" };
    line("missed", &format!("at {} (tick {}{last})", seconds(miss.time), miss.tick))?;
    if setup.agents > 1 {
        let agents = count(setup.agents, "agent");
        line("by", &format!("{} of {agents}; this is agent {}", grouped(miss.agents.into()), miss.agent))?;
    }

    let all = miss.state.definition().facts();
    let (shown, rest) = all.split_at(all.len().min(MOST_FACTS_SHOWN));
    let values =
        shown.iter().map(|fact| safe(format_args!("{}={}", fact.name, facts::shown(fact, miss.state.value(fact.id)))));
    let more = (!rest.is_empty()).then(|| format!("and {} more in --format json", rest.len()));
    for (index, text) in wrapped(values.chain(more), "  ", width).iter().enumerate() {
        line(if index == 0 { "state" } else { "" }, text)?;
    }
    Ok(())
}
