//! Compiles the door's machine. The other demos use `include_fsm!`, which needs no build script.

fn main() -> Result<(), fsm_build::Error> {
    fsm_build::compile("machines/door.fsm")
}
