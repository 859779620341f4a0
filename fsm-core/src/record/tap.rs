//! Passes each callback on to the game, and writes down what it sets and requests.

use core::fmt::{self, Display};
use std::string::ToString;

use fsm_model::{Model, StateId, quoted};

use super::log::{Log, move_command, send_command};
use super::writes::Noting;
use crate::catalog::Space;
use crate::engine::Request;
use crate::handle::Keyed;
use crate::{Behavior, Change, Context, Fault, StateMachine};

/// Lives for one call from the game.
pub(super) struct Tap<'a, B: ?Sized> {
    pub(super) game: &'a mut B,
    pub(super) log: &'a mut Log,
    pub(super) has_returned: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callback {
    Enter(StateId),
    Other(&'static str, StateId),
    Action(Option<usize>),
}

impl Callback {
    /// As `once` names the next such callback after those `called`.
    fn occasion(self, called: &[Self], model: &Model) -> impl Display {
        fmt::from_fn(move |f| {
            let earlier = called.iter().filter(|&&each| each == self).count();
            if earlier > 0 {
                write!(f, "{} ", earlier + 1)?;
            }
            let (callback, subject) = match self {
                Self::Enter(state) => ("enter", &*model.state(state).name),
                Self::Other(callback, state) => (callback, &*model.state(state).name),
                Self::Action(action) => ("action", action.map_or("", |it| &model.actions[it])),
            };
            write!(f, "{callback} {}", quoted(subject))
        })
    }
}

impl<B: ?Sized> Tap<'_, B> {
    #[inline(always)]
    fn pass_on(&mut self, call: impl FnOnce(&mut B, &mut Log)) {
        self.has_returned = false;
        call(self.game, self.log);
        self.has_returned = true;
    }

    #[inline(always)]
    fn watch<M: StateMachine>(
        &mut self,
        callback: Callback,
        cx: &mut Context<'_, M>,
        call: impl FnOnce(&mut B, &mut Context<'_, M>),
    ) {
        let model = cx.catalog.model();
        self.log.known.copy(cx.view());
        let (waiting, had_overflowed) = (cx.queue.waiting().len(), cx.queue.has_overflowed());
        self.pass_on(|game, log| {
            let store = &mut Noting { store: &mut *cx.store, written: &mut log.written };
            call(game, &mut Context { store, queue: &mut *cx.queue, ..*cx });
        });

        let Log { journal, known, called, .. } = self.log;
        let mut write = |command: &dyn Display| {
            journal.line(format_args!("once {}: {command}", callback.occasion(called, model)));
        };
        let is_whole = known.catch_up(cx.view(), |change| write(&change.command(model)));
        let requests = cx.queue.waiting()[waiting..].iter().filter_map(|request| match request {
            Request::Send(message) => send_command(cx.outline(), message),
            Request::Move(effect, target, _) => Some(move_command(model, *effect, *target)),
        });
        requests.for_each(|command| write(&command));
        if cx.queue.has_overflowed() && !had_overflowed {
            // The request that ran over is lost. Any other does as well, since it too is dropped.
            write(&"pop");
        }
        called.push(callback);
        if !is_whole {
            self.log.mark_internal_change();
        }
    }
}

impl<M: StateMachine, B: Behavior<M> + ?Sized> Behavior<M> for Tap<'_, B> {
    fn enter(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.watch(Callback::Enter(cx.state), cx, |game, cx| game.enter(state, cx));
    }

    fn exit(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.watch(Callback::Other("exit", cx.state), cx, |game, cx| game.exit(state, cx));
    }

    #[inline]
    fn update(&mut self, state: M::State, cx: &mut Context<'_, M>, dt: f32) {
        self.watch(Callback::Other("update", cx.state), cx, |game, cx| game.update(state, cx, dt));
    }

    fn pause(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.watch(Callback::Other("pause", cx.state), cx, |game, cx| game.pause(state, cx));
    }

    fn resume(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.watch(Callback::Other("resume", cx.state), cx, |game, cx| game.resume(state, cx));
    }

    fn message(&mut self, state: M::State, message: &M::Message, cx: &mut Context<'_, M>) {
        let callback = Callback::Other("message", cx.state);
        self.watch(callback, cx, |game, cx| game.message(state, message, cx));
    }

    fn action(&mut self, action: M::Action, cx: &mut Context<'_, M>) {
        let callback = Callback::Action(cx.catalog.position(Space::Action, action.key()));
        self.watch(callback, cx, |game, cx| game.action(action, cx));
    }

    fn changed(&mut self, change: Change<'_, M>, cx: &Context<'_, M>) {
        self.log.changes.push(change.to_string());
        self.pass_on(|game, _| game.changed(change, cx));
    }

    fn fault(&mut self, fault: Fault, cx: &Context<'_, M>) {
        self.pass_on(|game, _| game.fault(fault, cx));
    }

    #[inline(always)]
    fn __fired(&mut self, rule: usize) {
        self.game.__fired(rule);
    }
}
