//! `fsm-prove` gives the verdicts that are known, and none that a run contradicts.

mod known;
mod player;
mod random;

use std::fmt::Write;
use std::ops::ControlFlow;

use fsm_cli::runner::{Runner, Style};
use fsm_core::Definition;
use fsm_lang::promise::Promise;
use fsm_prove::{Finding, Verdict};

/// A machine with promises, each named by its place.
struct Promised {
    definition: Definition,
    promises: Vec<Promise>,
}

impl Promised {
    /// Each pledge is what goes in a promise's braces. What the file assigns is made `internal`.
    fn new(text: &str, pledges: &[impl AsRef<str>]) -> Self {
        let mut promises = String::from("return { promises = {");
        for (index, pledge) in pledges.iter().enumerate() {
            writeln!(promises, "p{index} = {{ {} }},", pledge.as_ref()).unwrap();
        }
        let text = text.replacen("return {", &(promises + "},"), 1);
        let accepted = fsm_lang::compile("test.fsm", text.as_bytes());
        let machine = Self::of(accepted.unwrap_or_else(|it| panic!("{}", it.errors)));
        assert_eq!(machine.promises.len(), pledges.len());
        machine
    }

    fn of(mut accepted: fsm_lang::Accepted) -> Self {
        let mut parameters = accepted.model.parameters.to_vec();
        for assignment in accepted.model.assignments() {
            parameters[usize::from(assignment.parameter)].is_internal = true;
        }
        accepted.model.parameters = parameters.into();
        Self { promises: std::mem::take(&mut accepted.promises), definition: accepted.into() }
    }

    /// A budget of steps gives the same findings on every computer. Each script is run too.
    fn prove(&self, steps: u64) -> Vec<Finding> {
        let findings = fsm_prove::prove(&self.definition, &self.promises, &mut |progress| {
            if progress.steps < steps { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        for finding in &findings {
            if let Some(script) = &finding.script {
                fsm_tests::run(self.definition.spawn(), script, Style::Counts);
            }
            if let Some(test) = &finding.test_script {
                let mut runner = Runner::new(self.definition.spawn(), Style::Counts);
                let outcome = runner.run(&fsm_tests::script(test), &mut std::io::sink());
                assert_eq!(outcome.is_ok(), finding.verdict == Verdict::Holds, "{test}");
            }
        }
        findings
    }
}
