//! Saying which rules had a hand in a decision. This runs only for an observer.

use alloc::vec::Vec;
use core::time::Duration;

use super::decide::Verdict;
use super::rules::keep::Bar;
use super::{Game, Observer, Planner, Timer, Turn};
use crate::{GoalId, Reason, Rule, Ruling};

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Adds a reason for each action that a candidate may not use.
    pub(super) fn give_bars(&self, goal: GoalId, bars: &[Bar], reasons: &mut Vec<Reason>) {
        for bar in bars.iter().filter(|bar| bar.goal == goal) {
            let action = self.archetype.actions()[bar.action as usize].id;
            let reason = Reason::new(Rule::Kept).goal(goal).action(action).rival(bar.kept);
            // An action that sets two of the kept goal's facts is barred twice.
            if !reasons.iter().rev().take_while(|known| known.goal == reason.goal).any(|known| *known == reason) {
                reasons.push(reason);
            }
        }
    }

    /// Adds to the reasons, which so far say what was forgiven.
    pub(super) fn give_reasons(&self, verdict: Verdict, planner: &mut Planner) {
        let (archetype, mind, Planner { ranking, reasons, .. }) = (self.archetype, &*self.mind, planner);
        let action_id = |index: u32| archetype.actions()[index as usize].id;
        let until = |timer| mind.deadlines.get(timer).map(Duration::from_micros);
        let winner = ranking.winner(verdict.contest);

        for it in &ranking.candidates {
            let about = |rule| Reason::new(rule).goal(it.goal);
            let is_waived = it.active && it.boosted_score < it.score * (1.0 + archetype.settings().momentum_bonus);
            reasons.extend(it.when_put_back.then(|| about(Rule::WhenPutBack)));
            reasons.extend(it.waits_for.map(|fact| about(Rule::SetUp).fact(fact)));
            reasons.extend(it.progress_ignored.then(|| about(Rule::ProgressIgnored)));
            reasons.extend(
                it.is_unwanted.then(|| about(if it.plan.is_some() { Rule::Finishing } else { Rule::Unwanted })),
            );
            reasons.extend(winner.filter(|_| is_waived).map(|winner| about(Rule::NoMomentum).rival(winner.goal)));
            self.give_bars(it.goal, &ranking.bars, reasons);
        }

        let running = |rule| Reason::new(rule).action(action_id(mind.run.action));
        match verdict.ruling {
            Ruling::Held if !self.action().interruptible => reasons.push(running(Rule::Uninterruptible)),
            Ruling::Held => reasons.push(running(Rule::Committed).until(until(Timer::Hold))),
            Ruling::Confirming => reasons.push(Reason::new(Rule::Confirming).until(until(Timer::Hold))),
            Ruling::OwnProgress => reasons.push(running(Rule::OwnProgress)),
            Ruling::Interrupted => {
                let against = self.action().written_facts().filter(|&fact| !mind.is_own_progress(&archetype[fact]));
                reasons.extend(against.map(|fact| running(Rule::AgainstEffect).fact(fact)));
            }
            _ => {}
        }

        for (timer, _) in mind.deadlines.iter() {
            let reason = match timer {
                Timer::Rest(action) => Reason::new(Rule::Resting).action(action_id(action)),
                Timer::Lag(fact) if verdict.ruling == Ruling::Waiting => {
                    Reason::new(Rule::Lag).fact(archetype.facts()[fact as usize].id)
                }
                Timer::TargetStays(_) if mind.running => running(Rule::TargetReturned),
                Timer::AskAgain => Reason::new(Rule::AsksAgain),
                _ => continue,
            };
            reasons.push(reason.until(until(timer)));
        }
        let gone_round = |action: &u32| !mind.deadlines.has(Timer::Rest(*action)) && !ranking.plan.contains(action);
        let avoided = mind.failures.avoided().filter(|_| winner.is_some_and(|it| it.active)).filter(gone_round);
        reasons.extend(avoided.map(|action| Reason::new(Rule::Detour).action(action_id(action))));
    }
}
