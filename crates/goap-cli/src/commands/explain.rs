use std::path::PathBuf;

use goap_core::{ActionId, Archetype, Defeat, Definition, GoalId, Reason};
use goap_explain::{Alternative, Cause, Explainer, Fix, Obstacle, OwnedPlan, Ranking, Standing, Verdict, words};
use serde_json::json;

use crate::kit::facts::{self, Assignments};
use crate::kit::style::{BAD, FAINT, GOOD, PLAIN, STRONG, WARNING, paint};
use crate::kit::table::{Align, Cell, Table};
use crate::kit::text::{json_number, safe};
use crate::kit::{Answer, Failure, Format, Out, Outcome, load, plans, shell};

/// Say why a goal wins, why one has no plan, or why a plan does without an action
#[derive(clap::Args)]
#[command(after_long_help = include_str!("../help/explain.txt"))]
pub(crate) struct Args {
    /// The archetype's file
    archetype: PathBuf,

    #[command(flatten)]
    facts: Assignments,

    /// Rank the goals for an agent that has this active goal, and has just come to the end of a plan
    #[arg(long, value_name = "NAME", conflicts_with = "goal")]
    active: Option<String>,

    /// Explain this goal's plan, or what blocks it, instead of the ranking
    #[arg(long, value_name = "NAME")]
    goal: Option<String>,

    /// Find the goal's cheapest plan that uses this action, or any copy of this table action
    #[arg(long, value_name = "ACTION", requires = "goal")]
    why_not: Option<String>,

    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let archetype = load::archetype(&args.archetype)?;
    let values = args.facts.values(&archetype)?;
    let mut explainer = Explainer::given(&archetype, &values).map_err(Failure::new)?;
    let Some(goal) = &args.goal else {
        let active = args.active.as_deref().map(|name| facts::goal(&archetype, name)).transpose()?;
        let ranking = explainer.ranking_pursuing(active);
        match args.format {
            Format::Human => describe_ranking(&archetype, &ranking, out)?,
            Format::Json => out.json(&ranking_json(&archetype, &ranking))?,
        }
        return Ok(Answer::yes_if(ranking.winner.is_some() || blocked(&ranking).is_none()));
    };

    let goal = facts::goal(&archetype, goal)?;
    let actions = args.why_not.as_deref().map(|name| actions(&archetype, name)).transpose()?;
    let report = GoalReport {
        archetype: &archetype,
        goal,
        plan: explainer.plan(goal),
        bars: explainer.bars(goal),
        fixes: explainer.fixes(goal),
        why_not: args.why_not.as_deref().zip(actions.map(|actions| explainer.why_not(goal, &actions))),
    };
    match args.format {
        Format::Human => report.describe(out)?,
        Format::Json => out.json(&report.json())?,
    }
    Ok(Answer::yes_if(report.why_not.as_ref().map_or(report.plan.is_ok(), |(_, found)| found.is_ok())))
}

fn actions(definition: &Definition, name: &str) -> Outcome<Vec<ActionId>> {
    let all = definition.actions().iter();
    let name = shell::meant(name, all.clone().flat_map(|it| [&it.name, it.kind()]));
    let found: Vec<_> = all.clone().filter(|it| it.name == name || it.kind() == name).map(|it| it.id).collect();
    if found.is_empty() { Err(facts::unknown("action", name, all.map(|it| it.name.as_str()))) } else { Ok(found) }
}

fn ranking_json(definition: &Definition, ranking: &Ranking) -> serde_json::Value {
    let goals = ranking.goals.iter().map(|standing| {
        let goal = &definition[standing.goal];
        let considerations = standing.factors.iter().map(|factor| {
            let (fact, output) = (&definition[factor.fact], json_number(factor.value));
            json!({ "fact": fact.name, "input": facts::value_json(fact, factor.input), "value": output })
        });
        let about = json!({
            "name": goal.name,
            "candidate": standing.plan.is_some(),
            "lost_by": match standing.verdict {
                Verdict::Lost(defeat) => Some(defeat.name()),
                Verdict::Gated => Some("when"),
                Verdict::Met => Some("met"),
                _ => None,
            },
            "message": standing.message,
            "level": goal.level.name(),
            "priority": goal.priority,
            "score": json_number(standing.score),
            "base": json_number(goal.score.base),
            "considerations": Vec::from_iter(considerations),
            "status": standing.plan.as_ref().map(|plan| plans::status(plan.as_ref().err().copied())),
        });
        plans::joined(about, plans::json(definition, route(standing)))
    });
    let (winner, reasons) =
        (ranking.winner.map(|goal| &definition[goal].name), reasons_json(definition, &ranking.reasons));
    json!({ "winner": winner, "goals": Vec::from_iter(goals), "reasons": reasons })
}

