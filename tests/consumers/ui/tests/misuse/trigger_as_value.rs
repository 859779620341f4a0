use fsm_core::prelude::*;

fsm_core::include_fsm!("coward.fsm");

fn main() {
    coward::Machine::new().trigger(coward::HEALTH);
}
