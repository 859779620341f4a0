fsm_core::include_fsm!("bad_name.fsm");

fn main() {}
