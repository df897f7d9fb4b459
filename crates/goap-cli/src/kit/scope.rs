//! What `survey` and `diff` share: which states to look at, and how to say what was looked at.

use clap::value_parser;
use goap_core::Definition;
use goap_core::definition::Condition;
use goap_explain::words;
use goap_schema::{Report, Source, Tree};
use goap_survey::{Coverage, Options, Region};
use goap_validate::{LoadError, findings};
use serde_json::json;

use super::jobs::Jobs;
use super::progress::Progress;
use super::text::{count, grouped};
use super::{Failure, Outcome};

/// Flatten this into a command's arguments.
#[derive(clap::Args)]
pub(crate) struct Scope {
    /// Only states that meet this condition, as in '{"armed": true, "ammo": {">=": 1}}'
    #[arg(long, value_name = "CONDITION")]
    given: Option<String>,

    /// Try every state if at most so many matter
    #[arg(long, value_name = "N", default_value_t = Options::default().max_states, value_parser = value_parser!(u32).range(..=MOST_STATES))]
    max_states: u32,

    /// How many states to try otherwise
    #[arg(long, value_name = "N", default_value_t = Options::default().samples, value_parser = value_parser!(u32).range(1..=MOST_STATES))]
    samples: u32,

    /// Pick the samples with this seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    jobs: Jobs,
}

/// A survey keeps some tens of bytes for each state that it tries.
const MOST_STATES: i64 = 1 << 24;

impl Scope {
    /// Runs a survey or a diff of these facts on its own threads, under a progress bar.
    pub(crate) fn run<T: Send>(
        &self,
        facts: &Definition,
        work: impl FnOnce(Options<'_>) -> Result<T, goap_survey::Error> + Send,
    ) -> Outcome<T> {
        let given = self.given.as_deref().map(|text| condition(text, facts)).transpose()?;
        let bar = Progress::new("", 0);
        let show = |progress: goap_survey::Progress| bar.show(progress.pass, progress.done, progress.total);
        let mut options = Options::default();
        options.given = given.unwrap_or(options.given);
        (options.max_states, options.samples, options.seed) = (self.max_states, self.samples, self.seed);
        options.progress = &show;
        self.jobs.run(|| work(options))?.map_err(Failure::new)
    }
}

fn condition(text: &str, facts: &Definition) -> Outcome<Condition> {
    let mut report = Report::new();
    let tree = Tree::parse(Source::new("--given", text), &mut report);
    let condition = tree.and_then(|tree| report.condition(tree.root(), facts)).filter(|_| report.is_empty());
    condition.ok_or_else(|| LoadError::Invalid(findings(report, [])).into())
}

/// `all 96 states`, or `50,000 sampled states`.
pub(crate) fn states(coverage: &Coverage) -> String {
    match coverage.seed {
        Some(_) => count(coverage.states, "sampled state"),
        None if coverage.is_exhaustive() && coverage.states > 1 => format!("all {}", count(coverage.states, "state")),
        None => count(coverage.states, "state"),
    }
}

/// Whether the result is a proof, as a sentence. It holds users' text, so it still needs to be made safe.
pub(crate) fn proof_status(coverage: &Coverage) -> String {
    if coverage.is_exhaustive() {
        return "Every state that matters was tried, so this is a proof of how a new agent chooses, if no action fails.".into();
    }
    let doubts: Vec<_> = coverage.doubts.iter().map(ToString::to_string).collect();
    let seed = coverage.seed.map_or(String::new(), |seed| format!(" The samples come from seed {seed}."));
    format!("This is not a proof: {}.{seed}", doubts.join("; "))
}

pub(crate) fn coverage_json(coverage: &Coverage) -> serde_json::Value {
    let doubts: Vec<_> = coverage.doubts.iter().map(ToString::to_string).collect();
    json!({ "exhaustive": coverage.is_exhaustive(), "states": coverage.states, "seed": coverage.seed, "doubts": doubts })
}

/// A percentage that is 0 or 100 only if it really is.
pub(crate) fn share(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        _ if part == 0 => "0%".into(),
        _ if part == whole => "100%".into(),
        ..0.1 => "<0.1%".into(),
        99.9.. => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// `12 states (3.1%)`
pub(crate) fn portion(part: u64, coverage: &Coverage) -> String {
    format!("{} ({})", count(part, "state"), share(part, coverage.states))
}

/// One line for each region of some states, and one for the states that they leave. The lines hold users' text.
pub(crate) fn regions(
    facts: &Definition,
    regions: &[Region],
    states: u64,
    quote: impl Fn(&str) -> String,
) -> Vec<String> {
    let line = |(position, region): (usize, &Region)| match &region.condition {
        Condition::All(parts) if parts.is_empty() => "always".into(),
        when => format!("{}when {}", if position == 0 { "" } else { "or " }, quote(&words::condition(facts, when))),
    };
    let rest = states - regions.iter().map(|region| region.states).sum::<u64>();
    let more = (rest > 0 && rest < states).then(|| format!("and in {} of them under other conditions", grouped(rest)));
    regions.iter().enumerate().map(line).chain(more).collect()
}

pub(crate) fn regions_json(facts: &Definition, regions: &[Region]) -> serde_json::Value {
    regions
        .iter()
        .map(|it| json!({ "condition": words::condition(facts, &it.condition), "states": it.states }))
        .collect()
}
