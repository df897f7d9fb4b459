use goap_validate::{Rule, rule, rules};
use serde_json::json;

use crate::kit::style::{BAD, GOOD, STRONG, paint, severity};
use crate::kit::table::{Align, Cell, Table};
use crate::kit::text::wrapped;
use crate::kit::{Answer, Format, Out, Outcome, facts};

/// List the validator's rules, or explain one
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The rule to explain, such as `double-smoothing`
    code: Option<String>,

    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let codes = rules().iter().map(|rule| rule.code());
    let chosen = args.code.map(|code| rule(&code).ok_or_else(|| facts::unknown("rule", &code, codes))).transpose()?;
    match (chosen, args.format) {
        (Some(rule), Format::Human) => explain(rule, out)?,
        (Some(rule), Format::Json) => out.json(&as_json(rule))?,
        (None, Format::Human) => list(out)?,
        (None, Format::Json) => out.json(&json!({ "rules": Vec::from_iter(rules().iter().map(|it| as_json(it))) }))?,
    }
    Ok(Answer::Yes)
}

fn as_json(rule: &Rule) -> serde_json::Value {
    json!({
        "code": rule.code(),
        "severity": rule.severity().name(),
        "summary": rule.summary(),
        "why": rule.why(),
        "bad": rule.bad_example(),
        "good": rule.good_example(),
    })
}

fn list(out: &mut Out) -> Outcome<()> {
    let mut table = Table::new(&[("code", Align::Left), ("severity", Align::Left), ("finds", Align::Left)]);
    let beside = rules().iter().map(|rule| rule.code().len()).max().unwrap_or(0) + "    severity  ".len();
    for rule in rules() {
        let mut lead = [Cell::new(STRONG, rule.code()), Cell::new(severity(rule.severity()), rule.severity())];
        for line in wrapped(rule.summary().split(' '), " ", out.width().saturating_sub(beside).max(30)) {
            table.row(std::mem::take(&mut lead).into_iter().chain([Cell::plain(line)]));
        }
    }
    table.write(out)?;
    writeln!(out, "\n`goap-cli rules CODE` explains one, with an example.")
}

fn explain(rule: &Rule, out: &mut Out) -> Outcome<()> {
    writeln!(out, "{} ({})", paint(STRONG, rule.code()), paint(severity(rule.severity()), rule.severity()))?;
    for paragraph in [rule.summary(), rule.why()] {
        writeln!(out, "\n{}", wrapped(paragraph.split(' '), " ", out.width().min(100)).join("\n"))?;
    }
    for (style, heading, example) in [(BAD, "✗ Reported", rule.bad_example()), (GOOD, "✓ Mended", rule.good_example())]
    {
        writeln!(out, "\n{}\n", paint(style, heading))?;
        example.lines().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    Ok(())
}
