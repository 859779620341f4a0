//! What a game sees of the behaviour in a file. `cases/behaviour` has the rules themselves.

use std::collections::HashSet;

use fsm_cli::runner::{Runner, Style};
use fsm_core::__private::without_plan;
use fsm_core::prelude::*;
use fsm_core::{Crowd, EnumValue, Recorded, Snapshot};
use fsm_tests::cases::Case;
use fsm_tests::random::{self, Features};
use fsm_tests::{assert_mentions, assert_same_lines, load, run, script};

fsm_core::include_fsm!("machines/brute.fsm");

const BRUTE: Case = Case("machines/brute.fsm");

fn draws(mut machine: impl StateMachine) -> Option<u64> {
    fsm_tests::mute();
    (0..50).for_each(|_| machine.update(0.1, &mut ()));
    machine.seed()
}

#[test]
fn only_agents_that_share_a_seed_act_in_step() {
    let squad = vec![brute::Machine::new(); 20];
    assert_eq!(squad.iter().cloned().map(draws).collect::<HashSet<_>>().len(), 20);
    assert_eq!(draws(brute::Machine::new().seeded(7)), draws(BRUTE.load().spawn().seeded(7)));

    let mut crowd: Crowd<_> = squad.into_iter().collect();
    crowd.update(0.1, &mut ());
    assert_eq!(crowd.machines().map(|it| it.seed()).collect::<HashSet<_>>().len(), 20);
}

#[test]
fn a_stop_keeps_only_the_games_seed() {
    for (mut machine, is_kept) in
        [(brute::Machine::new().seeded(7), true), (brute::Machine::new(), false)]
    {
        machine.start(&mut ());
        let seed = machine.seed();
        machine.reset(&mut ());
        assert_eq!(machine.seed(), seed.filter(|_| is_kept));
    }
}

#[test]
fn a_recording_writes_each_seed_that_the_agent_took() {
    let mut recorded = Recorded::new(brute::Machine::new());
    for _ in 0..2 {
        recorded.stop(&mut ());
        recorded.set(brute::MOOD, brute::enums::Mood::Enraged);
        recorded.set(brute::SHIELD, 9.5);
        (0..30).for_each(|_| recorded.update(0.1, &mut ()));
    }
    assert_eq!(recorded.script().matches("seed ").count(), 2);
    let mut replay = Runner::new(brute::Machine::new(), Style::Changes);
    replay.run(&script(&recorded.script()), &mut Vec::new()).unwrap();
    let mut original = recorded.into_inner();
    original.set_seed(original.seed().unwrap());
    assert_eq!(replay.machine, original);
}

#[test]
fn random_machines_run_alike_without_a_plan_and_through_a_save_at_every_step() {
    fsm_tests::mute();
    for seed in 0..150 {
        let definition =
            load(&random::machine(seed, Features { behaviour: true, ..Features::ALL }));
        let inputs = random::script(seed, &definition, 60);
        let expected = run(without_plan(&definition).spawn(), &inputs, Style::Trace);
        let (mut runner, mut trace, inputs) =
            (Runner::new(definition.spawn(), Style::Trace), Vec::new(), script(&inputs));
        for line in &inputs.lines {
            runner.step(&inputs, line, &mut trace).unwrap();
            let json = serde_json::to_string(&runner.machine).unwrap();
            let saved: Snapshot = serde_json::from_str(&json).unwrap();
            runner.machine = definition.spawn();
            assert!(runner.machine.restore(&saved).unwrap().is_empty(), "seed {seed}");
        }
        assert_same_lines(&String::from_utf8(trace).unwrap(), &expected);
    }
}

#[test]
fn an_enum_and_a_tag_follow_their_names_through_an_edit() {
    let with = |values: &str, tags: &str| {
        format!(
            "{{ parameters = {{ stance = {{ type = 'enum', values = {{ {values} }} }} }}, states = {{ A = {{ tags = {{ {tags} }} }} }} }}"
        )
    };
    let definition = load(&with("'Low', 'High'", "'x', 'y'"));
    let stance = definition.parameter::<EnumValue>("stance").unwrap();
    let (high, x, y) = (
        definition.value("stance", "High").unwrap(),
        definition.tag("x").unwrap(),
        definition.tag("y").unwrap(),
    );
    let mut machine = definition.spawn();
    machine.set(stance, high);
    machine.start(&mut ());

    let lost = load(&with("'Low'", "")).spawn().restore(&machine.snapshot()).unwrap_err();
    assert_mentions(&lost, &["`stance` no longer has the saved value `High`"]);
    machine.reload(
        &definition.reload_from_bytes("test.fsm", with("'Low', 'Mid', 'High'", "'y'")).unwrap(),
    );
    assert_eq!((machine.get(stance), machine.has_tag(x), machine.has_tag(y)), (high, false, true));
    assert_mentions(&format!("{machine:?}"), &["stance: High"]);
}

