//! A headless app at ten frames a second, and what it logs.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use bevy_app::{App, TaskPoolOptions, TaskPoolPlugin, Update};
use bevy_asset::{AssetPlugin, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use goap_bevy::goap_core::FactValue;
use goap_bevy::goap_record::Tape;
use goap_bevy::prelude::*;

pub(crate) const FRAME: Duration = Duration::from_millis(100);
pub(crate) const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");

/// What has been written since it was last asked for.
pub(crate) fn text(tape: &Tape) -> String {
    String::from_utf8(tape.take()).unwrap()
}

/// The log so far. All tests share it, so each looks for names of its own.
fn log() -> String {
    static LOG: LazyLock<(Tape, Mutex<String>)> = LazyLock::new(|| {
        let tape = Tape::default();
        let writer = tape.clone();
        tracing_subscriber::fmt().with_writer(move || writer.clone()).init();
        (tape, Mutex::default())
    });
    let mut log = LOG.1.lock().unwrap();
    log.push_str(&text(&LOG.0));
    log.clone()
}

/// How many times the log has these words.
pub(crate) fn logged(words: &str) -> usize {
    log().matches(words).count()
}

/// The state of any action: the frames for which it has run.
#[derive(Default)]
pub(crate) struct Task(pub(crate) u32);

/// What ordinary systems have seen of tasks, since it was last read.
#[derive(Resource, Default)]
struct Seen(Vec<String>);

fn watch_tasks(mut seen: ResMut<Seen>, mut ended: MessageReader<Ended<Task>>, mut tasks: Query<&mut Running<Task>>) {
    for Ended { run, outcome, state, .. } in ended.read() {
        seen.0.push(format!("{} {} after {}", run.action().name, outcome.name(), state.0));
    }
    for mut task in &mut tasks {
        if task.is_added() {
            seen.0.push(format!("{} started", task.action().name));
        }
        task.state.0 += 1;
    }
}

pub(crate) struct Game(App);

impl Game {
    /// A game with the fixtures as its assets, in which these kinds of action are tasks.
    pub(crate) fn new(kinds: &[&str]) -> Self {
        Self::with(GoapPlugin::default(), FIXTURES.as_ref(), false, kinds)
    }

    pub(crate) fn with(plugin: GoapPlugin, assets: &Path, watch: bool, kinds: &[&str]) -> Self {
        log();
        let file_path = assets.to_str().unwrap().into();
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(6) },
            TimePlugin,
            AssetPlugin { file_path, watch_for_changes_override: Some(watch), ..Default::default() },
            plugin,
        ));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).init_resource::<Seen>();
        app.add_message::<Ended<Task>>().add_systems(Update, watch_tasks.in_set(GoapSystems::Act));
        for kind in kinds {
            app.register_action::<Task>(kind);
        }
        Self(app)
    }

    /// Adds an archetype that is there at once.
    pub(crate) fn add(&mut self, json: &str) -> Handle<ArchetypeAsset> {
        let archetype = goap_validate::load_str("test.goap.json", json).unwrap();
        self.world_mut().resource_mut::<Assets<ArchetypeAsset>>().add(archetype)
    }

    pub(crate) fn fixture(&mut self, name: &str) -> Handle<ArchetypeAsset> {
        let archetype = goap_validate::load(format!("{FIXTURES}/{name}.goap.json")).unwrap();
        self.world_mut().resource_mut::<Assets<ArchetypeAsset>>().add(archetype)
    }

    pub(crate) fn replace(&mut self, handle: &Handle<ArchetypeAsset>, json: &str) {
        let archetype = goap_validate::load_str("test.goap.json", json).unwrap();
        self.world_mut().resource_mut::<Assets<ArchetypeAsset>>().insert(handle, archetype.into()).unwrap();
    }

    pub(crate) fn load(&self, path: &'static str) -> Handle<ArchetypeAsset> {
        self.world().resource::<AssetServer>().load(path)
    }

    pub(crate) fn spawn(&mut self, archetype: &Handle<ArchetypeAsset>) -> Entity {
        self.world_mut().spawn(Agent(archetype.clone())).id()
    }

    /// Runs so many frames, and gives the starts and ends that systems saw.
    pub(crate) fn frames(&mut self, count: usize) -> Vec<String> {
        (0..count).for_each(|_| self.update());
        std::mem::take(&mut self.world_mut().resource_mut::<Seen>().0)
    }

    /// Runs frames until another thread has done its part.
    pub(crate) fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < Duration::from_secs(20), "gave up waiting until {what}\n{}", log());
            std::thread::sleep(Duration::from_millis(2));
            self.update();
        }
    }

    pub(crate) fn crowd(&self) -> &Crowd {
        self.world().resource()
    }

    pub(crate) fn set<T: FactValue>(&mut self, agent: Entity, fact: &str, value: T) {
        let set = |world: &mut World, mut crowd: Mut<Crowd>| crowd.set(world.get(agent).unwrap(), fact, value);
        self.world_mut().resource_scope(set).unwrap();
    }

    pub(crate) fn get<T: FactValue>(&self, agent: Entity, fact: &str) -> T {
        self.crowd().get(self.world().get(agent).unwrap(), fact).unwrap()
    }

    pub(crate) fn task(&mut self, agent: Entity) -> Mut<'_, Running<Task>> {
        self.world_mut().get_mut(agent).expect("the agent runs a task")
    }

    /// The name of an agent's task, or nothing.
    pub(crate) fn doing(&self, agent: Entity) -> &str {
        self.world().get::<Running<Task>>(agent).map_or("", |task| &task.action().name)
    }

    /// Keeps every [`AgentEvent`] from now on.
    pub(crate) fn listen(&mut self) -> Arc<Mutex<Vec<AgentEvent>>> {
        let heard = Arc::<Mutex<Vec<_>>>::default();
        let kept = heard.clone();
        let listen = move |mut events: MessageReader<AgentEvent>| kept.lock().unwrap().extend(events.read().cloned());
        self.add_systems(Update, listen.in_set(GoapSystems::Act));
        heard
    }
}

impl Deref for Game {
    type Target = App;

    fn deref(&self) -> &App {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut App {
        &mut self.0
    }
}
