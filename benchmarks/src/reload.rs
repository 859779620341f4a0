//! Reloading a crowd, against copying its agents out and in.

use std::hint::black_box;

use fsm_core::Crowd;

use crate::binding::Loaded;
use crate::game::{DT, Game};
use crate::ours::Ours;
use crate::race::{Contender, MIXING_TICKS, Scale, median, seconds};
use crate::soldier::{PLAIN_TEXT, Soldiers};

/// A reload is far slower than a tick.
const MOST_TURNS: usize = 5;

pub fn compare(scale: Scale) -> Result<String, String> {
    let mut game = Soldiers::new(scale.agents);
    let binding = Loaded::<Soldiers>::new(PLAIN_TEXT);
    let mut army = Ours::<_, Crowd<_>, false>::new(binding, scale.agents);
    for _ in 0..MIXING_TICKS {
        game.advance();
        army.tick(&game, DT);
    }

    // A new state in the middle renumbers the others, so the agents cannot stay as they are.
    let text = PLAIN_TEXT.replace("Combat = {", "Asleep = {}, Combat = {");
    let edited = army.binding.definition.reload_from_bytes("agent.fsm", text);
    let edited = edited.map_err(|error| error.to_string())?;
    edited.state("Asleep").map_err(|error| error.to_string())?;
    let fresh = edited.spawn();

    let mut ratios = Vec::new();
    for _ in 0..scale.turns.min(MOST_TURNS) {
        let (mut copied, mut reloaded) = (army.agents.clone(), army.agents.clone());
        let copying = seconds(|| copied = black_box(&copied).machines().collect());
        ratios.push(seconds(|| _ = black_box(&mut reloaded).reload_like(&fresh)) / copying);
        if (0..scale.agents).any(|agent| reloaded.state(agent) != copied.state(agent)) {
            return Err("the reload changed an agent's state".into());
        }
    }
    let ratio = median(ratios);
    Ok(format!(
        "Reloading a crowd of soldiers takes {ratio:.2} times as long as copying them out and in."
    ))
}
