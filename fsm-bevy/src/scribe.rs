//! Writes the letters for what a call has done to one entity's machine. It needs no world, so it
//! works on any thread.

use std::vec::Drain;

use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use fsm_core::__private::switch_unused;
use fsm_core::{Event, EventKind, Events, Fault};

use crate::adjustments::Reported;
use crate::change_detection::ParameterBaseline;
use crate::events::Rules;
use crate::letter::Letter;
use crate::lifecycle::{Seat, Stamps};
use crate::markers::{Markers, Switch};
use crate::queue::Envelope;
use crate::scoped::{Leap, Stack};
use crate::{
    ActionTaken, Faulted, Fsm, FsmDone, FsmMachine, MessageReceived, StateEntered, StateExited,
    StatePaused, StateResumed,
};

/// One thread's buffers.
pub(crate) struct Desk<M: FsmMachine> {
    pub(crate) events: Events<M::Base>,
    pub(crate) letters: Vec<Envelope<M>>,
    /// The markers of the states that have come up in this update, which spares a search by name.
    pub(crate) switches: HashMap<M::State, Vec<Switch>>,
    pub(crate) stamps: Stamps,
    pub(crate) baseline: ParameterBaseline,
    reported: Reported,
}

impl<M: FsmMachine> Default for Desk<M> {
    fn default() -> Self {
        let (events, letters, switches, stamps, baseline, reported) = Default::default();
        Self { events, letters, switches, stamps, baseline, reported }
    }
}

pub(crate) struct Scribe<'a, M: FsmMachine> {
    pub(crate) entity: Entity,
    pub(crate) markers: &'a Markers,
    pub(crate) desk: &'a mut Desk<M>,
}

