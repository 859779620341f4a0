//! A door driven by bools and a trigger. `build.rs` compiles `machines/door.fsm`, and a
//! `Callbacks` table holds the door's code.

use fsm_core::prelude::*;

fsm_core::include_generated!("door");

use door::State;

/// The game's side of the door.
#[derive(Default)]
struct Doorway {
    story: Vec<&'static str>,
}

fn play() -> Doorway {
    // One table can serve every door in the game.
    let callbacks = Callbacks::<door::Machine, Doorway>::new()
        .on_enter(State::Open, |doorway, _| doorway.story.push("  The door swings open."))
        .on_enter(State::Closed, |doorway, _| doorway.story.push("  The door clicks shut."));

    let mut doorway = Doorway::default();
    let mut ai = door::Machine::new().named("Door");
    let mut wait_three_seconds = |ai: &mut door::Machine, caption| {
        doorway.story.push(caption);
        for _ in 0..180 {
            ai.update(1.0 / 60.0, &mut callbacks.with(&mut doorway));
        }
    };

    ai.set(door::LOCKED, true);
    wait_three_seconds(&mut ai, "The keeper leaves for the night.");

    ai.trigger(door::PUSHED);
    wait_three_seconds(&mut ai, "You push the door, but it is locked.");

    // A trigger lasts for one update, so that push does not open the door now.
    ai.set(door::LOCKED, false);
    wait_three_seconds(&mut ai, "You unlock it.");

    ai.trigger(door::PUSHED);
    ai.set(door::BLOCKED, true);
    wait_three_seconds(&mut ai, "You push again, and stand in the doorway.");

    ai.set(door::BLOCKED, false);
    wait_three_seconds(&mut ai, "You step through.");
    doorway
}

fn main() {
    // No sink is set, so the state-change lines go to standard error.
    println!("{}", play().story.join("\n"));
}

#[test]
fn the_door_opens_only_unlocked_and_closes_only_clear() {
    let expected = [
        "The keeper leaves for the night.",
        "  The door clicks shut.",
        "You push the door, but it is locked.",
        "You unlock it.",
        "You push again, and stand in the doorway.",
        "  The door swings open.",
        "You step through.",
        "  The door clicks shut.",
    ];
    assert_eq!(play().story, expected);
}
