//! A recording replays as the run that it was made from.

use std::time::Duration;

use fsm_cli::runner::{Runner, Style};
use fsm_core::{Definition, Dt, Recorded, StateMachine};
use fsm_lang::script::Script;
use fsm_tests::random::{self, Features};

/// The callbacks that a script causes, without the commands.
fn callbacks<M: StateMachine>(machine: M, script: &str) -> (Vec<String>, M) {
    let (mut runner, mut trace) = (Runner::new(machine, Style::Trace), Vec::new());
    runner.run(&Script::parse("script", script.as_bytes()).unwrap(), &mut trace).unwrap();
    let trace = String::from_utf8(trace).unwrap();
    (trace.lines().filter(|line| !line.starts_with("> ")).map(Into::into).collect(), runner.machine)
}

fn assert_replays(definition: &Definition, script: &str) -> String {
    let (played, recorded) = callbacks(Recorded::new(definition.spawn()), script);
    let recording = recorded.script();
    let (replayed, machine) = callbacks(definition.spawn(), &recording);
    assert_eq!(replayed, played, "{recording}");
    assert_eq!(machine, recorded.into_inner(), "{recording}");
    recording
}

#[test]
fn random_runs_replay_callback_for_callback() {
    fsm_tests::mute();
    let mut repeats = 0;
    for seed in 0..300 {
        let definition =
            Definition::from_bytes("random.fsm", random::machine(seed, Features::ALL)).unwrap();
        let recording = assert_replays(&definition, &random::script(seed, &definition, 40));
        repeats += usize::from(recording.contains("once 2 "));
    }
    assert!(repeats > 10, "only {repeats} runs had a callback act twice in one call");
}

#[test]
fn steps_that_no_f32_holds_are_run_and_replayed_exactly() {
    let definition = Definition::from_bytes("idle.fsm", "{ states = { Idle = {} } }").unwrap();
    let (mut plain, mut recorded) = (definition.spawn(), Recorded::new(definition.spawn()));
    for dt in [Dt::from(0.1_f64), Duration::from_nanos(100_000_000_001).into(), 0.25_f64.into()] {
        plain.update(dt, &mut ());
        recorded.update(dt, &mut ());
    }
    let script = recorded.script();
    assert!(
        script.ends_with("update 100000000ns\nupdate 100000000001ns\nupdate 0.25\n"),
        "{script}"
    );
    assert_eq!(callbacks(definition.spawn(), &script).1, plain);
    assert_eq!(recorded.into_inner(), plain);
}

#[test]
fn odd_names_runaways_and_stops_replay() {
    fsm_tests::mute();
    let text = r##"return {
        parameters = { ["a b"] = "float", ["#t"] = "trigger" },
        messages = { ["hit: hard"] = { ["x=y"] = "id" } },
        states = { ["It's \"on\""] = { transitions = { { on = "hit: hard", to = "It's \"on\"" } } } },
    }"##;
    let script = r##"start
        set "a b" nan
        update 0.25 3
        on exit "It's \"on\"": trigger "#t"
        stop
        on enter "It's \"on\"": send "hit: hard" "x=y"=18446744073709551615
        update -1"##;
    let recording = assert_replays(&Definition::from_bytes("odd.fsm", text).unwrap(), script);
    assert!(recording.starts_with("start\nset \"a b\" nan\nupdate 0.25 3\n"), "{recording}");
    assert!(recording.contains("=18446744073709551615"), "{recording}");
}

#[test]
fn what_a_script_cannot_repeat_is_marked() {
    fsm_tests::mute();
    let definition =
        Definition::from_bytes("one.fsm", "return { states = { Idle = {} } }").unwrap();
    let mut ai = Recorded::new(definition.spawn());
    ai.update(1.0, &mut ());
    assert!(ai.is_complete());
    ai.restore(&ai.snapshot()).unwrap();
    assert!(!ai.is_complete());
    assert_eq!(
        ai.script(),
        "update 1\n# A snapshot was restored here, which a script cannot repeat.\n"
    );
    assert!(!Recorded::new(ai.into_inner()).is_complete());
}

#[test]
fn an_edit_leaves_a_gap_once_anything_has_run_on_the_old_rules() {
    fsm_tests::mute();
    let old = Definition::from_bytes("one.fsm", "return { states = { Idle = {} } }").unwrap();
    let edited = old.reload_from_bytes("one.fsm", "return { states = { Rest = {} } }").unwrap();
    let (mut fresh, mut stopped) = (Recorded::new(old.spawn()), Recorded::new(old.spawn()));
    stopped.start(&mut ());
    stopped.stop(&mut ());
    fresh.reload(&edited);
    stopped.reload(&edited);
    assert_eq!((fresh.is_complete(), stopped.is_complete()), (true, false));
    assert!(stopped.script().starts_with("start\nstop\n# The rules were edited here"));
    let saved = serde_json::to_string(&stopped).unwrap();
    assert_eq!(saved, serde_json::to_string(&edited.spawn()).unwrap());
}

#[test]
fn a_long_recording_stops_at_its_limit_unless_its_script_is_taken() {
    fsm_tests::mute();
    // Each line holds the long name, so few calls reach the limit.
    let name = "m".repeat(250);
    let definition =
        fsm_tests::load(&format!("{{ messages = {{ '{name}' }}, states = {{ A = {{}} }} }}"));
    let (message, call_count) = (definition.message(&name).unwrap(), 140_000);
    let [mut kept, mut taken] = [(); 2].map(|()| Recorded::new(definition.spawn()));
    let mut line_count = 0;
    for call in 1..=call_count {
        kept.send(message, &mut ());
        taken.send(message, &mut ());
        if call % 10_000 == 0 {
            line_count += taken.take_script().lines().count();
        }
    }
    assert!(taken.is_complete() && line_count == call_count && taken.script().is_empty());
    let script = kept.script();
    assert!(!kept.is_complete() && script.len() <= 32 << 20);
    assert!(script.lines().next_back().unwrap().contains("limit of 32 MiB"));
}
