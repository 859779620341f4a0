//! Updates on several threads.

use fsm_core::Crowd;
use fsm_tests::cases::by_macro::guard;
use fsm_tests::load;
use fsm_tests::random::{self, Features};

use crate::twins::Twins;

/// Two whole shares and a short one.
const SIZE: usize = 2 * 16_384 + 300;

fn check(features: Features, size: usize) {
    let mut twins = Twins::new(load(&random::machine(3, features)).spawn_carrying(), size, 1);
    for (is_parallel, dt) in [(true, 0.05), (true, 0.1), (false, 0.05), (true, -1.0), (true, 0.5)] {
        twins.is_parallel = is_parallel;
        twins.step(dt);
    }
    twins.assert_same_agents();
}

#[test]
fn a_flat_crowd_gives_the_same_on_all_cores() {
    check(Features::FLAT, SIZE);
}

#[test]
fn a_nested_crowd_gives_the_same_on_all_cores() {
    check(Features::ALL, SIZE / 2);
}

#[test]
#[should_panic(expected = "one entry for each agent")]
fn data_of_another_length_is_refused() {
    Crowd::from_iter([guard::Machine::new()]).par_update(0.1, &mut [0; 2], |_, _| ());
}
