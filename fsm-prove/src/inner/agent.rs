//! A real agent, driven by the model's numbers.

use fsm_core::__private::{mute, read_input};
use fsm_core::outline::{AnyParameter, VariantInfo};
use fsm_core::{Behavior, Context, Fault, LoadedMachine, StateMachine};
use fsm_model::{Dice, Expression, Input, Value};

use super::run::Command;
use crate::interval::Interval;
use crate::program::Program;

#[derive(Clone)]
pub(crate) struct Agent {
    pub(crate) machine: LoadedMachine,
}

/// A game that asks for nothing. A fault such as a full stack is just part of a run.
struct Bystander;

impl Behavior<LoadedMachine> for Bystander {
    fn fault(&mut self, _: Fault, _: &Context<'_, LoadedMachine>) {}
}

impl Agent {
    /// `variant` is 0 for none.
    pub(crate) fn new(program: &Program<'_>, variant: usize, seed: u64) -> Self {
        let variant =
            variant.checked_sub(1).and_then(|it| program.definition.outline().variants().nth(it));
        let mut machine =
            program.definition.spawn().seeded(seed).with_variant(variant.map(VariantInfo::handle));
        mute(&mut machine);
        Self { machine }
    }

    pub(super) fn obey(&mut self, program: &Program<'_>, command: &Command) {
        match *command {
            Command::Update(seconds) => self.machine.update(seconds, &mut Bystander),
            Command::Send(message, ref fields) => {
                let message = program.definition.messages().nth(message.into());
                if let Some(message) = message.and_then(|it| it.build(fields)) {
                    self.machine.send(message, &mut Bystander);
                }
            }
            Command::Start => self.machine.start(&mut Bystander),
            Command::Set(parameter, value) => self.set(program, parameter, value),
        }
    }

    pub(super) fn after(&self, program: &Program<'_>, commands: &[Command]) -> Self {
        let mut agent = self.clone();
        for command in commands {
            agent.obey(program, command);
        }
        agent
    }

    fn set(&mut self, program: &Program<'_>, index: usize, value: Value) {
        let (machine, Some(parameter)) =
            (&mut self.machine, program.definition.parameters().nth(index))
        else {
            return;
        };
        match (parameter.handle(), value) {
            (AnyParameter::Float(it) | AnyParameter::Timer(it), Value::Float(value)) => {
                machine.set(it, value);
            }
            (AnyParameter::Int(it), Value::Int(value)) => machine.set(it, value),
            (AnyParameter::Bool(it), Value::Bool(value)) => machine.set(it, value),
            (AnyParameter::Id(it), Value::Id(value)) => machine.set(it, value),
            (AnyParameter::Trigger(it), Value::Bool(true)) => machine.trigger(it),
            (AnyParameter::Trigger(it), _) => machine.reset_trigger(it),
            (AnyParameter::Enum(it), Value::Enum(place)) => {
                if let Some((_, value)) = parameter.values().nth(place as usize) {
                    machine.set(it, value);
                }
            }
            _ => unreachable!("only inputs are set, to values of their types"),
        }
    }

    pub(super) fn parameter(&self, index: usize) -> Interval {
        Interval::of(read_input(&self.machine, Input::Parameter(index as u16)))
    }

    pub(super) fn holds(&self, claim: &Expression) -> bool {
        claim.value(&|input| read_input(&self.machine, input), &mut Dice::default())
            == Value::Bool(true)
    }
}
