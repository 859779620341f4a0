//! A game for the browser tests to attach to: guards on the file in its argument, which it reloads.
//!
//! Each line of standard input is an order: `see`, `hide`, or `despawn` for the first guard.

use std::sync::mpsc::{self, TryRecvError};
use std::time::Duration;
use std::{env, io, thread};

use fsm_core::{Definition, Inspector, StateMachine, Watcher};

const STEP: Duration = Duration::from_millis(20);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = env::args().nth(1).ok_or("give a machine")?;
    let (mut watcher, inspector) = (Watcher::new(&path), Inspector::start()?);
    let definition = watcher.poll().unwrap_or_else(|| Definition::load(&path))?;
    let (sees, distance) =
        (definition.parameter("canSeePlayer")?, definition.parameter("distanceToPlayer")?);
    let mut guards =
        Vec::from(["Ada", "<b>Bo</b>"].map(|name| inspector.watch(definition.spawn().named(name))));
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    println!("ready");

    let mut is_seen = false;
    loop {
        match orders.try_recv().as_deref() {
            Ok("despawn") => drop(guards.remove(0)),
            Ok(order) => is_seen = order == "see",
            Err(TryRecvError::Empty) => thread::sleep(STEP),
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
        let reloaded = watcher.poll().and_then(Result::ok);
        for guard in &mut guards {
            if let Some(definition) = &reloaded {
                _ = guard.reload(definition);
            }
            guard.set(sees, is_seen);
            guard.set(distance, 5.0_f32);
            guard.update(STEP, &mut ());
        }
    }
}
