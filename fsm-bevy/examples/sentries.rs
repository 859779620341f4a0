//! An intruder walks past three sentries. There is no window: the changes of state go to the log.
//!
//! Edit `assets/sentry.fsm` while it runs, and the sentries follow. `fsm attach` shows them.
//! Ctrl-C ends it.

#![expect(clippy::needless_pass_by_value, reason = "Bevy passes system parameters by value")]

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_app::{ScheduleRunnerPlugin, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use bevy_log::{LogPlugin, info};
use bevy_time::{Time, TimePlugin};
use fsm_bevy::prelude::*;

fsm_core::include_fsm!("assets/sentry.fsm");
use sentry::states::{Chase, Watch};

type Ai = Live<sentry::Machine>; // to ship: type Ai = sentry::Machine;

/// Metres along a road.
#[derive(Component)]
struct Position(f32);

#[derive(Component)]
struct Post(f32);

/// Metres from the intruder.
#[derive(Component)]
struct Distance(f32);

#[derive(Resource)]
struct Intruder(f32);

fn main() -> AppExit {
    let runner = ScheduleRunnerPlugin::run_loop(Duration::from_millis(16));
    App::new()
        .add_plugins((LogPlugin::default(), runner, game, FsmInspectorPlugin::default()))
        .run()
}

fn game(app: &mut App) {
    let sentries = FsmPlugin::<Ai>::new().bind(sentry::DISTANCE, |distance: &Distance| distance.0);
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, AssetPlugin::default(), sentries))
        .insert_resource(Intruder(-15.0))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, (sneak, look).chain().before(FsmSystems))
        .add_systems(FixedUpdate, (chase, go_back).after(FsmSystems))
        .add_observer(announce)
        .add_observer(raise_the_alarm);
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    for (name, post) in [("West", 0.0), ("Gate", 6.0), ("East", 12.0)] {
        let rules = FsmSource::<Ai>::new(assets.load("sentry.fsm"));
        commands.spawn((Name::new(name), Position(post), Post(post), Distance(100.0), rules));
    }
}

fn sneak(time: Res<Time>, mut intruder: ResMut<Intruder>) {
    intruder.0 = if intruder.0 > 70.0 { -15.0 } else { intruder.0 + 6.0 * time.delta_secs() };
}

fn look(intruder: Res<Intruder>, mut sentries: Query<(&Position, &mut Distance)>) {
    for (position, mut distance) in &mut sentries {
        distance.0 = (position.0 - intruder.0).abs();
    }
}

fn chase(
    time: Res<Time>,
    intruder: Res<Intruder>,
    mut chasers: Query<&mut Position, With<InState<Chase>>>,
) {
    for mut position in &mut chasers {
        position.walk_towards(intruder.0, &time);
    }
}

fn go_back(time: Res<Time>, mut watchers: Query<(&mut Position, &Post), With<InState<Watch>>>) {
    for (mut position, post) in &mut watchers {
        position.walk_towards(post.0, &time);
    }
}

impl Position {
    fn walk_towards(&mut self, goal: f32, time: &Time) {
        let stride = 2.0 * time.delta_secs();
        self.0 += (goal - self.0).clamp(-stride, stride);
    }
}

fn announce(on: On<StateEntered<Ai>>, names: Query<&Name>) {
    if let Ok(name) = names.get(on.entity) {
        info!("{name}: {}", on.state);
    }
}

fn raise_the_alarm(
    on: On<ActionTaken<Ai>>,
    sentries: Query<Entity, With<Post>>,
    mut commands: Commands,
) {
    let sentry::Action::Shout = on.action;
    for sentry in &sentries {
        commands.entity(sentry).fsm::<Ai>().send(sentry::Message::Alarm);
    }
}

#[test]
fn one_shout_brings_every_sentry_and_they_all_give_up() {
    let mut app = App::new();
    let step = bevy_time::TimeUpdateStrategy::ManualDuration(Duration::from_millis(50));
    app.add_plugins(game).insert_resource(step);
    let mut chasers = app.world_mut().query_filtered::<(), With<InState<Chase>>>();
    let mut watchers = app.world_mut().query_filtered::<(), With<InState<Watch>>>();
    let mut seen = Vec::new();
    for _ in 0..20_000 {
        app.update();
        let counts = (watchers.iter(app.world()).count(), chasers.iter(app.world()).count());
        if counts == (0, 0) && seen.is_empty() {
            // Still loading.
            app.insert_resource(Intruder(-15.0));
            std::thread::sleep(Duration::from_millis(1));
        } else if seen.last() != Some(&counts) {
            seen.push(counts);
        } else if seen.len() > 2 && counts == (3, 0) {
            break;
        }
    }
    assert_eq!((&seen[..2], seen.last()), (&[(3, 0), (0, 3)][..], Some(&(3, 0))));
}
