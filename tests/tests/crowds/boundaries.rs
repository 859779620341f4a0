//! Every operator gives Rust's own answer at the edges of each type, alone and in a crowd.

use std::fmt::Debug;

use fsm_core::prelude::*;
use fsm_core::{Crowd, Scalar};
use fsm_tests::load;

const GATE: &str = "minimumTimeInState = 0.1";
const INTS: [i32; 9] = [i32::MIN, i32::MIN + 1, -2, -1, 0, 1, 2, i32::MAX - 1, i32::MAX];

fn finite_floats() -> Vec<f32> {
    let sizes = [0.0, 1e-45, f32::MIN_POSITIVE, 1.1, f32::MAX];
    sizes.into_iter().flat_map(|size| [size, -size]).collect()
}

fn all_floats() -> Vec<f32> {
    let near = finite_floats().into_iter().flat_map(|x| [x.next_down(), x, x.next_up()]);
    near.chain([f32::NAN, -f32::NAN]).collect()
}

/// Checks `a OPERATOR right` and its negation, where `right` has the value `b` of each pair.
fn check<T: Scalar + PartialOrd + Debug>(kind: &str, right: &str, pairs: &[(T, T)]) {
    fsm_tests::mute();
    let operators = ["<", "<=", ">", ">=", "==", "~="].into_iter().zip([
        T::lt as fn(&T, &T) -> bool,
        T::le,
        T::gt,
        T::ge,
        T::eq,
        T::ne,
    ]);
    let operators = operators.skip(if kind == "bool" { 4 } else { 0 });
    for ((operator, rust), not) in operators.flat_map(|each| [(each, ""), (each, "not")]) {
        let condition = format!("{not} (a {operator} {right})");
        let definition = load(&format!(
            "return {{ parameters = {{ a = '{kind}', b = '{kind}' }}, states = {{
                No = {{ transitions = {{ {{ to = 'Yes', conditions = '{condition}', {GATE} }} }} }},
                Yes = {{}},
            }} }}"
        ));
        let [a, b] = ["a", "b"].map(|name| definition.parameter::<T>(name).unwrap());
        let yes = definition.state("Yes").unwrap();

        // An agent's first update in a crowd takes the ordinary path, so it must not fire.
        let mut crowd: Crowd<_> = pairs.iter().map(|_| definition.spawn()).collect();
        crowd.update(0.0, &mut ());

        for (index, &pair) in pairs.iter().enumerate() {
            (crowd.column_mut(a)[index], crowd.column_mut(b)[index]) = pair;
        }
        let singles: Vec<_> = crowd.machines().collect();
        crowd.update(0.1, &mut ());
        for (index, (mut single, pair)) in singles.into_iter().zip(pairs).enumerate() {
            single.update(0.1, &mut ());
            let expected = rust(&pair.0, &pair.1) == not.is_empty();
            assert_eq!(single.state() == yes, expected, "alone: {condition} for {pair:?}");
            assert_eq!(crowd.state(index) == yes, expected, "crowd: {condition} for {pair:?}");
        }
    }
}

fn check_type<T: Scalar + PartialOrd + Debug>(kind: &str, constants: &[T], values: &[T]) {
    let against = |right: T| values.iter().map(move |&left| (left, right));
    for &constant in constants {
        check(kind, &format!("{constant:?}"), &against(constant).collect::<Vec<_>>());
    }
    check(kind, "b", &values.iter().copied().flat_map(against).collect::<Vec<_>>());
}

#[test]
fn floats() {
    check_type("float", &finite_floats(), &all_floats());
}

#[test]
fn ints() {
    check_type("int", &INTS, &INTS);
}

#[test]
fn bools() {
    check_type("bool", &[false, true], &[false, true]);
}
