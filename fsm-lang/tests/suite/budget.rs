//! The analysis finishes on large machines of common shapes, and says so where it does not.

use fsm_lang::Code;

use crate::large::{self, machine, repeat};
use crate::{accept, only};

#[test]
fn an_animator_is_checked_to_its_last_transition() {
    let conditions: [fn(usize) -> String; 4] = [
        |i| format!("anim == {i} and speed < {}", i + 1),
        |i| format!("anim == {}", i * 37 % 400),
        |i| format!("speed >= {i} and speed < {}", i + 1),
        |i| format!("play{i} and speed < 5"),
    ];
    for condition in conditions {
        let with = |last| accept(large::animator(400, condition, last)).warnings;
        let report = with("{ to = 'S0', conditions = 'z > 3 and z < 1' }");
        assert_eq!(only(&report).code, Code::NeverTrue);
        let report = with("{ to = 'S0', conditions = 'z > 6', minimumTimeInState = 2 }");
        assert_eq!(only(&report).code, Code::Shadowed);
        assert_eq!(only(&report).labels.len(), 2, "{report}");
    }
}

#[test]
fn a_flicker_is_found_among_the_last_states_of_an_animator() {
    let last = "{ to = 'S0', conditions = 'z < -1' }";
    let report = accept(large::animator(400, |i| format!("anim == {i}"), last)).warnings;
    assert!(only(&report).message.starts_with("S0 and S399 alternate"), "{report}");
}

#[test]
fn a_list_too_long_to_check_is_reported_and_can_be_allowed() {
    let list = repeat(3000, |i| format!("{{ to = 'A', conditions = 't and n == {i}' }},\n"));
    let text = |keys| machine("", &format!("A = {{ {keys} transitions = {{ {list} }} }}"));
    let report = accept(text("")).warnings;
    let warning = only(&report);
    assert_eq!(warning.code, Code::Unchecked);
    assert!(warning.message.contains("transitions were not checked for `shadowed`"), "{report}");
    assert!(accept(text("allow = 'unchecked',")).warnings.is_empty());
}

#[test]
fn a_condition_too_long_to_check_is_reported() {
    let report = accept(large::condition(&("b and ".repeat(60_000) + "not b"))).warnings;
    let said = "this transition was not checked for `never-true`";
    assert!(report.diagnostics.iter().any(|each| each.message.ends_with(said)), "{report:.2000}");
}

#[test]
fn a_cycle_too_long_to_follow_is_reported() {
    let ring = |states: usize, keys: &str| {
        let state = |i| {
            let keys = keys.replace('@', &format!("'S{}'", (i + 1) % states));
            format!("S{i} = {{ transitions = {{ {{ {keys} }} }} }},\n")
        };
        accept(machine("", &repeat(states, state))).warnings
    };
    for (keys, code, short, long) in [
        ("to = @, conditions = 'b'", Code::Flicker, 64, 65),
        ("push = @, conditions = 't'", Code::UnboundedStack, 1000, 2500),
    ] {
        assert_eq!(only(&ring(short, keys)).code, code);
        let report = ring(long, keys);
        let said = format!("not checked for `{}`", code.name());
        assert!(only(&report).message.ends_with(&said), "{report}");
    }
}
