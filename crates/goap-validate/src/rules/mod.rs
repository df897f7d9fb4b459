//! The rules, one to a file. Each takes what rules have in common from here, by `use super::*`.

mod alpha_range;
mod blocking_chore;
mod contradictory_condition;
mod double_smoothing;
mod duplicate_key;
mod effect_on_latched_fact;
mod examples;
mod filter_on_non_scalar;
mod invalid_allow;
mod invalid_shape;
mod invalid_value;
mod inverse_band;
mod latch_bad_output;
mod latch_duplicate_output;
mod latch_never_flips;
mod latch_source_not_numeric;
mod latch_unknown_source;
mod limit_exceeded;
mod missing_file;
mod missing_lag;
mod negative_cost;
mod syntax;
mod tied_goals;
mod type_mismatch;
mod unachievable_goal;
mod unbounded_fact;
mod undone_goal;
mod ungated_level;
mod unknown_fact;
mod unknown_key;
mod unknown_name;
mod unlatched_threshold;
mod unsupported_version;
mod unused_fact;
mod useless_action;
mod zero_width_band;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::LazyLock;

use goap_core::definition::{ActionDef, Change, Comparison, Condition, FactDef, FactType, GoalDef, Operand};
use goap_core::{Definition, FactId};
use goap_logic::{Analysis, Plans, facts_in, stated_bounds};
use goap_schema::{Kind, quoted};

use crate::Severity;
use crate::lint::{Found, Lint, allows, at};
use crate::undoing::{Undoing, has_when};

/// In the order in which they run.
static RULES: &[&Rule] = &[
    &syntax::RULE,
    &invalid_shape::RULE,
    &unknown_key::RULE,
    &duplicate_key::RULE,
    &unknown_fact::RULE,
    &unknown_name::RULE,
    &type_mismatch::RULE,
    &invalid_value::RULE,
    &missing_file::RULE,
    &unsupported_version::RULE,
    &limit_exceeded::RULE,
    &latch_unknown_source::RULE,
    &latch_source_not_numeric::RULE,
    &latch_bad_output::RULE,
    &latch_duplicate_output::RULE,
    &filter_on_non_scalar::RULE,
    &invalid_allow::RULE,
    &effect_on_latched_fact::RULE,
    &inverse_band::RULE,
    &alpha_range::RULE,
    &zero_width_band::RULE,
    &double_smoothing::RULE,
    &contradictory_condition::RULE,
    &unachievable_goal::RULE,
    &useless_action::RULE,
    &latch_never_flips::RULE,
    &ungated_level::RULE,
    &undone_goal::RULE,
    &blocking_chore::RULE,
    &tied_goals::RULE,
    &unlatched_threshold::RULE,
    &missing_lag::RULE,
    &negative_cost::RULE,
    &unused_fact::RULE,
    &unbounded_fact::RULE,
];

/// Every rule: the errors, then the warnings and infos.
pub fn rules() -> &'static [&'static Rule] {
    RULES
}

/// The rule that has a code.
///
/// ```
/// let rule = goap_validate::rule("inverse-band").unwrap();
/// assert_eq!(rule.severity(), goap_validate::Severity::Info);
/// ```
pub fn rule(code: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.code == code)
}

/// One kind of finding, and its explanation.
pub struct Rule {
    code: &'static str,
    summary: &'static str,
    why: &'static str,
    /// The help of a finding that has none of its own.
    pub(crate) advice: &'static str,
    /// A file without findings.
    good: &'static str,
    /// Replacements in that file, after which it has this finding. A line that they leave blank is dropped.
    mistake: &'static [(&'static str, &'static str)],
    pub(crate) check: Check,
}

#[derive(Clone, Copy)]
pub(crate) enum Check {
    /// Reading the file finds it.
    Error(Kind),
    /// It looks at what could be read, also in a file with errors.
    Draft(Severity, fn(&mut Lint<'_>)),
    /// It reasons about a file without errors.
    Proof(Severity, fn(&mut Lint<'_>, &Analysis<'_>)),
}

impl Rule {
    pub(crate) fn for_error(kind: Kind) -> &'static Self {
        let finds = |rule: &&Self| matches!(rule.check, Check::Error(found) if found == kind);
        RULES.iter().copied().find(finds).unwrap_or(&invalid_value::RULE)
    }

    /// The name by which findings and `allow` know it.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The severity of its findings.
    pub fn severity(&self) -> Severity {
        match self.check {
            Check::Error(_) => Severity::Error,
            Check::Draft(severity, _) | Check::Proof(severity, _) => severity,
        }
    }

    /// What it finds, in one sentence.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Why that hurts.
    pub fn why(&self) -> &'static str {
        self.why
    }

    /// An archetype file with this finding and no other.
    pub fn bad_example(&self) -> &'static str {
        static ALL: LazyLock<HashMap<&str, String>> =
            LazyLock::new(|| RULES.iter().map(|rule| (rule.code, rule.with_mistake())).collect());
        &ALL[self.code]
    }

    fn with_mistake(&self) -> String {
        let text = self.mistake.iter().fold(self.good.to_owned(), |text, (right, wrong)| text.replace(right, wrong));
        text.split_inclusive('\n').filter(|line| !line.trim().is_empty()).collect()
    }

    /// That file mended.
    pub fn good_example(&self) -> &'static str {
        self.good
    }

    /// The summary, the reason and both examples, as text that is also Markdown.
    pub fn explanation(&self) -> String {
        let [bad, good] = [self.bad_example(), self.good].map(|example| example.replace('\n', "\n    "));
        format!("{}\n\n{}\n\nReported:\n\n    {bad}\n\nMended:\n\n    {good}\n", self.summary, self.why)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Eq for Rule {}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code)
    }
}
