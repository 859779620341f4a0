fsm_core::include_fsm!("syntax.fsm");

fn main() {}
