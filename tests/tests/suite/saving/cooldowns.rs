//! A cooldown, a repeat count or a `heldFor` timer follows its rule through a balance patch.

use fsm_core::{Adjustment, LoadedMachine, StateMachine};
use fsm_tests::{edit, load};

use super::{apply_patch, play};

/// The values in the snapshot's `timers`, in the file's order, with times in whole seconds.
fn list_timers(machine: &LoadedMachine) -> Vec<u64> {
    let json = serde_json::to_value(machine.snapshot()).unwrap();
    let values =
        json["timers"].as_array().unwrap().iter().map(|it| it["nanoseconds"].as_u64().unwrap());
    values.map(|value| if value < 1000 { value } else { value / 1_000_000_000 }).collect()
}

fn format_machine(keys: &str) -> String {
    format!(
        "{{ settings = {{ c = 600 }}, variants = {{ Hard = {{ c = 100 }} }}, messages = {{ 'a', 'b' }},
        parameters = {{ x = 'float', p = {{ type = 'float', default = 600 }} }},
        states = {{ Idle = {{ {keys} }}, Nuke = {{ next = 'Idle', duration = 0 }} }} }}"
    )
}

#[test]
fn they_follow_an_edit_of_conditions_weights_assignments_or_actions() {
    for (rule, old, new, expected) in [
        ("to = 'Nuke', conditions = 'x < 5', cooldown = 600", "x < 5", "x < 6", vec![599]),
        ("to = 'Nuke', cooldown = 600, action = 'boom'", "boom", "bang", vec![599]),
        ("to = 'Nuke', conditions = 'x < 5', heldFor = 9", "x < 5", "x <= 1", vec![2]),
        (
            "choose = { { to = 'Nuke', weight = 'p * 2', cooldown = 600, maxRepeats = 2 } }",
            "* 2",
            "* 3",
            vec![599, 1],
        ),
        ("choose = { { set = { x = 1 }, cooldown = 600 } }", "x = 1", "x = 2", vec![599]),
    ] {
        let text = format_machine(&format!("transitions = {{ {{ {rule} }} }}"));
        let mut machine = play(&text, "update 1 2");
        assert!(apply_patch(&mut machine, &edit(&text, old, new)).is_empty(), "{rule}");
        assert_eq!(list_timers(&machine), expected, "{rule}");
    }
}

#[test]
fn rules_with_one_owner_and_target_keep_their_own() {
    let first = "{ to = 'Nuke', conditions = 'x > 5', cooldown = 300 },";
    let second = "{ to = 'Nuke', conditions = 'x < 5', cooldown = 600 },";
    let with = |rules: &str| format_machine(&format!("transitions = {{ {rules} }}"));
    let cleared = [Adjustment::CooldownCleared("Idle".into())];
    for (rules, expected, adjustments) in [
        (format!("{first}{second}").replace('5', "7"), vec![0, 599], &[][..]),
        (format!("{}{first}", second.replace('5', "7")), vec![599, 0], &[]),
        (second.into(), vec![599], &[]),
        (first.into(), vec![], &cleared),
        (first.replace('5', "7"), vec![], &cleared),
        (format!("{first}{}", second.replace("to =", "on = 'a', to =")), vec![], &cleared),
    ] {
        let mut machine = play(&with(&format!("{first}{second}")), "update 1 2");
        assert_eq!(apply_patch(&mut machine, &with(&rules)).adjustments(), adjustments, "{rules}");
        assert_eq!(list_timers(&machine), expected, "{rules}");
    }
}

#[test]
fn a_shortened_cooldown_has_at_most_its_new_length_left() {
    for (length, commands, old, new, expected) in [
        ("c", "update 0", "c = 600", "c = 20", 20),
        ("c", "update 0", "c = 600", "c = 900", 600),
        ("c", "variant Hard; update 0", "c = 100", "c = 20", 20),
        ("c", "update 0", "c = 100", "c = 20", 600),
        ("c * random(1, 2)", "update 0", "c = 600", "c = 20", 40),
        ("c + x", "set x 5; update 0", "c = 600", "c = 20", 25),
    ] {
        let text = format_machine(&format!(
            "reactions = {{ {{ cooldown = '{length}', action = 'fire' }} }}"
        ));
        let mut machine = play(&text, commands);
        apply_patch(&mut machine, &edit(&text, old, new));
        assert_eq!(list_timers(&machine), [expected], "{length}: {new}");
    }
}

#[test]
fn a_length_that_the_game_has_lowered_shortens_nothing() {
    for (length, command) in [("c", "variant Hard"), ("p", "set p 5")] {
        let text = format_machine(&format!(
            "reactions = {{ {{ cooldown = '{length}', action = 'fire' }} }}"
        ));
        let mut machine = play(&text, &format!("update 0; {command}"));
        apply_patch(&mut machine, &edit(&text, "duration = 0", "duration = 1"));
        assert_eq!(list_timers(&machine), [600], "{length}");
    }
}

/// Restores into `text` what version 2 would have saved: only the running timers, with no lengths.
fn restore_as_version_2(machine: &LoadedMachine, text: &str) -> LoadedMachine {
    let mut json = serde_json::to_value(machine.snapshot()).unwrap();
    json["version"] = 2.into();
    let timers = json["timers"].as_array_mut().unwrap();
    timers.retain(|timer| timer["nanoseconds"] != 0);
    for timer in timers {
        timer.as_object_mut().unwrap().retain(|key, _| key == "transition" || key == "nanoseconds");
    }
    let mut restored = load(text).spawn();
    restored.restore(&serde_json::from_value(json).unwrap()).unwrap();
    restored
}

#[test]
fn a_version_2_cooldown_follows_an_edit_beside_a_rule_that_was_not_saved() {
    let text = format_machine(
        "reactions = {
            { conditions = 'x > 1', cooldown = 300, set = { x = 0 } },
            { conditions = 'p > 1', cooldown = 600, set = { p = 'p + 1' } },
        }",
    );
    for (old, new) in [("p + 1", "p + 2"), ("p > 1", "p > 2")] {
        let restored = restore_as_version_2(&play(&text, "update 0"), &edit(&text, old, new));
        assert_eq!(list_timers(&restored), [0, 600], "{new}");
    }
}

#[test]
fn a_version_2_cooldown_is_shortened_only_if_no_variant_is_as_long() {
    let text = format_machine("reactions = { { cooldown = 'c', action = 'fire' } }");
    let machine = play(&text, "update 0; variant Hard");
    assert_eq!(list_timers(&restore_as_version_2(&machine, &text)), [600]);
    let edited = edit(&text, "c = 600", "c = 200");
    assert_eq!(list_timers(&restore_as_version_2(&machine, &edited)), [100]);
}
