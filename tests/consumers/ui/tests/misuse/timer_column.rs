fsm_core::include_fsm!("bomb.fsm");

fn main() {
    fsm_core::Crowd::<bomb::Machine>::new().column(bomb::FUSE);
}
