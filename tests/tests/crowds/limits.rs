//! Machines on both sides of each size at which a crowd changes its method.

use fsm_tests::load;

use crate::twins::{Agent, Twins};

fn check(states: usize, exits: usize, rule: impl Fn(usize) -> String) {
    let mut twins = ring(300, states, exits, rule);
    twins.play(8);
    assert!(twins.seen.contains("changed"));
}

/// A ring of `states`. Each has `exits` transitions, of which `rule` writes all but the target.
fn ring(
    agents: usize,
    states: usize,
    exits: usize,
    rule: impl Fn(usize) -> String,
) -> Twins<impl Agent> {
    let state = |state: usize| {
        let exit = |exit| {
            let target = (state + 1 + exit) % states;
            format!("{{ to = 'S{target}', {} }}", rule(state * exits + exit))
        };
        let exits: Vec<_> = (0..exits).map(exit).collect();
        format!("S{state} = {{ transitions = {{ {} }} }}", exits.join(", "))
    };
    let text = format!(
        "return {{ parameters = {{ x = 'float', n = 'int' }}, states = {{ {} }} }}",
        (0..states).map(state).collect::<Vec<_>>().join(",\n")
    );
    let mut twins = Twins::new(load(&text).spawn_carrying(), agents, 1);
    twins.words.numbers =
        (0..=2 * (states * exits) as u16).map(|n| f32::from(n) / 2.0 - 1.0).collect();
    twins
}

#[test]
fn many_states() {
    for states in [7, 8, 9, 16, 17, 40, 253, 254, 255, 256, 300] {
        check(states, 1, |index| format!("conditions = 'x > {}'", index % 5 * states / 5));
    }
}

/// A block skips the comparisons of states that none of its agents is in, and keeps old answers.
#[test]
fn more_states_than_agents() {
    for states in [5, 33, 64, 65, 140] {
        for wait in ["", "heldFor = 0.1", "minimumTimeInState = 0.1"] {
            let mut twins = ring(3, states, 1, |index| {
                format!("conditions = 'x > {index} or not (n > {})', {wait}", index / 3)
            });
            twins.play(600);
            assert!(twins.seen.contains("changed"));
        }
    }
}

#[test]
fn many_thresholds_on_one_parameter() {
    for count in [8, 9, 16, 17, 20, 40, 127, 128, 252, 253, 254, 255, 256, 257, 300, 400, 401] {
        check(1, count, |index| format!("conditions = 'x < {index}'"));
        check(1, count, |index| format!("conditions = 'n >= {}'", count - index));
    }
}

#[test]
fn many_equalities() {
    for states in [2, 12, 13, 20, 21, 30] {
        check(states, 10, |index| format!("conditions = 'x == {index} or n == {index}'"));
    }
}

#[test]
fn many_waits() {
    for states in [20, 40, 150] {
        check(states, 2, |index| format!("minimumTimeInState = {} / 1000", 300 - index));
    }
}

/// A crowd first checks waits in a unit that the longest one sets.
#[test]
fn waits_of_very_different_lengths() {
    let lengths = ["0.05", "0.1", "0.15", "0.3", "0.000001"];
    for longest in ["0.35", "6.4", "1000", "1e9"] {
        check(6, 1, |index| {
            format!("minimumTimeInState = {}", lengths.get(index).unwrap_or(&longest))
        });
    }
}

#[test]
fn long_conditions() {
    for (states, parts) in [(4, 5), (4, 17), (100, 30)] {
        check(states, 1, |index| {
            let part =
                |part| format!("(x > {} or n < {})", (index + part) % 100, 100 - part * index % 97);
            format!("conditions = '{}'", (0..parts).map(part).collect::<Vec<_>>().join(" and "))
        });
    }
}

#[test]
fn many_transitions() {
    for exits in [5, 24, 25, 60] {
        check(40, exits, |index| {
            format!("conditions = 'x < {} and n > {}'", index % exits * 9, index % 7)
        });
    }
}
