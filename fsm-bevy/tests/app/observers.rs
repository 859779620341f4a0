//! What observers see, and the requests that they make.

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

use crate::Knight;
use crate::game::{Diary, Game, markers};
use crate::knight::{DANGER, Message, STARTLED, State};

fn started() -> (Game, Entity) {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let entity = game.spawn(Fsm::<Knight>::default());
    assert_eq!(game.step(), ["enter Idle"]);
    (game, entity)
}

#[test]
fn an_event_carries_its_message_and_value_and_finds_its_marker() {
    let (mut game, entity) = started();
    let other = game.spawn(Fsm::<Knight>::default());
    *game.fsm::<Knight>(entity).value_mut() = 7;
    let hit = Message::Hit { damage: 2.0 };
    game.world_mut()
        .entity_mut(entity)
        .observe(move |on: On<StatePaused<Knight>>, world: &World, mut commands: Commands| {
            assert_eq!(
                (on.entity, on.state, on.value, on.message),
                (entity, State::Idle, 7, Some(hit))
            );
            assert_eq!(markers(world.entity(entity)), ["Idle"]);
            commands.insert_resource(Diary(Vec::new()));
        })
        .observe(move |on: On<StateEntered<Knight>>, world: &World| {
            assert_eq!(format!("{:?}", on.event()), format!("StateEntered({entity}, Stagger)"));
            assert_eq!(markers(world.entity(entity)), ["Stagger"]);
        });
    game.ask::<Knight>(other, |fsm| _ = fsm.send(hit));
    game.ask::<Knight>(entity, |fsm| _ = fsm.send(hit));
    assert_eq!(game.events(), ["enter Stagger"], "the entity's own observer wiped the diary");
}

#[test]
fn a_request_from_an_observer_waits_for_the_events_before_it() {
    let (mut game, entity) = started();
    game.add_observer(|on: On<StateExited<Knight>>, mut commands: Commands| {
        if on.state == State::Idle {
            commands.entity(on.entity).fsm::<Knight>().go_to(State::Stagger);
        }
    });
    game.fsm::<Knight>(entity).trigger(STARTLED);
    let events =
        ["exit Idle", "enter Fight", "enter Swing", "exit Swing", "exit Fight", "enter Stagger"];
    assert_eq!(game.step(), events);
    assert_eq!(game.markers(entity), ["Stagger"]);
}

#[test]
fn observers_that_feed_each_other_are_cut_off() {
    let (mut game, entity) = started();
    game.add_observer(|on: On<StateEntered<Knight>>, mut commands: Commands| {
        commands.entity(on.entity).fsm::<Knight>().go_to(State::Idle).go_to(State::Idle);
    });
    for _ in 0..2 {
        game.ask::<Knight>(entity, |fsm| _ = fsm.go_to(State::Idle));
        let events = game.events();
        let count = |line| events.iter().filter(|&event| event == line).count();
        assert_eq!((count("enter Idle"), count("fault runaway")), (1 + 64, 1));
        assert_eq!(game.markers(entity), ["Idle"]);
    }
}

#[test]
fn many_may_call_on_one_and_one_on_many() {
    let (mut game, captain) = started();
    let troop: Vec<_> = (0..100).map(|_| game.spawn(Fsm::<Knight>::default())).collect();
    game.step();
    let squad = troop.clone();
    game.add_observer(move |on: On<StateExited<Knight>>, mut commands: Commands| {
        for &target in
            if on.entity == squad[0] { &squad[1..] } else { &[] }.iter().chain([&captain])
        {
            commands.entity(target).fsm::<Knight>().send(Message::Hit { damage: 0.0 });
        }
    });
    for &knight in &troop {
        game.fsm::<Knight>(knight).trigger(STARTLED);
    }
    let events = game.step();
    let count = |line| events.iter().filter(|&event| event == line).count();
    assert_eq!(
        (count("message Idle"), count("message Swing"), count("fault runaway")),
        (100, 99, 0)
    );
}

#[test]
fn a_squad_that_one_scout_alarms_all_reports_to_the_captain() {
    let (mut game, captain) = started();
    let [scout, troop @ ..] = [(); 101].map(|()| game.spawn(Fsm::<Knight>::default()));
    game.step();
    game.add_observer(move |on: On<StateExited<Knight>>, mut commands: Commands| {
        if on.entity != scout {
            commands.entity(captain).fsm::<Knight>().send(Message::Hit { damage: 0.0 });
            return;
        }
        for (count, knight) in (1_u8..).zip(troop) {
            commands.entity(knight).fsm::<Knight>().go_to(State::Stagger);
            commands.entity(captain).fsm::<Knight>().set(DANGER, count.into());
        }
    });
    game.ask::<Knight>(scout, |fsm| _ = fsm.go_to(State::Stagger));
    assert_eq!(game.events().iter().filter(|&event| event == "message Idle").count(), 100);
    assert_eq!(game.fsm::<Knight>(captain).get(DANGER), 100.0);
}

#[test]
fn a_message_is_one_event_however_many_states_hear_it() {
    #[derive(Resource, Default)]
    struct Heard(Vec<(State, Vec<State>)>);

    let (mut game, entity) = started();
    game.init_resource::<Heard>();
    game.add_observer(|on: On<MessageReceived<Knight>>, mut heard: ResMut<Heard>| {
        assert_eq!(on.is_in(State::Fight), on.state == State::Swing);
        heard.0.push((on.state, on.states.to_vec()));
    });
    game.ask::<Knight>(entity, |fsm| {
        fsm.go_to(State::Swing).run(|ai, observers| {
            // The last two are alike in every way, and have nothing between them.
            (0..3).for_each(|_| _ = ai.send(Message::Hit { damage: 1.0 }, observers));
            Ok(())
        });
    });
    let staggered = (State::Stagger, vec![State::Stagger]);
    let heard = [(State::Swing, vec![State::Swing, State::Fight]), staggered.clone(), staggered];
    assert_eq!(game.world().resource::<Heard>().0, heard);
}

#[test]
fn a_deferred_message_is_an_event_when_it_is_let_through() {
    use crate::hunter::{Machine as Hunter, Message, State};

    let mut game = Game::new(FsmPlugin::<Hunter>::new());
    let entity = game.spawn(Fsm::<Hunter>::default());
    game.ask::<Hunter>(entity, |fsm| _ = fsm.go_to(State::Stalk).send(Message::Noise { from: 7 }));
    assert_eq!(game.events(), ["enter Rest", "exit Rest", "enter Hunt", "enter Stalk"]);
    game.ask::<Hunter>(entity, |fsm| _ = fsm.go_to(State::Rest));
    assert_eq!(game.events()[2..5], ["enter Rest", "message Rest", "exit Rest"]);
}