#[test]
fn an_id_is_compared_exactly() {
    let text = "{ parameters = { foe = 'id' }, messages = { died = { who = 'id' } }, states = {
        Hunt = { transitions = { { on = 'died', to = 'Rest', conditions = 'died.who == foe', set = { foe = 0 } } } },
        Rest = {},
    } }";
    let commands = "set foe 18446744073709551615\nsend died who=18446744073709551614
        assert isIn(Hunt) and foe == 18446744073709551615 and foe ~= 18446744073709551614
        send died who=18446744073709551615\nassert foe == 0";
    assert_mentions(&run(load(text).spawn(), commands, Style::Changes), &["Hunt -> Rest"]);
}

#[test]
fn why_gives_the_odds_and_draws_nothing() {
    let text = "{ parameters = { x = 'float' }, states = { A = { duration = 2, next = 'A', transitions = {
        { to = 'A', conditions = 'x * 2 > timeIn(A) + 1' },
        { choose = { { to = 'A', weight = 3 }, { to = 'A', weight = 2 }, { to = 'A', weight = 'x' } } },
    } } } }";
    let mut machine = load(text).spawn().seeded(1);
    machine.start(&mut ());
    let verdicts: Vec<_> = machine.explain().iter().map(|it| it.verdict().to_string()).collect();
    let expected = [
        "needs x * 2 > timeIn(A) + 1, but x is 0 and timeIn(A) is 0",
        "60% if drawn now",
        "40% if drawn now",
        "its weight is 0",
        "done in 2 s",
    ];
    assert_eq!((verdicts, machine.seed()), (expected.map(String::from).into(), Some(1)));
}

#[test]
fn why_sees_what_reactions_would_set() {
    let text = "{ parameters = { alarm = 'bool', health = 'float', n = 'int' },
        messages = { hit = { damage = 'float' }, poke = {}, prod = {} },
        reactions = {
            { set = { alarm = true } },
            { on = 'hit', set = { health = 'health - hit.damage' } },
            { on = 'poke', set = { n = 'n + 1' } },
        },
        states = { A = { transitions = {
            { to = 'A', conditions = 'alarm' },
            { to = 'A', on = 'hit', conditions = 'health < 0' },
            { to = 'A', on = 'hit' },
            { to = 'A', on = 'hit', conditions = 'n > 5 and health < 0' },
            { on = { 'prod', 'poke' }, conditions = 'n == 1', choose = { { to = 'A', weight = 3e38 }, { to = 'A', weight = 3e38 } } },
        } } } }";
    let mut machine = load(text).spawn();
    machine.start(&mut ());
    let before = machine.snapshot();
    let verdicts: Vec<_> = machine.explain().iter().map(|it| it.verdict().to_string()).collect();
    let expected = [
        "would fire",
        "depends on the message's fields",
        "depends on the message's fields",
        "needs n > 5, but n is 0",
        "0% if drawn now",
        "100% if drawn now",
    ];
    assert_eq!((verdicts, machine.snapshot()), (expected.map(String::from).into(), before));
}

#[test]
fn a_failed_claim_shows_its_values() {
    for (commands, message) in [
        ("assert health < 5 or mood == Enraged", "this does not hold: health is 100, mood is Calm"),
        (
            "update 1/60 3 until isIn(Dead) # never",
            "still false after update 3: isIn(Dead) is false",
        ),
        ("update 1 9 while entered(Circle) < 2", "entered(Circle) is 2"),
        ("assert helth < 5", "did you mean `health`"),
    ] {
        let failure = Runner::new(brute::Machine::new(), Style::Trace)
            .run(&script(commands), &mut Vec::new());
        let Err(fsm_cli::runner::Failure::Diagnostics(report)) = failure else {
            panic!("{commands}")
        };
        assert_mentions(&report, &[message]);
    }
}

