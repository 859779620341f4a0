//! Random things to do to an agent, from the game's side or from a callback.

use fastrand::Rng;
use fsm_core::outline::{AnyParameter, ParameterInfo, StateInfo, Type, Value};
use fsm_core::prelude::*;
use fsm_core::{Parameter, Trigger};

const ODD_FLOATS: [f32; 7] =
    [f32::NAN, -f32::NAN, -0.0, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e-45];
/// The constants of random machines, and some lengths of time.
const USUAL_NUMBERS: [f32; 7] = [-1.0, 0.0, 0.05, 0.25, 1.1, 2.0, 2.5];

pub enum Deed<M: StateMachine> {
    SetFloat(Parameter<M::Marker, f32>, f32),
    SetInt(Parameter<M::Marker, i32>, i32),
    SetBool(Parameter<M::Marker, bool>, bool),
    Trigger(Trigger<M::Marker>),
    ResetTrigger(Trigger<M::Marker>),
    Send(M::Message),
    SetTimer(Parameter<M::Marker, f32>, f32),
    SetEnum(Parameter<M::Marker, fsm_core::EnumValue>, fsm_core::EnumValue),
    SetId(Parameter<M::Marker, u64>, u64),
    GoTo(M::State, u32),
    Push(M::State, u32),
    Pop,
    Clear,
}

/// Does a deed to a machine, which takes a behavior, or to a context, which does not.
macro_rules! perform {
    ($deed:expr, $agent:expr $(, $behavior:expr)?) => {{
        use $crate::deed::Deed;
        match $deed {
            Deed::SetId(parameter, value) => $agent.set(*parameter, *value),
            Deed::SetEnum(parameter, value) => $agent.set(*parameter, *value),
            Deed::SetFloat(parameter, value) | Deed::SetTimer(parameter, value) => $agent.set(*parameter, *value),
            Deed::SetInt(parameter, value) => $agent.set(*parameter, *value),
            Deed::SetBool(parameter, value) => $agent.set(*parameter, *value),
            Deed::Trigger(trigger) => $agent.trigger(*trigger),
            Deed::ResetTrigger(trigger) => $agent.reset_trigger(*trigger),
            Deed::Send(message) => _ = $agent.send(message.clone() $(, $behavior)?),
            Deed::GoTo(state, value) => $agent.go_to_with(*state, *value $(, $behavior)?),
            Deed::Push(state, value) => _ = $agent.push(*state, *value $(, $behavior)?),
            Deed::Pop => $agent.pop($($behavior)?),
            Deed::Clear => $agent.clear($($behavior)?),
        }
    }};
}
pub(crate) use perform;

/// What deeds are made from.
pub struct Vocabulary<M: StateMachine> {
    pub states: Vec<M::State>,
    pub parameters: Vec<AnyParameter<M::Marker>>,
    pub numbers: Vec<f32>,
    messages: Vec<M::Message>,
}

impl<M: StateMachine> Vocabulary<M> {
    pub fn of(machine: &M) -> Self {
        let outline = machine.outline();
        let mut words = Self {
            states: outline.states().map(StateInfo::handle).collect(),
            parameters: outline.parameters().map(ParameterInfo::handle).collect(),
            numbers: USUAL_NUMBERS.into(),
            messages: Vec::new(),
        };
        let dice = &mut Rng::with_seed(0);
        for message in outline.messages().flat_map(|message| [message; 8]) {
            let values = message.fields().map(|(_, kind)| match kind {
                Type::Float => Value::Float(words.float(dice)),
                Type::Int => Value::Int(words.float(dice) as i32),
                _ => kind.decode(dice.bool().into()),
            });
            let values: Vec<_> = values.collect();
            words.messages.push(message.build(&values).unwrap());
        }
        words
    }

    /// As ints, the infinities become `i32::MIN` and `i32::MAX`.
    fn float(&self, dice: &mut Rng) -> f32 {
        let numbers = if dice.u8(..6) == 0 { &ODD_FLOATS[..] } else { &self.numbers };
        *dice.choice(numbers).unwrap()
    }

    /// A deed that calls no callback.
    pub fn input(&self, dice: &mut Rng) -> Deed<M> {
        match *dice.choice(&self.parameters).unwrap() {
            AnyParameter::Float(handle) => Deed::SetFloat(handle, self.float(dice)),
            AnyParameter::Int(handle) => Deed::SetInt(handle, self.float(dice) as i32),
            AnyParameter::Bool(handle) => Deed::SetBool(handle, dice.bool()),
            AnyParameter::Trigger(handle) if dice.u8(..5) == 0 => Deed::ResetTrigger(handle),
            AnyParameter::Trigger(handle) => Deed::Trigger(handle),
            AnyParameter::Timer(handle) => Deed::SetTimer(handle, self.float(dice)),
            AnyParameter::Enum(handle) => {
                Deed::SetEnum(handle, fsm_core::Scalar::decode(dice.u64(..3)))
            }
            AnyParameter::Id(handle) => Deed::SetId(handle, dice.u64(..3)),
            other => panic!("no deed sets {other:?}"),
        }
    }

    pub fn request(&self, dice: &mut Rng) -> Deed<M> {
        let (state, value) = (*dice.choice(&self.states).unwrap(), dice.u32(..100));
        match (dice.u8(..10), dice.choice(&self.messages)) {
            (0..4, Some(message)) => Deed::Send(message.clone()),
            (4 | 5, _) => Deed::Push(state, value),
            (6, _) => Deed::Pop,
            (7, _) => Deed::Clear,
            _ => Deed::GoTo(state, value),
        }
    }
}
