//! Callbacks registered one by one, as an alternative to implementing `Behavior`.

use core::fmt;
use core::marker::PhantomData;
use std::boxed::Box;
use std::vec::Vec;

use crate::handle::Keyed;
use crate::{Behavior, Change, Context, Fault, StateMachine};

/// A table of closures or functions by state. Build it once and share it between all agents.
///
/// ```
/// # use fsm_core::prelude::*;
/// # fsm_core::include_fsm!("doc/guard.fsm");
/// #[derive(Default)]
/// struct Body {
///     distance: f32,
/// }
///
/// let callbacks = Callbacks::<guard::Machine, Body>::new()
///     .on_update(guard::State::Patrol, |body, _, dt| body.distance += 2.0 * dt);
///
/// let (mut ai, mut body) = (guard::Machine::new(), Body::default());
/// ai.update(0.5, &mut callbacks.with(&mut body));
/// assert_eq!(body.distance, 1.0);
/// ```
///
/// Several callbacks for one event run in the order registered. `D` is the game's data; for a
/// struct of borrows, see [`Borrowing`].
pub struct Callbacks<M: StateMachine, D: CallbackData + ?Sized = ()> {
    enter: Registry<M::State, Plain<M, D>>,
    exit: Registry<M::State, Plain<M, D>>,
    pause: Registry<M::State, Plain<M, D>>,
    resume: Registry<M::State, Plain<M, D>>,
    update: Registry<M::State, Timed<M, D>>,
    message: Registry<M::State, Messaged<M, D>>,
    action: Registry<M::Action, Plain<M, D>>,
    changed: Vec<Changed<M, D>>,
    fault: Vec<Faulted<M, D>>,
}

type Of<'a, D> = <D as CallbackData>::Of<'a>;
type Plain<M, D> = Box<dyn Fn(&mut Of<'_, D>, &mut Context<'_, M>) + Send + Sync>;
type Timed<M, D> = Box<dyn Fn(&mut Of<'_, D>, &mut Context<'_, M>, f32) + Send + Sync>;
type Messaged<M, D> =
    Box<dyn Fn(&mut Of<'_, D>, &<M as StateMachine>::Message, &mut Context<'_, M>) + Send + Sync>;
type Changed<M, D> = Box<dyn Fn(&mut Of<'_, D>, Change<'_, M>, &Context<'_, M>) + Send + Sync>;
type Faulted<M, D> = Box<dyn Fn(&mut Of<'_, D>, Fault, &Context<'_, M>) + Send + Sync>;

/// The data that a [`Callbacks`] table works on: any `'static` type, or [`Borrowing`].
pub trait CallbackData {
    /// What callbacks receive a `&mut` to.
    type Of<'a>;
}

impl<T: 'static> CallbackData for T {
    type Of<'a> = T;
}

/// Stands for a struct of borrows in a [`Callbacks`] table, whatever their lifetime.
///
/// ```
/// # use fsm_core::{Borrowing, Borrows, prelude::*};
/// # fsm_core::include_fsm!("doc/guard.fsm");
/// struct Scene<'a> {
///     sounds: &'a mut Vec<&'static str>,
/// }
///
/// impl Borrows for Scene<'static> {
///     type With<'a> = Scene<'a>;
/// }
///
/// let callbacks = Callbacks::<guard::Machine, Borrowing<Scene>>::new()
///     .on_enter(guard::State::Patrol, |scene, _| scene.sounds.push("whistle"));
///
/// let mut sounds = Vec::new();
/// guard::Machine::new().start(&mut callbacks.with(&mut Scene { sounds: &mut sounds }));
/// assert_eq!(sounds, ["whistle"]);
/// ```
// Being unsized keeps it out of the blanket implementation above.
#[expect(dead_code, reason = "only ever named as a type")]
pub struct Borrowing<T>([PhantomData<T>]);

/// A struct with one lifetime: see [`Borrowing`].
pub trait Borrows {
    /// The struct with the lifetime `'a`.
    type With<'a>;
}

impl<T: Borrows> CallbackData for Borrowing<T> {
    type Of<'a> = T::With<'a>;
}

/// Callbacks by handle. Handles survive reloads, and so do these.
struct Registry<K, F>(Vec<Vec<(K, F)>>);

impl<K: Keyed, F> Registry<K, F> {
    fn add(&mut self, handle: K, callback: F) {
        let row = handle.key().position();
        if self.0.len() <= row {
            self.0.resize_with(row + 1, Vec::new);
        }
        self.0[row].push((handle, callback));
    }

    fn get(&self, handle: K) -> impl Iterator<Item = &F> {
        let row = self.0.get(handle.key().position()).into_iter().flatten();
        row.filter(move |(registered, _)| *registered == handle).map(|(_, callback)| callback)
    }
}

