//! What the rules promise for any signal and any archetype.

use std::time::Duration;

use fastrand::Rng;
use goap_core::definition::{Curve, FactDef, Response};
use goap_core::draft::{Draft, Fact, Latch, fact};
use goap_core::{Agent, Answer, Crowd, Event, Game, Mind, Moment, Observation, Observer, Planner, Question};
use goap_core::{Rule, Ruling, Status, Step, Value};

use crate::chance::{Chance, Diary};
use crate::random;
use crate::stage::{TICK, chore};

/// A sentry with a filter, a latch, momentum and the commit gate, whose actions never end.
fn sentry(alpha: f64) -> Draft {
    let draft = Draft::new("sentry")
        .fact(Fact::scalar("distance").range(0, 50).filter(alpha))
        .fact(Fact::bool("near"))
        .latch(Latch::new("distance", "near", 9.0, 11.0));
    let by_distance = |range| Response::Range(range, Curve::Linear);
    let draft = chore(draft, "patrol", |action, goal| (action, goal.considers("distance", by_distance([0.0, 50.0]))));
    let draft = chore(draft, "watch", |action, goal| (action, goal.considers("distance", by_distance([50.0, 0.0]))));
    chore(draft, "attack", |action, goal| (action, goal.when(fact("near").is(true)).score(5)))
}

/// Stays of four seconds near, halfway or far. Each is reached by a jump or a walk, and may have a glitch of 50 ms.
fn signal(rng: &mut Rng) -> impl Fn(f64) -> f64 + use<> {
    let stay =
        |_| (random::pick(rng, &[3.0, 16.0, 42.0]) + rng.f64(), rng.bool(), rng.bool().then(|| 3.0 + rng.f64() * 0.9));
    let stays: Vec<_> = (0..6).map(stay).collect();
    move |time| {
        let (nth, within) = ((time / 4.0) as usize, time % 4.0);
        let ((level, walks, glitch), before) = (stays[nth], stays[nth.saturating_sub(1)].0);
        match glitch {
            Some(at) if (at..at + 0.05).contains(&within) => level - 12.0,
            _ if walks => before + (level - before) * within.min(1.0),
            _ => level,
        }
    }
}

/// Each goal that the sentry adopts, with the time. A sparing game writes only what has changed.
fn goals(draft: &Draft, signal: impl Fn(f64) -> f64, rate: u32, is_sparing: bool) -> Vec<(String, f64)> {
    let archetype = draft.build().unwrap();
    let (mut agent, mut planner, distance) =
        (Agent::new(&archetype), Planner::new(), archetype.fact("distance").unwrap());
    let (mut goals, mut last): (Vec<(String, f64)>, _) = (Vec::new(), None);
    for time in (0..24 * rate).map(|frame| f64::from(frame) / f64::from(rate)) {
        if last.replace(signal(time)) != Some(signal(time)) || !is_sparing {
            agent.set(distance, signal(time)).unwrap();
        }
        agent.tick(goap_core::seconds(time), &mut planner, &mut ());
        let goal = &agent.goal().unwrap().name;
        if goals.last().is_none_or(|(last, _)| last != goal) {
            goals.push((goal.clone(), time));
        }
    }
    goals
}

#[test]
fn one_signal_gives_the_same_goals_at_any_frame_rate() {
    let mut switches = 0;
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let (draft, signal) = (sentry(random::pick(&mut rng, &[0.25, 0.3])), signal(&mut rng));
        let slow = goals(&draft, &signal, 10, false);
        for (rate, is_sparing) in [(10, true), (60, false), (60, true), (240, false), (240, true)] {
            let fast = goals(&draft, &signal, rate, is_sparing);
            let agree = |(a, b): (&(String, f64), &(String, f64))| a.0 == b.0 && (a.1 - b.1).abs() < 0.201;
            assert!(
                fast.len() == slow.len() && fast.iter().zip(&slow).all(agree),
                "seed {seed}: {slow:?} {rate} {fast:?}"
            );
        }
        switches += slow.len() - 1;
    }
    assert!(switches > 30, "only {switches} switches were compared");
}

/// Checks that each hold names its end and keeps to it, and counts all that it is shown.
#[derive(Default)]
struct Holds {
    /// When the latest decision said that its hold would end.
    ends: Option<Duration>,
    /// Since when every decision has held something back.
    since: Option<Duration>,
    count: u32,
    observations: u32,
    decisions: u32,
    asks_again: bool,
}

