use super::{Names, Snapshot, Translation};
use crate::{AgentId, Crowd, Error, Game, Observer};

impl<S: Default, O: Observer + Default> Crowd<S, O> {
    /// Stops an agent, takes it out of its squad, and moves it with all that it remembers to another crowd. The two
    /// must share one time, so a crowd that is behind, such as one that is never ticked, takes on this one's clock.
    #[doc(hidden)]
    pub fn transfer(&mut self, id: AgentId, to: &mut Self, game: &mut impl Game<S>) -> Result<AgentId, Error> {
        self.stop(id, game)?;
        let archetype = self.archetype(id)?.clone();
        let snapshot = Snapshot::of(self.agent(id)?, &archetype);
        let (actor, observer) = self.despawn(id, game)?;
        if to.now().tick < self.now().tick {
            to.roster.clock = self.roster.clock;
        }
        to.roster.secrets.merge(&self.roster.secrets);
        let id = to.spawn_observed(&archetype, actor, observer);
        let mind = snapshot.carry(&mut Translation::new(&Names::of(&archetype), &archetype), id, &to.roster.capacity);
        to.roster.replace(id.index(), mind, &archetype);
        to.roster.note(id.index());
        Ok(id)
    }
}
