//! Restoring into a definition that has been edited.

use fsm_cli::runner::{Runner, Style};
use fsm_core::Adjustment::{
    self, FrameDropped, HistoryDropped, StateAdded, StateGone, TimerRestarted,
};
use fsm_core::{LoadedMachine, StateMachine};
use fsm_tests::{Recorder, edit, load, script};

use super::through_postcard;

const BEFORE: &str = "return {
    stackDepth = 3,
    parameters = { speed = { type = 'float', default = 1 }, range = { type = 'float', default = 5 }, lost = 'bool' },
    messages = { 'back' },
    states = {
        Idle = { transitions = { { to = 'Work', on = 'back', history = 'deep' } } },
        Work = { states = { Dig = {}, Haul = {} } },
        Wait = { transitions = { { to = 'Idle', minimumTimeInState = 2 } } },
        Search = { transitions = { { to = 'Idle', conditions = 'lost', heldFor = 2 } } },
        Eat = {},
    },
}";

/// An agent of `BEFORE` that has run `commands`, with 1, 2, ... on the frames of its stack.
fn agent(commands: &str) -> LoadedMachine<u32> {
    let (script, machine) = (script(&commands.replace("; ", "\n")), load(BEFORE).spawn_carrying());
    let mut runner = Runner::new(machine, Style::Changes);
    for line in &script.lines {
        runner.step(&script, line, &mut Vec::new()).unwrap();
        *runner.machine.value_mut() = runner.machine.depth() as u32;
    }
    runner.machine
}

#[track_caller]
fn reload(machine: &mut LoadedMachine<u32>, edits: &[(&str, &str)]) -> Vec<Adjustment> {
    let text = edits.iter().fold(BEFORE.to_owned(), |text, (old, new)| edit(&text, old, new));
    let edited = machine.definition().reload_from_bytes("test.fsm", text).unwrap();
    machine.reload(&edited).adjustments().to_vec()
}

/// Each frame's leaf and value: `Dig 1, Eat 2`.
fn stack(machine: &LoadedMachine<u32>) -> String {
    let name = |state| machine.outline().state(state).unwrap().name();
    let frames = machine.stack().map(|frame| format!("{} {}", name(frame.state()), frame.value()));
    frames.collect::<Vec<_>>().join(", ")
}

/// The callbacks that the machine owes. They come once, also if it is saved first.
#[track_caller]
fn owed(machine: &mut LoadedMachine<u32>) -> Vec<String> {
    let mut restored = machine.definition().spawn_carrying();
    restored.restore(&through_postcard(&machine.snapshot())).unwrap();
    assert_eq!(restored, *machine);
    let mut game = Recorder::default();
    machine.start(&mut game);
    machine.start(&mut game);
    game.take()
}

#[test]
fn a_wait_goes_on_after_states_were_added_and_reordered() {
    let edited = edit(&edit(BEFORE, "Eat = {},", ""), "Idle = {", "New = {}, Eat = {}, Idle = {");
    let rival = "{ to = 'Eat', conditions = 'speed > 9', heldFor = 1 }, { to = 'Idle', conditions = { { 'lost' } }";
    let edited = edit(&edited, "{ to = 'Idle', conditions = 'lost'", rival);
    for text in [BEFORE, &edited] {
        for state in ["Wait", "Search"] {
            let saved = agent(&format!("set lost true; goto {state}; update 1.5")).snapshot();
            let mut machine = load(text).spawn_carrying();
            assert!(machine.restore(&through_postcard(&saved)).unwrap().is_empty());
            machine.update(0.499, &mut ());
            assert_eq!(stack(&machine), format!("{state} 1"));
            machine.update(0.001, &mut ());
            assert_eq!(stack(&machine), "Idle 1");
        }
    }
}

#[test]
fn a_timer_survives_a_new_wait_but_not_a_new_target() {
    let searching = agent("set lost true; goto Search; update 1.5");
    for (change, adjustments, state) in [
        (("heldFor = 2", "heldFor = 1.75"), vec![], "Idle 1"),
        (
            ("'Idle', conditions = 'lost', h", "'Eat', conditions = 'lost', h"),
            vec![TimerRestarted("Search".into())],
            "Search 1",
        ),
    ] {
        let mut machine = searching.clone();
        assert_eq!(reload(&mut machine, &[change]), adjustments);
        machine.update(0.25, &mut ());
        assert_eq!(stack(&machine), state);
        machine.update(1.5, &mut ());
        assert_eq!(stack(&machine), state);
    }
}

#[test]
fn a_gone_state_falls_back_to_its_ancestors_initial_state() {
    let mut machine = agent("goto Haul; update 1");
    let adjustments = reload(&mut machine, &[("Haul", "Carry")]);
    assert_eq!(adjustments[..2], [StateGone("Haul".into()), StateAdded("Dig".into())]);
    assert_eq!(owed(&mut machine), ["enter Dig"]);
    let work = machine.definition().state("Work").unwrap();
    assert_eq!((machine.time_in(work).unwrap().as_secs(), machine.time_in_state()), (1, 0.0));
    assert_eq!(stack(&machine), "Dig 1");
}

#[test]
fn the_last_frame_falls_back_to_the_initial_state_without_its_value() {
    let mut machine = agent("goto Eat");
    let adjustments = reload(&mut machine, &[("Eat", "Dine")]);
    assert_eq!(adjustments, [StateGone("Eat".into()), StateAdded("Idle".into())]);
    assert_eq!((stack(&machine), owed(&mut machine)), ("Idle 0".into(), vec!["enter Idle".into()]));
}

