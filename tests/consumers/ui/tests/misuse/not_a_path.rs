fsm_core::include_fsm!(coward);

fn main() {}
