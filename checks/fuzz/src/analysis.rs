//! The tools that look at an archetype in many states. Each takes many searches, so an input gets one at most.

use goap_core::{Archetype, Planner, State};
use goap_explain::Explainer;
use goap_survey::{Options, Pair, survey};

const MOST_ACTIONS: usize = 20;

pub(crate) fn check(archetype: &Archetype, lot: u64) {
    let mut options = Options::default();
    (options.max_states, options.samples) = (24, 12);
    match lot % 12 {
        _ if archetype.actions().len() > MOST_ACTIONS => {}
        0 | 1 => drop(survey(archetype, &[], &options).expect("some state meets no condition at all")),
        2 => {
            let diff = Pair::new(archetype, archetype).and_then(|pair| pair.diff(&options));
            assert!(diff.as_ref().is_ok_and(|diff| diff.changed == 0), "it differs from itself: {diff:?}");
        }
        3 | 4 => check_explanations(archetype),
        _ => {}
    }
}

fn check_explanations(archetype: &Archetype) {
    let mut explainer = Explainer::given(archetype, &[]).unwrap();
    let winner = Planner::new().decide(archetype, &State::new(archetype)).unwrap().winner().map(|it| it.goal);
    assert_eq!(explainer.ranking().winner, winner);
    let Some(goal) = archetype.goals().last().map(|goal| goal.id) else { return };
    for fix in explainer.fixes(goal) {
        let plan = Explainer::given(archetype, &fix.changes).unwrap().plan(goal);
        assert!(plan.is_ok(), "{:?} is no fix", fix.changes);
    }
    if let Some(action) = archetype.actions().last() {
        _ = explainer.why_not(goal, &[action.id]);
    }
}
