//! `fsm_macros::include_fsm!` works without the wrapper in `fsm-core`.

use fsm_consumer_direct::bare::guard;
use fsm_core::prelude::*;

fsm_macros::include_fsm!(mod under_the_crate = "src/lone.fsm");
fsm_macros::include_fsm!(mod beside_the_caller = "../src/lone.fsm");
fsm_macros::include_fsm!(mod under_src = "lone.fsm");

#[test]
fn the_machine_runs() {
    let mut machine = guard::Machine::new();
    machine.trigger(guard::WAS_HIT);
    machine.update(0.1, &mut ());
    assert_eq!(machine.state(), guard::State::Chase);
}

#[test]
fn a_file_is_found_in_each_of_three_places() {
    assert_eq!(under_the_crate::Machine::new().name(), "lone");
    assert_eq!(beside_the_caller::Machine::new().name(), "lone");
    assert_eq!(under_src::Machine::new().name(), "lone");
}
