use std::path::PathBuf;

use goap_core::{Archetype, Definition};
use goap_explain::words;
use goap_survey::{Change, Diff, Options, Pair};
use serde_json::json;

use crate::kit::scope::{self, Scope};
use crate::kit::style::{FAINT, GOOD, HINT, STRONG, WARNING, paint};
use crate::kit::text::{count, grouped, safe};
use crate::kit::{Answer, Failure, Out, Outcome, facts, load, plans};

/// Show in which states an edited archetype decides differently
#[derive(clap::Args)]
#[command(after_long_help = include_str!("../help/diff.txt"))]
pub(crate) struct Args {
    /// The archetype before the edit
    old: PathBuf,

    /// The archetype after it
    new: PathBuf,

    #[command(flatten)]
    scope: Scope,

    /// How many kinds of change to describe, commonest first
    #[arg(long, value_name = "N", default_value_t = Options::default().max_changes)]
    max_changes: usize,

    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Human,
    /// One JSON document
    Json,
    /// For a pull request
    Markdown,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let (old, new) = (load::archetype(&args.old)?, load::archetype(&args.new)?);
    let pair = Pair::new(&old, &new).map_err(|error| Failure::new(format_args!("cannot compare them: {error}")))?;
    let diff = args.scope.run(pair.facts(), |mut options| {
        options.max_changes = args.max_changes;
        pair.diff(&options)
    })?;
    let report = Report { old: &old, new: &new, facts: pair.facts(), diff: &diff };
    match args.format {
        Format::Human => report.describe(out)?,
        Format::Json => out.json(&report.json())?,
        Format::Markdown => report.markdown(out)?,
    }
    Ok(Answer::yes_if(diff.changed == 0))
}

struct Report<'a> {
    old: &'a Archetype,
    new: &'a Archetype,
    facts: &'a Definition,
    diff: &'a Diff,
}

impl Report<'_> {
    fn json(&self) -> serde_json::Value {
        let examples = self.diff.changes.iter().map(|change| {
            json!({
                "summary": change.summary,
                "active": change.active,
                "states": change.states,
                "regions": scope::regions_json(self.facts, &change.regions),
                "state": facts::values_json(self.facts, &change.example),
                "before": plans::intent_json(self.old, change.before.as_ref()),
                "after": plans::intent_json(self.new, change.after.as_ref()),
            })
        });
        let Diff { coverage, changed, kinds, left_out, .. } = self.diff;
        let changes =
            json!({ "changed": changed, "kinds": kinds, "examples": Vec::from_iter(examples), "left_out": left_out });
        plans::joined(scope::coverage_json(coverage), changes)
    }

    fn headline(&self) -> String {
        let (changed, coverage) = (self.diff.changed, &self.diff.coverage);
        let states = scope::states(coverage);
        match changed {
            0 => format!("The decision is the same in {states}"),
            _ => {
                let (states, share) = (states.trim_start_matches("all "), scope::share(changed, coverage.states));
                format!("The decision changes in {} of {states} ({share})", grouped(changed))
            }
        }
    }

    /// The decisions in a change's example.
    fn decisions(&self, change: &Change) -> [(&'static str, String); 2] {
        let before = plans::intent_shown(self.old, change.before.as_ref());
        [("before", before), ("after", plans::intent_shown(self.new, change.after.as_ref()))]
    }

    /// The facts of a change's example that either version would not start with.
    fn non_initial_values(&self, change: &Change) -> goap_survey::Values {
        let is_not_initial = |&(fact, value): &(goap_core::FactId, _)| {
            let (name, written) = (&self.facts[fact].name, self.facts[fact].literal(value));
            let mut versions =
                [self.old, self.new].into_iter().filter_map(|side| Some((side, &side[side.fact_id(name).ok()?])));
            versions.any(|(side, declared)| {
                declared.parse(&written) != Some(declared.initial) || side.latch_for(declared).is_some()
            })
        };
        change.example.iter().copied().filter(is_not_initial).collect()
    }

    fn rest(&self) -> Option<String> {
        let more = self.diff.kinds - self.diff.changes.len();
        let states = self.diff.changed - self.diff.changes.iter().map(|change| change.states).sum::<u64>();
        let states = scope::portion(states, &self.diff.coverage);
        (more > 0)
            .then(|| format!("And {} of change, in {states}; --max-changes shows more.", count(more, "rarer kind")))
    }

    fn describe(&self, out: &mut Out) -> Outcome<()> {
        let sign = if self.diff.changed == 0 { paint(GOOD, "✓") } else { paint(WARNING, "!") };
        writeln!(out, "{sign} {}", paint(STRONG, self.headline()))?;
        writeln!(out, "{}", paint(FAINT, safe(scope::proof_status(&self.diff.coverage))))?;
        for states in &self.diff.left_out {
            writeln!(out, "{} states in which {}", paint(WARNING, "Not compared:"), safe(states))?;
        }
        for change in &self.diff.changes {
            let portion = scope::portion(change.states, &self.diff.coverage);
            writeln!(out, "\n{}, in {portion}", paint(STRONG, safe(&change.summary)))?;
            for line in scope::regions(self.facts, &change.regions, change.states, str::to_owned) {
                writeln!(out, "  {}", safe(line))?;
            }
            let flags = facts::flags(self.facts, &self.non_initial_values(change));
            let example = if flags.is_empty() { "the initial state" } else { &flags };
            writeln!(out, "    {}  {}", paint(FAINT, "  with"), paint(HINT, example))?;
            for (side, decision) in self.decisions(change) {
                writeln!(out, "    {}  {}", paint(FAINT, format_args!("{side:>6}")), safe(decision))?;
            }
        }
        self.rest().map_or(Ok(()), |rest| writeln!(out, "\n{rest}"))
    }

    fn markdown(&self, out: &mut Out) -> Outcome<()> {
        let coverage = &self.diff.coverage;
        writeln!(out, "### Behaviour of {}\n\n**{}.**", code(self.new.name()), self.headline())?;
        if coverage.is_exhaustive() {
            writeln!(out, "{}", scope::proof_status(coverage))?;
        } else {
            let doubts = coverage.doubts.iter().map(|doubt| code(&doubt.to_string()));
            writeln!(out, "This is not a proof: {}.", words::list(doubts, "and"))?;
        }
        for states in &self.diff.left_out {
            writeln!(out, "\nNot compared: states in which {}.", code(states))?;
        }
        for (number, change) in (1..).zip(&self.diff.changes) {
            let share = scope::portion(change.states, coverage);
            writeln!(out, "\n{number}. {}, in {share}", code(&change.summary))?;
            for line in scope::regions(self.facts, &change.regions, change.states, code) {
                writeln!(out, "    - {line}")?;
            }
            let example = Some(self.non_initial_values(change)).filter(|values| !values.is_empty());
            let example = example
                .map_or("in the initial state".into(), |it| format!("when {}", code(&words::values(self.facts, &it))));
            writeln!(out, "    - for example, {example}")?;
            for (side, decision) in self.decisions(change) {
                writeln!(out, "      - {side}: {}", code(&decision))?;
            }
        }
        self.rest().map_or(Ok(()), |rest| writeln!(out, "\n{rest}"))
    }
}

/// A code span, in which Markdown reads no markup. Its fence is longer than any run of backticks in the text.
fn code(text: &str) -> String {
    let text = safe(text);
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest_run + 1), if longest_run > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}
