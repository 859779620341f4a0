//! The steps that a call on a machine comes to in the world. Each runs observers once, so that
//! whatever they request falls between two steps.

use bevy_ecs::prelude::*;

use crate::markers::{Flip, Switch};
use crate::scoped::{Leap, despawn_orphans, despawn_scoped};
use crate::{
    ActionTaken, Faulted, FsmDone, FsmMachine, MessageReceived, StateEntered, StateExited,
    StatePaused, StateResumed,
};

/// The large and rare ones are boxed, since a busy update writes many thousands.
pub(crate) enum Letter<M: FsmMachine> {
    /// Inserts a marker, or removes it.
    Mark(Flip, bool),
    Entered(StateEntered<M>),
    Exited(StateExited<M>),
    Paused(StatePaused<M>),
    Resumed(StateResumed<M>),
    Action(ActionTaken<M>),
    Message(Box<MessageReceived<M>>),
    Fault(Faulted<M>),
    Done(FsmDone<M>),
    /// Despawns what belongs to the states that a change with no exits has ended.
    Leap(Box<Leap<M>>),
}

impl<M: FsmMachine> Letter<M> {
    pub(crate) fn mark(switch: Switch, is_on: bool) -> Self {
        Self::Mark(switch.flip, is_on)
    }

    pub(crate) fn is_event(&self) -> bool {
        !matches!(self, Self::Mark(..) | Self::Leap(..))
    }

    #[inline(always)]
    pub(crate) fn deliver(self, world: &mut World, entity: Entity, has_scoped: bool) {
        match self {
            Self::Mark(flip, is_on) => {
                if let Ok(mut entity) = world.get_entity_mut(entity) {
                    flip(&mut entity, is_on);
                }
                // That has flushed the world.
                return;
            }
            Self::Entered(event) => world.trigger(event),
            Self::Exited(mut event) => {
                world.trigger_ref(&mut event);
                if has_scoped {
                    world.flush();
                    despawn_scoped::<M>(world, entity, event.state, &event.rules.0);
                }
            }
            Self::Paused(event) => world.trigger(event),
            Self::Resumed(event) => world.trigger(event),
            Self::Action(event) => world.trigger(event),
            Self::Message(event) => world.trigger(*event),
            Self::Fault(event) => world.trigger(event),
            Self::Done(event) => world.trigger(event),
            Self::Leap(leap) if has_scoped => despawn_orphans::<M>(world, entity, &leap),
            Self::Leap(_) => {}
        }
        world.flush();
    }
}
