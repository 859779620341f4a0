fn main() -> Result<(), fsm_build::Error> {
    fsm_build::compile("machines")
}
