//! Each limit can be reached, and one more is refused by name.

use std::thread;

use fsm_lang::script::Script;

use crate::large::{self, machine, repeat};
use crate::{accept, only, reject};

/// Runs on the stack that Rust gives a new thread, whatever the test harness has.
fn on_small_stack(work: impl FnOnce() + Send) {
    let thread = thread::Builder::new().stack_size(2 << 20);
    thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap());
}

fn assert_refused(text: &str, words: &str) {
    let report = reject(text);
    assert_eq!(only(&report).code.name(), "limit", "{report}");
    assert!(report.to_string().contains(words), "{report}");
}

fn check(most: usize, what: &str, text: impl Fn(usize) -> String + Sync) {
    on_small_stack(|| {
        accept(text(most));
        assert_refused(&text(most + 1), &format!("{most} {what}"));
    });
}

#[test]
fn input() {
    let text = large::states(1);
    check(16 << 20, "bytes of input", |size| text.clone() + &"-".repeat(size - text.len()));
    let script = Script::parse("test.script", &vec![0; (256 << 20) + 1]);
    assert_eq!(only(&script.unwrap_err()).code.name(), "limit");
}

#[test]
fn constants_count_in_full() {
    let doubled = |levels| {
        let constants = repeat(levels, |i| format!("local c{} = {{ c{i}, c{i} }}\n", i + 1));
        format!("local c0 = 'x'\n{constants}{}", large::states(1))
    };
    accept(doubled(15));
    assert_refused(&doubled(150), "bytes of input");
}

#[test]
fn joined_strings_count_together_and_a_field_counts_alone() {
    let big = format!("local big = '{}'", "x".repeat(1 << 20));
    let copies = |count| repeat(count, |i| format!("local c{i} = big .. ''\n"));
    accept(format!("{big} {} {}", copies(16), large::states(1)));
    assert_refused(&format!("{big} {} {}", copies(17), large::states(1)), "bytes of input");

    let uses = |field: &str| {
        let list = format!("T.{field},").repeat(20);
        format!(
            "{big} local T = {{ big = big, small = 1 }} local all = {{ {list} }} {}",
            large::states(1)
        )
    };
    accept(uses("small"));
    assert_refused(&uses("big"), "bytes of input");
}

#[test]
fn nested_values() {
    let with = |value: String| format!("local deep = {value} {}", large::states(1));
    for (open, close) in [("{", "}"), ("(", ")"), ("- ", ""), ("1 ^ ", ""), ("1 + 1 * (", ")")] {
        let text = |levels| with(format!("{}1{}", open.repeat(levels), close.repeat(levels)));
        check(200, "levels", text);
        on_small_stack(|| assert_refused(&text(1_000_000), "200 levels"));
    }
    check(200, "levels", |levels| {
        let constants = repeat(levels, |i| format!("local c{} = {{ c{i} }}\n", i + 1));
        format!("local c0 = 1\n{constants}{}", large::states(1))
    });
    let lookups = format!("local T = {{ 1 }} local a = {}", "T[".repeat(100_000));
    on_small_stack(|| assert_refused(&lookups, "200 levels"));
    on_small_stack(|| assert_refused(&"{[".repeat(100_000), "200 levels"));
    on_small_stack(|| assert_refused(&"{a=".repeat(100_000), "200 levels"));
}

#[test]
fn nested_expressions() {
    for (open, close) in [("not ", ""), ("(", ")"), ("x > 1 or n < 1 and (", ")")] {
        let text = |n| large::condition(&format!("{}b{}", open.repeat(n), close.repeat(n)));
        check(200, "levels", text);
        on_small_stack(|| assert_refused(&text(100_000), "200 levels"));
    }
}

#[test]
fn long_chains_need_no_stack() {
    on_small_stack(|| {
        for joint in ["b and ", "b or ", "(x < 1 or b) and "] {
            accept(large::condition(&(joint.repeat(50_000) + "b")));
        }
        // Each of these is a choice for the analysis, and each is nested to the limit.
        let deep = format!("{}b{}", "x > 1 or n < 1 and (".repeat(198), ")".repeat(198));
        let choices = repeat(400, |i| format!("(x < y or x == {i} and n < m{i}) and "));
        let parameters = repeat(400, |i| format!("m{i} = 'int', "));
        let text = large::condition(&format!("{choices}({deep})"));
        accept(text.replace("x = 'float'", &format!("{parameters} y = 'float', x = 'float'")));
        accept(format!("local text = {}1 {}", "'a' .. ".repeat(100_000), large::states(1)));
        accept(format!("local sum = {}1 {}", "1 + ".repeat(100_000), large::states(1)));
    });
}

