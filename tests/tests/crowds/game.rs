//! A behavior that notes all that each agent's callbacks see, and acts by the agent's own dice.

use fastrand::Rng;
use fsm_core::Change;
use fsm_core::outline::AnyParameter;
use fsm_core::prelude::*;

use crate::deed::{Vocabulary, perform};

/// What an agent's callbacks do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Temper {
    /// They set parameters and triggers.
    Calm,
    /// They also make requests.
    Restless,
    /// Every one makes a request, until the machine gives up.
    Runaway,
}

/// One callback, and what its context showed.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub callback: &'static str,
    subject: String,
    time_in_state: f32,
    depth: usize,
    value: u32,
    /// The bits of each parameter.
    parameters: Vec<u32>,
}

/// The game's data for one agent.
#[derive(Clone)]
pub struct Mind {
    pub dice: Rng,
    pub temper: Temper,
    pub events: Vec<Event>,
}

pub struct Game<'a, M: StateMachine> {
    words: &'a Vocabulary<M>,
    /// The index of the agent that `minds` starts with.
    first: usize,
    minds: &'a mut [Mind],
    /// The agent of each callback.
    pub order: Vec<usize>,
}

impl<'a, M: StateMachine<Value = u32>> Game<'a, M> {
    pub fn new(words: &'a Vocabulary<M>, first: usize, minds: &'a mut [Mind]) -> Self {
        Self { words, first, minds, order: Vec::new() }
    }

    fn note(&mut self, callback: &'static str, subject: String, cx: &Context<'_, M::Base>) {
        let bits = self.words.parameters.iter().map(|&parameter| match parameter {
            AnyParameter::Float(handle) | AnyParameter::Timer(handle) => cx.get(handle).to_bits(),
            AnyParameter::Int(handle) => cx.get(handle).cast_unsigned(),
            AnyParameter::Bool(handle) => cx.get(handle).into(),
            AnyParameter::Trigger(handle) => cx.is_triggered(handle).into(),
            AnyParameter::Enum(handle) => fsm_core::Scalar::encode(cx.get(handle)) as u32,
            AnyParameter::Id(handle) => cx.get(handle) as u32,
            other => panic!("cannot read {other:?}"),
        });
        self.order.push(cx.agent());
        self.minds[cx.agent() - self.first].events.push(Event {
            callback,
            subject,
            time_in_state: cx.time_in_state(),
            depth: cx.depth(),
            value: *cx.value(),
            parameters: bits.collect(),
        });
    }

    fn act(&mut self, callback: &'static str, subject: String, cx: &mut Context<'_, M::Base>) {
        self.note(callback, subject, cx);
        let Mind { dice, temper, .. } = &mut self.minds[cx.agent() - self.first];
        match (*temper, dice.u8(..32)) {
            (Temper::Runaway, _) => cx.go_to(self.words.states[0]),
            (Temper::Restless, 0) => perform!(&self.words.request(dice), cx),
            (_, 1..6) => perform!(&self.words.input(dice), cx),
            (_, 6) => *cx.value_mut() += 1,
            _ => {}
        }
    }
}

macro_rules! act_on {
    ($($callback:ident),+) => {$(
        fn $callback(&mut self, state: M::State, cx: &mut Context<'_, M::Base>) {
            self.act(stringify!($callback), format!("{state:?}"), cx);
        }
    )+};
}

impl<M: StateMachine<Value = u32>> Behavior<M::Base> for Game<'_, M> {
    act_on!(enter, exit, pause, resume);

    fn update(&mut self, state: M::State, cx: &mut Context<'_, M::Base>, dt: f32) {
        self.act("update", format!("{state:?} {:x}", dt.to_bits()), cx);
    }

    fn message(&mut self, state: M::State, message: &M::Message, cx: &mut Context<'_, M::Base>) {
        self.act("message", format!("{state:?} {message:?}"), cx);
    }

    fn action(&mut self, action: M::Action, cx: &mut Context<'_, M::Base>) {
        self.act("action", format!("{action:?}"), cx);
    }

    fn changed(&mut self, change: Change<'_, M::Base>, cx: &Context<'_, M::Base>) {
        let transition = change.transition().map(fsm_core::outline::TransitionInfo::index);
        self.note("changed", format!("{:?} {:?} {transition:?}", change.from(), change.to()), cx);
    }

    fn fault(&mut self, fault: Fault, cx: &Context<'_, M::Base>) {
        self.note(fault.name(), String::new(), cx);
    }
}
