//! `restore` refuses whatever would lose a state or a value, and `migrate` reports it.

use std::time::Duration;

use fsm_cli::runner::{Runner, Style};
use fsm_core::Adjustment::{
    HistoryDropped, ParameterAdded, ParameterDropped, StateAdded, StateGone, StateLeft, StateMoved,
    TimerRestarted, ValueConverted, ValueLost,
};
use fsm_core::{Adjustment, LoadedMachine, Snapshot, StateMachine};
use fsm_tests::{Recorder, assert_mentions, load, script};

fn saved(text: &str, commands: &str) -> Snapshot {
    fsm_tests::mute();
    let mut runner = Runner::new(load(text).spawn(), Style::Changes);
    runner.run(&script(&commands.replace("; ", "\n")), &mut Vec::new()).unwrap();
    runner.machine.snapshot()
}

#[track_caller]
fn restored(saved: &Snapshot, text: &str) -> (LoadedMachine, Vec<Adjustment>) {
    let mut machine = load(text).spawn();
    let migration = machine.restore(saved).unwrap();
    (machine, migration.adjustments().to_vec())
}

/// Checks the refusal, and gives what `migrate` does instead.
#[track_caller]
fn refused(saved: &Snapshot, text: &str, words: &[&str]) -> (LoadedMachine, Vec<Adjustment>) {
    let mut machine = load(text).spawn();
    machine.update(9.0, &mut ());
    let before = machine.clone();
    assert_mentions(&machine.restore(saved).unwrap_err(), &[words, &["`migrate`"]].concat());
    assert_eq!(machine, before);
    let migration = machine.migrate(saved).unwrap();
    (machine, migration.adjustments().to_vec())
}

fn with_parameters(parameters: &str) -> String {
    format!("return {{ parameters = {{ {parameters} }}, states = {{ Idle = {{}} }} }}")
}

fn with_states(states: &str) -> String {
    format!("return {{ messages = {{ 'back' }}, states = {{ {states} }} }}")
}

fn float(machine: &LoadedMachine, name: &str) -> f32 {
    machine.get(machine.definition().parameter(name).unwrap())
}

fn seconds_in(machine: &LoadedMachine, state: &str) -> Option<u64> {
    machine.time_in(machine.definition().state(state).unwrap()).as_ref().map(Duration::as_secs)
}

fn owed(machine: &mut LoadedMachine) -> Vec<String> {
    let mut game = Recorder::default();
    machine.start(&mut game);
    game.take()
}

#[test]
fn a_number_changes_type_if_that_is_exact() {
    for (from, to, value) in [
        ("int", "float", "7"),
        ("int", "float", "16777216"),
        ("int", "float", "-2147483648"),
        ("float", "int", "-7"),
        ("float", "int", "-2147483648"),
    ] {
        let [before, after] = [from, to].map(|it| with_parameters(&format!("x = '{it}'")));
        let set = format!("set x {value}");
        let (machine, changes) = restored(&saved(&before, &set), &after);
        assert_eq!(machine.snapshot(), saved(&after, &set));
        assert_eq!(changes, [ValueConverted("x".into())]);
    }
}

#[test]
fn a_value_that_its_new_type_cannot_hold_is_refused() {
    for (from, to, command) in [
        ("int", "float", "set x 16777217"),
        ("int", "float", "set x 2147483647"),
        ("float", "int", "set x 7.5"),
        ("float", "int", "set x 2147483648"),
        ("float", "int", "set x nan"),
        ("float", "int", "set x -inf"),
        ("int", "bool", "set x 1"),
        ("bool", "float", "set x true"),
        ("bool", "trigger", "set x true"),
        ("trigger", "bool", "trigger x"),
    ] {
        let [before, after] = [from, to].map(|it| with_parameters(&format!("x = '{it}'")));
        let cause = format!("the {to} parameter `x` cannot hold the saved {from}");
        let (machine, changes) = refused(&saved(&before, command), &after, &[&cause, "`retired`"]);
        assert_eq!(machine, machine.definition().spawn());
        assert_eq!(changes, [ValueLost("x".into())]);
    }
}

#[test]
fn a_bool_or_a_trigger_that_is_off_can_become_the_other() {
    for types in [["bool", "trigger"], ["trigger", "bool"]] {
        let [before, after] = types.map(|it| with_parameters(&format!("x = '{it}'")));
        let (machine, changes) = restored(&saved(&before, "stop"), &after);
        assert_eq!(machine, machine.definition().spawn());
        assert_eq!(changes, [ValueConverted("x".into())]);
    }
}

#[test]
fn a_parameter_that_looks_renamed_needs_formerly_or_retired() {
    let saved = saved(&with_parameters("health = 'float'"), "set health 7");
    let renamed = with_parameters("life = 'float'");
    let changes = [ParameterAdded("life".into()), ParameterDropped("health".into())];
    let ways_out = ["`health` is gone", "lacks `life`", "`formerly = \"health\"`", "`retired`"];
    assert_eq!(refused(&saved, &renamed, &ways_out).1, changes);

    let retired = renamed.replace("states", "retired = { 'health' }, states");
    let (machine, listed) = restored(&saved, &retired);
    assert_eq!((float(&machine, "life"), &listed[..]), (0.0, &changes[..]));
    let followed = with_parameters("life = { type = 'float', formerly = 'health' }");
    assert_eq!(float(&restored(&saved, &followed).0, "life"), 7.0);
    assert_eq!(restored(&saved, &with_parameters("")).1, changes[1..]);
}

