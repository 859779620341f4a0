//! A machine from the outside: getters, setters and standard traits.

use std::fmt::Debug;

use fsm_core::prelude::*;
use fsm_core::{Definition, LoadedMachine};
use fsm_tests::Recorder;

use crate::errand::{self, Action, Message, State};
use crate::{ERRAND, Errand};

#[test]
fn a_new_machine_has_its_defaults_and_is_in_no_state_yet() {
    let machine = errand::Machine::new();
    assert_eq!((machine.get(errand::LOOT), machine.get(errand::ARRIVED)), (2, false));
    assert_eq!((machine.state(), machine.depth()), (State::Idle, 1));
    assert!(!machine.is_started() && !machine.is_in(State::Idle));
    assert_eq!(machine.active().count(), 0);
}

#[test]
fn every_call_that_can_change_the_state_starts_the_machine_first() {
    let calls: [fn(&mut Errand, &mut Recorder); 7] = [
        |machine, game| machine.start(game),
        |machine, game| machine.update(0.1, game),
        |machine, game| assert!(machine.send(Message::Attack, game)),
        |machine, game| machine.push(State::GoTo, 1, game).unwrap(),
        |machine, game| machine.pop(game),
        |machine, game| machine.clear(game),
        |machine, game| machine.go_to(State::GoTo, game),
    ];
    for call in calls {
        let (mut machine, mut game) = (Errand::default(), Recorder::default());
        call(&mut machine, &mut game);
        assert_eq!(game.take()[0], "enter Idle");
        machine.start(&mut game);
        assert!(machine.is_started() && game.take().is_empty());
    }
}

#[test]
fn a_trigger_outlasts_a_message_but_not_an_update_or_a_reset() {
    let mut machine = errand::Machine::new();
    machine.trigger(errand::STARTLED);
    machine.send(Message::Hit { damage: 1.0, source: 0 }, &mut ());
    assert!(machine.is_triggered(errand::STARTLED));
    machine.update(0.1, &mut ());
    assert!(!machine.is_triggered(errand::STARTLED));

    machine.go_to(State::GoTo, &mut ());
    machine.trigger(errand::STARTLED);
    machine.reset_trigger(errand::STARTLED);
    machine.update(0.1, &mut ());
    assert_eq!(machine.state(), State::GoTo);
}

#[test]
fn a_clone_is_equal_until_one_of_them_moves() {
    fn check(mut machine: impl StateMachine + Clone + PartialEq + Debug + Send + Sync + 'static) {
        machine.start(&mut ());
        let mut clone = machine.clone().named("Names are not compared");
        assert_eq!(clone, machine);
        clone.update(0.1, &mut ());
        assert_ne!(clone, machine);
        let moved = std::thread::spawn(move || {
            machine.update(0.1, &mut ());
            machine
        });
        assert_eq!(clone, moved.join().unwrap());
    }
    check(Errand::default());
    check(ERRAND.load().spawn());
}

#[test]
fn what_agents_share_can_cross_threads() {
    const fn shareable<T: Send + Sync>() {}
    const {
        shareable::<Definition>();
        shareable::<fsm_core::LoadError>();
        shareable::<Callbacks<LoadedMachine, u32>>();
    }
}

#[test]
fn debug_shows_the_files_names() {
    fn shown(mut machine: impl StateMachine + Debug) -> String {
        machine.update(0.5, &mut ());
        format!("{machine:?}")
    }
    let expected =
        r#"Runner { stack: [{"Idle": 500ms}], arrived: false, loot: 2, startled: false, .. }"#;
    assert_eq!(shown(Errand::default()), expected);
    assert_eq!(shown(ERRAND.load().spawn()), expected);
}

#[test]
fn an_agent_has_its_own_name_only_where_lines_are_written() {
    let expected = if fsm_core::debug::KEEPS_NAMES { "Bob" } else { "Runner" };
    assert_eq!(Errand::default().named("Bob").name(), expected);
    assert_eq!(Errand::default().name(), "Runner");
}

#[test]
fn enums_list_print_and_parse_the_files_names() {
    assert_eq!(State::ALL.map(State::name), ["Idle", "Fight", "Swing", "Recover", "GoTo"]);
    assert_eq!(format!("{:>6}|{}", State::GoTo, Action::DropLoot), "  GoTo|dropLoot");
    assert_eq!("dropLoot".parse(), Ok(Action::DropLoot));
    assert_eq!(
        "DropLoot".parse::<Action>().unwrap_err().to_string(),
        r#"no `Action` has that name; the file has ["dropLoot"]"#
    );
}
