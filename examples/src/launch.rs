//! Chooses between the window and the scripted run.

use std::io::{self, ErrorKind, Write};
use std::panic;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Parser;

use crate::{Demo, window};

/// A playable demo of fsm-core.
#[derive(Parser)]
struct Options {
    /// Open no window: play a scripted run and print its state changes
    #[arg(long)]
    headless: bool,
}

/// A demo's `main`: plays it in a window, or by its script if asked to or if no window opens.
pub fn run<D: Demo>(draw: fn(&D)) -> ExitCode {
    if !Options::parse().headless {
        if try_window(draw) {
            return ExitCode::SUCCESS;
        }
        eprintln!("No window could be opened, so this is the scripted run of --headless.");
    }
    let lines = D::script().play(&mut D::default());
    match lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}")) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write to standard output: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Plays until the window closes, and says whether it ever opened.
///
/// Macroquad panics when the display is missing or dead, or lacks OpenGL, and has no way to ask
/// first. So a panic before the first frame means "no window"; a later one is a real panic.
fn try_window<D: Demo>(draw: fn(&D)) -> bool {
    static OPENED: AtomicBool = AtomicBool::new(false);
    let opened = || OPENED.load(Ordering::Relaxed);

    let usual_hook = Arc::new(panic::take_hook());
    let hook = Arc::clone(&usual_hook);
    panic::set_hook(Box::new(move |info| {
        if opened() {
            hook(info);
        }
    }));
    let outcome = panic::catch_unwind(|| {
        macroquad::Window::from_config(window::config(D::TITLE), async move {
            OPENED.store(true, Ordering::Relaxed);
            window::play(draw).await;
        });
    });
    panic::set_hook(Box::new(move |info| usual_hook(info)));

    match outcome {
        Err(payload) if opened() => panic::resume_unwind(payload),
        _ => opened(),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::env;
    use std::process::Command;

    use super::try_window;
    use crate::{Demo, Input, Script};

    impl Demo for () {
        const TITLE: &'static str = "";
        const CONTROLS: &'static str = "";

        fn step(&mut self, _: &Input) {}

        fn script() -> Script {
            Script::new()
        }
    }

    #[test]
    fn without_a_display_no_window_opens_and_nothing_panics() {
        if env::var_os("DISPLAY").is_none() {
            assert!(!try_window::<()>(|()| {}));
            return;
        }
        // A process cannot safely change its own environment, so this test runs again in a child.
        let mut child = Command::new(env::current_exe().unwrap());
        let output = child.arg("without_a_display").env_remove("DISPLAY").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
    }
}
