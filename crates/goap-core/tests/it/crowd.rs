use goap_core::draft::Draft;
use goap_core::{AgentId, Error, Status};

use crate::stage::{Stage, chore, plain};

#[test]
fn a_despawn_exits_the_action_and_makes_the_id_and_its_tickets_stale() {
    let mut stage = Stage::new(chore(Draft::new("worker"), "work", plain));
    let (gone, ticket) = (stage.ids[0], stage.run(1).mind(0).step().unwrap().ticket());
    stage.crowd.despawn(gone, &mut stage.game).unwrap();
    assert_eq!(stage.log(0), ["0 start do_work", "1 interrupted do_work"]);
    assert!(stage.crowd.is_empty());

    stage.ids[0] = stage.crowd.spawn(&stage.archetype, ());
    assert_eq!(stage.ids[0].index(), gone.index());
    for stale in [gone, AgentId::from_bits(0), AgentId::from_bits(u64::MAX)] {
        assert_eq!(stage.crowd.agent(stale).err(), Some(Error::StaleId));
    }
    assert!(!stage.run(1).agent(0).report(ticket, Status::Failed));
}

#[test]
fn a_report_that_a_despawn_overtakes_still_counts() {
    let mut stage = Stage::new(chore(Draft::new("worker"), "work", plain));
    let ticket = stage.run(1).mind(0).step().unwrap().ticket();
    stage.agent(0).report(ticket, Status::Succeeded);
    stage.crowd.despawn(stage.ids[0], &mut stage.game).unwrap();
    assert_eq!(stage.log(0), ["0 start do_work", "1 succeeded do_work"]);
}
