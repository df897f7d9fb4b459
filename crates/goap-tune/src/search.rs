//! A beam search over settings: each knob alone, then one more knob on top of the most promising.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::knobs::Knob;
use crate::{Change, Error, Score, Setting, Tuner, Tuning};

/// How many settings of one round the next builds on.
const BEAM: usize = 4;
const MOST_KNOBS: usize = 6;
/// A reaction within so many seconds is worth turning another knob for.
const PROMPT_SECONDS: f64 = 1.0;
/// One misleading signal costs two flaps. More are too many if they also come oftener than once in so many seconds.
const FREE_FLAPS: f64 = 2.0;
const SECONDS_PER_FLAP: f64 = 10.0;
const CONFIRMING_SEEDS_PER_SEED: u64 = 4;
const MOST_CONFIRMATIONS: usize = 12;

/// For each knob that is turned, ascending, its position and that of its value.
type Choices = Vec<(usize, usize)>;

struct Search<'a> {
    tuner: &'a Tuner<'a>,
    /// `None` for a setting that the validator warns of, or that turns a knob to no effect.
    tried: BTreeMap<Choices, Option<Score>>,
}

pub(crate) fn most_trials(knobs: &[Knob]) -> usize {
    let (values, rounds) = (knobs.iter().map(Vec::len).sum::<usize>(), knobs.len().min(MOST_KNOBS));
    1 + values * (1 + BEAM * rounds.saturating_sub(1)) + MOST_CONFIRMATIONS
}

pub(crate) fn run(tuner: &Tuner<'_>) -> Result<Tuning, Error> {
    let mut search = Search { tuner, tried: BTreeMap::new() };
    search.try_all(vec![Choices::new()])?;
    let before = search.tried[&Choices::new()].unwrap_or_default();

    for knobs in 0..tuner.knobs.len().min(MOST_KNOBS) {
        // One round past the first cure, so that the front shows what another knob would buy.
        let cured = search.ranked().first().is_some_and(|(it, score)| is_cured(score) && it.len() < knobs);
        if cured {
            break;
        }
        let beam = search.ranked().into_iter().filter(|(choices, _)| choices.len() == knobs).take(BEAM);
        let beam: Vec<Choices> = if knobs == 0 { vec![Choices::new()] } else { beam.map(|(it, _)| it).collect() };
        search.try_all(beam.iter().flat_map(|choices| one_more(choices, &tuner.knobs)).collect())?;
    }
    search.drop_idle_knobs();
    // The front is from the tuning seeds alone, so that its points can be compared.
    let tuned = search.ranked();
    let recommended = search.recommend()?;
    let most_flaps = FREE_FLAPS.max(tuner.scenario.run.setup.duration.as_secs_f64() / SECONDS_PER_FLAP);
    Ok(Tuning {
        steady: recommended.as_ref().is_some_and(|best| best.score.loops == 0.0 && best.score.flaps <= most_flaps),
        switches: tuner.options.switches.iter().filter(|switch| switch.at > 0.0).cloned().collect(),
        before,
        front: search.front(tuned),
        recommended,
        tried: search.tried.len(),
        confirmed: tuner.scenario.has_noise(),
    })
}

fn is_cured(score: &Score) -> bool {
    score.waste() == 0.0 && score.worst_delay <= PROMPT_SECONDS
}

fn one_more(choices: &Choices, knobs: &[Knob]) -> Vec<Choices> {
    let unturned = knobs.iter().enumerate().filter(|(knob, _)| choices.iter().all(|(turned, _)| turned != knob));
    let with = |choice| {
        let mut more = [choices.as_slice(), &[choice]].concat();
        more.sort_unstable();
        more
    };
    unturned.flat_map(|(knob, values)| (0..values.len()).map(move |value| with((knob, value)))).collect()
}

/// `Less` is better.
fn preference((a, ours): &(Choices, Score), (b, theirs): &(Choices, Score)) -> Ordering {
    let is_slow = |score: &Score| score.worst_delay > PROMPT_SECONDS;
    (ours.waste().total_cmp(&theirs.waste()))
        .then((is_slow(ours), a.len()).cmp(&(is_slow(theirs), b.len())))
        .then(ours.stray_switches.total_cmp(&theirs.stray_switches))
        .then(ours.delay.total_cmp(&theirs.delay))
}

