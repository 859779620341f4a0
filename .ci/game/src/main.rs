//! Plays `mimic.script` on the macro's machine, and holds that of `build.rs` to the same states.

use fsm_core::prelude::*;

fsm_core::include_fsm!("machines/mimic.fsm");
fsm_core::include_generated!(mod built = "mimic");

fn play<M: StateMachine>(mut ai: M, open: M::Message, hit: M::Message) -> String {
    ai.send(open, &mut ());
    let mut states = vec![ai.state()];
    for _ in 0..10 {
        ai.update(0.25, &mut ());
        states.push(ai.state());
    }
    ai.send(hit, &mut ());
    format!("{states:?} {:?}", ai.state())
}

fn main() {
    fsm_core::debug::set_sink(|line| println!("{line}"));
    let hit = mimic::Message::Hit { damage: 60 };
    let from_macro = play(mimic::Machine::new(), mimic::Message::Open, hit);

    fsm_core::debug::set_sink(|_| {});
    let hit = built::Message::Hit { damage: 60 };
    assert_eq!(play(built::Machine::new(), built::Message::Open, hit), from_macro);
}
