use fsm_core::prelude::*;

fsm_core::include_fsm!("coward.fsm");
fsm_core::include_fsm!(mod other = "coward.fsm");

fn main() {
    coward::Machine::new().set(other::HEALTH, 1.0);
}
