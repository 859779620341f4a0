fsm_core::include_fsm!("message_fields.fsm");

fn main() {}
