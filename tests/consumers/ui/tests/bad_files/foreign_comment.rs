fsm_core::include_fsm!("foreign_comment.fsm");

fn main() {}
