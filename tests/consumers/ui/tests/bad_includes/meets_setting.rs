fsm_core::include_fsm!("meets_setting.fsm");

fn main() {}
