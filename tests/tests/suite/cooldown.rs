//! A cooldown runs whatever is active, on every back end and through saves.

use fsm_cli::runner::Style;
use fsm_core::Crowd;
use fsm_core::prelude::*;
use fsm_tests::cases::Case;
use fsm_tests::{assert_mentions, load, run};

fsm_core::include_fsm!("machines/sniper.fsm");
use sniper::{Machine, Message, State};

const SNIPER: Case = Case("machines/sniper.fsm");

fn after_a_shot() -> Machine {
    fsm_tests::mute();
    let mut machine = Machine::new();
    machine.set(sniper::SEES, true);
    machine.update(0.0, &mut ());
    machine
}

#[test]
fn it_ends_on_the_right_tick_at_every_rate() {
    for rate in 10..=240_u16 {
        let (mut machine, dt) = (after_a_shot(), 1.0 / f32::from(rate));
        let mut crowd: Crowd<_> = vec![machine.clone(); 20].into_iter().collect();
        let shots = (1..=4 * rate).filter(|_| {
            let was_aiming = machine.state() == State::Aim;
            machine.update(dt, &mut ());
            crowd.update(dt, &mut ());
            assert_eq!(crowd.machine(19), machine);
            was_aiming && machine.state() == State::Shoot
        });
        assert_eq!(shots.collect::<Vec<_>>(), [2 * rate, 4 * rate], "{rate} Hz");
    }
}

#[test]
fn why_shows_what_is_left() {
    let script = "set sees true\nupdate 0\nupdate 0.75\nwhy\npush Shoot\nupdate 1.25\npop\nupdate 0\nexpect Shoot";
    let printed = run(Machine::new(), script, Style::Changes);
    assert_mentions(&printed, &["Aim -> Shoot (transition: sees): cooling down for 1.25 s"]);
    assert_eq!(run(SNIPER.load().spawn(), script, Style::Changes), printed);
}

#[test]
fn a_parameter_is_read_when_it_starts() {
    let mut machine = Machine::new();
    assert!(machine.send(Message::Ask, &mut ()));
    machine.set(sniper::RELOAD, f32::NAN);
    machine.update(0.5, &mut ());
    assert!(!machine.send(Message::Ask, &mut ()));
    machine.update(0.5, &mut ());
    assert!(machine.send(Message::Ask, &mut ()) && machine.send(Message::Ask, &mut ()));
}

#[test]
fn a_save_keeps_it_while_its_owner_is_not_active_and_stop_clears_it() {
    let mut machine = after_a_shot();
    machine.send(Message::Ask, &mut ());
    let json = serde_json::to_string(&machine).unwrap();
    let mut loaded = SNIPER.load().spawn();
    assert!(loaded.restore(&serde_json::from_str(&json).unwrap()).unwrap().is_empty());
    let mut restored = Machine::new();
    restored.restore(&loaded.snapshot()).unwrap();
    assert_eq!(restored, machine);
    assert!(!restored.send(Message::Ask, &mut ()));

    machine.stop(&mut ());
    machine.update(0.0, &mut ());
    assert_eq!(machine.state(), State::Shoot);
}

#[test]
fn an_edit_leaves_each_rule_its_own_and_no_longer_than_its_new_length() {
    let with = |rules: [(&str, u8); 2]| {
        let rules = rules.map(|(action, seconds)| {
            format!("{{ on = 'attack', action = '{action}', cooldown = {seconds} }}")
        });
        let rules = rules.join(",");
        load(&format!(
            "{{ messages = {{ 'attack' }}, states = {{ A = {{ transitions = {{ {rules} }} }} }} }}"
        ))
    };
    let definition = with([("meteor", 60), ("slash", 1)]);
    let mut machine = definition.spawn();
    for _ in 0..2 {
        assert!(machine.send(definition.message("attack").unwrap(), &mut ()));
    }
    let after = |rules| {
        let mut edited = with(rules).spawn();
        let migration = edited.restore(&machine.snapshot()).unwrap().to_string();
        (run(edited, "why", Style::Changes), migration)
    };
    let (swapped, migration) = after([("slash", 1), ("meteor", 20)]);
    assert_mentions(
        &swapped,
        &["slash: on attack): ", "cooling down for 1 s\n", "cooling down for 20 s\n"],
    );
    assert!(
        swapped.find("for 1 s") < swapped.find("for 20 s") && migration.is_empty(),
        "{swapped}"
    );
    assert_mentions(
        &after([("stab", 1), ("meteor", 60)]).0,
        &[
            "stab: on attack): cooling down for 1 s\n",
            "meteor: on attack): cooling down for 60 s\n",
        ],
    );
}
