fsm_core::include_fsm!("missing_comma.fsm");

fn main() {}
