//! Updates, markers and commands.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use fsm_bevy::prelude::*;
use fsm_core::{Behavior, Context, Fault};

use crate::game::{Diary, Game, STEP};
use crate::knight::{DANGER, Message, STARTLED, State, states};
use crate::{Knight, logs};

/// The events that the plugin owes for a machine that runs on its own.
#[derive(Default)]
struct Expected(Vec<String>);

impl Behavior<Knight> for Expected {
    fn enter(&mut self, state: State, _: &mut Context<'_, Knight>) {
        self.0.push(format!("enter {state}"));
    }

    fn exit(&mut self, state: State, _: &mut Context<'_, Knight>) {
        self.0.push(format!("exit {state}"));
    }

    fn pause(&mut self, state: State, _: &mut Context<'_, Knight>) {
        self.0.push(format!("pause {state}"));
    }

    fn resume(&mut self, state: State, _: &mut Context<'_, Knight>) {
        self.0.push(format!("resume {state}"));
    }

    fn message(&mut self, state: State, _: &Message, cx: &mut Context<'_, Knight>) {
        if cx.active().next_back() == Some(state) {
            self.0.push(format!("message {state}"));
        }
    }

    fn action(&mut self, action: crate::knight::Action, _: &mut Context<'_, Knight>) {
        self.0.push(format!("action {action}"));
    }

    fn fault(&mut self, fault: Fault, _: &Context<'_, Knight>) {
        self.0.push(format!("fault {}", fault.name()));
    }
}

#[test]
fn an_entity_does_what_a_machine_on_its_own_does() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let entity = game.spawn(Fsm::<Knight>::default());
    let (mut twin, mut rng) = (Knight::default(), fastrand::Rng::with_seed(1));
    let mut verbs = std::collections::BTreeSet::new();
    for round in 0..3000 {
        let (state, value) = (State::ALL[rng.usize(..State::ALL.len())], rng.u32(..));
        let (number, expected) = (rng.f32() * 7.0, &mut Expected::default());
        macro_rules! both {
            ($call:ident($($argument:expr),*) $(, $behavior:expr)?) => {{
                game.ask::<Knight>(entity, |fsm| _ = fsm.$call($($argument),*));
                _ = twin.$call($($argument,)* $($behavior)?);
            }};
        }
        match rng.u8(..24) {
            0 => both!(send(Message::Hit { damage: number }), expected),
            1 => both!(go_to(state), expected),
            2 => both!(go_to_with(state, value), expected),
            3 | 4 => both!(push(state, value), expected),
            5 => both!(pop(), expected),
            6 => both!(clear(), expected),
            7 => both!(clear_to(state, value), expected),
            8 => {
                both!(stop(), expected);
                both!(start(), expected);
            }
            9 => both!(reset(), expected),
            10 => both!(set(DANGER, number)),
            11 => both!(trigger(STARTLED)),
            12 => both!(reset_trigger(STARTLED)),
            _ => {
                game.update();
                twin.update(STEP, expected);
            }
        }
        assert_eq!(game.events(), expected.0, "round {round}");
        assert_eq!(**game.fsm::<Knight>(entity), twin);
        assert_eq!(game.markers(entity), twin.active().map(State::name).collect::<Vec<_>>());
        verbs.extend(expected.0.iter().map(|line| line.split(' ').next().unwrap().to_owned()));
    }
    assert_eq!(verbs.len(), 7, "every kind of event: {verbs:?}");
}

#[test]
fn time_is_that_of_the_schedule() {
    for (plugin, updates) in
        [(FsmPlugin::<Knight>::new(), 2), (FsmPlugin::new().in_schedule(Update), 1)]
    {
        let mut game = Game::new(plugin);
        game.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(100)));
        let entity = game.spawn(Fsm::<Knight>::default());
        game.update();
        let elapsed = Some(if updates == 2 { Duration::from_millis(200) } else { STEP });
        assert_eq!(game.fsm::<Knight>(entity).time_in(State::Idle), elapsed);

        game.world_mut().resource_mut::<Time<Virtual>>().pause();
        game.update();
        assert_eq!(game.fsm::<Knight>(entity).time_in(State::Idle), elapsed);
    }
}

