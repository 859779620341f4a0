//! The calls that can change a machine's state, as data, for whatever wraps or queues them.

use crate::{Behavior, Dt, Fault, StateMachine};

/// One call on a machine whose [`StateMachine::Base`] is `M`.
#[expect(missing_docs, reason = "each is named after its method")]
pub enum Call<M: StateMachine> {
    Update(Dt),
    Send(M::Message),
    Start,
    Stop,
    Reset,
    GoTo(M::State),
    GoToWith(M::State, M::Value),
    Push(M::State, M::Value),
    Pop,
    Clear,
    ClearTo(M::State, M::Value),
}

/// Whether a message made a transition fire, or why a push was refused.
pub type Outcome = Result<bool, Fault>;

impl<M: StateMachine> Call<M> {
    /// The name of the method.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Update(_) => "update",
            Self::Send(_) => "send",
            Self::Start => "start",
            Self::Stop => "stop",
            Self::Reset => "reset",
            Self::GoTo(_) => "go_to",
            Self::GoToWith(..) => "go_to_with",
            Self::Push(..) => "push",
            Self::Pop => "pop",
            Self::Clear => "clear",
            Self::ClearTo(..) => "clear_to",
        }
    }
}

/// Makes the call.
///
/// # Errors
///
/// Those of [`StateMachine::push`].
#[inline(always)]
pub fn perform<M: StateMachine>(
    call: Call<M::Base>,
    machine: &mut M,
    behavior: &mut (impl Behavior<M::Base> + ?Sized),
) -> Outcome {
    match call {
        Call::Update(dt) => machine.update(dt, behavior),
        Call::Send(message) => return Ok(machine.send(message, behavior)),
        Call::Start => machine.start(behavior),
        Call::Stop => machine.stop(behavior),
        Call::Reset => machine.reset(behavior),
        Call::GoTo(state) => machine.go_to(state, behavior),
        Call::GoToWith(state, value) => machine.go_to_with(state, value, behavior),
        Call::Push(state, value) => machine.push(state, value, behavior)?,
        Call::Pop => machine.pop(behavior),
        Call::Clear => machine.clear(behavior),
        Call::ClearTo(state, value) => machine.clear_to(state, value, behavior),
    }
    Ok(false)
}

/// Each of those methods of [`StateMachine`], by way of the type's own `call`.
macro_rules! methods_through_call {
    () => {
        $crate::call::methods_through_call! {
            update(dt: impl Into<$crate::Dt>) => Update(dt.into());
            start() => Start;
            stop() => Stop;
            reset() => Reset;
            go_to(state: Self::State) => GoTo(state);
            go_to_with(state: Self::State, value: Self::Value) => GoToWith(state, value);
            pop() => Pop;
            clear() => Clear;
            clear_to(state: Self::State, value: Self::Value) => ClearTo(state, value);
        }

        #[inline]
        fn send<B: $crate::Behavior<Self::Base> + ?Sized>(
            &mut self,
            message: impl Into<Self::Message>,
            behavior: &mut B,
        ) -> bool {
            self.call($crate::call::Call::Send(message.into()), behavior) == Ok(true)
        }

        #[inline]
        fn push<B: $crate::Behavior<Self::Base> + ?Sized>(
            &mut self,
            state: Self::State,
            value: Self::Value,
            behavior: &mut B,
        ) -> Result<(), $crate::Fault> {
            self.call($crate::call::Call::Push(state, value), behavior).map(drop)
        }
    };
    ($($method:ident($($name:ident: $type:ty),*) => $call:ident $(($($argument:expr),+))?;)+) => {$(
        #[inline]
        fn $method<B: $crate::Behavior<Self::Base> + ?Sized>(
            &mut self,
            $($name: $type,)*
            behavior: &mut B,
        ) {
            let _ = self.call($crate::call::Call::$call $(($($argument),+))?, behavior);
        }
    )+};
}
pub(crate) use methods_through_call;
