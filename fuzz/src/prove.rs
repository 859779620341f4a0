//! Gives the prover a short turn on any machine that loads.

use std::ops::ControlFlow;

use fsm_core::Definition;
use fsm_lang::promise::{Assertion, Checkpoints, Pledge, Promise};
use fsm_lang::script::Script;
use fsm_model::{Expression, Input};

const STEPS: u64 = 1_000;

/// Nothing panics, and each script can be read. Few inputs have promises, so each gets two more.
pub fn check(file: &[u8]) {
    let Ok(mut accepted) = fsm_lang::compile("any.fsm", file) else { return };
    let last = accepted.model.state_ids().next_back().expect("a machine has a state");
    let goal = Assertion { tree: Expression::Read(Input::IsIn(last)), text: "true".into() };
    let added = [Pledge::Reaches(goal.clone()), Pledge::ReturnsTo { goal, unless: None }];
    let mut promises = std::mem::take(&mut accepted.promises);
    promises.extend(added.map(|pledge| Promise {
        name: "".into(),
        span: Default::default(),
        pledge,
        checkpoints: Checkpoints::AllCalls,
    }));
    let findings = fsm_prove::prove(&Definition::from(accepted), &promises, &mut |progress| {
        if progress.steps < STEPS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    for script in findings.into_iter().flat_map(|it| [it.script, it.test_script]).flatten() {
        assert!(Script::parse("found.script", script.as_bytes()).is_ok(), "{script}");
    }
}
