//! The guard: four states on one level, and a trigger.

mod by_hand;
mod game;
mod with_smlang;
mod with_statig;

use by_hand::ByHand;
use game::{Guards, Handles, State};
use with_smlang::WithSmlang;
use with_statig::WithStatig;

use crate::binding::{Binding, HandlesOf};
use crate::race::{self, Results, Scale};
use crate::{ours, rival};

fsm_core::include_fsm!(mod file = "machines/guard.fsm");
const TEXT: &str = include_str!("../../machines/guard.fsm");

#[derive(Clone, Copy)]
struct Generated;

impl Binding for Generated {
    type Game = Guards;
    type Machine = file::Machine;
    type Message = file::Message;

    fn spawn(&self) -> Self::Machine {
        file::Machine::new()
    }

    #[inline]
    fn handles(&self) -> HandlesOf<Self> {
        Handles {
            distance: file::DISTANCE_TO_PLAYER,
            health: file::HEALTH,
            sees: file::CAN_SEE_PLAYER,
            was_hit: file::WAS_HIT,
        }
    }

    #[inline]
    fn leaf(&self, state: file::State) -> Option<State> {
        Some(match state {
            file::State::Patrol => State::Patrol,
            file::State::Chase => State::Chase,
            file::State::Attack => State::Attack,
            file::State::Flee => State::Flee,
        })
    }
}

/// About 1.5% change state on each tick.
pub fn race_calm<const CALLS: bool>(scale: Scale) -> Result<Results, String> {
    race::<CALLS>(Guards::new(scale.agents, 0.021), scale)
}

/// About 25% do.
pub fn race_churning<const CALLS: bool>(scale: Scale) -> Result<Results, String> {
    race::<CALLS>(Guards::new(scale.agents, 0.39), scale)
}

fn race<const CALLS: bool>(game: Guards, scale: Scale) -> Result<Results, String> {
    let by_hand = rival::entry::<_, ByHand, CALLS>("by hand", scale.agents);
    let mut entries = ours::entries::<_, CALLS>(Generated, TEXT, scale.agents);
    entries.push(rival::entry::<_, WithStatig, CALLS>("statig", scale.agents));
    entries.push(rival::entry::<_, WithSmlang, CALLS>("smlang", scale.agents));
    race::run(game, by_hand, entries, scale)
}
