//! Frame values, floats, and machines as fields of a game's own save.

use fsm_core::{Snapshot, StateMachine};
use fsm_tests::{Recorder, assert_mentions, load};
use serde::{Deserialize, Serialize};

use super::{through_json, through_postcard};
use crate::errand::{self, State};
use crate::{ERRAND, Errand};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Task {
    #[default]
    None,
    Walk(Vec<(i8, i8)>),
    Attack {
        target: u64,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SaveGame {
    ai: errand::Machine<Task>,
    last_state: State,
}

#[test]
fn a_machine_with_its_frame_values_is_a_field_like_any_other() {
    let mut ai = errand::Machine::default();
    ai.go_to_with(State::Fight, Task::Attack { target: u64::MAX }, &mut ());
    ai.push(State::GoTo, Task::Walk(vec![(1, -2)]), &mut ()).unwrap();
    let game = SaveGame { ai, last_state: State::Swing };
    let json = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<SaveGame>(&json).unwrap(), game);
    assert_eq!(postcard::from_bytes(&postcard::to_vec(&game).unwrap()).as_ref(), Ok(&game));

    let mut loaded = ERRAND.load().spawn_carrying::<Task>();
    loaded.restore(&game.ai.snapshot()).unwrap();
    assert!(loaded.stack().map(|it| it.value()).eq(game.ai.stack().map(|it| it.value())));
    assert_eq!(serde_json::to_string(&loaded).unwrap(), serde_json::to_string(&game.ai).unwrap());

    let renamed = serde_json::from_str::<SaveGame>(&json.replace("GoTo", "Walk"));
    assert_mentions(&renamed.unwrap_err(), &["the saved state `Walk` is gone"]);
}

#[test]
fn values_can_be_mapped_on_the_way() {
    let mut ai = Errand::default();
    ai.push(State::GoTo, 7, &mut ()).unwrap();
    let saved: Snapshot<String> = through_json(&ai.snapshot().map_values(|id| format!("#{id}")));
    let mut other = errand::Machine::<String>::default();
    other.restore(&saved).unwrap();
    assert!(other.stack().map(|frame| frame.value()).eq(["#0", "#7"]));
}

#[test]
fn every_kind_of_float_comes_back_bit_for_bit() {
    let definition = load("return { parameters = { x = 'float' }, states = { A = {} } }");
    let x = definition.parameter::<f32>("x").unwrap();
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -0.0, 1e-45, 0.1, 3e10];
    // The short form of this one, read as an `f64`, rounds to its neighbour.
    for number in odd.into_iter().chain([7.038_531e-26]) {
        for through in [through_json, through_postcard] {
            let (mut saved, mut restored) = (definition.spawn(), definition.spawn());
            saved.set(x, number);
            restored.restore(&through(&saved.snapshot())).unwrap();
            assert_eq!(restored.get(x).to_bits(), number.to_bits(), "{number}");
        }
    }
}

#[test]
fn restoring_replaces_all_of_a_running_machine_but_its_name() {
    let mut stopped = Errand::default();
    stopped.push(State::GoTo, 1, &mut ()).unwrap();
    stopped.stop(&mut ());
    let mut ai = Errand::default().named("Ann");
    ai.push(State::Fight, 7, &mut ()).unwrap();
    ai.trigger(errand::STARTLED);
    ai.restore(&stopped.snapshot()).unwrap();
    assert_eq!(ai, Errand::default().named("Ann"));
    assert_eq!(ai.name(), Errand::default().named("Ann").name());

    let mut game = Recorder::default();
    ai.start(&mut game);
    assert_eq!(game.take(), ["enter Idle"]);
}

#[test]
fn a_saved_name_that_the_file_lacks_is_quoted_in_the_error() {
    let error = serde_json::from_str::<crate::errand::Action>("\"dropAll\"").unwrap_err();
    let expected = r#"cannot read `dropAll`: no `Action` has that name; the file has ["dropLoot"]"#;
    assert_eq!(error.to_string(), expected);
}
