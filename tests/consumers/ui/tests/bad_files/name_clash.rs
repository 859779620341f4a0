fsm_core::include_fsm!("name_clash.fsm");

fn main() {}
