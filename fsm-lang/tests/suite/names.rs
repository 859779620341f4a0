//! What may be a name, and which names clash.

use crate::{accept, assert_marked_error, edited, only, reject};

#[test]
fn any_text_is_a_name() {
    for name in ["1Up", "Self", "type", "None", "rig|run 01", "換彈匣", " ", "+"] {
        let text = format!(
            "{{ parameters = {{ ['{name}'] = 'bool' }}, messages = {{ '{name}' }}, states = {{
                ['{name}'] = {{ transitions = {{ {{
                    on = '{name}', action = '{name}', conditions = {{ {{ '{name}' }}, \"isIn('{name}')\" }},
                }} }} }},
            }} }}"
        );
        let model = accept(text).model;
        let found = [&model.states[1].name, &model.parameters[0].name, &model.actions[0]];
        assert_eq!(found.map(|each| &**each), [name; 3]);
    }
}

#[test]
fn empty_names_dots_and_control_characters_are_refused() {
    for name in ["", "a.b", r"a\tb", r"a\u{85}"] {
        let text = edited("Flee = {}", &format!("Flee = {{}}, [^'{name}'] = {{}}"));
        assert_marked_error(reject, &text, "bad-name", "name");
    }
}

#[test]
fn names_that_are_one_rust_identifier_clash_and_both_are_shown() {
    for (old, new) in [
        ("Flee = {}", "Flee = {}, flee = {}"),
        ("canSee =", "can_see = 'int', canSee ="),
        ("\"halt\", hit", "'Halt', \"halt\", hit"),
        ("damage =", "Damage = 'int', damage ="),
        ("return", "local health = 1 return"),
    ] {
        let report = reject(edited(old, new));
        assert_eq!((only(&report).code.name(), only(&report).labels.len()), ("name-clash", 2));
    }
}

#[test]
fn names_that_unicode_counts_as_the_same_text_clash() {
    // An Ångström sign, a combining accent, Hangul by letters, and a compatibility ideograph.
    for (first, second) in [
        (r"\u{C5}", r"\u{212B}"),
        (r"caf\u{E9}", r"cafe\u{301}"),
        (r"\u{AC00}", r"\u{1100}\u{1161}"),
        (r"\u{8C48}", r"\u{F900}"),
    ] {
        let states = format!("Flee = {{}}, ['{first}'] = {{}}, [^'{second}'] = {{}}");
        assert_marked_error(reject, &edited("Flee = {}", &states), "name-clash", "Unicode");
    }
}

#[test]
fn names_that_become_the_same_text_clash() {
    let states = r"Flee = {}, ['\u{AC00}'] = {}, [^'\u{1100} \u{1161}'] = {}";
    assert_marked_error(reject, &edited("Flee = {}", states), "name-clash", "in Rust");
}

#[test]
fn state_names_are_unique_across_levels() {
    let text = edited("Flee = {}", "Flee = { states = { ^Chase = {} } }");
    assert_marked_error(reject, &text, "duplicate", "`Chase` is given twice");
}
