//! Handles and callbacks outlive reloads.

use fsm_core::prelude::*;
use fsm_core::{Definition, LoadedMachine};
use fsm_tests::load;

const FIRST: &str = "return {
    parameters = { gone = 'float', kept = 'int', retyped = 'bool' },
    messages = { 'lost', hit = { damage = 'float' } },
    states = { Idle = { transitions = { { on = 'hit', action = 'flinch' } } }, Hurt = {}, Gone = {} },
}";

const SECOND: &str = "return {
    parameters = { new = 'float', retyped = 'float', kept = 'int' },
    messages = { hit = { depth = 'float', damage = 'float' }, 'other' },
    states = {
        New = { transitions = { { on = 'other', action = 'wave' } } },
        Hurt = {},
        Idle = { transitions = { { on = 'hit', conditions = 'hit.damage > 3 and kept == 4', to = 'Hurt', action = 'flinch' } } },
    },
}";

#[test]
fn handles_and_callbacks_follow_their_names() {
    let first = load(FIRST);
    let (hit, damage) = (first.message("hit").unwrap(), first.field("hit", "damage").unwrap());
    let callbacks = Callbacks::<LoadedMachine, String>::new()
        .on_action(first.action("flinch").unwrap(), |log, _| log.push_str("flinch "))
        .on_enter(first.state("Hurt").unwrap(), |log, _| log.push_str("hurt"));
    let mut machine = first.spawn();
    machine.start(&mut ());
    machine.reload(&first.reload_from_bytes("test.fsm", SECOND).unwrap());

    let mut log = String::new();
    machine.set(first.parameter("kept").unwrap(), 4);
    assert!(!machine.send(hit.with(damage, 2.0), &mut callbacks.with(&mut log)));
    assert!(machine.send(hit.with(damage, 5.0), &mut callbacks.with(&mut log)));
    assert_eq!((&*log, machine.state()), ("flinch hurt", first.state("Hurt").unwrap()));
}

#[test]
fn a_handle_whose_name_is_gone_is_ignored_until_it_comes_back() {
    let first = load(FIRST);
    let (gone, state) = (first.parameter::<f32>("gone").unwrap(), first.state("Gone").unwrap());
    let mut machine = first.spawn();
    machine.start(&mut ());
    let second = first.reload_from_bytes("test.fsm", SECOND).unwrap();
    machine.reload(&second);

    let before = machine.clone();
    machine.set(gone, 1.0);
    machine.set(first.parameter("retyped").unwrap(), true);
    machine.go_to(state, &mut ());
    assert_eq!(machine.push(state, (), &mut ()), Err(Fault::UnknownState));
    assert!(!machine.send(first.message("lost").unwrap(), &mut ()));
    assert_eq!((&machine, machine.get(gone), machine.is_in(state)), (&before, 0.0, false));

    machine.reload(&second.reload_from_bytes("test.fsm", FIRST).unwrap());
    machine.set(gone, 1.0);
    machine.go_to(state, &mut ());
    assert_eq!((machine.get(gone), machine.state()), (1.0, state));
}

fn version(after: &Definition, parameter: &str, states: &str) -> Definition {
    let text = format!(
        "return {{ parameters = {{ {parameter} }}, states = {{ Idle = {{}}, {states} }} }}"
    );
    after.reload_from_bytes("test.fsm", text).unwrap()
}

#[test]
fn handles_and_callbacks_follow_formerly_from_rename_to_rename() {
    let first = version(&load(FIRST), "hp = 'int'", "Hunt = {}");
    let (hp, hunt) = (first.parameter::<i32>("hp").unwrap(), first.state("Hunt").unwrap());
    let callbacks = Callbacks::<LoadedMachine, i32>::new().on_enter(hunt, |count, _| *count += 1);
    let (mut machine, mut entered) = (first.spawn(), 0);
    // The designer first forgets `formerly`, and adds it a save later.
    machine.reload(&version(&first, "life = 'int'", "Chase = {}"));
    for (count, (parameter, state, names)) in (1..).zip([
        (
            "life = { type = 'int', formerly = 'hp' }",
            "Chase = { formerly = 'Hunt' }",
            ["life", "Chase"],
        ),
        (
            "health = { type = 'int', formerly = 'life' }",
            "Run = { formerly = 'Chase' }",
            ["health", "Run"],
        ),
        ("health = 'int'", "Run = {}", ["health", "Run"]),
    ]) {
        let edited = version(&first, parameter, state);
        machine.reload(&edited);
        machine.set(hp, count);
        machine.go_to(hunt, &mut callbacks.with(&mut entered));
        assert_eq!((machine.get(edited.parameter(names[0]).unwrap()), entered), (count, count));
        assert_eq!([machine.state(), edited.state(names[1]).unwrap()], [hunt; 2]);
    }
}

#[test]
fn merged_states_take_either_handle_and_a_name_used_again_is_a_new_state() {
    let first = version(&load(FIRST), "", "Hunt = {}, Chase = {}");
    let [hunt, chase] = ["Hunt", "Chase"].map(|name| first.state(name).unwrap());
    let mut machine = version(&first, "", "Chase = { formerly = 'Hunt' }").spawn();
    machine.go_to(hunt, &mut ());
    assert_eq!(machine.state(), chase);

    version(&first, "", "Run = { formerly = 'Chase' }");
    let both = version(&first, "", "Chase = {}, Run = {}");
    assert_eq!(both.state("Run").unwrap(), chase);
    assert!(![hunt, chase].contains(&both.state("Chase").unwrap()));
}

#[test]
fn a_number_handle_serves_after_its_type_changes() {
    let first = version(&load(FIRST), "hp = 'int', speed = 'float'", "");
    let (hp, speed) =
        (first.parameter::<i32>("hp").unwrap(), first.parameter::<f32>("speed").unwrap());
    let edited = version(&first, "health = { type = 'float', formerly = 'hp' }, speed = 'int'", "");
    let mut machine = first.spawn();
    machine.reload(&edited);
    machine.set(hp, 4);
    machine.set(speed, -2.5);
    assert_eq!(machine.get(edited.parameter::<f32>("health").unwrap()), 4.0);
    assert_eq!(machine.get(edited.parameter::<i32>("speed").unwrap()), -3);
    assert_eq!((machine.get(hp), machine.get(speed)), (4, -3.0));
}