macro_rules! register {
    ($($(#[$doc:meta])+ $method:ident($handle:ident: $kind:ident) => $table:ident,)+) => {$(
        $(#[$doc])+
        #[must_use]
        pub fn $method(
            mut self,
            $handle: M::$kind,
            callback: impl Fn(&mut D::Of<'_>, &mut Context<'_, M>) + Send + Sync + 'static,
        ) -> Self {
            self.$table.add($handle, Box::new(callback));
            self
        }
    )+};
}

impl<M: StateMachine, D: CallbackData + ?Sized> Callbacks<M, D> {
    /// An empty table.
    pub fn new() -> Self {
        Self {
            enter: Registry(Vec::new()),
            exit: Registry(Vec::new()),
            pause: Registry(Vec::new()),
            resume: Registry(Vec::new()),
            update: Registry(Vec::new()),
            message: Registry(Vec::new()),
            action: Registry(Vec::new()),
            changed: Vec::new(),
            fault: Vec::new(),
        }
    }

    register! {
        /// Adds a [`Behavior::enter`] for one state.
        on_enter(state: State) => enter,
        /// Adds a [`Behavior::exit`] for one state.
        on_exit(state: State) => exit,
        /// Adds a [`Behavior::pause`] for one state.
        on_pause(state: State) => pause,
        /// Adds a [`Behavior::resume`] for one state.
        on_resume(state: State) => resume,
        /// Adds a [`Behavior::action`] for one action.
        on_action(action: Action) => action,
    }

    /// Adds a [`Behavior::update`] for one state.
    #[must_use]
    pub fn on_update(
        mut self,
        state: M::State,
        callback: impl Fn(&mut D::Of<'_>, &mut Context<'_, M>, f32) + Send + Sync + 'static,
    ) -> Self {
        self.update.add(state, Box::new(callback));
        self
    }

    /// Adds a [`Behavior::message`] for one state.
    #[must_use]
    pub fn on_message(
        mut self,
        state: M::State,
        callback: impl Fn(&mut D::Of<'_>, &M::Message, &mut Context<'_, M>) + Send + Sync + 'static,
    ) -> Self {
        self.message.add(state, Box::new(callback));
        self
    }

    /// Adds a [`Behavior::changed`].
    #[must_use]
    pub fn on_changed(
        mut self,
        callback: impl Fn(&mut D::Of<'_>, Change<'_, M>, &Context<'_, M>) + Send + Sync + 'static,
    ) -> Self {
        self.changed.push(Box::new(callback));
        self
    }

    /// Adds a [`Behavior::fault`]. With none, faults go to the debug sink.
    #[must_use]
    pub fn on_fault(
        mut self,
        callback: impl Fn(&mut D::Of<'_>, Fault, &Context<'_, M>) + Send + Sync + 'static,
    ) -> Self {
        self.fault.push(Box::new(callback));
        self
    }

    /// The behavior that runs these callbacks on `data`.
    pub fn with<'a, 'd>(&'a self, data: &'a mut D::Of<'d>) -> BoundCallbacks<'a, 'd, M, D> {
        BoundCallbacks { callbacks: self, data }
    }
}

impl<M: StateMachine, D: CallbackData + ?Sized> Default for Callbacks<M, D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: StateMachine, D: CallbackData + ?Sized> fmt::Debug for Callbacks<M, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Callbacks").finish_non_exhaustive()
    }
}

/// A [`Callbacks`] table together with the data for one call: see [`Callbacks::with`].
pub struct BoundCallbacks<'a, 'd, M: StateMachine, D: CallbackData + ?Sized> {
    callbacks: &'a Callbacks<M, D>,
    data: &'a mut D::Of<'d>,
}

impl<M: StateMachine, D: CallbackData + ?Sized> fmt::Debug for BoundCallbacks<'_, '_, M, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoundCallbacks").finish_non_exhaustive()
    }
}

impl<M: StateMachine, D: CallbackData + ?Sized> Behavior<M> for BoundCallbacks<'_, '_, M, D> {
    fn enter(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.callbacks.enter.get(state).for_each(|callback| callback(self.data, cx));
    }

    fn exit(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.callbacks.exit.get(state).for_each(|callback| callback(self.data, cx));
    }

    fn update(&mut self, state: M::State, cx: &mut Context<'_, M>, dt: f32) {
        self.callbacks.update.get(state).for_each(|callback| callback(self.data, cx, dt));
    }

    fn pause(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.callbacks.pause.get(state).for_each(|callback| callback(self.data, cx));
    }

    fn resume(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.callbacks.resume.get(state).for_each(|callback| callback(self.data, cx));
    }

    fn message(&mut self, state: M::State, message: &M::Message, cx: &mut Context<'_, M>) {
        self.callbacks.message.get(state).for_each(|callback| callback(self.data, message, cx));
    }

    fn action(&mut self, action: M::Action, cx: &mut Context<'_, M>) {
        self.callbacks.action.get(action).for_each(|callback| callback(self.data, cx));
    }

    fn changed(&mut self, change: Change<'_, M>, cx: &Context<'_, M>) {
        self.callbacks.changed.iter().for_each(|callback| callback(self.data, change, cx));
    }

    fn fault(&mut self, fault: Fault, cx: &Context<'_, M>) {
        if self.callbacks.fault.is_empty() {
            cx.report(fault);
        }
        self.callbacks.fault.iter().for_each(|callback| callback(self.data, fault, cx));
    }
}