#[test]
fn systems_around_the_set_sense_and_act_in_the_same_step() {
    fn frighten_the_first(mut knights: Query<(&Name, &mut Fsm<Knight>)>) {
        for (name, mut ai) in &mut knights {
            ai.set(DANGER, if name.as_str() == "first" { 9.0 } else { 0.0 });
        }
    }
    fn fight(fighters: Query<&Name, With<InState<states::Fight>>>, mut diary: ResMut<Diary>) {
        diary.0 = fighters.iter().map(ToString::to_string).collect();
    }
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    game.add_systems(FixedUpdate, (frighten_the_first.before(FsmSystems), fight.after(FsmSystems)));
    for name in ["first", "second"] {
        game.spawn((Name::new(name), Fsm::<Knight>::default()));
    }
    assert_eq!(game.step(), ["first"]);
}

#[test]
fn change_detection_sees_changes_of_state_and_not_time() {
    fn count(changed: Query<(), Changed<Fsm<Knight>>>, mut diary: ResMut<Diary>) {
        diary.0 = vec![changed.iter().count().to_string()];
    }
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    game.add_systems(Update, count);
    let entity = game.spawn(Fsm::<Knight>::default());
    game.ask::<Knight>(entity, |fsm| _ = fsm.go_to(State::Swing));
    assert_eq!([(); 5].map(|()| game.step().concat()), ["1", "0", "0", "1", "0"]);
}

#[test]
fn a_marker_of_the_game_is_new_for_each_visit() {
    #[derive(Component, Default)]
    struct Blows(u32);

    let plugin = FsmPlugin::<Knight>::new().with_marker::<Blows>(State::Fight);
    let mut game = Game::new(plugin.with_marker::<Blows>("Stagger").with_marker::<Blows>("Fihgt"));
    assert!(logs::have("`knight` has no state `Fihgt`"));
    let entity = game.spawn(Fsm::<Knight>::default());
    for _ in 0..2 {
        game.ask::<Knight>(entity, |fsm| _ = fsm.go_to(State::Fight));
        assert_eq!(
            std::mem::replace(&mut game.world_mut().get_mut::<Blows>(entity).unwrap().0, 3),
            0
        );
        game.ask::<Knight>(entity, |fsm| _ = fsm.run(|_, _| Ok(())));
        assert_eq!(game.world().get::<Blows>(entity).unwrap().0, 3, "though `Stagger` shares it");
        game.ask::<Knight>(entity, |fsm| _ = fsm.clear());
        assert!(game.world().get::<Blows>(entity).is_none());
    }
}

#[test]
fn each_type_has_a_set_of_its_own() {
    type Squire = crate::knight::Machine;
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    game.add_plugins(FsmPlugin::<Squire>::new())
        .configure_sets(FixedUpdate, FsmSystems::of::<Knight>().run_if(|| false));
    let entity = game.spawn((Fsm::<Knight>::default(), Fsm::<Squire>::default()));
    game.update();
    assert!(!game.fsm::<Knight>(entity).is_started() && game.fsm::<Squire>(entity).is_started());
}

#[test]
fn mistakes_are_logged() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let stray = game.spawn(Fsm::<crate::knight::Machine<i8>>::default());
    assert!(logs::have("add `FsmPlugin::<app::knight::Machine<i8>>` first"));
    game.ask::<Knight>(stray, |fsm| _ = fsm.pop());
    assert!(logs::have("has no `Fsm<app::knight::Machine<u32>>`"));

    let entity = game.spawn(Fsm::<Knight>::default());
    game.ask::<Knight>(entity, |fsm| _ = fsm.run(|_, _| Err("no squire".into())));
    assert!(logs::have("failed: no squire"));
}
