//! Random valid machines, and random inputs for any machine. A seed always gives the same text.
//!
//! ```
//! use fsm_tests::random::{self, Features};
//!
//! let definition = fsm_tests::load(&random::machine(7, Features::FLAT));
//! let script = random::script(7, &definition, 50);
//! assert_eq!(fsm_tests::script(&script).lines.len(), 50);
//! ```

mod condition;
mod inputs;
mod machine;

use fastrand::Rng;
pub use inputs::{script, script_without_callbacks};
pub use machine::machine;

/// What a random machine may use, besides states, conditions, `anyState` and actions.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "the switches are independent")]
pub struct Features {
    /// `minimumTimeInState`.
    pub waits: bool,
    /// `heldFor`.
    pub held_for: bool,
    /// `on`, and conditions on fields.
    pub messages: bool,
    /// `push`, `pop` and `clear`.
    pub stack: bool,
    /// States in states, down to four levels.
    pub nesting: bool,
    /// Regions. Needs `nesting`.
    pub parallel: bool,
    /// Assignments, reactions, durations, `choose` and `defer`. Not part of [`Features::ALL`].
    pub behaviour: bool,
    /// Shallow and deep history. Needs `nesting`.
    pub history: bool,
    /// Conditions that are mostly one flag, and many states that are not interruptible or have no
    /// way out, so that rules which seldom meet do.
    pub crowded: bool,
}

impl Features {
    /// The whole language.
    pub const ALL: Self = Self {
        waits: true,
        held_for: true,
        messages: true,
        stack: true,
        nesting: true,
        parallel: true,
        history: true,
        behaviour: false,
        crowded: false,
    };
    /// One level and one frame, driven by conditions and time.
    pub const FLAT: Self = Self { messages: false, stack: false, nesting: false, ..Self::ALL };
}

/// Conditions and inputs draw on the same few numbers, so that `==` and boundaries get hit.
const FLOATS: [&str; 5] = ["-1", "0", "0.25", "1.1", "2.5"];
const INTS: [&str; 4] = ["-1", "0", "1", "2"];
const BOOLS: [&str; 2] = ["true", "false"];

struct Dice(Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    /// Draws 32 bits on every platform, which `Rng::usize` does not.
    fn below(&mut self, bound: usize) -> usize {
        self.0.u32(..bound as u32) as usize
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
