fsm_core::include_fsm!("bad_number.fsm");

fn main() {}
