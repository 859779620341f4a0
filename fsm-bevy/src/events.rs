//! The callbacks of a machine, as events for observers.

use std::fmt;

use bevy_ecs::prelude::*;
use fsm_core::__private::outline_of;
use fsm_core::Fault;

use crate::FsmMachine;

/// What every event holds besides its own fields.
#[derive(Clone)]
pub(crate) struct Rules<M: FsmMachine>(pub(crate) M::Rules);

impl<M: FsmMachine> Rules<M> {
    pub(crate) fn state_name(&self, state: M::State) -> &str {
        outline_of::<M>(&self.0).state(state).map_or("", |state| state.name())
    }

    pub(crate) fn is_leaf(&self, state: M::State) -> bool {
        outline_of::<M>(&self.0).state(state).is_some_and(fsm_core::outline::StateInfo::is_leaf)
    }
}

macro_rules! event {
    ($(#[$doc:meta])+ $name:ident { $($(#[$field_doc:meta])+ $field:ident: $type:ty,)+ } => |$this:ident| $shown:expr) => {
        $(#[$doc])+
        #[derive(EntityEvent, Clone)]
        pub struct $name<M: FsmMachine> {
            /// The entity whose machine it is.
            pub entity: Entity,
            $($(#[$field_doc])+ pub $field: $type,)+
            pub(crate) rules: Rules<M>,
        }

        impl<M: FsmMachine> fmt::Debug for $name<M> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $this = self;
                write!(f, "{}({}, {})", stringify!($name), self.entity, $shown)
            }
        }
    };
}

macro_rules! state_events {
    ($($(#[$doc:meta])+ $name:ident)+) => {$(
        event! {
            $(#[$doc])+
            $name {
                /// The state.
                state: M::State,
                /// What its frame carried at the time.
                value: M::Value,
                /// The message that caused this, if one did.
                message: Option<M::Message>,
            } => |event| event.name()
        }

        impl<M: FsmMachine> $name<M> {
            /// The state's name in the file.
            pub fn name(&self) -> &str {
                self.rules.state_name(self.state)
            }
        }
    )+};
}

state_events! {
    /// A state has become active, and has its markers. Parents come before their children.
    StateEntered
    /// A state has stopped being active. Its markers go after this. Children come before their parents.
    ///
    /// After Bevy's own `despawn` the entity is gone already: see
    /// [`FsmCommands::despawn`](crate::FsmCommands::despawn).
    StateExited
    /// Another frame has been pushed over a state. Its markers go after this.
    StatePaused
    /// The frame over a state has been popped, and the state has its markers again.
    StateResumed
}

event! {
    /// A transition with an `action` has been taken. This comes between its exits and its enters.
    ActionTaken {
        /// The action.
        action: M::Action,
        /// What the active frame carried at the time.
        value: M::Value,
        /// The message that caused this, if one did.
        message: Option<M::Message>,
    } => |event| event.name()
}

impl<M: FsmMachine> ActionTaken<M> {
    /// The action's name in the file.
    pub fn name(&self) -> &str {
        outline_of::<M>(&self.rules.0).action(self.action).map_or("", |action| action.name())
    }
}

event! {
    /// A message has reached the machine. It comes once, before the transitions for it, and for a
    /// deferred message when that is let through.
    MessageReceived {
        /// The first active leaf at the time.
        state: M::State,
        /// Every active state at the time, innermost first.
        states: Box<[M::State]>,
        /// The message.
        message: M::Message,
    } => |event| format_args!("{:?} in {}", event.message, event.name())
}

impl<M: FsmMachine> MessageReceived<M> {
    /// The leaf's name in the file.
    pub fn name(&self) -> &str {
        self.rules.state_name(self.state)
    }

    /// Whether `state` was active when the message came.
    pub fn is_in(&self, state: M::State) -> bool {
        self.states.contains(&state)
    }
}

event! {
    /// The machine has become done: its `final` top-level state is active, and any `duration` of
    /// that has passed. This comes after the other events of the update or command.
    FsmDone {
        /// That state.
        state: M::State,
    } => |event| event.name()
}

impl<M: FsmMachine> FsmDone<M> {
    /// The state's name in the file.
    pub fn name(&self) -> &str {
        self.rules.state_name(self.state)
    }
}

event! {
    /// Something went wrong, such as a push onto a full stack. It is written to the log as well.
    Faulted {
        /// What it was.
        fault: Fault,
    } => |event| format_args!("{} in {}", event.fault.name(), outline_of::<M>(&event.rules.0))
}
