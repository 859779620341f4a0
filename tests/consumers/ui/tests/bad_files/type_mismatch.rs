fsm_core::include_fsm!("type_mismatch.fsm");

fn main() {}
