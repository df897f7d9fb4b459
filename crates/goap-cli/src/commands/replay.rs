use std::path::PathBuf;

use goap_inspect::{Conduct, Decision, Difference, Gap, Replay, ReplayError, Replayed, Selection};
use serde_json::{Value, json};

use crate::kit::style::{BAD, FAINT, GOOD, PLAIN, STRONG, WARNING, paint};
use crate::kit::table::{Align, Cell, Table};
use crate::kit::text::{count, safe};
use crate::kit::{Answer, Failure, Format, Out, Outcome, load};

/// Beyond so many, agents whose replay stopped short are counted and not listed.
const MOST_GAPS_SHOWN: usize = 5;

/// Feed a recorded game to an edited archetype, and show the first decision that differs
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 no decision differs; 1 one does; 2 the recording lacks what it takes to tell.")]
#[command(after_long_help = include_str!("../help/replay.txt"))]
pub(crate) struct Args {
    /// A recording at `full` verbosity
    recording: PathBuf,

    /// The archetype to try
    #[arg(long, value_name = "FILE")]
    archetype: PathBuf,

    /// Which run, if the recording has several
    #[arg(long, value_name = "N")]
    run: Option<u64>,

    /// Only this agent [default: all, or among several archetypes those of this one's name]
    #[arg(long, value_name = "N")]
    agent: Option<u64>,

    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let archetype = load::archetype(&args.archetype)?;
    let mut selection = Selection::default();
    (selection.run, selection.agent) = (args.run, args.agent);
    let replay = load::recording(&args.recording)?.replay(&archetype, selection).map_err(refusal)?;
    match args.format {
        Format::Human => describe(&replay, out)?,
        Format::Json => out.json(&document(&replay))?,
    }
    match (replay.first_difference(), replay.agents.iter().filter(|agent| agent.stopped.is_some()).count()) {
        (Some(_), _) => Ok(Answer::No),
        (None, 0) => Ok(Answer::Yes),
        (None, limited) => {
            Err(Failure::new(format_args!("{} could not be replayed to the end", count(limited, "agent"))))
        }
    }
}

fn refusal(error: ReplayError) -> Failure {
    let failure = Failure::new(&error);
    match error {
        ReplayError::WhichRun(_) => failure.help("add --run N"),
        ReplayError::WhichAgent(_) => failure.help("add --agent N"),
        ReplayError::Lacking(_, Gap::Verbosity) => {
            failure.help("record it with `--verbosity full`, or in a game with Verbosity::Full")
        }
        ReplayError::Lacking(_, Gap::NoStart) => failure.help("stream the recording to a file, or use a larger ring"),
        _ => failure,
    }
}

fn who(agent: &Replayed) -> String {
    let name = agent.name.as_ref().map(|name| format!(" ({})", safe(name))).unwrap_or_default();
    format!("agent {}{name}", agent.agent)
}

fn describe(replay: &Replay, out: &mut Out) -> Outcome<()> {
    match replay.first_difference() {
        Some((agent, difference)) => {
            let (tick, seconds) = (difference.tick, seconds(difference));
            writeln!(out, "{} {} first decides otherwise on tick {tick}, at {seconds} s", paint(BAD, "✗"), who(agent))?;
            conduct("recorded", &difference.recorded, out)?;
            conduct("replayed", &difference.replayed, out)?;
            if replay.agents.len() > 1 {
                let differing = replay.agents.iter().filter(|agent| agent.difference.is_some()).count();
                writeln!(
                    out,
                    "\n{differing} of {} decide otherwise at some point",
                    count(replay.agents.len(), "agent")
                )?;
            }
        }
        None => {
            let is_whole = replay.agents.iter().all(|agent| agent.stopped.is_none());
            let mark = if is_whole { paint(GOOD, "✓") } else { paint(WARNING, "?") };
            let ticks = count(replay.agents.iter().map(|agent| agent.ticks).sum::<u64>(), "tick");
            writeln!(out, "{mark} no decision differs in {ticks} of {}", count(replay.agents.len(), "agent"))?;
        }
    }
    let gaps = replay.agents.iter().filter_map(|agent| Some(format!("{}: {}", who(agent), agent.stopped?)));
    let caveats = (gaps.take(MOST_GAPS_SHOWN).map(|text| ("stopped:", text)))
        .chain(replay.ignored.iter().map(|text| ("ignored:", safe(text))))
        .chain(replay.assumed.iter().map(|text| ("assumed:", safe(text))));
    for (kind, text) in caveats {
        writeln!(out, "{} {text}", paint(WARNING, kind))?;
    }
    Ok(())
}

fn conduct(side: &str, conduct: &Conduct, out: &mut Out) -> Outcome<()> {
    let deeds = match &conduct.decision {
        _ if !conduct.deeds.is_empty() => deeds(conduct).join(", "),
        Some(decision) => format!("changed nothing ({})", decision.ruling.replace('_', " ")),
        None => "made no decision, since nothing woke it".into(),
    };
    writeln!(out, "\n{}: {}", paint(STRONG, side), safe(deeds))?;
    let Some(decision) = &conduct.decision else { return Ok(()) };
    if !decision.candidates.is_empty() {
        ranking(decision).write(out)?;
    }
    decision.reasons.iter().try_for_each(|reason| writeln!(out, "  {}", safe(&reason.text)))
}

fn ranking(decision: &Decision) -> Table {
    let mut table = Table::new(&[
        ("goal", Align::Left),
        ("score", Align::Right),
        ("with momentum", Align::Right),
        ("", Align::Left),
    ]);
    for it in &decision.candidates {
        let verdict = match it.lost_by.as_deref() {
            None => Cell::new(STRONG, "wins"),
            Some("no_plan") => Cell::new(FAINT, "has no plan"),
            Some("set_up") => Cell::new(FAINT, "waits"),
            Some(rule) => Cell::new(FAINT, format_args!("loses by {}", rule.replace('_', " "))),
        };
        let score = |score: f64| Cell::plain(format_args!("{score:.4}"));
        table.row([Cell::new(PLAIN, &it.goal), score(it.score), it.boosted.map(score).unwrap_or_default(), verdict]);
    }
    table
}

fn deeds(conduct: &Conduct) -> Vec<String> {
    conduct.deeds.iter().map(ToString::to_string).collect()
}

fn seconds(difference: &Difference) -> f64 {
    difference.time.as_micros() as f64 / 1e6
}

fn document(replay: &Replay) -> Value {
    let side = |conduct: &Conduct| json!({ "deeds": deeds(conduct), "decision": conduct.decision });
    let difference = replay.first_difference().map(|(agent, it)| {
        json!({
            "agent": agent.agent, "tick": it.tick, "time": seconds(it),
            "recorded": side(&it.recorded), "replayed": side(&it.replayed),
        })
    });
    let agents = replay.agents.iter().map(|it| {
        let (differs_on, stopped) = (it.difference.as_ref().map(|it| it.tick), it.stopped.map(|it| it.to_string()));
        json!({ "agent": it.agent, "ticks": it.ticks, "differs_on": differs_on, "stopped": stopped })
    });
    json!({ "difference": difference, "agents": agents.collect::<Value>(), "ignored": replay.ignored, "assumed": replay.assumed })
}
