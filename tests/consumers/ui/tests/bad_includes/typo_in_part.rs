fsm_core::include_fsm!("typo_in_part.fsm");

fn main() {}
