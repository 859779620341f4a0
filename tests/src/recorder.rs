//! A behavior that notes every callback.

use std::mem;

use fsm_core::outline::{ActionInfo, StateInfo};
use fsm_core::{Behavior, Context, Fault, StateMachine};

/// Notes each callback of any machine: `enter Patrol`, `action shrug`, `fault stack-full`.
#[derive(Clone, Debug, Default)]
pub struct Recorder(Vec<String>);

impl Recorder {
    /// The callbacks since this was last called.
    pub fn take(&mut self) -> Vec<String> {
        mem::take(&mut self.0)
    }

    fn note<M: StateMachine>(&mut self, callback: &str, state: M::State, cx: &Context<'_, M>) {
        let name = cx.outline().state(state).map_or("?", StateInfo::name);
        self.0.push(format!("{callback} {name}"));
    }
}

macro_rules! note {
    ($($callback:ident),+) => {$(
        fn $callback(&mut self, state: M::State, cx: &mut Context<'_, M>) {
            self.note(stringify!($callback), state, cx);
        }
    )+};
}

impl<M: StateMachine> Behavior<M> for Recorder {
    note!(enter, exit, pause, resume);

    fn update(&mut self, state: M::State, cx: &mut Context<'_, M>, _: f32) {
        self.note("update", state, cx);
    }

    fn message(&mut self, state: M::State, _: &M::Message, cx: &mut Context<'_, M>) {
        self.note("message", state, cx);
    }

    fn action(&mut self, action: M::Action, cx: &mut Context<'_, M>) {
        let name = cx.outline().action(action).map_or("?", ActionInfo::name);
        self.0.push(format!("action {name}"));
    }

    fn fault(&mut self, fault: Fault, _: &Context<'_, M>) {
        self.0.push(format!("fault {}", fault.name()));
    }
}
