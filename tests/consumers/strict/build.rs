//! Compiles the same machines that the macro includes.

fn main() -> Result<(), fsm_build::Error> {
    let builder = fsm_build::Builder::new().deny_warnings();
    builder.compile("machines")?;
    builder.compile("../../cases/guard.fsm")?;
    builder.compile("../../cases/boss.fsm")?;
    builder.compile("../../cases/worker.fsm")
}
