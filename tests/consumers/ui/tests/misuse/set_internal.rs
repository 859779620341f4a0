use fsm_core::prelude::*;

fsm_core::include_fsm!("counter.fsm");

fn main() {
    counter::Machine::new().set(counter::COUNT, 3);
    counter::Machine::new().trigger(counter::RUNG);
}
