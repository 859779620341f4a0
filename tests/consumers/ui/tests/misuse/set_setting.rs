use fsm_core::prelude::*;

fsm_core::include_fsm!("scout.fsm");

fn main() {
    scout::Machine::new().set(scout::PATIENCE, 3.0);
}
