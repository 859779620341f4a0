//! What an agent's slots mean. A [`View`] asks, and an [`Edit`] changes; neither calls the game.

mod assign;
mod chance;
mod countdown;
mod deferred;
mod done;
mod edit;
mod equality;
mod gates;
mod needs;
mod pending_exits;
mod search;
mod status;
mod terms;
mod tick;
mod triggers;
mod variant;
mod view;

pub(crate) use edit::Edit;
pub use edit::initialised;
pub use equality::are_equal;
pub(crate) use gates::{Fields, NO_FIELDS};
#[cfg(feature = "std")]
pub(crate) use pending_exits::count_exit_frames;
pub(crate) use search::fields_of;
pub(crate) use status::Status;
pub use terms::Moving;
pub use tick::Tick;
#[cfg(feature = "std")]
pub(crate) use triggers::WAITING;
pub use view::View;
