//! A village of 10,000 without a window. They reap, run from wolves, and go home when it rains.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_asset::{AssetPlugin, AssetServer, LoadState};
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Virtual};
use goap_bevy::prelude::*;

const VILLAGERS: u32 = 10_000;
const FRAME: Duration = Duration::from_millis(100);
const SECONDS: u32 = 14;
const WOLVES_COME: Duration = Duration::from_secs(2);
const RAIN: std::ops::Range<Duration> = Duration::from_secs(5)..Duration::from_secs(10);

/// How far a villager's field is from the forest, in fields.
#[derive(Component)]
struct Field(u32);

#[derive(Resource, Default)]
struct Barn {
    sheaves: u32,
    sickles_lent: u32,
}

#[derive(Default)]
struct Reap;

/// Any action that only takes time.
#[derive(Default)]
struct Errand;

fn village(app: &mut App) {
    app.add_plugins(GoapPlugin::default())
        .init_resource::<Barn>()
        .register_action::<Reap>("reap")
        .register_shared_sensor::<Res<Time>>("raining", |time, _| Some(RAIN.contains(&time.elapsed()).into()))
        .add_systems(Update, see_wolves.in_set(GoapSystems::Sense))
        .add_systems(Update, ((return_sickles, reap).chain(), run_errands).in_set(GoapSystems::Act));
    for errand in ["take_tools", "stow_tools", "go_home", "run_away"] {
        app.register_action::<Errand>(errand);
    }
    // When the rain wakes everyone at once, the deciding is spread over a few frames.
    app.world_mut().resource_mut::<Crowd>().set_budget(Some(Budget::new(10_000)));
}

fn see_wolves(time: Res<Time>, mut crowd: ResMut<Crowd>, villagers: Query<(&Member, &Field)>) -> Result {
    if time.elapsed() == WOLVES_COME {
        for (member, _) in villagers.iter().filter(|(_, field)| field.0 < 500) {
            crowd.set(member, "wolf_near", true)?;
        }
    }
    Ok(())
}

fn reap(time: Res<Time>, mut barn: ResMut<Barn>, mut reapers: Query<(&mut Running<Reap>, &Field)>) {
    for (mut reap, field) in &mut reapers {
        barn.sickles_lent += u32::from(reap.is_added());
        if reap.elapsed(&time) >= Duration::from_secs(1) + FRAME * (field.0 % 10) {
            reap.succeed();
        }
    }
}

/// However the reaping ends, the sickle comes back.
fn return_sickles(mut barn: ResMut<Barn>, mut ended: MessageReader<Ended<Reap>>) {
    for reap in ended.read() {
        barn.sickles_lent -= 1;
        barn.sheaves += u32::from(reap.outcome == Outcome::Succeeded);
    }
}

fn run_errands(time: Res<Time>, mut errands: Query<&mut Running<Errand>>) {
    errands.par_iter_mut().for_each(|mut errand| {
        let frames = if errand.action().kind().ends_with("tools") { 5 } else { 15 };
        if errand.elapsed(&time) >= FRAME * frames {
            errand.succeed();
        }
    });
}

/// The village at one moment.
struct Census {
    doing: BTreeMap<String, u32>,
    sheaves: u32,
    sickles_lent: u32,
}

impl Census {
    fn of(world: &World) -> Self {
        let mut doing = BTreeMap::new();
        for villager in world.resource::<Crowd>().agents() {
            *doing.entry(villager.step().map_or("nothing", |step| step.kind()).into()).or_default() += 1;
        }
        let &Barn { sheaves, sickles_lent } = world.resource();
        Self { doing, sheaves, sickles_lent }
    }
}

/// Plays the day, with a census at the end of each second.
fn play() -> Result<Vec<Census>> {
    let assets = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures").into(),
        watch_for_changes_override: Some(false),
        ..Default::default()
    };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, village));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));

    let villager = app.world().resource::<AssetServer>().load("villager.goap.json");
    app.world_mut().spawn_batch((0..VILLAGERS).map(|field| (Agent(villager.clone()), Field(field))));

    // The clock waits for the disk, so that every day goes the same way.
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    while app.world().resource::<Crowd>().is_empty() {
        if let LoadState::Failed(error) = app.world().resource::<AssetServer>().load_state(&villager) {
            return Err(error.to_string().into());
        }
        app.update();
    }
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();

    let second = |_| {
        (0..Duration::from_secs(1).div_duration_f64(FRAME) as u32).for_each(|_| app.update());
        Census::of(app.world())
    };
    Ok((0..SECONDS).map(second).collect())
}

fn main() -> Result {
    tracing_subscriber::fmt::init();
    let started = Instant::now();
    for (second, census) in (1..).zip(play()?) {
        let doing: Vec<_> = census.doing.iter().map(|(action, count)| format!("{count} {action}")).collect();
        let Census { sheaves, sickles_lent, .. } = census;
        println!("{second:2} s  {sheaves:5} sheaves  {sickles_lent:5} sickles lent  {}", doing.join(", "));
    }
    println!("{VILLAGERS} villagers lived {SECONDS} s in {:.1?}", started.elapsed());
    Ok(())
}

#[test]
fn ten_thousand_villagers_work_flee_shelter_and_return_every_sickle() {
    let day = play().unwrap();
    let doing = |second: usize, action: &str| day[second - 1].doing.get(action).copied().unwrap_or(0);
    for (second, census) in (1..).zip(&day) {
        assert_eq!(census.doing.values().sum::<u32>(), VILLAGERS);
        assert_eq!(census.sickles_lent, doing(second, "reap"), "at {second} s");
    }
    assert_eq!((doing(1, "reap"), doing(3, "run_away"), doing(4, "run_away")), (VILLAGERS, 500, 0));
    assert_eq!(doing(9, "nothing"), VILLAGERS, "all are home before the rain ends");
    assert!(day[8].sheaves >= VILLAGERS && day[8].sheaves == day[9].sheaves, "nobody reaps in the rain");
    assert!(day[13].sheaves >= day[9].sheaves + VILLAGERS, "all reap again after it");
}
