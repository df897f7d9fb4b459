use std::path::PathBuf;

use goap_tune::{Error, Options, Score, Setting, Switch, Tuner, Tuning};
use serde_json::{Value, json};

use crate::kit::files::{is_open_stream, portable};
use crate::kit::inputs::Inputs;
use crate::kit::jobs::Jobs;
use crate::kit::progress::Progress;
use crate::kit::style::{BAD, FAINT, GOOD, STRONG, WARNING, paint};
use crate::kit::table::{Align, Cell, Table};
use crate::kit::text::{count, json_number, safe};
use crate::kit::{Answer, Failure, Format, Out, Outcome, atomic, note};

/// Search for the momentum, commit time, filters and bands that stop a scenario's flaps and loops
#[derive(clap::Args)]
#[command(after_long_help = include_str!("../help/tune.txt"))]
pub(crate) struct Args {
    /// The scenario's file; its archetype is tuned as it is written, without variants
    scenario: PathBuf,

    /// A switch that should happen, for a recorded signal; repeat it for each
    #[arg(long, value_name = "SECONDS=GOAL", value_parser = switch)]
    switch: Vec<Switch>,

    /// Offer no setting with which a real switch is ever later than this
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    max_delay: Option<f64>,

    /// How many noise seeds each setting is tried on
    #[arg(long, value_name = "N", default_value_t = Options::default().seeds, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,

    #[command(flatten)]
    jobs: Jobs,

    /// Write the recommendation into the archetype, keeping its comments and layout
    #[arg(long)]
    write: bool,

    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite() && *it >= 0.0)
        .ok_or("a time is a number of seconds, 0 or more")
}

fn switch(text: &str) -> Result<Switch, &'static str> {
    let (time, goal) = text.split_once('=').ok_or("write the time, `=` and the goal, as in 10.5=chase")?;
    Ok(Switch::new(seconds(time)?, goal))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Load(error) => error.into(),
            Error::NeedsSwitches => Self::new(error)
                .help("state each one, as in --switch 10.5=chase; if there are none, state the first goal at 0"),
            _ => Self::new(error),
        }
    }
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let mut options = Options::default();
    (options.seeds, options.switches, options.max_delay) = (args.seeds, args.switch, args.max_delay);
    let inputs = Inputs::new(&[&args.scenario])?;
    let tuner = Tuner::load_with(&inputs, portable(&args.scenario), options)?;
    let progress = Progress::new("tuning", tuner.max_trials());
    let advance = |trials| progress.advance(trials);
    let tuner = tuner.progress(&advance);
    let tuning = args.jobs.run(|| tuner.run())??;
    let edited = tuning.recommended.as_ref().filter(|best| args.write && !best.changes.is_empty());
    let edited = edited.map(|best| tuner.edited(best));
    drop(progress);

    match args.format {
        Format::Human => describe(&tuning, args.write, out)?,
        Format::Json => out.json(&json(&tuning))?,
    }
    if let Some(edited) = edited.transpose()? {
        if is_open_stream(&edited.path) {
            return Err(Failure::new(format_args!("{} is a stream, so it cannot be edited", edited.path.display())));
        }
        atomic::replace(&edited.path, &edited.bytes)?;
        out.flush()?;
        note(format_args!("wrote {}", safe(edited.path.display())));
    }
    Ok(Answer::yes_if(tuning.steady))
}

fn json(tuning: &Tuning) -> Value {
    let score = |score: &Score| {
        let [flaps, loops, delay, worst_delay] =
            [score.flaps, score.loops, score.delay, score.worst_delay].map(json_number);
        let Score { missed, seeds, .. } = score;
        json!({ "flaps": flaps, "loops": loops, "delay": delay, "worst_delay": worst_delay, "missed": missed, "seeds": seeds })
    };
    let setting = |setting: &Setting| {
        let mut json = score(&setting.score);
        json["knobs"] = setting.changes.len().into();
        json["patch"] = setting.patch.parse().expect("a patch is JSON");
        json
    };
    json!({
        "switches": Vec::from_iter(tuning.switches.iter().map(|it| json!({ "at": json_number(it.at), "goal": it.goal }))),
        "before": score(&tuning.before),
        "recommended": tuning.recommended.as_ref().map(setting),
        "steady": tuning.steady,
        "confirmed": tuning.confirmed,
        "front": Vec::from_iter(tuning.front.iter().map(setting)),
        "tried": tuning.tried,
    })
}