impl Search<'_> {
    fn changes(&self, choices: &Choices) -> Vec<Change> {
        choices.iter().map(|&(knob, value)| self.tuner.knobs[knob][value].clone()).collect()
    }

    fn setting(&self, choices: &Choices, score: Score) -> Setting {
        let changes = self.changes(choices);
        Setting { patch: self.tuner.scenario.patch(&changes), changes, score }
    }

    fn try_all(&mut self, mut settings: Vec<Choices>) -> Result<(), Error> {
        settings.sort_unstable();
        settings.dedup();
        let Tuner { scenario, options, .. } = self.tuner;
        let trial = |choices: Choices| {
            let changes = self.changes(&choices);
            let score = || scenario.score(&changes, 0..options.seeds.into(), &options.switches);
            let score = (!scenario.draws_warning(&changes)).then(score).transpose();
            (self.tuner.progress)(1);
            Ok((choices, score?))
        };
        let trials: Vec<Result<_, Error>> = settings.into_par_iter().map(trial).collect();
        self.tried.extend(trials.into_iter().collect::<Result<Vec<_>, _>>()?);
        Ok(())
    }

    /// Rules out each setting that does just what it does with one knob fewer. Luck on new seeds could else favour it.
    fn drop_idle_knobs(&mut self) {
        let all = self.tried.clone();
        for (choices, score) in &mut self.tried {
            let without = |position: usize| [&choices[..position], &choices[position + 1..]].concat();
            score.take_if(|score| (0..choices.len()).any(|it| all.get(&without(it)) == Some(&Some(*score))));
        }
    }

    fn may_offer(&self, score: &Score) -> bool {
        score.missed == 0 && self.tuner.options.max_delay.is_none_or(|most| score.worst_delay <= most)
    }

    /// The settings that may be offered, best first.
    fn ranked(&self) -> Vec<(Choices, Score)> {
        let scored = self.tried.iter().filter_map(|(choices, score)| Some((choices.clone(), (*score)?)));
        let mut ranked: Vec<_> = scored.filter(|(_, score)| self.may_offer(score)).collect();
        ranked.sort_by(preference);
        ranked
    }

    /// The best setting that holds up on new seeds. One that does not has those runs counted against it.
    fn recommend(&mut self) -> Result<Option<Setting>, Error> {
        let Tuner { scenario, options, .. } = self.tuner;
        let (tuning, confirming) = (u64::from(options.seeds), u64::from(options.seeds) * CONFIRMING_SEEDS_PER_SEED);
        let mut best_so_far: Option<(Choices, Score)> = None;
        for round in 0..MOST_CONFIRMATIONS as u64 {
            let Some((choices, score)) = self.ranked().into_iter().next() else { break };
            if !scenario.has_noise() {
                return Ok(Some(self.setting(&choices, score)));
            }
            let first = tuning + round * confirming;
            let fresh = scenario.score(&self.changes(&choices), first..first + confirming, &options.switches)?;
            (self.tuner.progress)(1);
            self.tried.insert(choices.clone(), Some(score.and(fresh).rounded()));

            let still_best = self.ranked().first().is_some_and(|(best, _)| *best == choices);
            let confirmed = (choices, fresh);
            if still_best {
                return Ok(Some(self.setting(&confirmed.0, fresh)));
            }
            if self.may_offer(&fresh) && best_so_far.as_ref().is_none_or(|best| preference(&confirmed, best).is_lt()) {
                best_so_far = Some(confirmed);
            }
        }
        Ok(best_so_far.map(|(choices, score)| self.setting(&choices, score)))
    }

    fn front(&self, mut ranked: Vec<(Choices, Score)>) -> Vec<Setting> {
        ranked.retain(|(choices, _)| self.tried[choices].is_some_and(|score| self.may_offer(&score)));
        ranked.sort_by(|(_, a), (_, b)| a.waste().total_cmp(&b.waste()).then(a.delay.total_cmp(&b.delay)));
        ranked.dedup_by(|(_, later), (_, kept)| later.delay >= kept.delay);
        ranked.iter().map(|(choices, score)| self.setting(choices, *score)).collect()
    }
}
