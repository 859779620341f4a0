//! Machines that are stopped, reset or done.

use fsm_bevy::prelude::*;

use crate::game::Game;
use crate::hunter::{HEALTH, Machine as Hunter, Message, State};
use crate::logs;

#[test]
fn a_stopped_machine_stays_so_until_it_is_started() {
    let mut game = Game::new(FsmPlugin::<Hunter>::new());
    let entity = game.spawn(Fsm::<Hunter>::default());
    game.ask::<Hunter>(entity, |fsm| _ = fsm.start().stop());
    assert_eq!(game.step(), ["enter Rest", "exit Rest"]);

    game.ask::<Hunter>(entity, |fsm| {
        fsm.send(Message::Hit).go_to_with(State::Hunt, ()).reset().set(HEALTH, 3.0);
    });
    assert_eq!([game.step(), game.step()].concat(), [""; 0]);
    assert!(logs::have("`go_to_with` was dropped, since the machine of"));
    assert!(game.fsm::<Hunter>(entity).is_stopped());

    game.ask::<Hunter>(entity, |fsm| _ = fsm.start());
    assert_eq!(game.step(), ["enter Rest"]);
    let ai = game.fsm::<Hunter>(entity);
    assert_eq!((ai.is_stopped(), ai.get(HEALTH), ai.time_in_state()), (false, 3.0, 0.25));
}

#[test]
fn being_done_is_an_event_once_in_each_life() {
    let mut game = Game::new(FsmPlugin::<Hunter>::new());
    let entity = game.spawn(Fsm::<Hunter>::default());
    for _ in 0..2 {
        assert_eq!(game.step().last().unwrap(), "enter Rest");
        game.ask::<Hunter>(entity, |fsm| _ = fsm.set(HEALTH, 0.0).send(Message::Hit));
        assert_eq!(game.events(), ["message Rest", "exit Rest", "enter Dead"]);
        assert_eq!([(); 4].map(|()| game.step().concat()), ["", "done Dead", "", ""]);

        let corpse = Hunter::clone(&game.fsm::<Hunter>(entity));
        let (save, other) = (corpse.snapshot(), game.spawn(Fsm::<Hunter>::default()));
        game.ask::<Hunter>(other, |fsm| {
            _ = fsm.run(move |ai, _| Ok(ai.restore(&save).map(drop)?));
        });
        game.spawn(Fsm::new(corpse));
        assert_eq!(game.step(), [""; 0], "a saved corpse is no news");
        game.ask::<Hunter>(entity, |fsm| _ = fsm.reset());
        assert_eq!(game.fsm::<Hunter>(entity).get(HEALTH), 10.0);
    }
}