fn describe(tuning: &Tuning, writing: bool, out: &mut Out) -> Outcome<()> {
    const MOST_SWITCHES_SHOWN: usize = 6;
    let mut switches = Vec::from_iter(tuning.switches.iter().map(|it| format!("{} at {} s", safe(&it.goal), it.at)));
    if switches.len() > MOST_SWITCHES_SHOWN {
        switches.splice(MOST_SWITCHES_SHOWN.., ["…".into()]);
    }
    writeln!(out, "Real switches: {}", if switches.is_empty() { "none".into() } else { switches.join(", ") })?;
    writeln!(out, "{} tried, on {} each\n", count(tuning.tried, "setting"), count(tuning.before.seeds, "seed"))?;

    let right = |heading| (heading, Align::Right);
    let mut table =
        Table::new(&[right("flaps"), right("loops"), right("delay"), right("at worst"), ("setting", Align::Left)]);
    let missed = if tuning.before.missed > 0 { ", which misses real switches" } else { "" };
    table.row(row(&tuning.before, Cell::new(FAINT, format_args!("as it is{missed}"))));
    for setting in tuning.front.iter().rev().filter(|setting| !setting.changes.is_empty()) {
        table.row(row(&setting.score, Cell::plain(changes(setting))));
    }
    table.write(out)?;
    match &tuning.recommended {
        Some(best) => recommend(best, tuning, writing, out),
        None => writeln!(out, "\n{} every setting misses a real switch, or is later than --max-delay", paint(BAD, "✗")),
    }
}

fn recommend(best: &Setting, tuning: &Tuning, writing: bool, out: &mut Out) -> Outcome<()> {
    let Score { flaps, loops, delay, worst_delay, seeds, .. } = best.score;
    if tuning.steady {
        let mark = if flaps == 0.0 { paint(GOOD, "✓") } else { paint(WARNING, "!") };
        let advice = if best.changes.is_empty() { "leave it as it is".into() } else { changes(best) };
        writeln!(out, "\n{mark} Recommended: {}", paint(STRONG, safe(advice)))?;
    } else {
        let nearest = if best.changes.is_empty() { String::new() } else { format!("; the best is {}", changes(best)) };
        let verdict = format!("No setting stops the {}{nearest}", if loops > 0.0 { "loops" } else { "flaps" });
        writeln!(out, "\n{} {}", paint(BAD, "✗"), paint(STRONG, safe(verdict)))?;
    }
    let seeds = if tuning.confirmed {
        format!("on {} not used for tuning", count(seeds, "seed"))
    } else {
        "on this signal".into()
    };
    let waste = format!("{} flaps and {} loops per run", rate(flaps), rate(loops));
    writeln!(out, "  {waste}, and {delay:.2} s of delay ({worst_delay:.2} s at worst), {seeds}")?;
    if !tuning.steady {
        writeln!(out, "  `validate` and `survey` look for the cause in the archetype's goals and conditions")?;
    }
    if !best.changes.is_empty() && !writing {
        writeln!(out, "  {}", paint(FAINT, "--write puts it in the archetype"))?;
    }
    Ok(())
}

fn row(score: &Score, setting: Cell) -> [Cell; 5] {
    let seconds = |seconds: f64| Cell::plain(format_args!("{seconds:.2} s"));
    [
        Cell::plain(rate(score.flaps)),
        Cell::plain(rate(score.loops)),
        seconds(score.delay),
        seconds(score.worst_delay),
        setting,
    ]
}

/// What is rare is never rounded to none.
fn rate(per_run: f64) -> String {
    if per_run == 0.0 { "0".into() } else { format!("{:.2}", per_run.max(0.01)) }
}

fn changes(setting: &Setting) -> String {
    Vec::from_iter(setting.changes.iter().map(ToString::to_string)).join(", ")
}