#[test]
fn needs_counts_what_entering_a_target_reads() {
    let text = "{ parameters = { sight = 'float', seen = 'bool', range = 'float' }, states = {
        Idle = { transitions = { { to = 'Aim', conditions = 'seen' } } },
        Aim = { duration = 'range / 10', next = 'Rest' },
        Rest = { transitions = { { to = 'Idle', conditions = 'sight > 1' } } },
    } }";
    let definition = load(text);
    let mut machine = definition.spawn();
    machine.start(&mut ());
    let needs =
        ["sight", "range"].map(|name| machine.needs(definition.parameter::<f32>(name).unwrap()));
    assert_eq!(needs, [false, true]);
}

#[test]
fn a_reload_leaves_values_and_cooldowns_where_they_belong() {
    let file = |values: &str, timer: u8, [first, second]: [&str; 2]| {
        format!(
            "{{ parameters = {{ n = 'int', e = {{ type = 'enum', values = {{ {values} }} }},
                    t = {{ type = 'timer', default = {timer} }} }},
                messages = {{ 'm' }},
                states = {{ A = {{ transitions = {{ {{ on = 'm', choose = {{ {first}, {second} }} }} }} }} }} }}"
        )
    };
    let [one, two] =
        ["{ set = { n = 1 }, cooldown = 5 }", "{ set = { n = 2 }, cooldown = 5, weight = 1e-9 }"];
    let definition = load(&file("'Calm', 'Mad'", 0, [one, two]));
    let mut machine = definition.spawn().seeded(0);
    machine.send(definition.message("m").unwrap(), &mut ());
    machine.reload(
        &definition.reload_from_bytes("test.fsm", file("'Mad', 'Calm'", 5, [two, one])).unwrap(),
    );
    let mut runner = Runner::new(machine, Style::Trace);
    let commands = script("assert n == 1 and e == Calm and t == 0\nsend m\nassert n == 2");
    runner.run(&commands, &mut Vec::new()).unwrap();
}

#[test]
fn a_deferred_message_is_not_lost_unnoticed() {
    let with = |name| {
        load(&format!("{{ messages = {{ '{name}' }}, states = {{ A = {{ defer = '{name}' }} }} }}"))
    };
    let mut machine = with("order").spawn();
    machine.send(machine.definition().message("order").unwrap(), &mut ());
    let (save, mut patched) = (machine.snapshot(), with("command").spawn());
    assert_mentions(&patched.restore(&save).unwrap_err(), &["a deferred `order` was saved"]);
    assert_mentions(&patched.migrate(&save).unwrap(), &["a deferred `order` is dropped"]);
}

#[test]
fn a_constant_with_a_point_is_a_float_unless_an_int_is_required() {
    let text = "local scale = 1000000.0 local whole = 1000000 local half = 6 / 2 return {
        parameters = { n = { type = 'int', default = 5000 }, a = 'float', b = 'float', c = 'float', i = 'int', j = 'int' },
        states = { A = { setOnEnter = {
            a = 'n * scale', b = 'n * -scale', c = 'n * whole', i = 'n % half + half', j = 'randomInt(half, half)',
        } } },
    }";
    let directory = tempfile::tempdir().unwrap();
    let source = directory.path().join("scale.fsm");
    std::fs::write(&source, text).unwrap();
    for extension in ["fsm", "json", "fsmb"] {
        let path = source.with_extension(extension);
        if path != source {
            fsm_build::convert(&source, &path).unwrap();
        }
        let script = "assert a == 5e9 and b == -5e9 and c < 3e9 and i == 5 and j == 3";
        run(fsm_core::Definition::load(&path).unwrap().spawn(), script, Style::Changes);
    }
}

#[test]
fn a_final_child_that_can_never_be_done_ends_its_parent_at_once() {
    let definition = load(
        "{ messages = { 'parry' }, states = {
            Swing = { anyState = { { on = 'parry', to = 'Stunned' } }, states = {
                Recover = { duration = 1, final = true },
                Stuck = { final = true, states = { Inside = {} } },
            } },
            Stunned = {},
        } }",
    );
    for script in [
        "update 0.5\nsend parry\nexpect Stunned",
        "update 1\nsend parry\nexpect Recover",
        "goto Stuck\nsend parry\nexpect Inside",
    ] {
        run(definition.spawn(), script, Style::Changes);
    }
}
