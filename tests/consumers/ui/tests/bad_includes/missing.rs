fsm_core::include_fsm!("missing.fsm");

fn main() {}