#[test]
fn a_dropped_frame_resumes_the_one_below_only_if_it_was_on_top() {
    for (commands, after, callbacks) in [
        ("goto Dig; push Wait; push Eat", "Dig 1, Wait 2", &["resume Wait"][..]),
        ("goto Dig; push Eat; push Wait", "Dig 1, Wait 3", &[]),
        ("goto Dig; push Eat; push Eat", "Dig 1", &["resume Work", "resume Dig"]),
    ] {
        let mut machine = agent(commands);
        assert!(reload(&mut machine, &[("Eat", "Dine")]).contains(&FrameDropped("Eat".into())));
        assert_eq!(stack(&machine), after);
        assert_eq!(owed(&mut machine), callbacks);
    }
}

#[test]
fn a_state_added_to_a_paused_frame_is_entered_and_paused() {
    let mut machine = agent("goto Haul; push Eat");
    reload(&mut machine, &[("Haul", "Carry")]);
    assert_eq!(owed(&mut machine), ["enter Dig", "pause Dig"]);
}

#[test]
fn what_is_owed_carries_over_a_second_reload() {
    let mut machine = agent("goto Haul; push Eat");
    reload(&mut machine, &[("Haul", "Carry")]);
    reload(&mut machine, &[("Haul", "Carry"), ("Eat", "Dine")]);
    assert_eq!(owed(&mut machine), ["resume Work", "enter Dig"]);
}

#[test]
fn a_lower_stack_depth_drops_the_top_frames() {
    let mut machine = agent("goto Dig; push Wait; push Eat");
    let adjustments = reload(&mut machine, &[("stackDepth = 3", "stackDepth = 2")]);
    assert_eq!(adjustments, [FrameDropped("Eat".into())]);
    assert_eq!(stack(&machine), "Dig 1, Wait 2");
    assert_eq!(owed(&mut machine), ["exit Eat", "resume Wait"]);
}

#[test]
fn an_exit_that_cannot_be_held_is_reported() {
    let mut machine = agent("push Eat; push Eat");
    let adjustments = reload(&mut machine, &[("stackDepth = 3", "stackDepth = 1")]);
    assert!(adjustments.contains(&Adjustment::ExitSkipped("Eat".into())), "{adjustments:?}");
    assert_eq!(owed(&mut machine), ["exit Eat", "resume Idle"]);
}

#[test]
fn new_children_and_new_regions_are_entered() {
    let mut machine = agent("goto Eat");
    reload(&mut machine, &[("Eat = {}", "Eat = { states = { Chew = {} } }")]);
    assert_eq!(owed(&mut machine), ["enter Chew"]);
    let mut machine = agent("goto Haul");
    reload(&mut machine, &[("Work = {", "Work = { parallel = true,"), (", history = 'deep'", "")]);
    assert_eq!(owed(&mut machine), ["enter Dig"]);
}

#[test]
fn history_goes_by_name() {
    for (children, adjustments, state) in [
        ("Plan = {}, Dig = {}, Haul = {}", vec![], "Haul 1"),
        ("Plan = {}, Dig = {}", vec![HistoryDropped("Work".into())], "Plan 1"),
    ] {
        let mut machine = agent("goto Haul; goto Idle");
        assert_eq!(reload(&mut machine, &[("Dig = {}, Haul = {}", children)]), adjustments);
        machine.send(machine.definition().message("back").unwrap(), &mut ());
        assert_eq!(stack(&machine), state);
    }
}

#[test]
fn a_changed_default_reaches_only_a_reset_agent() {
    let float = |machine: &LoadedMachine<u32>, name| {
        machine.get(machine.definition().parameter::<f32>(name).unwrap())
    };
    let mut machine = agent("set range 7");
    let saved = machine.snapshot();
    let edits = [("default = 1", "default = 2"), ("default = 5", "default = 6")];
    assert_eq!(reload(&mut machine, &edits), []);
    assert_eq!((float(&machine, "speed"), float(&machine, "range")), (1.0, 7.0));
    assert_eq!(machine.snapshot(), saved);
    machine.reset(&mut ());
    assert_eq!((float(&machine, "speed"), float(&machine, "range")), (2.0, 6.0));
}

#[test]
fn reloading_converts_a_value_and_reports_the_one_that_it_loses() {
    let mut reloaded = agent("set speed 3; set range 7");
    let edits = [("speed = { type = 'float'", "speed = { type = 'int'"), ("range", "reach")];
    let snapshot = reloaded.snapshot();
    let adjustments = reload(&mut reloaded, &edits);
    let mut machine = reloaded.definition().spawn_carrying();
    assert_eq!(machine.migrate(&snapshot).unwrap().adjustments(), adjustments);
    assert_eq!(
        adjustments,
        [
            Adjustment::ValueConverted("speed".into()),
            Adjustment::ParameterAdded("reach".into()),
            Adjustment::ParameterDropped("range".into()),
        ]
    );
    assert_eq!(machine.get(machine.definition().parameter::<i32>("speed").unwrap()), 3);
    assert_eq!(machine, reloaded);
}

#[test]
fn a_moved_state_keeps_its_frame_and_value() {
    let mut machine = agent("goto Eat; push Eat");
    reload(&mut machine, &[("Eat = {}", "Home = { states = { Nap = {}, Eat = {} } }")]);
    assert_eq!(stack(&machine), "Eat 1, Eat 2");
    assert_eq!(owed(&mut machine), ["enter Home", "pause Home", "enter Home"]);
}
