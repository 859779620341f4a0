//! A game can list a definition in the file's wording.

use fsm_core::Effect;
use fsm_core::outline::{AnyParameter, History, Type, Value};
use fsm_core::prelude::*;
use fsm_tests::cases::by_macro::boss;

use crate::errand::{self, Message};
use crate::{ERRAND, Errand};

fn texts(items: impl Iterator<Item = impl ToString>) -> Vec<String> {
    items.map(|item| item.to_string()).collect()
}

fn assert_lists_the_errand(machine: &impl StateMachine) {
    let outline = machine.outline();
    assert_eq!((outline.name(), outline.stack_depth()), ("Runner", 3));
    assert_eq!(texts(outline.states()), ["Idle", "Fight", "Swing", "Recover", "GoTo"]);
    assert!(outline.states().map(fsm_core::outline::StateInfo::index).eq(0..5));
    assert_eq!(texts(outline.messages()), ["attack", "hit"]);
    assert_eq!(texts(outline.actions()), ["dropLoot"]);
    let parameters = outline.parameters().map(|it| (it.name(), it.value_type(), it.default()));
    assert!(parameters.eq([
        ("arrived", Type::Bool, Value::Bool(false)),
        ("loot", Type::Int, Value::Int(2)),
        ("startled", Type::Trigger, Value::Bool(false)),
    ]));
    assert_eq!(
        texts(outline.transitions()),
        [
            "* -> Idle (clear: any state, startled)",
            "Idle -> Fight (transition: on attack)",
            "Fight -> Idle (transition: on hit and hit.damage > 10 and loot > 0)",
            "Fight -> GoTo (push: not arrived)",
            "Swing -> Recover (transition: 1 s in state)",
            "GoTo (pop: arrived)",
        ]
    );
}

#[test]
fn generated_and_loaded_machines_list_the_same() {
    assert_lists_the_errand(&Errand::default());
    assert_lists_the_errand(&ERRAND.load().spawn());
}

#[test]
fn states_and_transitions_show_their_structure() {
    let machine = boss::Machine::new();
    let info = |state| machine.outline().state(state).unwrap();
    let [fight, walk, dead] = [boss::State::Fight, boss::State::Walk, boss::State::Dead].map(info);
    assert_eq!(texts(fight.children()), ["Legs", "Arms"]);
    assert!(fight.is_parallel() && fight.is_initial() && fight.parent().is_none());
    assert!(walk.is_leaf() && walk.is_initial() && walk.is_interruptible());
    assert!(!fight.is_leaf() && !dead.is_initial() && !dead.is_interruptible());
    assert_eq!(walk.parent().unwrap().handle(), boss::State::Legs);

    let stun = fight.transitions().next().unwrap();
    assert_eq!((stun.effect(), stun.is_any_state(), stun.history()), (Effect::To, false, None));
    assert_eq!(stun.target().unwrap().handle(), boss::State::Stunned);
    assert_eq!(stun.action().unwrap().handle(), boss::Action::DropWeapon);
    assert_eq!(texts(stun.messages()), ["stun"]);
    let recover = info(boss::State::Stunned).transitions().next().unwrap();
    assert_eq!(recover.history(), Some(History::Deep));
}

#[test]
fn a_tool_can_get_handles_and_build_messages() {
    let machine = Errand::default();
    let outline = machine.outline();
    assert_eq!(outline.parameters().nth(1).unwrap().handle(), AnyParameter::Int(errand::LOOT));

    let message = Message::Hit { damage: 1.5, source: 7 };
    let (hit, values) = (outline.message(&message).unwrap(), [Value::Float(1.5), Value::Id(7)]);
    assert!(hit.fields().eq([("damage", Type::Float), ("source", Type::Id)]));
    assert!(hit.values(&message).eq(values));
    assert_eq!(hit.build(&values), Some(message));
    assert_eq!(hit.build(&values[..1]), None);
    assert_eq!(hit.build(&[Value::Int(1), Value::Id(7)]), None);
}

#[test]
fn a_definition_lists_its_messages_and_numbers_its_actions() {
    let definition = ERRAND.load();
    assert_eq!(texts(definition.messages()), ["attack", "hit"]);
    assert!(definition.actions().map(|it| (it.name(), it.handle().index())).eq([("dropLoot", 0)]));
}
