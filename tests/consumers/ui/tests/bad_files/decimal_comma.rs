fsm_core::include_fsm!("decimal_comma.fsm");

fn main() {}
