//! The soldier: three levels of states, a hold and a stack.

mod by_hand;
mod game;
mod tuning;
mod with_statig;

use by_hand::ByHand;
pub use game::Soldiers;
use game::{Handles, State};
use tuning::{Constants, Tuning};
use with_statig::WithStatig;

use crate::binding::{Binding, HandlesOf};
use crate::race::{self, Results, Scale};
use crate::{ours, rival};

/// Generates a file that has the soldier's inputs and leaves, and binds it.
macro_rules! soldier {
    ($binding:ident, $text:ident, $module:ident, $file:literal) => {
        fsm_core::include_fsm!(pub mod $module = $file);

        pub const $text: &str = include_str!(concat!("../../", $file));

        #[derive(Clone, Copy)]
        pub struct $binding;

        impl Binding for $binding {
            type Game = Soldiers;
            type Machine = $module::Machine;
            type Message = $module::Message;

            fn spawn(&self) -> Self::Machine {
                $module::Machine::new()
            }

            #[inline]
            fn handles(&self) -> HandlesOf<Self> {
                use $module::{DISTANCE, HEALTH, SEES, STUNNED};
                Handles { distance: DISTANCE, health: HEALTH, sees: SEES, stunned: STUNNED }
            }

            #[inline]
            fn leaf(&self, state: $module::State) -> Option<State> {
                use $module::State as File;
                match state {
                    File::Peace | File::Combat | File::Attack => None,
                    File::Idle => Some(State::Idle),
                    File::Patrol => Some(State::Patrol),
                    File::Chase => Some(State::Chase),
                    File::Windup => Some(State::Windup),
                    File::Strike => Some(State::Strike),
                    File::Recover => Some(State::Recover),
                    File::Flee => Some(State::Flee),
                    File::Stunned => Some(State::Stunned),
                }
            }
        }
    };
}

soldier!(Plain, PLAIN_TEXT, plain, "machines/soldier.fsm");
soldier!(Tuned, TUNED_TEXT, tuned, "machines/tuned_soldier.fsm");
soldier!(Varied, VARIED_TEXT, varied, "machines/varied_soldier.fsm");
soldier!(Timed, TIMED_TEXT, timed, "machines/timed_soldier.fsm");
soldier!(Wary, WARY_TEXT, wary, "machines/wary_soldier.fsm");

pub fn race_plain<const CALLS: bool>(scale: Scale) -> Result<Results, String> {
    let by_hand = rival::entry::<_, ByHand<Constants>, CALLS>("by hand", scale.agents);
    let mut entries = ours::entries::<_, CALLS>(Plain, PLAIN_TEXT, scale.agents);
    entries.push(rival::entry::<_, WithStatig, CALLS>("statig", scale.agents));
    race::run(Soldiers::new(scale.agents), by_hand, entries, scale)
}

pub fn race_tuned(scale: Scale) -> Result<Results, String> {
    race_kind::<tuning::Thresholds>(Tuned, TUNED_TEXT, scale)
}

pub fn race_varied(scale: Scale) -> Result<Results, String> {
    race_kind::<tuning::Varied>(Varied, VARIED_TEXT, scale)
}

pub fn race_timed(scale: Scale) -> Result<Results, String> {
    race_kind::<tuning::Timed>(Timed, TIMED_TEXT, scale)
}

pub fn race_wary(scale: Scale) -> Result<Results, String> {
    race_kind::<tuning::Wary>(Wary, WARY_TEXT, scale)
}

fn race_kind<T: Tuning>(
    generated: impl Binding<Game = Soldiers> + Copy,
    text: &str,
    scale: Scale,
) -> Result<Results, String> {
    let by_hand = rival::entry::<_, ByHand<T>, false>("by hand", scale.agents);
    let entries = ours::entries::<_, false>(generated, text, scale.agents);
    race::run(Soldiers::new(scale.agents), by_hand, entries, scale)
}

pub fn sizes() -> String {
    let (generated, by_hand) = (size_of::<plain::Machine>(), size_of::<ByHand<Constants>>());
    format!("A generated soldier is {generated} bytes, and a hand-written one {by_hand}.")
}
