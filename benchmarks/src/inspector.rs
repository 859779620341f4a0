//! Soldiers that an inspector watches with no viewer attached, against soldiers that it does not.

use fsm_core::{Inspector, StateMachine, Watched};

use crate::binding::Binding;
use crate::callbacks::Effects;
use crate::game::Game;
use crate::ours::{Ours, leaves};
use crate::race::{self, Contender, Scale};
use crate::soldier::{Plain, Soldiers};

/// More than this would keep less than the minute that is to be measured.
const MOST_AGENTS: usize = 1000;

struct UnderWatch {
    agents: Vec<Watched<<Plain as Binding>::Machine>>,
    effects: Effects,
}

impl Contender<Soldiers> for UnderWatch {
    fn tick(&mut self, game: &Soldiers, dt: f32) {
        for (agent, senses) in self.agents.iter_mut().zip(game.senses()) {
            Soldiers::write::<_, <Plain as Binding>::Message>(agent, Plain.handles(), senses);
            agent.update(dt, &mut ());
        }
    }

    fn states(&self) -> Vec<u32> {
        self.agents.iter().map(|agent| leaves(&Plain, agent)).collect()
    }

    fn effects(&self) -> &Effects {
        &self.effects
    }
}

pub fn compare(scale: Scale) -> Result<String, String> {
    let scale = Scale { agents: scale.agents.min(MOST_AGENTS), ..scale };
    let inspector = Inspector::start().map_err(|error| error.to_string())?;
    let plain = Ours::<_, Vec<_>, false>::new(Plain, scale.agents);
    let agents = plain.agents.iter().map(|agent| inspector.watch(agent.clone())).collect();
    let watched = UnderWatch { agents, effects: Effects::new(scale.agents) };
    let results = race::run(
        Soldiers::new(scale.agents),
        ("unwatched", Box::new(plain)),
        vec![("watched", Box::new(watched))],
        scale,
    )?;
    let (agents, ratio) = (scale.agents, 1.0 / results.speed_ups["watched"]);
    let added = (ratio - 1.0) * results.baseline_seconds * 1e9 / f64::from(agents as u32);
    Ok(format!(
        "Watching {agents} soldiers makes a tick {ratio:.1} times as long: {added:.0} ns more for each."
    ))
}
