//! Generated code and crowds do arithmetic exactly as the evaluator does, on the hardest values
//! and in mixed variants.

use fsm_core::outline::{AnyParameter, ParameterInfo, VariantInfo};
use fsm_core::prelude::*;
use fsm_core::{Crowd, Definition, Standalone};

fsm_core::include_fsm!(
    #[allow(deprecated, reason = "it is not meant to make sense")]
    mod sums = "machines/sums.fsm"
);

const FLOATS: [f32; 12] =
    [0.0, -0.0, 1.0, -1.5, 0.1, 2.0, 7.25, -1e10, f32::MAX, 1e-45, f32::INFINITY, f32::NAN];
const INTS: [i32; 9] = [0, 1, -1, 2, -7, 5, 16_777_217, i32::MAX, i32::MIN];
/// A whole block, and a part of one.
const AGENTS: usize = 600;

fn write_inputs<M: StateMachine>(agent: &mut M, seed: usize) {
    let mut rng = fastrand::Rng::with_seed(seed as u64);
    let inputs: Vec<_> = agent.outline().parameters().take(5).map(ParameterInfo::handle).collect();
    for input in inputs {
        match input {
            AnyParameter::Float(handle) => agent.set(handle, rng.choice(FLOATS).unwrap()),
            AnyParameter::Int(handle) => agent.set(handle, rng.choice(INTS).unwrap()),
            AnyParameter::Id(handle) => agent.set(handle, u64::MAX - rng.u64(..2)),
            other => panic!("{other:?} is no input"),
        }
    }
    let variant = agent.outline().variants().nth(rng.usize(..8)).map(VariantInfo::handle);
    agent.set_variant(variant);
    let hit = agent.outline().messages().next().unwrap();
    let damage = fsm_core::outline::Value::Float(rng.choice(FLOATS).unwrap());
    agent.send(hit.build(&[damage]).unwrap(), &mut ());
}

/// Each agent after each update. As text, all NaNs are alike.
fn history<M: Standalone<Value = ()> + Clone + std::fmt::Debug>(
    fresh: &M,
    is_crowd: bool,
) -> Vec<String> {
    fsm_tests::mute();
    let (mut agents, mut lines) = (vec![fresh.clone(); AGENTS], Vec::new());
    for tick in 0..8 {
        for (index, agent) in agents.iter_mut().enumerate() {
            write_inputs(agent, tick * AGENTS + index);
        }
        if is_crowd {
            let mut crowd: Crowd<_> = agents.into_iter().collect();
            crowd.update(0.3, &mut ());
            agents = crowd.machines().collect();
        } else {
            for agent in &mut agents {
                agent.update(0.3, &mut ());
            }
        }
        lines.extend(agents.iter().map(|agent| format!("{agent:?}")));
    }
    lines
}

#[test]
fn every_path_agrees_with_the_evaluator() {
    let definition = Definition::load("machines/sums.fsm").unwrap();
    let expected = history(&fsm_core::__private::without_plan(&definition).spawn(), false);
    for state in ["Even", "Odd", "mood: High", "mood: Low", "variant: G"] {
        assert!(expected.iter().any(|line| line.contains(state)), "{state}");
    }
    for is_crowd in [false, true] {
        for found in
            [history(&sums::Machine::new(), is_crowd), history(&definition.spawn(), is_crowd)]
        {
            fsm_tests::assert_same_lines(&found.join("\n"), &expected.join("\n"));
        }
    }
}
