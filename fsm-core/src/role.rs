//! The kinds of [`Parameter`](crate::Parameter) and [`Trigger`](crate::Trigger) handle, so that a
//! misuse of one does not compile.

use core::marker::PhantomData;

use crate::handle::Sealed;

/// Any kind of handle. Each can be read.
pub trait Role: Sealed + Send + Sync + 'static {
    #[doc(hidden)]
    const IS_SETTING: bool = false;
}

/// A kind of handle that game code can set.
#[diagnostic::on_unimplemented(
    message = "game code cannot set a setting, or a parameter that is `internal`",
    label = "only the file gives this its value",
    note = "for a setting, choose a variant with `set_variant`, or move it to `parameters` in the file",
    note = "for an `internal` parameter, send a message that the file reacts to, or remove `internal`"
)]
pub trait Settable: Role {}

/// A kind of handle whose values a crowd keeps in a column, as the game sees them.
#[diagnostic::on_unimplemented(message = "a crowd has no column of a timer or of a setting")]
pub trait Columnar: Role {}

/// A value that an agent stores as the game sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plain {}

/// A `timer` of a generated machine. It is set in seconds but counts in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {}

/// A setting, which has the value that the file gives it in the agent's variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {}

/// A parameter that would have the role `R`, but can only be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Internal<R = Plain>(PhantomData<R>);

impl Sealed for Plain {}
impl Role for Plain {}
impl Settable for Plain {}
impl Columnar for Plain {}

impl Sealed for Timer {}
impl Role for Timer {}
impl Settable for Timer {}

impl Sealed for Setting {}
impl Role for Setting {
    const IS_SETTING: bool = true;
}

impl<R: Settable> Sealed for Internal<R> {}
impl<R: Settable> Role for Internal<R> {}
impl Columnar for Internal {}
