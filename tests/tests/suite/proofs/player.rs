//! Plays at random, with only what a promise lets a game do.

use std::time::Duration;

use fastrand::Rng;
use fsm_core::outline::{AnyParameter, Type, Value};
use fsm_core::{Definition, LoadedMachine, StateMachine};
use fsm_lang::promise::Checkpoints;
use fsm_model::{Dice, Expression};
use fsm_prove::Call;

const FLOATS: [f32; 12] =
    [-f32::MAX, -2.0, -1.0, 0.0, 0.1, 0.25, 1.0, 1.1, 2.5, 7.0, 60.0, f32::MAX];
const INTS: [i32; 8] = [i32::MIN, -2, -1, 0, 1, 2, 3, i32::MAX];
const IDS: [u64; 3] = [0, 7, u64::MAX];
const MILLISECONDS: [u64; 7] = [0, 0, 16, 50, 100, 500, 3000];

pub(super) struct Player(pub(super) Rng);

impl Player {
    pub(super) fn spawn(&mut self, definition: &Definition) -> LoadedMachine {
        fsm_tests::mute();
        let variants: Vec<_> =
            definition.outline().variants().map(|it| Some(it.handle())).chain([None]).collect();
        definition.spawn().with_variant(self.pick(&variants)).seeded(self.0.u64(..))
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.0.u32(..all.len() as u32) as usize]
    }

    /// Sets some inputs, and then starts the machine, sends a message or updates.
    pub(super) fn turn(&mut self, machine: &mut LoadedMachine) -> Call {
        let definition = machine.definition().clone();
        for parameter in definition.parameters() {
            let (low, high) =
                parameter.range().map_or((f32::MIN, f32::MAX), |it| (it.0.float(), it.1.float()));
            match parameter.handle() {
                _ if self.0.u8(..3) > 0 => {}
                AnyParameter::Float(it) | AnyParameter::Timer(it) => {
                    machine.set(it, self.pick(&FLOATS).clamp(low, high));
                }
                AnyParameter::Int(it) => {
                    machine.set(it, self.pick(&INTS).clamp(low as i32, high as i32));
                }
                AnyParameter::Bool(it) => machine.set(it, self.0.bool()),
                AnyParameter::Id(it) => machine.set(it, self.pick(&IDS)),
                AnyParameter::Trigger(it) => machine.trigger(it),
                AnyParameter::Enum(it) => {
                    machine.set(it, self.pick(&parameter.values().collect::<Vec<_>>()).1);
                }
                _ => {}
            }
        }
        if !machine.is_started() && self.0.bool() {
            machine.start(&mut ());
            return Call::Start;
        }
        let messages: Vec<_> = definition.messages().zip(0..).collect();
        if messages.is_empty() || self.0.bool() {
            let is_longest = self.0.u8(..12) == 0;
            let dt = if is_longest {
                Duration::MAX
            } else {
                Duration::from_millis(self.pick(&MILLISECONDS))
            };
            machine.update(dt, &mut ());
            return Call::Update(dt);
        }
        let (message, index) = self.pick(&messages);
        let fields = message.fields().map(|(_, value_type)| match value_type {
            Type::Float => Value::Float(self.pick(&FLOATS)),
            Type::Int => Value::Int(self.pick(&INTS)),
            Type::Id => Value::Id(self.pick(&IDS)),
            _ => Value::Bool(self.0.bool()),
        });
        machine.send(message.build(&fields.collect::<Vec<_>>()).unwrap(), &mut ());
        Call::Send(index)
    }

    /// Whether one of so many turns ends at a checkpoint and makes `claim` true.
    pub(super) fn meets(
        &mut self,
        machine: &mut LoadedMachine,
        (claim, checkpoints): (&Expression, Checkpoints),
        turns: usize,
    ) -> bool {
        (0..turns).any(|_| is_checkpoint(self.turn(machine), checkpoints) && holds(machine, claim))
    }
}

pub(super) fn is_checkpoint(call: Call, checkpoints: Checkpoints) -> bool {
    checkpoints == Checkpoints::AllCalls || matches!(call, Call::Update(_))
}

pub(super) fn holds(machine: &LoadedMachine, claim: &Expression) -> bool {
    let read = |input| fsm_core::__private::read_input(machine, input);
    claim.value(&read, &mut Dice::default()) == Value::Bool(true)
}
