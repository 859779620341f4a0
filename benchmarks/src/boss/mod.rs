//! The boss: two regions, history and messages.

mod by_hand;
mod game;

use by_hand::ByHand;
use game::{Bosses, Handles, State};

use crate::binding::{Binding, HandlesOf};
use crate::race::{self, Results, Scale};
use crate::{ours, rival};

fsm_core::include_fsm!(mod file = "machines/boss.fsm");
const TEXT: &str = include_str!("../../machines/boss.fsm");

#[derive(Clone, Copy)]
struct Generated;

impl Binding for Generated {
    type Game = Bosses;
    type Machine = file::Machine;
    type Message = file::Message;

    fn spawn(&self) -> Self::Machine {
        file::Machine::new()
    }

    #[inline]
    fn handles(&self) -> HandlesOf<Self> {
        Handles {
            health: file::HEALTH,
            grounded: file::GROUNDED,
            stun: file::Message::Stun,
            reset: file::Message::Reset,
            strike: file::Message::Strike,
        }
    }

    fn leaf(&self, state: file::State) -> Option<State> {
        match state {
            file::State::Fight | file::State::Legs | file::State::Arms => None,
            file::State::Walk => Some(State::Walk),
            file::State::Fly => Some(State::Fly),
            file::State::Ready => Some(State::Ready),
            file::State::Slam => Some(State::Slam),
            file::State::Rage => Some(State::Rage),
            file::State::Stunned => Some(State::Stunned),
            file::State::Dead => Some(State::Dead),
        }
    }
}

pub fn race(scale: Scale) -> Result<Results, String> {
    let by_hand = rival::entry::<_, ByHand, false>("by hand", scale.agents);
    let entries = ours::entries::<_, false>(Generated, TEXT, scale.agents);
    race::run(Bosses::new(scale.agents), by_hand, entries, scale)
}
