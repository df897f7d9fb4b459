use goap_core::draft::{Draft, Fact};
use goap_core::{AgentId, Crowd, Error, Status};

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

#[test]
fn a_write_to_each_agent_reaches_the_living_in_order_and_stops_at_an_error() {
    let scout = Draft::new("scout").fact(Fact::scalar("distance")).build().unwrap();
    let (mut crowd, distance) = (Crowd::new(), scout.fact("distance").unwrap());
    let ids = [1.0, 2.0, 3.0, f64::NAN, 5.0].map(|position| crowd.spawn(&scout, position));
    crowd.despawn(ids[1], &mut ()).unwrap();

    let mut visited = Vec::new();
    let written = crowd.for_each_mut(|mut agent| {
        visited.push(agent.id());
        agent.set(distance, *agent.actor())
    });
    assert_eq!((written, visited), (Err(Error::NotFinite), vec![ids[0], ids[2], ids[3]]));
    assert_eq!(crowd.agents().flat_map(|agent| agent.get(distance)).collect::<Vec<_>>(), [1.0, 3.0, 0.0, 0.0]);
}