impl Observer for Holds {
    const EVERY_TICK: bool = false;

    fn observe(&mut self, _: &Mind, at: Moment, observation: Observation<'_>) {
        self.observations += 1;
        let Observation::Decided(decision) = observation else { return };
        let reason = |rules: &[Rule]| decision.reasons().iter().find(|it| rules.contains(&it.rule));
        let hold = match decision.ruling() {
            Ruling::Held => Some(reason(&[Rule::Committed, Rule::Uninterruptible])),
            Ruling::Waiting => Some(reason(&[Rule::Lag])),
            Ruling::Confirming => Some(reason(&[Rule::Confirming])),
            Ruling::TargetReturned => Some(reason(&[Rule::TargetReturned])),
            _ => None,
        };
        let hold = hold.map(|reason| reason.expect("a hold has a reason"));
        self.ends = hold.filter(|it| it.rule != Rule::Uninterruptible).map(|it| it.until.expect("a hold has an end"));
        let holds_back = hold.is_some() || reason(&[Rule::SetUp, Rule::OwnProgress]).is_some();
        self.since = holds_back.then(|| self.since.unwrap_or(at.time()));
        self.count += u32::from(hold.is_some());
        self.decisions += 1;
        self.asks_again = reason(&[Rule::AsksAgain]).is_some();
    }
}

/// A world in which nothing changes, and actions take half a second or never end.
struct Still {
    ends_actions: bool,
}

impl Game<Diary> for Still {
    fn tick(&mut self, _: &mut Diary, _: Step<'_>, elapsed: Duration) -> Status {
        if self.ends_actions && elapsed >= 5 * TICK { Status::Succeeded } else { Status::Running }
    }

    fn ask(&mut self, _: &Diary, question: &mut Question<'_>) -> Answer {
        if question.action().id.index().is_multiple_of(2) { Answer::Possible } else { Answer::Impossible }
    }

    fn sense(&mut self, _: &mut Diary, _: &Mind, _: &FactDef) -> Option<Value> {
        None
    }

    fn event(&mut self, diary: &mut Diary, _: &Mind, event: Event<'_>) {
        diary.lines.push(event.to_string());
    }
}

#[test]
fn no_hold_is_endless_and_an_agent_at_rest_does_no_work() {
    let (mut holds, mut untouched) = (0, 0);
    for seed in 30..100 {
        let mut rng = Rng::with_seed(seed);
        let archetype = random::archetype(&mut rng).build().unwrap();
        let mut crowd = Crowd::<Diary, Holds>::default();
        let id = crowd.spawn(&archetype, Diary::default());
        for tick in 0..1500 {
            let (now, fact) = (TICK * tick, &archetype.facts()[rng.usize(..archetype.facts().len())]);
            if tick < 300 {
                crowd.agent_mut(id).unwrap().set_values(&[(fact.id, random::value(&mut rng, fact))]).unwrap();
                crowd.tick(now, &mut Chance { tick: tick.into() });
            } else {
                crowd.tick(now, &mut Still { ends_actions: tick < 600 });
            }
            let seen = crowd.observer(id).unwrap();
            assert!(seen.ends.is_none_or(|end| now < end && end <= now + 20 * TICK), "seed {seed}: a hold overran");
            assert!(
                tick != 599 || seen.since.is_none_or(|since| now - since < 150 * TICK),
                "seed {seed}: endless hold"
            );
            if tick == 900 {
                let mut agent = crowd.agent_mut(id).unwrap();
                (agent.observer_mut().observations, agent.observer_mut().decisions) = (0, 0);
                agent.actor_mut().lines.clear();
            }
        }
        // For a minute the agent has been at rest. It may only have asked the game again, at its intervals.
        let seen = crowd.observer(id).unwrap();
        assert_eq!(crowd.actor(id).unwrap().lines, [""; 0], "seed {seed}");
        let is_critical = archetype.goals().iter().any(|goal| goal.level == goap_core::Level::Critical);
        let most = if !seen.asks_again {
            0
        } else if is_critical {
            600
        } else {
            19
        };
        assert!(seen.decisions <= most && (seen.asks_again || seen.observations == 0), "seed {seed}");
        (holds, untouched) = (holds + seen.count, untouched + u32::from(seen.observations == 0));
    }
    assert!(holds > 1000 && untouched > 20, "only {holds} holds, and {untouched} agents at rest");
}
