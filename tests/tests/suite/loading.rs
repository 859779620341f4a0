//! Definitions read at run time, and their handles.

use std::panic::{self, AssertUnwindSafe};

use fsm_core::prelude::*;
use fsm_core::{Definition, LoadError, LoadedMachine};

use crate::ERRAND;

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let error = Definition::load("machines/nowhere.fsm").unwrap_err();
    assert!(matches!(error, LoadError::Io { .. }));
    assert!(error.to_string().starts_with("cannot read machines/nowhere.fsm: "), "{error}");
}

#[test]
fn a_bad_file_gives_all_of_its_errors_with_their_places() {
    let text = "return {\n  initialState = 'Idel',\n  states = { Idle = { colour = 1 } },\n}";
    let Err(LoadError::Invalid(errors)) = Definition::from_bytes("ai/bad.fsm", text) else {
        panic!("the file has errors");
    };
    assert!(errors.names().eq(["unknown-name", "unknown-key"]));
    for part in ["ai/bad.fsm:2:18", "initialState = 'Idel'", "`Idle`", "ai/bad.fsm:3:23"] {
        assert!(errors.to_string().contains(part), "no {part} in {errors}");
    }
}

#[test]
fn a_wrong_name_or_type_is_an_error_that_names_the_fix() {
    let definition = ERRAND.load();
    let errors = [
        (definition.state("Idel").unwrap_err(), "`Idle`"),
        (definition.action("droploot").unwrap_err(), "`dropLoot`"),
        (definition.message("atack").unwrap_err(), "`attack`"),
        (definition.parameter::<i32>("lot").unwrap_err(), "`loot`"),
        (definition.parameter::<f32>("loot").unwrap_err(), "`i32`"),
        (definition.parameter::<bool>("startled").unwrap_err(), "`Definition::trigger`"),
        (definition.trigger("arrived").unwrap_err(), "`bool`"),
        (definition.field::<f32>("hit", "damge").unwrap_err(), "`damage`"),
        (definition.field::<i32>("hit", "source").unwrap_err(), "`u64`"),
    ];
    for (error, fix) in errors {
        assert!(error.to_string().contains(fix), "no {fix} in {error}");
    }
}

#[test]
fn messages_are_sent_by_handle_and_their_fields_read_back() {
    let definition = ERRAND.load();
    let hit = definition.message("hit").unwrap();
    let damage = definition.field::<f32>("hit", "damage").unwrap();
    let source = definition.field::<u64>("hit", "source").unwrap();
    let table = Callbacks::<LoadedMachine, Option<u64>>::new().on_action(
        definition.action("dropLoot").unwrap(),
        move |attacker, cx| {
            *attacker = cx.message().unwrap().get(source);
        },
    );
    let (mut machine, mut attacker) = (definition.spawn(), None);
    assert!(machine.send(definition.message("attack").unwrap(), &mut ()));
    assert!(!machine.send(hit, &mut ()), "fields start at zero");
    let heavy = hit.with(damage, 11.0).with(source, u64::MAX);
    assert!(machine.send(heavy, &mut table.with(&mut attacker)));
    assert_eq!(attacker, Some(u64::MAX));
}

#[test]
fn a_clone_of_a_definition_shares_its_handles() {
    let definition = ERRAND.load();
    let (loot, mut machine) = (definition.parameter("loot").unwrap(), definition.clone().spawn());
    machine.set(loot, 9);
    assert_eq!((machine.get(loot), machine.definition()), (9, &definition));
}

#[test]
fn a_foreign_handle_asserts_in_debug_builds_and_changes_nothing() {
    let (definition, other) = (ERRAND.load(), ERRAND.load());
    let state = other.state("GoTo").unwrap();
    let misuses: [&dyn Fn(&mut LoadedMachine); 5] = [
        &|machine| machine.set(other.parameter("loot").unwrap(), 9),
        &|machine| machine.trigger(other.trigger("startled").unwrap()),
        &|machine| machine.go_to(state, &mut ()),
        &|machine| assert_eq!(machine.push(state, (), &mut ()), Err(Fault::UnknownState)),
        &|machine| assert!(!machine.send(other.message("attack").unwrap(), &mut ())),
    ];
    let mut started = definition.spawn();
    started.start(&mut ());
    for (index, misuse) in misuses.into_iter().enumerate() {
        let mut machine = started.clone();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| misuse(&mut machine)));
        assert_eq!(outcome.is_err(), cfg!(debug_assertions), "misuse {index}");
        assert_eq!(machine, started, "misuse {index}");
    }
}