#[test]
fn two_saved_values_for_one_parameter_are_refused() {
    let saved = saved(&with_parameters("hp = 'float', life = 'float'"), "set hp 1; set life 2");
    let merged = with_parameters("life = { type = 'float', formerly = 'hp' }");
    let (machine, changes) = refused(&saved, &merged, &["two values", "`life`", "`hp`"]);
    assert_eq!((float(&machine, "life"), changes), (2.0, vec![ParameterDropped("hp".into())]));
}

const WORK: &str = "Idle = {}, Work = { states = { Dig = {}, Haul = {} } }";

#[test]
fn a_moved_leaf_leaves_its_ancestors_and_enters_the_new_ones() {
    let saved = saved(&with_states(WORK), "goto Haul; update 2");
    let moved = "Idle = {}, Work = { states = { Dig = {} } }, Trip = { parallel = true, states = {
        Legs = { states = { Stand = {}, Haul = {} } }, Mouth = { states = { Hum = {} } } } }";
    let (mut machine, changes) = restored(&saved, &with_states(moved));
    assert_eq!(changes[..2], [StateLeft("Work".into()), StateMoved("Haul".into())]);
    assert_eq!(
        owed(&mut machine),
        ["exit Work", "enter Trip", "enter Legs", "enter Mouth", "enter Hum"]
    );
    let times = ["Haul", "Legs", "Work"].map(|state| seconds_in(&machine, state));
    assert_eq!(times, [Some(2), Some(0), None]);
}

#[test]
fn a_parent_may_be_removed_but_not_renamed_unnoticed() {
    let saved = saved(&with_states(WORK), "goto Haul; update 2");
    let (mut machine, changes) = restored(&saved, &with_states("Idle = {}, Dig = {}, Haul = {}"));
    assert_eq!(changes, [StateLeft("Work".into()), StateMoved("Haul".into())]);
    assert_eq!((seconds_in(&machine, "Haul"), owed(&mut machine)), (Some(2), vec![]));

    let renamed = with_states(&WORK.replace("Work", "Job"));
    let (machine, changes) = refused(&saved, &renamed, &["`formerly = \"Work\"`"]);
    let expected = [StateGone("Work".into()), StateMoved("Haul".into()), StateAdded("Job".into())];
    assert_eq!(changes, expected);
    assert_eq!(["Job", "Haul"].map(|state| seconds_in(&machine, state)), [Some(0), Some(2)]);
}

#[test]
fn leaves_that_can_no_longer_be_active_together_are_refused() {
    let regions = "Body = { parallel = true, states = { Legs = {}, Arms = {} } }";
    let saved = saved(&with_states(regions), "update 2");
    let siblings = with_states("Body = { states = { Arms = {}, Legs = {} } }");
    let (machine, changes) = refused(&saved, &siblings, &["`Legs` and `Arms`", "`parallel`"]);
    assert_eq!(changes, [StateLeft("Arms".into())]);
    assert_eq!(["Legs", "Arms"].map(|state| seconds_in(&machine, state)), [Some(2), None]);
}

#[test]
fn history_follows_a_child_that_moves_within_its_parent() {
    let idle = "Idle = { transitions = { { to = 'Work', on = 'back', history = 'deep' } } }";
    let text = |rest: &str| with_states(&format!("{idle}, Work = {{ states = {rest} }}"));
    let saved = saved(&text("{ Dig = {}, Haul = {} }"), "goto Haul; goto Idle");
    for (rest, expected, state) in [
        ("{ Dig = {}, Move = { states = { Walk = {}, Haul = {} } } }", vec![], "Haul"),
        ("{ Dig = {} } }, Haul = {", vec![HistoryDropped("Work".into())], "Dig"),
    ] {
        let (mut machine, changes) = if expected.is_empty() {
            restored(&saved, &text(rest))
        } else {
            refused(&saved, &text(rest), &["history of `Work`", "`Haul`", "formerly"])
        };
        machine.send(machine.definition().message("back").unwrap(), &mut ());
        assert_eq!((changes, seconds_in(&machine, state)), (expected, Some(0)));
    }
}

#[test]
fn a_timer_follows_the_names_that_its_condition_had() {
    let text = |parameters: &str, names: &[&str]| {
        let rules = names.iter().map(|name| {
            format!("{{ to = 'Flee', conditions = {{ {{ '{name}' }} }}, heldFor = 2 }}")
        });
        format!(
            "return {{ parameters = {{ {parameters} }}, states = {{ Idle = {{}}, Flee = {{}} }},
            anyState = {{ {} }} }}",
            Vec::from_iter(rules).join(", ")
        )
    };
    let before = text("['a and b'] = 'bool', a = 'bool'", &["a and b"]);
    let saved = saved(&before, "set \"a and b\" true; set a true; update 1.5");
    let after =
        "x = { type = 'bool', formerly = 'a and b' }, y = { type = 'bool', formerly = 'a' },
        z = { type = 'bool', default = true }";
    // With two rules for one target, only the conditions tell which is the saved one.
    for (name, is_kept) in [("x", true), ("y", false)] {
        let (mut machine, changes) = restored(&saved, &text(after, &["z", name]));
        assert_eq!(changes.contains(&TimerRestarted("test".into())), !is_kept);
        machine.update(0.5, &mut ());
        assert_eq!(seconds_in(&machine, "Flee").is_some(), is_kept);
    }
}
