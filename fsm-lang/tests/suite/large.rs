//! Machines of any size, for the tests of the limits and for the benchmark.

pub fn repeat(count: usize, item: impl FnMut(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// `keys` ends in a comma. The parameters are `x`, `n`, `b` and `t`.
pub fn machine(keys: &str, states: &str) -> String {
    let parameters = "parameters = { x = 'float', n = 'int', b = 'bool', t = 'trigger' }";
    format!("return {{ allow = 'unused', {parameters}, {keys} states = {{ {states} }} }}")
}

pub fn states(count: usize) -> String {
    machine("", &repeat(count, |i| format!("S{i} = {{}},\n")))
}

/// One state with this many transitions.
pub fn transitions(count: usize) -> String {
    let list = repeat(count, |i| format!("{{to='A',conditions='n=={i}'}},\n"));
    machine("", &format!("A = {{ transitions = {{ {list} }} }}"))
}

/// Each state inside the one before, and `keys` in the innermost.
pub fn nested(levels: usize, keys: &str) -> String {
    let outer = repeat(levels - 1, |i| format!("S{i} = {{ states = {{ "));
    machine("", &format!("{outer} Leaf = {{ {keys} }} {}", "} }".repeat(levels - 1)))
}

/// Two states that lead to each other on this expression.
pub fn condition(expression: &str) -> String {
    let there =
        format!("A = {{ transitions = {{ {{ to = 'B', conditions = '{expression}' }} }} }}");
    machine("", &format!("{there}, B = {{ transitions = {{ {{ to = 'A' }} }} }}"))
}

/// An `anyState` transition to each state, and three timed ones out of it. `extra` ends the last
/// state's list. The parameters are `anim`, `speed`, `z`, and a trigger `playN` for each state.
pub fn animator(states: usize, condition: fn(usize) -> String, extra: &str) -> String {
    let triggers = repeat(states, |i| format!("play{i} = 'trigger',"));
    let any_state =
        repeat(states, |i| format!("{{ to = 'S{i}', conditions = '{}' }},\n", condition(i)));
    let state = |i| {
        let list = repeat(3, |step| {
            let (next, bound) = ((i + step + 1) % states, 5 - step);
            format!("{{ to = 'S{next}', conditions = 'z > {bound}', minimumTimeInState = 1 }},")
        });
        let extra = if i + 1 == states { extra } else { "" };
        format!("S{i} = {{ transitions = {{ {list} {extra} }} }},\n")
    };
    format!(
        "return {{ allow = 'unused', parameters = {{ anim = 'int', speed = 'float', z = 'float', {triggers} }},
            anyState = {{ {any_state} }}, states = {{ {} }} }}",
        repeat(states, state)
    )
}