fn reasons_json(definition: &Definition, reasons: &[Reason]) -> serde_json::Value {
    let json = |reason: &Reason| {
        json!({
            "rule": reason.rule.name(),
            "goal": reason.goal.map(|goal| &definition[goal].name),
            "action": reason.action.map(|action| &definition[action].name),
            "fact": reason.fact.map(|fact| &definition[fact].name),
            "rival": reason.rival.map(|goal| &definition[goal].name),
            "text": reason.describe(definition).to_string(),
        })
    };
    reasons.iter().map(json).collect()
}

fn describe_reasons(definition: &Definition, reasons: &[Reason], out: &mut Out) -> Outcome<()> {
    if !reasons.is_empty() {
        writeln!(out)?;
    }
    reasons.iter().try_for_each(|it| writeln!(out, "{} {}", paint(WARNING, "!"), safe(it.describe(definition))))
}

/// The best candidate that lost for lack of a plan.
fn blocked(ranking: &Ranking) -> Option<&Standing> {
    ranking.goals.iter().find(|standing| matches!(standing.verdict, Verdict::Lost(Defeat::NoPlan(_))))
}

fn route(standing: &Standing) -> Option<&OwnedPlan> {
    standing.plan.as_ref()?.as_ref().ok()
}

fn describe_ranking(definition: &Definition, ranking: &Ranking, out: &mut Out) -> Outcome<()> {
    let name = |standing: &Standing| &definition[standing.goal].name;
    match ranking.goals.iter().filter(|it| it.verdict == Verdict::Won).find_map(|it| Some((it, route(it)?))) {
        Some((winner, plan)) => {
            let (winner, plan) = (paint(STRONG, safe(name(winner))), safe(plans::shown(definition, plan)));
            writeln!(out, "{} {winner} wins: {plan}", paint(GOOD, "✓"))?;
        }
        None if blocked(ranking).is_some() => writeln!(out, "{} stuck: no candidate goal has a plan", paint(BAD, "✗"))?,
        None if ranking.goals.iter().any(|it| it.plan.is_some()) => {
            writeln!(out, "{} idle: every candidate's considerations give 0", paint(GOOD, "✓"))?;
        }
        None => writeln!(out, "{} idle: no goal is a candidate", paint(GOOD, "✓"))?,
    }
    if !ranking.goals.is_empty() {
        writeln!(out)?;
        ranking_table(definition, ranking).write(out)?;
    }
    describe_reasons(definition, &ranking.reasons, out)?;
    ranking.goals.iter().find(|standing| matches!(standing.plan, Some(Err(_)))).map_or(Ok(()), |blocked| {
        let flag = shell::option("--goal", name(blocked));
        let hint = format!("{} has no plan. Add {flag} to see what blocks it.", safe(name(blocked)));
        writeln!(out, "\n{}", paint(FAINT, hint))
    })
}

fn ranking_table(definition: &Definition, ranking: &Ranking) -> Table {
    use Align::{Left, Right};
    let mut table = Table::new(&[
        ("", Right),
        ("goal", Left),
        ("level", Left),
        ("priority", Right),
        ("score", Right),
        ("cost", Right),
        ("", Left),
    ]);
    for (rank, standing) in (1..).zip(&ranking.goals) {
        let goal = &definition[standing.goal];
        let (style, verdict) = match standing.verdict {
            Verdict::Won => (PLAIN, Cell::new(GOOD, "wins")),
            Verdict::Lost(_) => (PLAIN, Cell::plain(&standing.message)),
            _ => (FAINT, Cell::new(FAINT, &standing.message)),
        };
        table.row([
            Cell::new(FAINT, if standing.plan.is_some() { rank.to_string() } else { "-".into() }),
            Cell::new(if standing.plan.is_some() { STRONG } else { FAINT }, &goal.name),
            Cell::new(style, goal.level.name()),
            Cell::new(style, goal.priority),
            Cell::new(style, words::rounded(standing.score)),
            route(standing).map_or(Cell::default(), |plan| Cell::plain(plan.cost)),
            verdict,
        ]);
        let base = (!standing.factors.is_empty() && goal.score.base != 1.0).then(|| (goal.score.base, "base".into()));
        let factors = standing.factors.iter().map(|it| (it.value, words::values(definition, &[(it.fact, it.input)])));
        for (factor, source) in base.into_iter().chain(factors) {
            let figures =
                [format!("× {}", words::rounded(factor)), String::new(), source].map(|it| Cell::new(FAINT, it));
            table.row(std::iter::repeat_n(Cell::default(), 4).chain(figures));
        }
    }
    table
}

