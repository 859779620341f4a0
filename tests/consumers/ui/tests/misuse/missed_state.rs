use fsm_core::prelude::*;

fsm_core::include_fsm!("coward.fsm");

fn main() {
    match coward::Machine::new().state() {
        coward::State::Idle => {}
    }
}