impl<M: FsmMachine> Scribe<'_, M> {
    /// Before a call on a machine that the game has assigned to.
    #[cold]
    pub(crate) fn take_over(&mut self, fsm: &mut Fsm<M>, seat: &mut Seat<M>) {
        if let Some(rules) = seat.rules.as_ref().filter(|&rules| rules != fsm.parts().1) {
            let migration = switch_unused(fsm.machine_mut(), rules);
            self.desk.reported.report(fsm.outline().name(), self.entity, &migration);
        }
        if seat.is_started {
            self.catch_up(None, fsm);
        } else {
            self.mark_all(fsm);
        }
        seat.restamp(fsm, &mut self.desk.stamps);
    }

    /// After a change of state that made no callbacks.
    pub(crate) fn catch_up(&mut self, from: Option<Stack<M>>, machine: &M) {
        self.mark_all(machine);
        self.post(Letter::Leap(Box::new(Leap { from, to: Stack::of(machine) })));
    }

    pub(crate) fn mark_all(&mut self, machine: &M) {
        let markers = self.markers;
        let of_states: Vec<_> =
            machine.active().flat_map(|state| markers.of_state(machine, state)).collect();
        let of_tags = markers.of_tags().filter(|&switch| markers.is_tagged(machine, switch));
        let due: Vec<_> = of_states.into_iter().chain(of_tags).collect();
        for switch in markers.all().filter(|switch| !due.contains(switch)) {
            self.post(Letter::mark(switch, false));
        }
        for switch in due {
            self.post(Letter::mark(switch, true));
        }
    }

    pub(crate) fn fault(&mut self, machine: &M, fault: Fault) {
        let rules = Rules(machine.parts().1.clone());
        self.post(Letter::Fault(Faulted { entity: self.entity, fault, rules }));
    }

    /// After a call, whose callbacks are on the desk.
    #[inline(never)]
    pub(crate) fn report(&mut self, fsm: &mut Fsm<M>) {
        let mut callbacks = std::mem::take(&mut self.desk.events);
        let mut events = callbacks.drain();
        let mut owes_tags = self.markers.of_tags().next().is_some();
        while let Some(event) = events.next() {
            // Tags change once, after the last exit, so that they do not blink between two states.
            let is_move = subject(&event).is_some();
            let is_last = owes_tags && is_move && !events.as_slice().iter().any(is_leaving);
            let is_exit = is_leaving(&event);
            if is_last && !is_exit {
                self.mark_tags(fsm);
            }
            self.write(fsm, event, &mut events);
            if is_last && is_exit {
                self.mark_tags(fsm);
            }
            owes_tags &= !is_last;
        }
        drop(events);
        self.desk.events = callbacks;
        let is_done = fsm.is_done();
        if !std::mem::replace(&mut fsm.was_done, is_done) && is_done {
            let state = fsm.active().next().unwrap_or(fsm.state());
            let rules = Rules(fsm.parts().1.clone());
            self.post(Letter::Done(FsmDone { entity: self.entity, state, rules }));
        }
    }

    fn write(&mut self, machine: &M, event: Event<M::Base>, later: &mut Drain<'_, Event<M::Base>>) {
        let (entity, rules) = (self.entity, Rules(machine.parts().1.clone()));
        let Event { kind, message, value, .. } = event;
        macro_rules! event {
            ($event:ident { $subject:ident }) => {
                $event { entity, $subject, value, message, rules }
            };
        }
        match kind {
            EventKind::Enter(state) => {
                self.mark(machine, state, true, &[]);
                self.post(Letter::Entered(event!(StateEntered { state })));
            }
            EventKind::Resume(state) => {
                self.mark(machine, state, true, &[]);
                self.post(Letter::Resumed(event!(StateResumed { state })));
            }
            EventKind::Exit(state) => {
                self.post(Letter::Exited(event!(StateExited { state })));
                self.mark(machine, state, false, later.as_slice());
            }
            EventKind::Pause(state) => {
                self.post(Letter::Paused(event!(StatePaused { state })));
                self.mark(machine, state, false, later.as_slice());
            }
            EventKind::Action(action) => self.post(Letter::Action(event!(ActionTaken { action }))),
            EventKind::Message(state) => {
                let (Some(message), states) = (message, hearers::<M>(state, later)) else { return };
                let state = states.iter().copied().rfind(|&it| rules.is_leaf(it)).unwrap_or(state);
                let event = MessageReceived { entity, state, states, message, rules };
                self.post(Letter::Message(Box::new(event)));
            }
            EventKind::Fault(fault) => self.fault(machine, fault),
            _ => {}
        }
    }

    fn mark(&mut self, machine: &M, state: M::State, is_on: bool, later: &[Event<M::Base>]) {
        let Desk { switches, letters, .. } = self.desk;
        let found = || self.markers.of_state(machine, state).collect();
        for &switch in switches.entry(state).or_insert_with(found).iter() {
            if is_on || !is_held(self.markers, machine, switch, later) {
                letters.push(Envelope::new(self.entity, Letter::mark(switch, is_on)));
            }
        }
    }

    fn mark_tags(&mut self, machine: &M) {
        for switch in self.markers.of_tags() {
            self.post(Letter::mark(switch, self.markers.is_due(machine, switch)));
        }
    }

    #[inline]
    fn post(&mut self, letter: Letter<M>) {
        self.desk.letters.push(Envelope::new(self.entity, letter));
    }
}

/// Takes the rest of one message's callbacks. The next message would start with the same state.
fn hearers<M: FsmMachine>(
    first: M::State,
    later: &mut Drain<'_, Event<M::Base>>,
) -> Box<[M::State]> {
    let mut states = vec![first];
    while let Some(&Event { kind: EventKind::Message(state), .. }) = later.as_slice().first()
        && state != first
    {
        states.push(state);
        later.next();
    }
    states.into()
}

/// The state that an event makes active or inactive.
fn subject<M: fsm_core::StateMachine>(event: &Event<M>) -> Option<M::State> {
    match event.kind {
        EventKind::Enter(state)
        | EventKind::Exit(state)
        | EventKind::Pause(state)
        | EventKind::Resume(state) => Some(state),
        _ => None,
    }
}

fn is_leaving<M: fsm_core::StateMachine>(event: &Event<M>) -> bool {
    matches!(event.kind, EventKind::Exit(_) | EventKind::Pause(_))
}

/// Whether another state that is active ahead of `later`, or a tag, has this marker too.
fn is_held<M: FsmMachine>(
    markers: &Markers,
    machine: &M,
    switch: Switch,
    later: &[Event<M::Base>],
) -> bool {
    let is_active = |state| {
        let next = later.iter().find(|event| subject(event) == Some(state));
        next.is_none_or(is_leaving)
    };
    let has_it = |state| markers.of_state(machine, state).any(|it| it == switch);
    markers.is_shared(switch) && {
        let mut states = machine.active().chain(later.iter().filter_map(subject));
        states.any(|state| has_it(state) && is_active(state)) || markers.is_tagged(machine, switch)
    }
}
