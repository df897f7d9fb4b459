use std::fmt::Display;

use goap_core::Definition;
use goap_explain::words;
use goap_survey::{Beaten, CycleKind, Demand, RuleCheck, States, Survey, Values};

use super::{Args, Fault, json};
use crate::kit::style::{BAD, FAINT, GOOD, HINT, STRONG, WARNING, paint};
use crate::kit::table::{Align, Cell, Table};
use crate::kit::text::{count, grouped, safe, wrapped};
use crate::kit::{Out, Outcome, facts, plans, scope, shell};

/// A list is cut short after so many entries. The JSON has them all.
const MOST_LISTED: usize = 10;
const MOST_ACTIONS: usize = 60;
const BAR_WIDTH: u64 = 20;

pub(super) struct Report<'a> {
    pub(super) args: &'a Args,
    pub(super) archetype: &'a Definition,
    pub(super) survey: &'a Survey,
}

impl Report<'_> {
    pub(super) fn write(&self, out: &mut Out) -> Outcome<()> {
        let coverage = &self.survey.coverage;
        writeln!(out, "{}, in {}", paint(STRONG, safe(self.archetype.name())), scope::states(coverage))?;
        writeln!(out, "{}\n", paint(FAINT, safe(scope::proof_status(coverage))))?;
        self.goals().write(out)?;
        self.actions(out)?;
        writeln!(out)?;
        self.stuck(out)?;
        self.unused(out)?;
        self.cycles(out)?;
        self.noisy_thresholds(out)?;
        self.noisy_targets(out)?;
        self.survey.rules.iter().try_for_each(|check| self.rule(check, out))
    }

    fn share(&self, states: u64) -> String {
        scope::share(states, self.survey.coverage.states)
    }

    fn goals(&self) -> Table {
        let survey = self.survey;
        let mut table = Table::new(&[
            ("goal", Align::Left),
            ("candidate", Align::Right),
            ("wins", Align::Right),
            ("", Align::Left),
        ]);
        let mut row = |name: Cell, candidate: String, wins: u64| {
            let bar = "█".repeat((wins * BAR_WIDTH).div_ceil(survey.coverage.states) as usize);
            table.row([name, Cell::plain(candidate), Cell::plain(self.share(wins)), Cell::new(HINT, bar)]);
        };
        for it in &survey.goals {
            row(Cell::new(STRONG, &self.archetype[it.goal].name), self.share(it.candidate), it.wins);
        }
        for (name, states) in [("(idle)", survey.idle), ("(stuck)", survey.stuck.count)] {
            if states > 0 {
                row(Cell::new(FAINT, name), String::new(), states);
            }
        }
        table
    }

    fn actions(&self, out: &mut Out) -> Outcome<()> {
        let mut used: Vec<_> = self.survey.actions.iter().filter(|(_, states)| *states > 0).collect();
        if used.is_empty() {
            return Ok(());
        }
        used.sort_by_key(|(_, states)| std::cmp::Reverse(*states));
        let pieces = used.iter().take(MOST_ACTIONS);
        let pieces =
            pieces.map(|&&(action, states)| format!("{} {}", safe(&self.archetype[action].name), self.share(states)));
        let more = (used.len() > MOST_ACTIONS).then(|| format!("and {} more", used.len() - MOST_ACTIONS));
        writeln!(out, "\n  {}", paint(FAINT, "in the chosen plan"))?;
        wrapped(pieces.chain(more), "   ", out.width().saturating_sub(2))
            .iter()
            .try_for_each(|it| writeln!(out, "  {it}"))
    }

    /// The line that opens a finding, or says that there is none.
    fn heading(&self, fault: Fault, any: bool, found: impl Display, none: &str, out: &mut Out) -> Outcome<()> {
        match (any, self.args.deny.contains(&fault) && fault.is_in(self.survey)) {
            (false, _) if self.survey.coverage.is_exhaustive() => writeln!(out, "{} {none}", paint(GOOD, "✓")),
            (false, _) => writeln!(out, "{} {none}, in the states tried", paint(GOOD, "✓")),
            (true, false) => writeln!(out, "{} {}", paint(WARNING, "!"), paint(STRONG, found)),
            (true, true) => writeln!(out, "{} {}", paint(BAD, "✗"), paint(STRONG, found)),
        }
    }

    /// The command that shows a state.
    fn command(&self, indent: usize, values: &Values, more: &str, out: &mut Out) -> Outcome<()> {
        let (file, flags) = (shell::path(&self.args.archetype), facts::flags(self.archetype, values));
        let words: Vec<_> = ["goap-cli explain", &file, &flags, more].into_iter().filter(|it| !it.is_empty()).collect();
        writeln!(out, "{:indent$}{}", "", paint(HINT, words.join(" ")))
    }

    fn each<T>(items: &[T], out: &mut Out, mut write: impl FnMut(&T, &mut Out) -> Outcome<()>) -> Outcome<()> {
        items.iter().take(MOST_LISTED).try_for_each(|item| write(item, out))?;
        if items.len() > MOST_LISTED {
            let more = format!("and {} more, which --format json lists", grouped((items.len() - MOST_LISTED) as u64));
            writeln!(out, "    {}", paint(FAINT, more))?;
        }
        Ok(())
    }

    fn regions(&self, states: &States, out: &mut Out) -> Outcome<()> {
        let lines = scope::regions(self.archetype, &states.regions, states.count, str::to_owned);
        lines.iter().try_for_each(|line| writeln!(out, "    {}", safe(line)))
    }

    fn stuck(&self, out: &mut Out) -> Outcome<()> {
        let stuck = &self.survey.stuck;
        let found = format!(
            "stuck in {}: there are candidates, and none has a plan",
            scope::portion(stuck.count, &self.survey.coverage)
        );
        self.heading(Fault::Stuck, stuck.count > 0, found, "never stuck", out)?;
        self.regions(stuck, out)?;
        if self.survey.barred > 0 {
            let barred = if self.survey.barred == stuck.count { "each".into() } else { grouped(self.survey.barred) };
            writeln!(out, "    in {barred} of them a plan exists, but would undo a met goal of a higher level")?;
        }
        stuck.example.iter().try_for_each(|values| self.command(4, values, "", out))
    }

    fn unused(&self, out: &mut Out) -> Outcome<()> {
        let unused = &self.survey.unused_actions;
        self.heading(
            Fault::Unused,
            !unused.is_empty(),
            format!("{} in no chosen plan", count(unused.len(), "action")),
            "every action is used",
            out,
        )?;
        Self::each(unused, out, |it, out| {
            let name = &self.archetype[it.action].name;
            writeln!(out, "    {}: {}", safe(name), safe(it.beaten.message(self.archetype)))?;
            let question = match it.beaten {
                Beaten::ByActions { goal, .. } => {
                    [shell::option("--goal", &self.archetype[goal].name), shell::option("--why-not", name)].join(" ")
                }
                _ => String::new(),
            };
            it.example.iter().try_for_each(|values| self.command(6, values, &question, out))
        })
    }

    fn cycles(&self, out: &mut Out) -> Outcome<()> {
        let cycles = &self.survey.cycles;
        let found = format!("{} that only a change from outside can end", count(cycles.len(), "loop"));
        self.heading(Fault::Cycles, !cycles.is_empty(), found, "no endless loops", out)?;
        Self::each(cycles, out, |cycle, out| {
            let lap = cycle.lap.iter();
            let lap = lap.map(|(goal, steps)| {
                format!("{} ({})", self.archetype[*goal].name, words::steps(self.archetype, steps))
            });
            writeln!(out, "    {} → …", safe(Vec::from_iter(lap).join(" → ")))?;
            if let CycleKind::FalsifiesWhen(goal) = cycle.kind {
                let goal = safe(&self.archetype[goal].name);
                writeln!(
                    out,
                    "      the plan for {goal} makes its own `when` false; move that condition to the first action's `requires`"
                )?;
            }
            self.command(6, &cycle.example, "", out)
        })
    }

    fn noisy_thresholds(&self, out: &mut Out) -> Outcome<()> {
        let noisy = &self.survey.noisy_thresholds;
        let found = format!("{} at which noise would flip the decision", count(noisy.len(), "threshold"));
        self.heading(
            Fault::Noise,
            !noisy.is_empty(),
            found,
            "no threshold on a measured number lets noise flip the decision",
            out,
        )?;
        Self::each(noisy, out, |it, out| {
            let name = |fact: goap_core::FactId| safe(&self.archetype[fact].name);
            match it.against {
                Some(other) => writeln!(out, "    {} where it meets {}", name(it.fact), name(other))?,
                None => writeln!(out, "    {} at {}", name(it.fact), words::number(it.threshold))?,
            }
            for (side, intent) in [("below", &it.below), ("above", &it.above)] {
                writeln!(
                    out,
                    "      {}  {}",
                    paint(FAINT, side),
                    safe(plans::intent_shown(self.archetype, intent.as_ref()))
                )?;
            }
            let latch = json::latch(it);
            let entries = latch.as_object().into_iter().flatten().map(|(key, value)| format!("\"{key}\": {value}"));
            if it.against.is_some() {
                writeln!(out, "      have the game write their difference to a new fact,")?;
            }
            writeln!(out, "      add a bool and a latch for it, and read that instead:")?;
            writeln!(out, "      {{ {} }}", safe(Vec::from_iter(entries).join(", ")))?;
            self.command(6, &it.example, "", out)
        })
    }

    fn noisy_targets(&self, out: &mut Out) -> Outcome<()> {
        let noisy = &self.survey.noisy_targets;
        if noisy.is_empty() {
            return Ok(());
        }
        let found = format!("{} whose change restarts an action", count(noisy.len(), "target"));
        self.heading(Fault::Noise, true, found, "", out)?;
        Self::each(noisy, out, |it, out| {
            let (fact, action) = (safe(&self.archetype[it.fact].name), safe(&self.archetype[it.action].name));
            let how = if it.damped { "once for a quick flicker, and on each slower change" } else { "on every change" };
            writeln!(out, "    {fact} restarts {action} {how}")?;
            writeln!(out, "      keep the game's choice of it steady, or make the action \"interruptible\": false")?;
            self.command(6, &it.example, "", out)
        })
    }

    fn rule(&self, check: &RuleCheck, out: &mut Out) -> Outcome<()> {
        let (name, coverage) = (safe(goap_schema::quoted(&check.rule.name)), &check.coverage);
        let Some(example) = &check.broken.example else {
            if coverage.states == 0 {
                return writeln!(
                    out,
                    "{} rule {name} checks nothing: no state meets its condition",
                    paint(WARNING, "!")
                );
            }
            let proof = if coverage.is_exhaustive() { "" } else { "; this is not a proof" };
            return writeln!(
                out,
                "{} rule {name} holds in {}, whichever goal is active{proof}",
                paint(GOOD, "✓"),
                scope::states(coverage)
            );
        };
        let found = format!(
            "rule {name} is broken in {} of its {}",
            grouped(check.broken.count),
            count(coverage.states, "state")
        );
        writeln!(out, "{} {}", paint(BAD, "✗"), paint(STRONG, found))?;
        self.regions(&check.broken, out)?;
        if let Demand::PlanExists(Some(goal)) = check.rule.demand {
            return self.command(4, example, &shell::option("--goal", &self.archetype[goal].name), out);
        }
        let active = check.active.map(|goal| &self.archetype[goal].name);
        let provided = active.map_or(String::new(), |goal| format!(", while {} is active,", safe(goal)));
        let chosen = safe(plans::intent_shown(self.archetype, check.chosen.as_ref()));
        writeln!(out, "    for example{provided} it chooses {chosen}")?;
        self.command(4, example, &active.map_or(String::new(), |goal| shell::option("--active", goal)), out)
    }
}
