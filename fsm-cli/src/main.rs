//! The `fsm` command.

fn main() -> std::process::ExitCode {
    fsm_cli::main()
}