struct GoalReport<'a> {
    archetype: &'a Archetype,
    goal: GoalId,
    plan: Result<OwnedPlan, Obstacle>,
    bars: Vec<Reason>,
    fixes: Vec<Fix>,
    why_not: Option<(&'a str, Result<Alternative, Obstacle>)>,
}

impl GoalReport<'_> {
    fn json(&self) -> serde_json::Value {
        let (archetype, obstacle) = (self.archetype, self.plan.as_ref().err());
        let head = json!({ "goal": archetype[self.goal].name, "status": plans::status(obstacle.map(|it| it.status)) });
        let mut json = plans::joined(head, plans::json(archetype, self.plan.as_ref().ok()));
        json["obstacle"] = obstacle.map(|it| self.obstacle_json(it)).into();
        json["reasons"] = reasons_json(archetype, &self.bars);
        json["fixes"] = self.fixes.iter().map(|fix| facts::values_json(archetype, &fix.changes)).collect();
        if let Some((_, found)) = &self.why_not {
            let alternative = found.as_ref().ok().map(|it| {
                let more = json!({ "extra_cost": it.extra_cost.map(json_number), "needless": it.needless });
                plans::joined(plans::json(archetype, Some(&it.plan)), more)
            });
            json["alternative"] = alternative.into();
            json["alternative_obstacle"] = found.as_ref().err().map(|it| self.obstacle_json(it)).into();
        }
        json
    }

    fn obstacle_json(&self, obstacle: &Obstacle) -> serde_json::Value {
        json!({
            "cause": obstacle.cause.name(),
            "message": obstacle.cause.to_string(),
            "chain": Vec::from_iter(obstacle.chain.iter().map(|link| json!({ "depth": link.depth, "text": link.text }))),
            "hidden_plan": obstacle.cause.hidden_plan().map(|plan| plans::json(self.archetype, Some(plan))),
        })
    }

    fn describe(&self, out: &mut Out) -> Outcome<()> {
        let goal = paint(STRONG, safe(&self.archetype[self.goal].name));
        match &self.plan {
            Ok(plan) => writeln!(out, "{} {goal}: {}", paint(GOOD, "✓"), self.shown(plan))?,
            Err(obstacle) => self.describe_obstacle(format_args!("{goal} has no plan"), obstacle, out)?,
        }
        describe_reasons(self.archetype, &self.bars, out)?;
        if self.plan.is_err() {
            self.describe_fixes(out)?;
        }
        let Some((action, found)) = &self.why_not else { return Ok(()) };
        let action = paint(STRONG, safe(action));
        writeln!(out)?;
        match found {
            Err(obstacle) => self.describe_obstacle(format_args!("no plan uses {action}"), obstacle, out),
            Ok(alternative) => {
                let verdict = match alternative.extra_cost {
                    Some(0.0) if self.plan.as_ref().ok() == Some(&alternative.plan) => "that is the plan above".into(),
                    Some(0.0) => "it costs the same, so only a tie decides between the two".into(),
                    Some(extra) => format!("that is dearer by {extra}"),
                    None => "whether a cheaper plan exists is not known".into(),
                };
                writeln!(out, "{} with {action}: {}\n  {verdict}", paint(GOOD, "✓"), self.shown(&alternative.plan))?;
                if alternative.needless { writeln!(out, "  the other steps reach the goal without it") } else { Ok(()) }
            }
        }
    }

    fn shown(&self, plan: &OwnedPlan) -> String {
        safe(plans::shown(self.archetype, plan))
    }

    fn describe_obstacle(&self, what: impl std::fmt::Display, obstacle: &Obstacle, out: &mut Out) -> Outcome<()> {
        let is_certain = matches!(obstacle.cause, Cause::Impossible | Cause::Barred(_));
        let sign = if is_certain { paint(BAD, "✗") } else { paint(WARNING, "?") };
        writeln!(out, "{sign} {what}: {}", obstacle.cause)?;
        if let Some(plan) = obstacle.cause.hidden_plan() {
            writeln!(out, "\n  {}", self.shown(plan))?;
        }
        for (position, link) in obstacle.chain.iter().enumerate() {
            writeln!(out, "{}  {}", if position == 0 { "\n" } else { "" }, safe(link))?;
        }
        Ok(())
    }

    fn describe_fixes(&self, out: &mut Out) -> Outcome<()> {
        if self.fixes.is_empty() {
            return writeln!(out, "\nNo change of facts was found that gives it a plan.");
        }
        writeln!(out, "\nThe smallest changes that give it a plan:\n")?;
        let mut table = Table::new(&[("change", Align::Left), ("plan", Align::Left)]);
        for fix in &self.fixes {
            let flags = facts::flags(self.archetype, &fix.changes);
            table.row([Cell::new(STRONG, flags), Cell::plain(plans::shown(self.archetype, &fix.plan))]);
        }
        table.write(out)
    }
}
