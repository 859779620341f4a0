use fsm_core::prelude::*;

fsm_core::include_fsm!(mod ai = "../bad_files/missing_comma.fsm");

fn main() {
    let mut machine = ai::Machine::new();
    machine.set(ai::HEALTH, 50.0);
    machine.go_to(ai::State::Flee, &mut ());
}
