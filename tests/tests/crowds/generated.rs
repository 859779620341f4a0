//! Generated machines do in a crowd what they do alone.

use fsm_core::Live;
use fsm_tests::cases::by_macro::{boss, guard, knight, platformer, sentry, worker};

use crate::twins::{Agent, Twins};

fn check(fresh: &impl Agent) {
    for (seed, size) in [(0, 513), (1, 512)] {
        let mut twins = Twins::new(fresh.clone(), size, seed);
        twins.words.numbers.extend([1.4, 19.0, 20.0, 50.0, 100.0, 100.0]);
        twins.play(12);
        twins.step(2.0);
        twins.play_for_ages();
        assert!(twins.seen.contains("changed"));
    }
}

macro_rules! test_cases {
    ($($name:ident),+) => {$(
        #[test]
        fn $name() {
            check(&$name::Machine::<u32>::default());
        }
    )+};
}

test_cases!(guard, sentry, platformer, worker, boss, knight);

#[test]
fn live_guard() {
    check(&Live::<guard::Machine<u32>>::default());
}