#[test]
fn states() {
    check(65_535, "states", large::states);
    check(32, "levels of nested states", |levels| large::nested(levels, ""));
    check(256, "states active at once", |active| {
        let regions = repeat(active - 1, |i| format!("R{i} = {{}},"));
        machine("", &format!("All = {{ parallel = true, states = {{ {regions} }} }}"))
    });
}

#[test]
fn transitions() {
    check(262_144, "transitions", large::transitions);
}

#[test]
fn declarations() {
    let with = |keys: String| format!("{{ {keys}, states = {{ A = {{}} }} }}");
    let fields = |count| repeat(count, |i| format!("p{i} = 'int',"));
    check(1024, "parameters", |count| with(format!("parameters = {{ {} }}", fields(count))));
    check(64, "fields", |count| with(format!("messages = {{ m = {{ {} }} }}", fields(count))));
    check(1024, "messages", |count| {
        with(format!("messages = {{ {} }}", repeat(count, |i| format!("'m{i}',"))))
    });
    check(1024, "actions", |count| {
        let list = repeat(count, |i| format!("{{ to = 'A', action = 'a{i}' }},"));
        with(format!("anyState = {{ {list} }}"))
    });
    check(255, "bytes in a name", |bytes| with(format!("name = 'é{}'", "a".repeat(bytes - 2))));
    check(256, "frames", |depth| with(format!("stackDepth = {depth}")));
}

#[test]
fn the_size_of_an_agent() {
    let text = |levels| large::nested(levels, "").replace("allow", "stackDepth = 256, allow");
    let slots = accept(text(31)).model.layout.slots;
    assert!(slots.iter().map(|slot| slot.kind.bytes()).sum::<usize>() > 63 << 10);
    assert_refused(&text(32), "64 KiB");
    assert_refused(&text(32), "lower `stackDepth`");
}

#[test]
fn an_oversized_agent_gets_help_for_its_largest_share() {
    for (rule, expected) in [
        ("{ to = 'A', cooldown = 1 },", "use fewer `cooldown`s"),
        ("{ to = 'A', conditions = 'x', heldFor = 1 },", "use `heldFor` on fewer"),
        ("{ choose = { { to = 'A', maxRepeats = 1 }, { to = 'B' } } },", "use `maxRepeats`"),
    ] {
        let rules = rule.repeat(8200);
        let text = format!(
            "return {{ stackDepth = 2, parameters = {{ x = 'bool' }},
            states = {{ A = {{}}, B = {{ transitions = {{ {rules} }} }} }} }}"
        );
        let report = reject(&text);
        assert!(only(&report).help.contains(expected), "{}", only(&report).help);
        assert_eq!(&text[only(&report).span().range()], "B");
    }
}

#[test]
fn earlier_names_outside_any_scope() {
    let list_names = |count| repeat(count, |i| format!("'old{i}',"));
    check(256, "earlier names of one state", |count| {
        format!("return {{ states = {{ A = {{ formerly = {{ {} }} }} }} }}", list_names(count))
    });
    check(256, "earlier names of one parameter", |count| {
        let parameter = format!("x = {{ type = 'int', formerly = {{ {} }} }}", list_names(count));
        format!("return {{ parameters = {{ {parameter} }}, states = {{ A = {{}} }} }}")
    });
}

#[test]
fn diagnostics() {
    let report = |count| reject(machine("", &repeat(count, |i| format!("S{i} = {i},"))));
    let (all, cut) = (report(100), report(101));
    assert_eq!([all.diagnostics.len(), cut.diagnostics.len()], [100; 2]);
    assert!(
        !all.truncated && cut.to_string().ends_with("first 100 problems in test.fsm are shown")
    );
}

#[test]
fn an_error_on_a_huge_line_is_short_and_placed() {
    let report = reject(format!("{}{{ stats = {{ A = {{}} }} }}", " ".repeat(1 << 20)));
    let shown = report.to_string();
    assert!(shown.len() < 300 && shown.contains("test.fsm:1:1048579"), "{shown}");
}
