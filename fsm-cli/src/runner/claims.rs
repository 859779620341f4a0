//! `assert`, `until` and `while`.

use std::io::Write;

use fsm_core::__private::read_input;
use fsm_core::StateMachine;
use fsm_core::outline::{ActionInfo, StateInfo};
use fsm_lang::script::{Claim, Script, Step};
use fsm_lang::{Code, Diagnostic, Report};
use fsm_model::{Dice, Expression, Input, Value};

use super::deed::Subject;
use super::{Failure, Runner};

impl<M: StateMachine> Runner<M> {
    pub(super) fn assert(
        &mut self,
        claim: &Claim,
        script: &Script,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let expression = claim.resolve(self.machine.outline().__model(), &script.source)?;
        self.start();
        self.game.flush(out)?;
        if self.holds(&expression) {
            return Ok(());
        }
        Err(self.refute(&expression, claim, script, "this does not hold").into())
    }

    /// Updates while the claim has the outcome `goes_on`. A `while` must use every update, and an
    /// `until` must end in time.
    pub(super) fn watch(
        &mut self,
        (step, count): (Step, u64),
        (claim, goes_on): (&Claim, bool),
        script: &Script,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let expression = claim.resolve(self.machine.outline().__model(), &script.source)?;
        let mut problem = (!goes_on).then(|| format!("this is still false after update {count}"));
        for done in 1..=count {
            self.update(step, out)?;
            if self.holds(&expression) != goes_on {
                problem = goes_on.then(|| format!("this is false after update {done} of {count}"));
                break;
            }
        }
        problem
            .map_or(Ok(()), |problem| Err(self.refute(&expression, claim, script, &problem).into()))
    }

    fn holds(&self, expression: &Expression) -> bool {
        expression.value(&|input| self.read(input), &mut Dice::default()) == Value::Bool(true)
    }

    fn read(&self, input: Input) -> Value {
        let outline = self.machine.outline();
        let subject = match input {
            Input::Entered(state) => {
                outline.states().nth(state.position()).map(StateInfo::handle).map(Subject::State)
            }
            Input::Reported(action) => {
                outline.actions().nth(action.into()).map(ActionInfo::handle).map(Subject::Action)
            }
            _ => return read_input(&self.machine, input),
        };
        Value::Int(subject.and_then(|subject| self.game.counts.get(&subject).copied()).unwrap_or(0))
    }

    fn refute(
        &self,
        expression: &Expression,
        claim: &Claim,
        script: &Script,
        problem: &str,
    ) -> Report {
        let (model, mut values) = (self.machine.outline().__model(), Vec::new());
        expression.for_each_input(&mut |input| {
            let value = format!(
                "{} is {}",
                model.spell_input(input),
                model.spell_value(input, self.read(input))
            );
            if !values.contains(&value) {
                values.push(value);
            }
        });
        let message = if values.is_empty() {
            problem.into()
        } else {
            format!("{problem}: {}", values.join(", "))
        };
        let help = "`fsm run --trace` shows each step that led here, and `why` what holds a transition back";
        let error = Diagnostic::new(Code::FailedExpect, claim.span(&script.source), message, help);
        Report::of(script.source.clone(), error)
    }
}
