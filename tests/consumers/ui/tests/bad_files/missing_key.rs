fsm_core::include_fsm!("missing_key.fsm");

fn main() {}
